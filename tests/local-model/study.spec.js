import { expect, parseCsv } from "../e2e/support/app.js";
import { finished } from "../e2e/support/runs.js";
import { PATIENCE, manifest, press, scoreNatively, test } from "./support.js";

const DESIGN = "#/study?v=1&templates=bus-1,lunch-1,venue-2&policies=rarest,first&budgets=60&seeds=17&tags=hidden";

test("it decides a study, with a forecast, a pause and a reload, and its CSV has the probabilities", async ({
  app,
}) => {
  await app.open(`${DESIGN}&show=model`);
  await app.choose("Who decides", "Run one here, no key");
  await expect(app.status("Estimate")).toContainText(/different prompts, and will take about.*typical laptop/);
  await expect(app.button("Start the whole study")).toBeDisabled();
  await press(app, /^Download it/);
  await expect(app.status("Estimate")).toContainText("measured on this device", PATIENCE);
  await app.button("Start the whole study").click();
  await expect(app.page.locator(".figures")).toContainText("left", PATIENCE);
  await app.button("Pause").click();
  await expect(app.status("Run")).toHaveText("Paused", PATIENCE);
  await app.page.reload();
  await expect(app.status("Run")).toHaveText("Paused");
  await app.button("Resume").click();
  await expect(app.page.locator(".figures")).toContainText("left", PATIENCE);
  await app.page.reload();
  await finished(app);

  const rows = parseCsv(await app.download("Download CSV"));
  expect(rows.filter(({ status, decider }) => status === "ok" && decider === manifest().name)).toHaveLength(48);
  for (const row of rows) {
    const top = Math.max(...row.model_p_options.split(" ").map(Number));
    expect(row.p_correct).toBe(Number(row.model_p_correct) === top ? "1" : "0");
  }
  await app.table("Accuracy in %").getByRole("button").first().click();
  await app.button("Prompts and replies").first().click();
  const [prompt, reply] = await app.dialog.locator("pre").allTextContents();
  const [{ scores }] = scoreNatively([prompt]);
  reply.split("\n").forEach((own, at) => expect(Number(own.slice(2))).toBeCloseTo(scores.probabilities[at], 2));
});

test("a design that needs writing is refused by name", async ({ app }) => {
  await app.open("#/study?v=1&policies=rarest,summary&show=model");
  await app.choose("Who decides", "Run one here, no key");
  await expect(app.alert).toContainText(/cannot make the memory for “.*ummary.*”/);
});
