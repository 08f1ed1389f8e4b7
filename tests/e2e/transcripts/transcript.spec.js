import { readFileSync } from "node:fs";
import { expect, parseCsv } from "../support/app.js";
import { judge, test } from "../support/provider.js";

const MEMORY = "The memory your pipeline made of it (optional)";
const TALK = [
  "Ann: Ostrava's bid is eight percent cheaper than the next lowest.",
  "Bo: They turn up fast.",
  "Cy: Hallum Diagnostics will install the scanners free of charge.",
  "Di: Hallum takes three days on average to finish urgent repairs.",
].join("\n");

const ruling = judge({ "within four hours": "They turn up fast" });
const fact = (app, number) =>
  app.page
    .getByRole("listitem", { name: `Fact ${number}`, exact: true })
    .getByRole("group", { name: "In the discussion" });
const press = (app, number, name) => fact(app, number).getByRole("button", { name, exact: true }).click();
const standings = (app, numbers, names) =>
  Promise.all(numbers.map((number, at) => expect(fact(app, number).locator(".standing")).toHaveText(names[at])));

async function corrected(app) {
  await app.open();
  await app.visit("Check a transcript");
  await app.field("The discussion").fill(TALK);
  await standings(app, [2, 3, 4, 7], ["No match found", "Stated", "Possibly stated", "Stated"]);
  await press(app, 4, "Confirm");
  await press(app, 7, "Reject");
  await press(app, 2, "Find it");
  await app.field("Search for words or a speaker").fill("fast");
  await app.button("Bo: They turn up fast.").click();
  await isCorrected(app);
}
const isCorrected = (app) => standings(app, [2, 3, 4, 7], ["Stated", "Stated", "Stated", "No match found"]);

test("corrections survive edits, other views, a reload and a backup", async ({ app, newApp }) => {
  await corrected(app);
  await app.field("The discussion").fill(`Ed: Good morning.\n${TALK} `);
  await expect(app.status("What was read")).toHaveText("Read 5 messages.");
  await isCorrected(app);
  await app.visit("Templates");
  const backup = await app.download("Back up everything");
  await app.visit("Check a transcript");
  await isCorrected(app);
  await app.page.reload();
  await isCorrected(app);

  const fresh = await newApp();
  await fresh.open(app.page.url());
  await expect(fresh.alert).toContainText("no such check");
  await fresh.visit("Templates");
  await fresh.upload("Restore a backup", "backup.jsonl", backup);
  await expect(fresh.status("Backup")).toContainText("Restored");
  await fresh.open(app.page.url());
  await isCorrected(fresh);
});

test("an example, a file and a deletion never cost the user's text", async ({ app }) => {
  await corrected(app);
  await app.button("Fill in an example").click();
  await expect(app.field("The discussion")).toHaveValue(/^Agent 1/);
  await app.upload("Open a log file", "talk.txt", Buffer.from("\ufeffZoë: Hello.", "utf16le"));
  await expect(app.field("The discussion")).toHaveValue("Zoë: Hello.");
  await app.upload("Open a log file", "talk.xlsx", readFileSync("tests/fixtures/depot.xlsx"));
  await expect(app.alert).toContainText("talk.xlsx: It is not a text file");

  await app.button("Saved checks (3)").click();
  const first = app.dialog.getByRole("listitem").filter({ hasText: "Ann:" });
  await first.getByRole("button").click();
  await expect(first).toHaveCount(0);
  await app.page.locator(".notice").getByRole("button", { name: "Undo" }).click();
  await first.getByRole("link").click();
  await isCorrected(app);
});

test("two tabs on one check add up", async ({ app }) => {
  await corrected(app);
  await expect.poll(() => app.param("check")).toBeTruthy();
  const other = await app.secondTab(app.page.url());
  await press(other, 3, "Reject");
  await other.field(MEMORY).fill("Hallum installs each scanner free of charge.");
  await expect(app.field(MEMORY)).toHaveValue(/^Hallum/);
  await standings(app, [2, 3], ["Stated", "No match found"]);
});

test("it says where the evidence was lost and what was left out, and exports", async ({ app }) => {
  const [briefing, ...said] = [
    "Ostrava Clinical gets a repair engineer on site within four hours.",
    ...TALK.split("\n"),
  ];
  const messages = [
    { role: "system", content: "You are a buyer." },
    { role: "user", name: "Moderator", content: briefing },
    ...said.map((line) => ({ role: "assistant", name: line.split(": ")[0], content: line.split(": ")[1] })),
  ];
  await app.open("#/transcript");
  await app.upload("Open a log file", "log.json", JSON.stringify(messages));
  await app.field(MEMORY).fill("Hallum installs each scanner free of charge.");
  await app.expand("Leave out a speaker");
  await app.field("Moderator").uncheck();
  await expect(app.status("What was read")).toHaveText(
    /Read 4 messages. Left out: system prompts \(1\).*unticked \(1\)/,
  );
  await expect(app.status("Verdict")).toContainText(/depends on the possible matches.*held \+2, said 0, kept -1/);
  await expect(app.table("Where the evidence is lost").getByRole("row", { name: "Said" }).getByRole("cell")).toHaveText(
    ["2 and possibly 1", "1", "1", "0", /./],
  );
  expect(JSON.parse(await app.download("Export JSON")).facts[2].matches).toMatchObject([
    { message: 1, confident: true },
  ]);
  expect(parseCsv(await app.download("Download CSV"))[6]).toMatchObject({
    held: "shared",
    said_by: "Cy",
    kept: "stated",
  });
  await press(app, 4, "Reject");
  await expect(app.status("Verdict")).toContainText("lost mostly in the discussion");
});

test("a model's matches are marked as its own, and kept", async ({ app, provider }) => {
  provider.answer = (prompt) => (prompt.includes("<text>\nThey") ? "Hm." : ruling(prompt));
  await app.open("#/transcript");
  await app.field("The discussion").fill(TALK);
  await app.connect(provider.settings);
  await app.button("Ask a model to find freer paraphrases").click();
  await expect(app.alert).toContainText("could not be read: 1");
  provider.answer = ruling;
  await app.button("Ask a model to find freer paraphrases").click();
  await expect(fact(app, 2)).toContainText("Found by test-model");
  expect(provider.calls).toHaveLength(6);
  await app.page.reload();
  await press(app, 2, "Reject");
  await standings(app, [2], ["No match found"]);
});

test("the matches that have come are kept when the user leaves before the rest", async ({ app, provider }) => {
  provider.answer = (prompt) => (prompt.includes("<text>\nThey") ? ruling(prompt) : { hang: true });
  await app.open("#/transcript");
  await app.field("The discussion").fill(`${TALK}\nEd: Quite so.`);
  await app.connect(provider.settings);
  await app.button("Ask a model to find freer paraphrases").click();
  await expect.poll(() => provider.calls.length).toBe(5);
  await app.link("Play").click();
  await expect.poll(async () => Object.keys(await app.records()).join()).toContain("/mark/");
  await app.page.goBack();
  await app.page.reload();
  await expect(fact(app, 2)).toContainText("Found by test-model");
});

test("a very long paste is shown by its start, checked whole, and can be edited", async ({ app }) => {
  const log = `${"Ann: Good morning to you all.\n".repeat(6000)}Ann: Ostrava Clinical's bid is 8% cheaper than the next lowest one.`;
  await app.open("#/transcript?t=scanners-1");
  await app.page.evaluate((text) => navigator.clipboard.writeText(text), log);
  await app.page.locator("textarea").first().press("Control+V");
  await expect(app.text("6,001 messages")).toBeVisible();
  await app.button(`Show and edit all ${log.length.toLocaleString("en")} characters`).click();
  await expect(app.page.locator("textarea").first()).toHaveValue(log);
  await app.upload("Open a log file", "log.txt", `${log}\nCy: Quite so.`);
  await expect(app.page.locator(".text-start")).toBeVisible();
});
