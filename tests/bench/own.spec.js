import { execFileSync } from "node:child_process";
import { builtin, pack } from "../e2e/support/app.js";
import { PROGRAM, test } from "../program/support.js";
import { appears, percentile, report } from "./support.js";

const MEASURE = `
import resource, subprocess, sys, time
began = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print([time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss])`;

test("the program on the paper's design", ({ program }) => {
  const study = [PROGRAM, "study", "--policies", "rarest,first,random,speakers,relevant", "--report", "a.md"];
  const measure = () => JSON.parse(execFileSync("python3", ["-c", MEASURE, ...study], { cwd: program.folder }));
  const runs = Array.from({ length: 11 }, measure);
  report(
    "The program: 21,600 memories with all intervals, median",
    percentile(
      runs.map(([seconds]) => seconds * 1000),
      0.5,
    ),
    " ms",
  );
  report("Its peak memory", (Math.max(...runs.map(([, kilobytes]) => kilobytes)) * 1024) / 1e6, " MB");
});

test("the program on 200 facts of 1,000 characters", async ({ program }) => {
  const domains = ["scanners", "lunch", "bus", "warehouse"];
  const templates = await Promise.all(
    domains.flatMap((domain) => [1, 2, 3, 4, 5].map((number) => builtin(`${domain}-${number}`))),
  );
  const sentences = templates.flatMap(({ facts }) => facts.map(({ text }) => text));
  const long = (_, fact) =>
    Array.from({ length: 20 }, (_, part) => sentences[(fact + 11 * part) % sentences.length])
      .join(" ")
      .slice(0, 1000);
  const facts = Array.from({ length: 200 }, long);
  program.write("task.json", JSON.stringify({ ...templates[0], facts: facts.map((text) => ({ text })) }));
  // With no "the", no fact is quoted whole, so every clause is compared.
  const lines = facts.map((text, turn) => `Agent ${turn % 4}: ${text.replaceAll(" the ", " ")}`);
  const time = (said) => {
    program.write("log.txt", said.join("\n"));
    const check = [PROGRAM, "transcript", "--template", "task.json", "--discussion", "log.txt"];
    const measure = () => JSON.parse(execFileSync("python3", ["-c", MEASURE, ...check], { cwd: program.folder }))[0];
    return percentile(Array.from({ length: 5 }, measure), 0.5);
  };
  const once = time(lines);
  report("200 facts of 1,000 characters, each said in changed words", once, " s");
  report("Time for twice the text", time([...lines, ...lines]) / once, " times");
});

test("a long transcript", async ({ app }) => {
  const domains = ["scanners", "lunch", "bus", "warehouse"];
  const templates = await Promise.all(
    domains.flatMap((domain) => [1, 2, 3, 4, 5].map((number) => builtin(`${domain}-${number}`))),
  );
  const facts = templates.flatMap(({ facts }) => facts.map(({ text }) => ({ text }))).slice(0, 200);
  const line = (_, turn) =>
    `Agent ${turn % 4}: I have been thinking about this. ${facts[(turn * 7) % 200].text} Shall we go on?`;
  const log = Array.from({ length: 5000 }, line).join("\n").slice(0, 500_000);
  await app.open(`#/transcript?d=${pack({ ...templates[0], facts })}`);
  await app.page.evaluate(() => {
    window.blocks = [];
    new PerformanceObserver((list) => window.blocks.push(...list.getEntries().map(({ duration }) => duration))).observe(
      { type: "longtask" },
    );
  });
  const longest = async (what, work) => {
    await work();
    await appears(app.page, ".check-summary[aria-busy=false]");
    await app.page.waitForTimeout(1000);
    report(
      `500,000 characters against 200 facts, longest block: ${what}`,
      await app.page.evaluate(() => Math.max(0, ...window.blocks.splice(0))),
      " ms",
    );
  };
  await longest("opening a file", () => app.upload("Open a log file", "log.txt", log));
  await longest("a correction", () => app.page.locator(".quote button").first().click());
  await longest("searching", () => app.page.locator(".evidence button").first().click());
  await app.page.keyboard.press("Escape");
  await app.page.locator(".check-tools button").nth(1).click();
  await app.page.evaluate((text) => navigator.clipboard.writeText(text), log);
  await longest("pasting", () => app.page.locator("textarea").first().press("Control+V"));
  await longest("showing it all for editing", () => app.page.locator(".text-start button").click());
  await longest("a keystroke", () => app.page.locator("textarea").first().press("Delete"));
});
