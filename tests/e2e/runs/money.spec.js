// No call is sent unasked, past a cap or after a pause, and none is bought twice.

import { expect } from "../support/app.js";
import { KEY, hash, steadyModel, test } from "../support/provider.js";
import { SMALL, finished, holdReplies, runWhole, setUp } from "../support/runs.js";

const AT_ONCE = 24;
const QUOTA = 8_000_000;
const FAULTS = [
  { status: 500, body: "<html>Oops</html>" },
  { status: 529, body: { error: { message: "Overloaded" } } },
  { status: 429, headers: { "retry-after": "0" }, body: { error: { message: "Slow down" } } },
  { body: "\n\n" },
  { body: '{"content": [{"ty' },
  { drop: true },
];

test("700 calls with faults, reloads, a full disk and a closed database give the undisturbed CSV", async ({
  newApp,
  newProvider,
}) => {
  test.setTimeout(600_000);
  const design = "#/study?v=1&layouts=psp,spp,ppp&policies=rarest,first,summary&budgets=60&seeds=17&show=model";
  const [calm, stormy, app] = [await newProvider(), await newProvider("Anthropic"), await newApp()];
  const expected = await runWhole(await newApp(), calm, design);
  expect(calm.calls.length).toBeGreaterThanOrEqual(700);

  // Each answered prompt, under the life of the page in which it was asked. Only the seed tells some prompts apart.
  const counts = (prompts) => prompts.reduce((all, prompt) => all.set(prompt, 1 + (all.get(prompt) ?? 0)), new Map());
  const [lives, copies] = [[[]], counts(calm.calls.map(({ prompt }) => prompt))];
  let failures = 0;
  stormy.answer = (prompt) => {
    if (hash(`${stormy.calls.length}`) % 5 === 0) return FAULTS[failures++ % FAULTS.length];
    lives.at(-1).push(prompt);
    return steadyModel(prompt);
  };
  const repeats = (prompts) =>
    [...counts(prompts)].reduce((sum, [prompt, count]) => sum + Math.max(0, count - copies.get(prompt)), 0);
  const reaches = (calls) =>
    expect.poll(() => stormy.calls.length, { timeout: 120_000, intervals: [20] }).toBeGreaterThan(calls);

  await app.page.addInitScript(() => {
    const { transaction } = IDBDatabase.prototype;
    IDBDatabase.prototype.transaction = function (...terms) {
      window.database = this;
      return transaction.apply(this, terms);
    };
  });
  await app.limitStorage(QUOTA);
  await setUp(app, stormy, design);
  await app.connect({ ...stormy.settings, remember: true });
  await app.enter("Calls at once", String(AT_ONCE));
  await app.button("Start the whole study").click();
  for (const calls of [120, 280]) {
    await reaches(calls);
    await app.page.reload({ waitUntil: "commit" });
    lives.push([]);
  }
  await reaches(420);
  await app.page.evaluate(() => window.database.close());

  await reaches(540);
  await app.limitStorage(1);
  await app.store({ "too-large": "x".repeat(QUOTA) });
  await expect(app.page.locator(".run").getByRole("alert")).toContainText("could not be stored", { timeout: 120_000 });
  const atPause = stormy.calls.length;
  await app.button("Resume").click();
  await expect(app.page.locator(".run").getByRole("alert")).toContainText("nothing is sent");
  expect(stormy.calls).toHaveLength(atPause);
  await app.limitStorage(undefined);
  await app.button("Resume").click();
  await finished(app);

  expect(await app.download("Download CSV")).toBe(expected);
  expect(failures / stormy.calls.length).toBeGreaterThan(0.18);
  expect(lives.map(repeats)).toEqual([0, 0, 0]);
  expect(repeats(lives.flat())).toBeLessThanOrEqual(2 * AT_ONCE);
  expect(JSON.stringify(await app.records()) + (await app.download("Export the run"))).not.toContain(KEY);
});

test("a cap is there at first, is read as typed or refused, and outlasts a look at the results", async ({
  app,
  provider,
}) => {
  await setUp(app, provider);
  await expect(app.field("Pause at")).toHaveValue("100");
  await app.field("Pause at").fill("ten");
  await app.button("Start the whole study").click();
  await expect(app.alert).toContainText("whole number");
  await app.field("Counted in").selectOption("money");
  await app.enter("Price per million in", "$2");
  await app.field("Pause at").fill("$0.01");
  await app.button("Start the whole study").click();
  await expect(app.alert).toContainText("needs both prices");

  await app.enter("Pause at", "1,000");
  await app.field("Counted in").selectOption("tokens");
  await app.button("Results").click();
  await app.button("Use a real model").click();
  await app.button("Start the whole study").dblclick();
  await expect(app.status("Run")).toContainText("Paused at the cap");
  await expect(app.page.locator(".run")).toContainText(/0 of 1,000 used.*2,048 tokens of reply/s);
  expect(provider.calls).toEqual([]);
  expect(Object.keys(await app.records()).filter((key) => key.startsWith("run/"))).toHaveLength(1);

  await app.expand("Prices, cap");
  await app.field("Pause at").fill("6 000");
  await app.button("Resume").click();
  await expect.poll(() => provider.calls.length).toBeGreaterThan(0);
  await expect(app.status("Run")).toContainText("Paused at the cap");
  expect(provider.calls.length * 320).toBeLessThanOrEqual(6000);
});

test("a run shows on every view, and a reload does not undo a pause", async ({ app, provider }) => {
  const held = holdReplies(provider);
  await setUp(app, provider);
  await app.button("Start the whole study").click();
  await expect.poll(() => held.length).toBe(4);
  await expect(app.button("Pause")).toBeInViewport();
  for (const view of ["Play", "Lesson", "Teach", "Test your agents"]) {
    await app.link(view).click();
    await expect(app.region("A run is spending")).toContainText("0 of 16 trials answered");
  }
  const other = await app.secondTab("#/play");
  await expect(other.region("Running in another tab")).toBeVisible();
  await app.button("Pause").click();
  await app.link("Show the run").click();
  await expect(app.status("Run")).toContainText("Pausing");
  await app.page.reload();
  await expect(app.status("Run")).toHaveText("Paused");
  await expect(app.page.locator(".figures")).toContainText("4 calls have gone out with no reply");
  await expect(other.region("Running in another tab")).toHaveCount(0);
  await app.open(SMALL);
  await expect(app.text("would pay for it again")).toBeVisible();
  expect(provider.calls).toHaveLength(4);
});
