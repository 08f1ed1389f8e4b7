import { expect, test } from "../support/app.js";

test("a cell of the matrix loads, and the paper's figures are at hand", async ({ app }) => {
  await app.open();
  await app.tab("Eight layouts");
  const row = (layout) => app.table("Same facts").getByRole("row", { name: layout });
  const cell = row("Support shared, decoys private, irrelevant private").getByRole("button").nth(1);
  await cell.click();
  await expect.poll(() => [app.param("layout"), app.param("policy")]).toEqual(["spp", "first"]);
  const own = (await app.page.locator(".chances summary").textContent()).match(/\d+%/)[0];
  await expect(app.status("This cell and the board")).toHaveText(
    new RegExp(`${await cell.textContent()}% is a mean.*17.*${own}`),
  );
  await app.field("Show the paper’s figures").check();
  await expect(row("Support private, decoys shared, irrelevant private")).toContainText("96.7");

  await app.expand("More settings");
  await app.field("Social proof").fill("0");
  await expect(app.table("Same facts").locator("td:last-child").getByRole("button")).toHaveText(Array(8).fill(/^75/));
});

test("the landscape loads a bar and the worst layout", async ({ app }) => {
  await app.open();
  await app.tab("Every layout");
  await app.page.getByRole("button", { name: /margin \+1:/ }).click();
  await expect(app.margin).toHaveText(/^\+1/);
  await app.button("Worst layout").click();
  await expect(app.page.locator(".bar").first()).toHaveAttribute("aria-pressed", "true");
  await expect(app.margin).toHaveText(/^-/);
});

test("the fewest moves are shown on the board and applied on request", async ({ app }) => {
  await app.open();
  await app.expand("More ways to arrange it");
  await app.button("Fewest moves to flip it").click();
  await expect(app.status("Fewest moves to flip it")).toContainText(/2 moves.*a wrong option.*Nobody are not counted/);
  await expect(app.page.locator(".suggestion")).toHaveCount(2);
  await expect(app.margin).toHaveText(/^\+5/);
  await app.button("Make these moves").click();
  await expect(app.status("The pick")).toHaveText("Brightline ✗ wrong");
  await expect(app.button("Fewest moves to flip it")).toBeFocused();
});

test("a pinned scenario stands beside the next, and a chart downloads", async ({ app }) => {
  await app.open();
  await app.tab("Compare and share");
  await app.button("Pin this scenario").click();
  await app.field("Policy").selectOption("relevant");
  await app.page.reload();
  await expect(app.table("Compare and share").getByRole("row", { name: "Margin" }).getByRole("cell")).toHaveText([
    "+5",
    "+2",
  ]);
  await app.button("Unpin").click();
  await expect(app.button("Pin this scenario")).toBeFocused();
  await app.tab("Budgets");
  await expect(app.page.locator(".curves[aria-busy=false]")).toContainText("Balance first");
  expect(await app.download("Download SVG")).toMatch(/^<svg xmlns.*Balance first.*<\/svg>$/);
});

test("a focused link hides what was chosen, and keeps hiding it", async ({ app }) => {
  await app.open();
  await app.tab("Compare and share");
  await app.expand("Make a focused link");
  await app.field("Budget slider").check();
  await app.button("Copy as an iframe").click();
  const snippet = await app.page.evaluate(() => navigator.clipboard.readText());
  await app.open(snippet.match(/src="([^"]+)"/)[1].replaceAll("&amp;", "&"));
  await expect(app.button("Copy link").or(app.field("Budget")).or(app.button("Ask the model"))).toHaveCount(0);
  await app.spread("Support", "shared");
  await expect.poll(() => app.param("layout")).toBe("ssp");
  expect(app.param("hide")).toContain("budget");
});
