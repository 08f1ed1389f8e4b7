import { expect, parseCsv } from "./support/app.js";
import { KEY, chat, hash, steadyModel, test } from "./support/provider.js";

const SMALL =
  "#/study?v=1&templates=bus-1,lunch-1&layouts=psp,spp&policies=rarest,summary&budgets=60&seeds=17,42&show=model";

async function setUp(app, provider, design = SMALL) {
  await app.open(design);
  await app.connect(provider.settings);
  await expect(app.status("Estimate")).toContainText("calls");
}

const finished = (app) => expect(app.status("Run")).toHaveText("Finished", { timeout: 240_000 });

async function runWhole(app, provider, design) {
  await setUp(app, provider, design);
  await app.enter("Calls at once", "16");
  await app.button("Start the whole study").click();
  await finished(app);
  return app.download("Download CSV");
}

test("2,000 calls with a fifth failing and two reloads give the CSV of an undisturbed run", async ({
  newApp,
  newProvider,
}) => {
  test.setTimeout(600_000);
  const design =
    "#/study?v=1&layouts=psp,spp,ppp,ssp,sps&policies=rarest,first,summary&budgets=60&seeds=17,42&show=model";
  const [calm, stormy, app] = [await newProvider(), await newProvider("Anthropic"), await newApp()];
  const expected = await runWhole(await newApp(), calm, design);
  expect(calm.calls.length).toBeGreaterThanOrEqual(2000);

  const faults = [
    { status: 500, body: "<html>Oops</html>" },
    { status: 529, body: { error: { message: "Overloaded" } } },
    { status: 429, headers: { "retry-after": "0" }, body: { error: { message: "Slow down" } } },
    { body: "\n\n" },
    { body: '{"content": [{"ty' },
    { drop: true },
  ];
  let failures = 0;
  stormy.answer = (prompt) =>
    hash(`${stormy.calls.length}`) % 5 ? steadyModel(prompt) : faults[failures++ % faults.length];
  await setUp(app, stormy, design);
  await app.connect({ ...stormy.settings, remember: true });
  await app.enter("Calls at once", "48");
  await app.button("Start the whole study").click();
  for (const calls of [600, 1500]) {
    await expect.poll(() => stormy.calls.length, { timeout: 120_000 }).toBeGreaterThan(calls);
    await app.page.reload();
  }
  await finished(app);
  expect(await app.download("Download CSV")).toBe(expected);
  expect(failures / stormy.calls.length).toBeGreaterThan(0.18);
  expect(JSON.stringify(await app.records()) + (await app.download("Export the run"))).not.toContain(KEY);
});

test("it pauses at its cap, survives a reload, and repeats no finished call", async ({ app, provider }) => {
  await setUp(app, provider);
  await app.enter("Price per million in", "2");
  await expect(app.status("Estimate")).toContainText("at your prices");
  await app.enter("Pause at", "5");
  await app.button("Start the whole study").click();
  await expect(app.status("Run")).toContainText("Paused at the cap");
  await app.page.reload();
  await expect(app.text("5 calls, 1,500 tokens in")).toBeVisible();
  await app.expand("Prices, cap");
  await app.enter("Pause at", "");
  await app.button("Resume").click();
  await finished(app);
  expect(new Set(provider.calls.map(({ body }) => JSON.stringify(body))).size).toBe(provider.calls.length);

  await app.table("Accuracy in %").first().getByRole("row", { name: "Summary" }).getByRole("button").first().click();
  await app.button("Prompts and replies").first().click();
  await expect(app.dialog).toContainText(/Prompt: summary.*The group spoke of.*Prompt: decision/s);
});

test("no credit pauses it, a lost network resumes by itself, and missing answers are retried alone", async ({
  app,
  provider,
}) => {
  provider.answer = () => ({ status: 429, body: { error: { type: "insufficient_quota" } } });
  await setUp(app, provider);
  await app.button("Start the whole study").click();
  await expect(app.alert).toContainText("no credit");

  const refused = provider.calls[0].prompt;
  provider.answer = (prompt) =>
    prompt === refused ? { status: 403, body: { error: { message: "flagged" } } } : steadyModel(prompt);
  await app.page.context().setOffline(true);
  await app.button("Resume").click();
  await expect(app.alert).toContainText("could not be reached", { timeout: 30_000 });
  await app.page.context().setOffline(false);
  await finished(app);
  expect(parseCsv(await app.download("Download CSV")).filter((row) => row.status === "missing")).toMatchObject([
    { p_correct: "", answer: "" },
  ]);

  provider.answer = steadyModel;
  provider.calls.length = 0;
  await app.button("Retry the missing").click();
  await expect(app.text("Answered")).not.toContainText(/Missing|Pending/);
  expect(provider.calls.length).toBeLessThanOrEqual(3);
});

test("two tabs cannot run the same study", async ({ app, provider }) => {
  provider.answer = () => ({ hang: true });
  await setUp(app, provider);
  await app.button("Start the whole study").click();
  await expect.poll(() => provider.calls.length).toBe(4);
  const other = new app.constructor(await app.page.context().newPage(), app.site);
  await other.open(app.page.url());
  await other.button("Resume").click();
  await expect(other.alert).toContainText("another tab");
  await other.expand("Prices, cap");
  await other.enter("Pause at", "1");
  await expect(other.page.locator(".notice")).toContainText("another tab");
  await expect(other.field("Pause at")).toHaveValue("");
  expect(provider.calls).toHaveLength(4);

  provider.answer = steadyModel;
  await app.button("Cancel").click();
  await other.button("Resume").click();
  await finished(other);
});

test("rounds of batch files give the live result; runs export, import, compare and delete", async ({
  app,
  newApp,
  provider,
}) => {
  const live = await newApp();
  const expected = await runWhole(live, provider);
  await setUp(app, provider);
  await app.button("Set it up for batch files").click();
  await app.expand("Batch files");
  await expect(app.status("Run")).toHaveText("Paused");
  while ((await app.status("Run").textContent()) === "Paused") {
    const requests = (await app.download("Export pending calls"))
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const result = ({ custom_id, body }) =>
      JSON.stringify({
        custom_id,
        response: { status_code: 200, body: chat(steadyModel(body.messages[0].content)) },
        error: null,
      });
    const before = await app.page.locator(".figures").textContent();
    await app.upload("Import results", "out.jsonl", `${requests.reverse().map(result).join("\r\n")}\nnot json`);
    await expect(app.alert).toContainText(`line ${requests.length + 1}`);
    await expect(app.page.locator(".figures")).not.toHaveText(before);
  }
  expect(await app.download("Download CSV")).toBe(expected);

  await app.link("← All saved runs").click();
  await app.upload("Import a run", "run.jsonl", await live.download("Export the run"));
  const ticks = app.page.getByRole("checkbox", { name: "test-model" });
  await expect(ticks).toHaveCount(2);
  for (const tick of await ticks.all()) await tick.check();
  await app.button("Compare").click();
  const cells = app.table("from real models").getByRole("row").nth(1).getByRole("cell");
  await expect(cells.last()).toHaveText(await cells.first().textContent());
  await app.button("Delete").first().click();
  await expect(ticks).toHaveCount(1);
  await app.button("Undo").click();
  await expect(ticks).toHaveCount(2);
});

test("a live study reports votes and disclosure", async ({ app, provider }) => {
  await setUp(
    app,
    provider,
    "#/study?v=1&templates=bus-1&layouts=psp&policies=rarest,transcript,all&budgets=60&seeds=17&show=model",
  );
  await app.field("Discussion").selectOption("live");
  await app.button("Start the whole study").click();
  await finished(app);
  await expect(app.table("The live discussions")).toContainText("Private facts stated");
  expect(parseCsv(await app.download("Download CSV"))[2]).toMatchObject({
    policy: "all",
    margin: "2",
    discussion: "live",
  });
});

test("disconnecting pauses a run, and importing its twin changes no answer", async ({ app, provider }) => {
  const held = [];
  provider.answer = (prompt) => new Promise((resolve) => held.push(() => resolve(steadyModel(prompt))));
  await setUp(app, provider);
  await app.button("Start the whole study").click();
  await expect.poll(() => held.length).toBe(4);
  await app.button("Model settings").click();
  await app.button("Disconnect").click();
  held.forEach((release) => release());
  await expect(app.status("Run")).toHaveText("Paused");
  expect(provider.calls).toHaveLength(4);

  const [twin, before] = [
    (await app.download("Export the run")).replaceAll('"finished","', '"finished","Changed '),
    await app.records(),
  ];
  await app.link("← All saved runs").click();
  await app.upload("Import a run", "twin.jsonl", twin);
  await expect(app.text("Imported")).toBeVisible();
  expect(await app.records()).toEqual(before);
});
