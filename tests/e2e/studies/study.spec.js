import { expect, parseCsv, test } from "../support/app.js";

test("the paper's design runs on opening, and a trial opens in Play", async ({ app }) => {
  await app.open("#/study");
  await expect(app.page.getByRole("list", { name: "Findings" }).getByRole("listitem")).toHaveText([
    /^Who holds the facts.*simulated decider/,
    /worst case/,
    /every fact/,
  ]);
  const row = app
    .table("Accuracy in %")
    .getByRole("row", { name: "Support shared, decoys private, irrelevant private" });
  await expect(app.table("Accuracy in %").getByRole("row").last().getByRole("cell").first()).toHaveText(
    await row.getByRole("cell").first().textContent(),
  );
  await app.expand("What makes a difference");
  await expect(app.table("What makes a difference").getByRole("row")).toHaveCount(9);
  await expect(app.table("What makes a difference")).not.toContainText("<0.001");
  await app.expand("Beside the paper");
  await expect(app.text("not a replication")).toBeVisible();
  expect(await app.download("Download report")).toMatch(/H1[^]*Qwen.64\.6[^]*budget 40%/);

  await row.getByRole("button").first().click();
  const trial = app.dialog.getByRole("row").nth(5);
  const margin = await trial.getByRole("cell").nth(1).textContent();
  await trial.getByRole("button", { name: "Open in Play" }).click();
  await expect(app.margin.locator("b")).toHaveText(margin);
  expect([app.param("t"), app.param("layout"), app.param("seed")]).toEqual(["scanners-2", "spp", "42"]);
});

test("a link gives its CSV, and the form changes the link", async ({ app }) => {
  await app.open("#/study?v=1&set=builtin&policies=rarest,first&budgets=40,60,80&basis=full&tags=shown&seeds=17,42,91");
  const rows = parseCsv(await app.download("Download CSV"));
  expect(rows).toHaveLength(480 * 2 * 3 * 3);
  expect(rows[1]).toMatchObject({
    template: "scanners-1",
    layout: "psp",
    policy: "rarest",
    budget: "60",
    seed: "17",
    kept_support: "5",
    margin: "5",
    answer: "",
    status: "ok",
  });

  await app.expand("Change the design");
  await app.field("Random").check();
  await app.expand("Use only some templates");
  await app.field("Hospital scanners").check();
  await expect
    .poll(() => [app.param("policies"), app.param("templates")])
    .toEqual(["rarest,first,random", "scanners-1"]);
  await expect(app.text("intervals are unreliable")).toBeVisible();
  await app.enter("Seeds", "1-5");
  await expect.poll(() => app.param("seeds")).toBe("1,2,3,4,5");
  await app.enter("Seeds", "5-1");
  await expect(app.alert).toContainText("such as 1, 2, 3 or 1-5");
  expect(await app.download("CSV for Excel")).toBe(`\ufeff${await app.download("Download CSV")}`);
});

test("a long study can be cancelled, and too large a one is refused", async ({ app }) => {
  const seeds = (count) => Array.from({ length: count }, (_, seed) => seed).join();
  await app.open(`#/study?seeds=${seeds(100)}`);
  await app.button("Cancel").click();
  await expect(app.button("Run the study")).toBeVisible();
  await app.open(`#/study?seeds=${seeds(200)}`);
  await expect(app.alert).toContainText("The limit is 1,000,000");
});

test("the choice of tags lasts, and a chart's file says what it rests on", async ({ app }) => {
  await app.open("#/study");
  await app.field("Tags").selectOption("hidden");
  await app.page.reload();
  await app.expand("Charts");
  expect(await app.download(app.button("Download SVG").first())).toMatch(
    /<text[^>]*>Simulated decider · budget 60% · tags hidden/,
  );
});

test("two policies are compared, and copied as Markdown", async ({ app }) => {
  await app.open("#/study?show=compare");
  await app.field("B: which memory").selectOption("balanced/60/shown");
  await expect(app.text("B: Simulated decider, Balance first")).toBeVisible();
  const mean = await app
    .table("Paired accuracy")
    .getByRole("row", { name: "Mean" })
    .getByRole("cell")
    .allTextContents();
  expect(Number.parseFloat(mean[2])).toBeCloseTo(mean[1] - mean[0], 0);
  await app.expand("The trials that flipped");
  await expect(app.table("The trials that flipped").getByRole("row")).toHaveCount(21);
  await app.button("Copy as Markdown").click();
  await expect
    .poll(() => app.page.evaluate(() => navigator.clipboard.readText()))
    .toContain(`| Mean | ${mean[0]} | ${mean[1]} |`);
});
