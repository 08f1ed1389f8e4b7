import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { serve } from "../../scripts/lib/static-server.mjs";
import { expect } from "../e2e/support/app.js";
import {
  MODEL_SITE,
  PATIENCE,
  answered,
  line,
  openDetails,
  manifest,
  press,
  scoreNatively,
  startInPlay,
  test,
  watchParts,
} from "./support.js";

const prompt = (app) => app.page.locator(".small-model pre");
const shares = (app) => app.table("Each option’s probability").locator("tbody td:last-child").allInnerTexts();

/** The page shows, for the prompt that it shows, what the native program gives for it. */
async function expectTrueToItsPrompt(app) {
  await answered(app);
  const text = await prompt(app).textContent();
  const [{ scores }] = scoreNatively([text]);
  const names = await app.table("Each option’s probability").locator("tbody th").allInnerTexts();
  const listed = text.split("OPTIONS:\n")[1].split("\n");
  for (const [option, shown] of (await shares(app)).entries()) {
    const letter = listed.findIndex((own) => own.includes(names[option].replace("✓", "").trim()));
    expect(Math.abs(parseInt(shown.replace(/\D/g, "")) - 100 * scores.probabilities[letter])).toBeLessThan(1.1);
  }
}

test("Ask the model offers it, with its size, and it answers only after a press", async ({ app }) => {
  const fetched = watchParts(app);
  await app.open();
  await app.button("Ask the model").click();
  const { engine, parts } = manifest();
  const size = Math.ceil([engine, ...parts].reduce((sum, { bytes }) => sum + bytes, 0) / 1e6);
  await expect(app.dialog.getByRole("region", { name: "Run one here, no key" })).toContainText(`${size} MB download`);
  await expect(app.field("Base URL")).toBeVisible();
  expect(fetched).toEqual([]);
  await app.button(`Download it (${size} MB)`).dblclick();
  await answered(app);
  await expect(app.dialog).toHaveCount(0);
  expect(fetched).toHaveLength(parts.length + 1);
  await app.expand("Its exact prompt");
  await expectTrueToItsPrompt(app);
});

test("it follows drags and edits, and never shows an answer against another board", async ({ app }) => {
  await startInPlay(app, "#/play?v=1&t=scanners-1&layout=psp");
  await app.expand("Its exact prompt");
  await expectTrueToItsPrompt(app);
  // Notes each prompt with the answer that is on the screen beside it.
  await app.page.evaluate(() => {
    window.seen = {};
    const text = (selector) => document.querySelector(`.small-model ${selector}`)?.textContent;
    new MutationObserver(() => (window.seen[text("pre")] ??= []).push(text("summary"))).observe(document.body, {
      subtree: true,
      childList: true,
      characterData: true,
    });
  });
  const first = await prompt(app).textContent();
  await app.drag(app.card("within four hours"), "Nobody");
  await expect(prompt(app)).not.toContainText("within four hours");
  await expectTrueToItsPrompt(app);
  await app.button("Edit facts").click();
  const field = app.region("Agent 4").locator("textarea").first();
  await field.click();
  await app.page.keyboard.press("Control+End");
  await app.page.keyboard.type(" It is ~true.", { delay: 30 });
  await expect(app.text("has no token for ~")).toBeVisible(PATIENCE);
  await expectTrueToItsPrompt(app);
  for (const [text, lines] of Object.entries(await app.page.evaluate(() => window.seen))) {
    if (text !== first) expect(lines[0]).toContain("is reading");
    expect(new Set(lines.filter((own) => own.includes("run here"))).size).toBeLessThanOrEqual(1);
  }

  await app.field("Follow the board: answer after every drag or edit").uncheck();
  await app.field("Policy").selectOption({ label: "Random" });
  await expect(line(app)).toHaveText("The small real model has not read this board");
  await app.button("Ask the model").click();
  await expectTrueToItsPrompt(app);
});

test("a memory that is too long, and a Russian task, each get a message and no answer", async ({ app }) => {
  await app.open("#/play?v=1&t=bus-1-ru");
  await openDetails(app);
  await expect(app.alert).toContainText("reads English only");
  await press(app, /^Download it/);
  await expect(line(app)).toContainText("cannot read this memory", PATIENCE);
  await app.open("#/play?v=1&t=bus-1&layout=sss&policy=transcript");
  await expect(app.alert).toContainText(/was not cut to fit.*512 tokens.*This prompt has [\d,]+/, PATIENCE);
  await expect(app.table("Each option’s probability")).toHaveCount(0);
});

/** Gives the site other code for the model, as a new release would. */
function release(site) {
  const next = JSON.parse(readFileSync(`${site}/model/manifest.json`, "utf8"));
  const emptySection = Buffer.from([0, 2, 1, 120]);
  const code = Buffer.concat([readFileSync(`${site}/model/${next.engine.file}`), emptySection]);
  const sha256 = createHash("sha256").update(code).digest("hex");
  const engine = { file: `${sha256.slice(0, 16)}.wasm`, bytes: code.length, sha256 };
  renameSync(`${site}/model/${next.engine.file}`, `${site}/model/${engine.file}`);
  writeFileSync(`${site}/model/${engine.file}`, code);
  writeFileSync(`${site}/model/manifest.json`, JSON.stringify({ ...next, engine }));
  execFileSync("node", ["scripts/lib/finish-site.mjs", site]);
  return engine.file;
}

test("it answers again offline, after a site update too, and can be removed", async ({ newApp }, { outputDir }) => {
  cpSync(MODEL_SITE, outputDir, { recursive: true });
  const app = await newApp({ serviceWorkers: "allow" });
  const [fetched, stored] = [
    watchParts(app),
    () => app.page.evaluate(async () => (await (await caches.open(`model ${location.origin}/`)).keys()).length),
  ];
  let server = await serve(outputDir);
  app.site = server.url;
  await app.open();
  await expect.poll(() => app.page.evaluate(() => navigator.serviceWorker.controller !== null), PATIENCE).toBe(true);
  expect(fetched).toEqual([]);
  await startInPlay(app);
  await answered(app);
  const [answer, count] = [await shares(app), await stored()];
  const answerOffline = async () => {
    server.close();
    await app.page.goto("about:blank");
    await startInPlay(app, "#/play", "Start it");
    await answered(app);
    expect([await shares(app), await stored()]).toEqual([answer, count]);
  };
  await answerOffline();

  const code = release(outputDir);
  fetched.length = 0;
  server = await serve(outputDir, Number(new URL(app.site).port));
  await app.page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await Promise.all([app.page.waitForEvent("load"), app.button("Update now").click()]);
  await answerOffline();
  expect(fetched.filter((file) => file !== code)).toEqual([]);

  await app.button("Remove it from this browser").click();
  await expect(app.status("The small model")).toContainText("MB download");
  await expect(line(app)).toContainText("(recorded)");
  expect(await stored()).toBe(0);
  await press(app, /^Download it/);
  await expect(app.alert).toContainText("could not be fetched");
});

test("under a summary it says why it has no answer", async ({ app }) => {
  await startInPlay(app);
  await app.page.evaluate(() => (location.hash = "#/play?policy=summary"));
  await expect(app.page.locator(".small-model")).toContainText("cannot write a summary");
});

test("it suggests a side for a reworded fact, and changes nothing unasked", async ({ app }) => {
  await startInPlay(app, "#/play?policy=all");
  await app.button("Edit facts").click();
  await app.enter("Text of fact 6", "Hallum Diagnostics sells scanners that killed three patients.");
  const question = app.page.getByRole("group", { name: "Still for Hallum?" });
  await expect(question).toContainText(/The small model suggests: (For|Against) Hallum/, PATIENCE);
  await expect(app.margin).toHaveText(/^\+2/);
});
