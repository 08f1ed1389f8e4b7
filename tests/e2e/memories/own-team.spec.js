import { readFileSync } from "node:fs";
import { expect, test } from "../support/app.js";

/** Every agent says all that it knows, and only the first message is kept. */
function forgetful({ id, agents }) {
  const messages = agents.map(({ name, facts }) => ({ name, content: facts.join(" ") }));
  return JSON.stringify({ id, answer: "Approve", messages, memory: "CI is green on all 2,140 tests." });
}

test("one path leads from one's own task, through one's team, to the stage and its fix", async ({ app }) => {
  const [review] = JSON.parse(readFileSync("tests/fixtures/work-tasks.json", "utf8"));
  await app.open("#/agents");
  await app.upload("Import", "review.json", JSON.stringify(review));
  await expect(app.text("1 template, 5 layouts")).toBeVisible();
  await app.button("Next: your code").click();
  const briefings = await app.download("Download the briefings");
  await app.upload("Open the answers", "briefings.jsonl", briefings);
  await expect(app.alert).toContainText("It is a case that went out");
  const answers = briefings
    .trim()
    .split("\n")
    .map((line) => forgetful(JSON.parse(line)));
  await app.upload("Open the answers", "answers.jsonl", answers.join("\n"));
  await expect(app.page.locator(".findings li")).toContainText("Fix the memory. “mine” was right in 0 of 50 cases.");

  await app.page.reload();
  const classic = app.table("How often the evidence favours").getByRole("row").nth(1);
  await expect(classic.getByRole("cell")).toHaveText([/^100%/, /^100%/, /^0% margin -1.0/, "0%"]);
  await expect(app.table("wrong answers lacked").getByRole("row").nth(1)).toContainText("charges the card twice");
  await classic.getByRole("button").click();
  await app.dialog.getByText("Its talk, and the 8 facts").first().click();
  await app.dialog
    .getByRole("listitem")
    .filter({ hasText: "card twice" })
    .getByRole("button", { name: "Reject" })
    .click();
  await expect(app.dialog).toContainText("Its talk, and the 7 facts");
  await app.button("Close").click();
  await expect(app.page.locator(".findings li")).toContainText(/the memory \(\d+\) and the talk \(\d+\)/);

  await app.button("Next: the fix").click();
  await expect(app.page.locator(".blamed")).toContainText("The memory: keep the balance");
  await app.button("Copy: The talk: evidence first").click();
  await expect.poll(() => app.page.evaluate(() => navigator.clipboard.readText())).toMatch(/^State your concrete/);
  await app.page.goBack();
  await expect(classic).toBeVisible();

  await app.choose("Show", "2 Your code");
  await app.upload("Open the answers", "fixed.jsonl", answers.join("\n").replaceAll('"Approve"', '"Request changes"'));
  await expect(app.page.locator(".findings li")).toContainText("Every answer was right. “mine-2”");
});

test("a study's links to each of its seven parts open that part", async ({ app }) => {
  for (const [show, heading, words] of [
    ["results", "Findings", "Worst layout"],
    ["recorded", "Findings", "We recorded"],
    ["compare", "Findings", "Copy as Markdown"],
    ["model", "Findings", "Run this design on a real model"],
    ["runs", "Findings", "There are no runs yet"],
    ["audit", "Test your agents", "most fragile"],
    ["memory", "Test your agents", "There are 72 cases"],
  ]) {
    await app.open(`#/study?v=1&templates=bus-1&show=${show}`);
    await expect(app.page.getByRole("heading", { level: 1 })).toHaveText(heading);
    await expect(app.text(words)).toBeVisible();
  }
});
