import { readFileSync } from "node:fs";
import { expect, parseCsv, test } from "../support/app.js";

const line = (app) => app.page.locator(".small-model > summary");

test("each scene of the story has a recorded answer with no download, and a changed board has none", async ({
  app,
}) => {
  const requests = [];
  app.page.on("request", (request) => requests.push(request.url()));
  await app.open("");
  await expect(line(app)).toHaveCount(0);
  await app.expand("How do they pick?");
  for (const scene of ["1 See it go wrong", "2 Try a fix", "3 Break the fix"]) {
    await app.button(scene).click();
    await expect(line(app)).toHaveText(/^A small real model gives [\w ]+ [✓✗] \d+%, [\w ]+ \d+% \(recorded\)$/);
  }
  expect(requests.filter((url) => /\/(recorded|model)\//.test(url))).toEqual([]);
  await app.drag(app.card("roomy kitchen"), "Nobody");
  await expect(line(app)).toHaveText("Run a real model here, no key");
  await line(app).click();
  await expect(app.text("scripts/serve --model")).toBeVisible();
  await expect(app.page.getByRole("button", { name: /Download/ })).toHaveCount(0);
});

test("Findings shows the recorded run beside the others, and each trial opens in Play with its answer", async ({
  app,
}) => {
  await app.open("#/study");
  await app.choose("Show", "A real model’s results");
  await expect(app.text("who stated a fact were hidden")).toBeVisible();
  await app.choose("Policy", "First mention");
  const table = app.table("Accuracy in % under “First mention”");
  await expect(table.getByRole("columnheader")).toHaveText([/./, /flan-t5-base/, /Simulated/, /Qwen/, /Llama/]);
  for (const [drawer, name] of [
    ["main test", "The paper’s main test, H1"],
    ["model-labelled” helps", "Where “Balance first, model-labelled” helps"],
    ["once the margin is known", "Does the policy matter once the margin is known?"],
  ]) {
    await app.expand(drawer);
    await expect(app.table(name)).toBeVisible();
  }
  await app.expand("The whole run");
  expect(await app.download(app.page.getByRole("link", { name: "Download the run file" }))).toBe(
    readFileSync("public/recorded/run.jsonl", "utf8"),
  );
  const rows = parseCsv(await app.download("Download CSV"));
  const own = rows.filter(({ policy, layout }) => policy === "first" && layout === "psp");
  const accuracy = (100 * own.filter((row) => row.p_correct === "1").length) / 60;
  const cell = table.getByRole("button").first();
  await expect(cell).toHaveText(new RegExp(`^${accuracy.toFixed(1)} [\\d.]+–[\\d.]+$`));

  await cell.click();
  await app.button("Open in Play").nth(7).click();
  await app.expand("How do they pick?");
  const top = Math.round(100 * Math.max(...own[7].model_p_options.split(" ").map(Number)));
  await expect(line(app)).toContainText(
    new RegExp(`gives ${own[7].answer.split(" ")[0]}\\D* ${top}%, .* \\(recorded\\)`),
  );
  await app.open("#/play?v=1&t=bus-2&layout=psp");
  await expect(line(app)).toContainText("(recorded, tags hidden)");
  await line(app).click();
  await app.expand("Its exact prompt");
  await expect(app.page.locator(".small-model pre")).not.toContainText("[A");
});
