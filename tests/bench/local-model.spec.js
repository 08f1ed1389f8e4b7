import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { launchOptions } from "../../playwright.config.js";
import { App } from "../e2e/support/app.js";
import {
  MODEL_SITE,
  PROGRAM,
  answered,
  fixture,
  openDetails,
  press,
  scoreInWorker,
  scoreNatively,
  test,
} from "../local-model/support.js";
import { percentile, report, seconds } from "./support.js";

const usual = () => fixture().filter(({ tokens }) => tokens >= 200 && tokens <= 300);
const median = (results) =>
  percentile(
    results.map((result) => result.seconds),
    0.5,
  );

test("the small model's speed", async ({ app }) => {
  await app.open();
  const [cases, longest] = [usual(), fixture().toSorted((first, second) => second.tokens - first.tokens)[0]];
  const inPage = await scoreInWorker(app.page, [...cases, longest]);
  report(`A decision of ${longest.tokens} tokens in Chromium`, inPage.pop().seconds, " s");
  report("A decision of 200 to 300 tokens in Chromium, median", median(inPage), " s");
  const native = scoreNatively(cases.map(({ prompt }) => prompt));
  report(`The same natively, on ${availableParallelism()} cores`, median(native), " s");
});

// Peak memory is read from /proc, so these two need Linux.
test("the small model's memory in the page", async ({ playwright, site }, { outputDir }) => {
  // A profile on disk, since a private one keeps its storage in memory.
  const context = await playwright.chromium.launchPersistentContext(outputDir, { ...launchOptions, locale: "en-GB" });
  const [app, session] = [new App(context.pages()[0], site), await context.browser().newBrowserCDPSession()];
  const peak = async () => {
    const { processInfo } = await session.send("SystemInfo.getProcessInfo");
    const kilobytes = ({ id }) => Number(readFileSync(`/proc/${id}/status`, "utf8").match(/VmHWM:\s*(\d+)/)[1]);
    return (Math.max(...processInfo.filter(({ type }) => type === "renderer").map(kilobytes)) * 1024) / 1e6;
  };
  await app.open();
  await openDetails(app);
  const before = await peak();
  await press(app, /^Download it/);
  await answered(app);
  await app.open("#/play?v=1&t=bus-1&layout=sss&policy=all");
  await answered(app);
  report("The tab's peak memory, from download to a long decision", await peak(), " MB");
  report("The tab's peak memory before that", before, " MB");
  await app.page.reload();
  await openDetails(app);
  const start = await seconds(() => press(app, "Start it").then(() => answered(app)));
  report("From Start it to the first answer", start, " s");
  await context.close();
});

test("the small model's memory natively", () => {
  const input = fixture().map(({ prompt }) => `${JSON.stringify(prompt)}\n`);
  const measure = `"$0" model score "$1" <&0 >/dev/null & while peak=$(grep VmHWM /proc/$!/status 2>/dev/null); do echo $peak; sleep 0.2; done`;
  const peaks = execFileSync("bash", ["-c", measure, PROGRAM, `${MODEL_SITE}/model`], { input: input.join("") });
  report("Peak memory natively", (String(peaks).match(/\d+/g).at(-1) * 1024) / 1e6, " MB");
});
