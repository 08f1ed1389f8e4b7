import { expect } from "../support/app.js";
import { KEY, test, thinkingModel } from "../support/provider.js";
import { holdReplies } from "../support/runs.js";

test("the answer, its reasoning and the exact prompt show, until the layout changes", async ({ app, provider }) => {
  provider.answer = () => "Reasoning: <i>Cheap</i> and quick.\nDecision: Ostrava Clinical";
  await app.open();
  await app.button("Ask the model").click();
  await expect(app.dialog).toBeVisible();
  await app.page.keyboard.press("Escape");
  await app.connect(provider.settings);
  await app.button("Ask the model").click();
  await expect(app.status("Model answer")).toHaveText("Ostrava Clinical");
  await expect(app.page.locator(".ask")).toContainText(
    ["✓ Correct", "<i>Cheap</i> and quick."].join(". From a real model, test-model."),
  );
  await app.button("Show the prompt").click();
  await app.button("Copy the prompt").click();
  expect(await app.page.evaluate(() => navigator.clipboard.readText())).toBe(provider.calls[0].prompt);
  await app.spread("Support", "shared");
  await expect(app.status("Model answer")).toContainText("No answer");
  expect(provider.calls).toHaveLength(1);
});

test("a call can be cancelled, times out, and is dropped when the layout changes", async ({ app, provider }) => {
  let release;
  provider.answer = () => new Promise((resolve) => (release = () => resolve("Decision: Ostrava Clinical")));
  await app.open();
  await app.connect(provider.settings);
  await app.button("Ask the model").click();
  await app.button("Cancel").click();
  await expect(app.status("Model answer")).toContainText("cancelled");

  const before = provider.calls.length;
  await app.button("Ask the model").click();
  await expect.poll(() => provider.calls.length).toBeGreaterThan(before);
  await app.spread("Support", "shared");
  release();
  await expect(app.status("Model answer")).toHaveText("No answer for this scenario yet.");

  await app.connect({ ...provider.settings, timeout: 1 });
  await app.button("Ask the model").click();
  await expect(app.alert).toContainText("timed out");
});

test("a key stays in memory unless remembered, and goes only where it was entered for", async ({
  app,
  newProvider,
}) => {
  const [first, second] = [await newProvider(), await newProvider()];
  const stored = () =>
    app.page.evaluate(() => JSON.stringify([{ ...localStorage }, { ...sessionStorage }, location.href]));
  const ask = async () => {
    await app.button("Ask the model").click();
    await expect(app.text("From a real model")).toBeVisible();
  };
  await app.open();
  await app.connect({ url: ` ${first.origin}/v1/chat/completions `, key: ` ${KEY} ` });
  await ask();
  expect(first.calls[0].headers.authorization).toBe(`Bearer ${KEY}`);
  expect(await stored()).not.toContain(KEY);

  await app.connect({ ...first.settings, key: KEY, remember: true });
  await app.page.reload();
  await ask();
  expect(first.calls.at(-1).headers.authorization).toBe(`Bearer ${KEY}`);

  await app.button("Model settings").click();
  await app.field("Base URL").fill(second.settings.url);
  await app.button("Save").click();
  await ask();
  expect(second.calls[0].headers.authorization).toBeUndefined();
  expect(await stored()).not.toContain(KEY);

  first.answer = () => ({ status: 307, headers: { location: `${second.settings.url}/chat/completions` }, body: "" });
  second.calls.length = 0;
  await app.connect({ ...first.settings, key: KEY });
  await app.button("Ask the model").click();
  await expect(app.alert).toBeVisible();
  expect(second.calls).toEqual([]);
});

test("a model makes memories, and fills a row of the matrix", async ({ app, provider }) => {
  await app.open("#/play?policy=summary");
  await app.connect(provider.settings);
  await app.button("Make the memory").click();
  await expect(app.memory).toHaveText([/^The group spoke of/]);
  await expect(app.margin).toContainText("no exact margin");
  for (const policy of ["relevant-model", "balanced-model"]) {
    await app.field("Policy").selectOption(policy);
    await app.button("Make the memory").click();
    await expect(app.page.locator(".memory")).toContainText(/precision \d+\.\d%, recall \d+\.\d%/);
  }
  await app.field("Policy").selectOption("rarest");
  await app.tab("Eight layouts");
  await app.expand("Every policy, as a table");
  await app.button("Ask about all eight layouts").click();
  await expect(app.table("Same facts").locator("td:last-child").getByRole("button")).toHaveText(
    Array(8).fill(/right|wrong|invalid/),
  );
});

test("in a live discussion, no agent is sent a fact that it does not hold, except in a message", async ({
  app,
  provider,
}) => {
  await app.open();
  const held = [];
  for (const agent of [1, 2, 3, 4])
    held.push(
      await app
        .region("Everyone")
        .or(app.region(`Agent ${agent}`))
        .locator(".fact")
        .allTextContents(),
    );
  await app.connect(provider.settings);
  await app.tab("Where evidence is lost");
  await app.expand("Let a real model discuss it");
  await app.field("Ask for evidence before opinions").check();
  await app.button("Start the discussion").click();
  await expect(app.table("Who decided what").getByRole("cell")).toHaveText(Array(5).fill(/✓|✗|Invalid|No decision/));
  await expect(app.text(/Private facts stated: \d of 9/)).toBeVisible();

  const toAgents = provider.calls.filter(({ prompt }) => prompt.startsWith("You are Agent"));
  expect(toAgents.length).toBeGreaterThanOrEqual(16);
  for (const { prompt, body } of toAgents) {
    const unheard = prompt.replaceAll(/^Agent \d: .*$/gm, "");
    expect(new Set(held.flat().filter((fact) => unheard.includes(fact)))).toEqual(
      new Set(held[prompt.match(/\d/)[0] - 1]),
    );
    expect(body).toMatchObject(
      prompt.includes("Write your message") ? { temperature: 0.7, top_p: 0.9, max_tokens: 2048 } : { temperature: 0 },
    );
  }
});

test("a key typed before the address stays with the first server that it is used on", async ({ app, newProvider }) => {
  const [first, second] = [await newProvider(), await newProvider()];
  await app.open();
  await app.fillConnection({ url: "", key: KEY });
  for (const [provider, authorization] of [
    [first, `Bearer ${KEY}`],
    [second, undefined],
  ]) {
    await app.field("Base URL").fill(provider.settings.url);
    await app.button("Test the connection").click();
    await expect.poll(() => provider.calls.map(({ headers }) => headers.authorization)).toEqual([authorization]);
  }
});

test("saving the settings keeps an answer and a discussion, and Enter saves", async ({ app, provider }) => {
  provider.answer = thinkingModel;
  await app.open();
  await app.fillConnection({ ...provider.settings, cap: 100 });
  await app.field("Model").press("Enter");
  await expect(app.dialog).toHaveCount(0);
  await app.tab("Where evidence is lost");
  await app.expand("Let a real model discuss it");
  await app.button("Start the discussion").click();
  await expect(app.alert).toContainText("cut off at the reply cap");

  await app.connect({ ...provider.settings, cap: 3000 });
  await app.button("Start the discussion").click();
  await expect(app.table("Who decided what").getByRole("cell")).toHaveText(Array(5).fill(/✓|✗|Invalid|No decision/));
  await expect(app.page.locator(".messages")).not.toContainText("Let me see");
  await app.button("Ask the model").click();
  await expect(app.text("From a real model, test-model")).toBeVisible();
  const answer = await app.status("Model answer").textContent();

  await app.button("Model settings").first().click();
  await app.button("Test the connection").click();
  await expect(app.status("Connection")).toContainText("It answered");
  await app.field("Model").fill("other");
  await expect(app.status("Connection")).toBeEmpty();
  await app.button("Save").click();
  await expect(app.status("Model answer")).toHaveText(answer);
  await expect(app.text("From a real model, test-model")).toBeVisible();
  await expect(app.page.locator(".messages").getByRole("listitem")).toHaveCount(8);
});

test("an answer is still there after a look at another view", async ({ app, provider }) => {
  provider.answer = () => "Reasoning: It is cheap.\nDecision: Ostrava Clinical";
  await app.open();
  await app.connect(provider.settings);
  await app.button("Ask the model").click();
  await expect(app.text("It is cheap.")).toBeVisible();
  await app.link("Test your agents").click();
  await expect(app.link("Templates")).toBeVisible();
  await app.page.goBack();
  await expect(app.text("It is cheap.")).toBeVisible();
  expect(provider.calls).toHaveLength(1);
});

test("an answer outlasts a second question that fails, and a reload", async ({ app, provider }) => {
  provider.answer = () => "Decision: Ostrava, because Hallum Diagnostics is too slow";
  await app.open();
  await app.connect(provider.settings);
  await app.button("Ask the model").click();
  await expect(app.status("Model answer")).toHaveText("Ostrava Clinical");
  provider.answer = () => ({ status: 402, body: { error: { message: "No credit" } } });
  await app.button("Ask the model").click();
  await expect(app.alert).toContainText("no credit");
  await expect(app.status("Model answer")).toHaveText("Ostrava Clinical");
  await app.page.reload();
  await expect(app.status("Model answer")).toHaveText("Ostrava Clinical");
  expect(provider.calls).toHaveLength(2);
});

test("a reply that is on its way when the board or the view changes is kept for its board", async ({
  app,
  provider,
}) => {
  provider.answer = () => "Decision: Ostrava Clinical";
  const held = holdReplies(provider);
  await app.open();
  await app.connect(provider.settings);
  await app.button("Ask the model").click();
  await expect.poll(() => held.length).toBe(1);
  await app.link("Test your agents").click();
  await expect(app.link("Templates")).toBeVisible();
  held[0]();
  await app.page.goBack();
  await expect(app.status("Model answer")).toHaveText("Ostrava Clinical");
  expect(provider.calls).toHaveLength(1);
});

test("asking again while the reply is on its way waits for that reply", async ({ app, provider }) => {
  provider.answer = () => "Decision: Ostrava Clinical";
  const held = holdReplies(provider);
  await app.open();
  await app.connect(provider.settings);
  await app.button("Ask the model").click();
  await expect.poll(() => held.length).toBe(1);
  await app.link("Test your agents").click();
  await expect(app.link("Templates")).toBeVisible();
  await app.page.goBack();
  await app.button("Ask the model").click();
  await expect(app.button("Cancel")).toBeVisible();
  held[0]();
  await expect(app.status("Model answer")).toHaveText("Ostrava Clinical");
  expect(provider.calls).toHaveLength(1);
});
