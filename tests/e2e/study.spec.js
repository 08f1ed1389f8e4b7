import { expect, parseCsv, test } from "./support/app.js";

test("the paper's design runs on opening, and a trial opens in Play", async ({ app }) => {
  await app.open("#/study");
  const rarest = app.table("Accuracy in %").first().getByRole("row", { name: "Rarest first" });
  await expect(rarest.getByRole("cell").last()).toContainText("spp");
  await expect(app.table("What makes a difference").getByRole("row")).toHaveCount(9);
  await expect(app.text("not a replication")).toBeVisible();
  expect(await app.download("Download report")).toMatch(/budget 40%[^]*H1[^]*Qwen.64\.6/);

  await rarest.getByRole("button").nth(6).click();
  const trial = app.dialog.getByRole("row").nth(5);
  const margin = await trial.getByRole("cell").nth(2).textContent();
  await trial.getByRole("button", { name: "Open in Play" }).click();
  await expect(app.margin.locator(".number")).toHaveText(margin);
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
});

test("a long study can be cancelled, and too large a one is refused", async ({ app }) => {
  const seeds = (count) => Array.from({ length: count }, (_, seed) => seed).join();
  await app.open(`#/study?seeds=${seeds(100)}`);
  await app.button("Cancel").click();
  await expect(app.button("Run the study")).toBeVisible();
  await app.open(`#/study?seeds=${seeds(200)}`);
  await expect(app.alert).toContainText("The limit is 1,000,000");
});
