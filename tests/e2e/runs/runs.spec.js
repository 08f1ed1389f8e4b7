import { expect, parseCsv } from "../support/app.js";
import { chat, steadyModel, test, thinkingModel } from "../support/provider.js";
import { SMALL, finished, holdReplies, runWhole, setUp } from "../support/runs.js";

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

  await app.table("Accuracy in %").first().getByRole("row").nth(1).getByRole("button").nth(1).click();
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
  await expect(app.status("Run")).toHaveText("Finished, with answers missing");
  await expect(app.text("1 call has no result")).toContainText("content filter");
  expect(parseCsv(await app.download("Download CSV")).filter((row) => row.status === "missing")).toMatchObject([
    { p_correct: "", answer: "" },
  ]);

  provider.answer = steadyModel;
  provider.calls.length = 0;
  await app.button("Retry the missing").click();
  await finished(app);
  await expect(app.page.locator(".figures")).toContainText("16 of 16 trials answered");
  expect(provider.calls.length).toBeLessThanOrEqual(3);
});

test("two tabs cannot run the same study", async ({ app, provider }) => {
  provider.answer = () => ({ hang: true });
  await setUp(app, provider);
  await app.button("Start the whole study").click();
  await expect.poll(() => provider.calls.length).toBe(4);
  const other = new app.constructor(await app.page.context().newPage(), app.site);
  await other.open(app.page.url());
  await expect(other.status("Run")).toHaveText("Running in another tab");
  // The tab looks for other tabs' runs on getting the focus, here while it is still asking for the lock.
  await other.button("Resume").evaluate((button) => {
    button.click();
    setTimeout(() => dispatchEvent(new Event("focus")), 100);
  });
  await expect(other.alert).toContainText("another tab");
  await other.expand("Prices, cap");
  await other.enter("Pause at", "1");
  await expect(other.page.locator(".notice")).toContainText("another tab");
  await expect(other.field("Pause at")).toHaveValue("100");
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
  await expect(app.status("Run")).toHaveText("Waiting for batch results");
  await expect(app.page.locator(".run .primary")).toHaveText("Export pending calls");
  while ((await app.status("Run").textContent()) !== "Finished") {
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
    await expect(app.page.locator(".figures")).toContainText("gone out with no reply");
    await app.upload("Import results", "out.jsonl", `${requests.reverse().map(result).join("\r\n")}\nnot json`);
    await expect(app.alert).toContainText(`line ${requests.length + 1}`);
    await expect(app.page.locator(".figures")).not.toContainText("gone out with no reply");
  }
  expect(await app.download("Download CSV")).toBe(expected);

  await app.link("← All saved runs").click();
  await app.upload("Import a run", "run.jsonl", await live.download("Export the run"));
  const ticks = app.page.getByRole("checkbox", { name: "test-model" });
  await expect(ticks).toHaveCount(2);
  for (const tick of await ticks.all()) await tick.check();
  await expect(app.page.locator(".standing")).toHaveText(Array(2).fill("Finished · 16 of 16 trials answered"));
  await app.button("Compare the ticked runs").click();
  await expect(app.text("From A to B")).toContainText("too few templates to tell");
  await expect(app.table("Tokens and cost")).toContainText("Tokens in");
  await app.expand("Every policy and layout");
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
  await app.expand("The live discussions");
  await expect(app.table("The live discussions")).toContainText("Private facts stated");
  expect(parseCsv(await app.download("Download CSV"))[2]).toMatchObject({
    policy: "all",
    margin: "2",
    discussion: "live",
  });
  await app.table("Accuracy in %").getByRole("button").first().click();
  await expect(app.dialog).toContainText("Play has only the scripted discussion");
});

test("disconnecting pauses a run, and importing its twin changes no answer", async ({ app, provider }) => {
  const held = holdReplies(provider);
  await setUp(app, provider);
  await app.button("Start the whole study").click();
  await expect.poll(() => held.length).toBe(4);
  await app.button("Model settings").click();
  await app.button("Disconnect").click();
  held.forEach((release) => release());
  await expect(app.status("Run")).toHaveText("Paused");
  expect(provider.calls).toHaveLength(4);

  const before = await app.download("Download CSV");
  const twin = (await app.download("Export the run")).replaceAll(/Decision: [^"]+/g, "Decision: Eastgate Link");
  await app.link("← All saved runs").click();
  await app.upload("Import a run", "twin.jsonl", twin);
  await expect(app.text("Imported")).toBeVisible();
  await app.link("Open").click();
  expect(await app.download("Download CSV")).toBe(before);
});

test("a model that thinks at length gives the results of one that does not", async ({ newApp, newProvider }) => {
  const design =
    "#/study?v=1&templates=bus-1&layouts=psp,spp&policies=rarest,summary,transcript&budgets=60&seeds=17&show=model";
  for (const talk of ["scripted", "live"]) {
    const results = [];
    for (const answer of [steadyModel, thinkingModel]) {
      const [app, provider] = [await newApp(), Object.assign(await newProvider(), { answer })];
      await setUp(app, provider, design);
      await app.field("Discussion").selectOption(talk);
      await app.button("Start the whole study").click();
      await finished(app);
      results.push([await app.download("Download CSV"), provider.calls.map(({ prompt }) => prompt).sort()]);
    }
    expect(results[1]).toEqual(results[0]);
  }
});

test("replies that are cut off are missing, with a remedy that works", async ({ app, provider }) => {
  provider.answer = thinkingModel;
  await app.open(SMALL);
  await app.connect({ ...provider.settings, cap: 100 });
  await app.button("Start the whole study").click();
  await expect(app.alert).toContainText("Raise the cap in Model settings");
  await expect(app.page.locator(".figures")).toContainText(/^0 of 16 trials answered · Missing: \d/);
  await app.connect({ ...provider.settings, cap: 4000 });
  await app.button("Retry the missing").click();
  await finished(app);
  expect(provider.calls.at(-1).body.max_tokens).toBe(4000);
});

test("own prompts are checked, previewed, sent and reported", async ({ app, provider }) => {
  await setUp(app, provider);
  await app.expand("Use your own prompts");
  await app.field("System prompt").fill("Be <b>careful</b>.");
  await app.field("Model for the memory").fill("other");
  await app.field("Decision prompt").fill("Options:\n{options}\n\n{memory} It is {answer}.");
  await expect(app.alert.first()).toContainText("There is no placeholder {answer}");
  await expect(app.button("Start the whole study")).toBeDisabled();
  await app.field("Decision prompt").fill("Options:\n{options}\n\nOur notes:\n{memory}");
  await app.page.reload();
  await app.expand("Your own prompts");
  await app.expand("Decision prompt: preview");
  await expect(app.page.locator(".launch pre")).toContainText("Our notes:");
  const preview = await app.page.locator(".launch pre").textContent();
  await app.button("Start the whole study").click();
  await finished(app);

  expect(provider.calls.map(({ prompt }) => prompt)).toContain(preview);
  for (const { body, prompt } of provider.calls) {
    expect(body.messages[0]).toEqual({ role: "system", content: "Be <b>careful</b>." });
    expect(body.model).toBe(prompt.startsWith("Summarise") ? "other" : "test-model");
  }
  await app.expand("Models and prompts");
  await expect(app.table("Models and prompts")).toContainText("Be <b>careful</b>.");
  expect(await app.download("Download report")).toContain("Our notes:<br>{memory}");
});

test("a server that is down is named, costs none of the cap, and is found again", async ({ app, provider }) => {
  await setUp(app, provider);
  await provider.stop();
  await app.enter("Pause at", "10");
  await app.button("Start the whole study").click();
  await expect(app.status("Run")).toContainText("Cannot reach the server", { timeout: 30_000 });
  await provider.start();
  await expect(app.status("Run")).toContainText("Paused at the cap");
  expect(provider.calls).toHaveLength(10);
  await app.expand("Prices, cap");
  await app.enter("Pause at", "100");
  await expect(app.status("Run")).toHaveText("Paused");
});

test("a run whose site data is cleared while it spends keeps every reply", async ({ app, provider }) => {
  const held = holdReplies(provider);
  await setUp(app, provider);
  await app.button("Start the whole study").click();
  await expect.poll(() => held.length).toBe(4);
  held.splice(0).forEach((release) => release());
  await expect.poll(() => held.length).toBe(4);
  const devtools = await app.page.context().newCDPSession(app.page);
  await devtools.send("Storage.clearDataForOrigin", { origin: new URL(app.site).origin, storageTypes: "all" });
  provider.answer = steadyModel;
  held.forEach((release) => release());
  await finished(app);
  await app.page.reload();
  await expect(app.page.locator(".figures")).toContainText(`16 of 16 trials answered`);
  await expect(app.page.locator(".figures")).toContainText(`${provider.calls.length} calls`);
});

test("Disconnect in one tab stops a run in another", async ({ app, provider }) => {
  const held = holdReplies(provider);
  await setUp(app, provider);
  await app.button("Start the whole study").click();
  await expect.poll(() => held.length).toBe(4);
  const other = await app.secondTab("#/play");
  await other.button("Model settings").click();
  await other.button("Disconnect").click();
  await expect(app.status("Run")).toContainText("Pausing");
  held.forEach((release) => release());
  await expect(app.status("Run")).toHaveText("Paused");
  expect(provider.calls).toHaveLength(4);
});

test("refused seeds block the start, and the small run has its own cap and takes a name", async ({ app, provider }) => {
  await setUp(app, provider, "#/study?v=1&policies=rarest&show=model");
  await app.expand("Change the design");
  await app.field("Seeds").fill("1..5");
  await app.expand("Change the design");
  await app.button("Start with a small run").click();
  await expect(app.field("Seeds")).toBeFocused();
  expect(provider.calls).toEqual([]);

  await app.enter("Seeds", "1-5");
  await app.button("Start with a small run").click();
  await finished(app);
  await expect(app.page.locator(".figures")).toContainText("of 100 used");
  await app.enter("Name", "Terse prompt");
  await expect(app.page.getByRole("heading", { level: 1 })).toContainText("Terse prompt");
  await app.page.reload();
  await expect(app.page.getByRole("heading", { level: 1 })).toHaveText("Terse prompt · test-model");
});
