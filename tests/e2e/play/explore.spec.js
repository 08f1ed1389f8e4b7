import { expect, test } from "../support/app.js";

test("a cell of the matrix loads, and the paper's figures are at hand", async ({ app }) => {
  await app.open();
  await app.tab("Eight layouts");
  await app.expand("Every policy, as a table");
  const row = (layout) => app.table("Same facts").getByRole("row", { name: layout });
  const cell = row("Support shared, decoys private, irrelevant private").getByRole("button").nth(1);
  await cell.click();
  await expect.poll(() => [app.param("layout"), app.param("policy")]).toEqual(["spp", "first"]);
  await app.expand("How do they pick?");
  const own = (
    await app.table("Scores and chances").getByRole("row", { name: "correct" }).getByRole("cell").last().textContent()
  ).match(/\d+%/)[0];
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
  await app.expand("Rearrange");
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
  await app.tab("Compare");
  await app.button("Pin this scenario").click();
  await app.field("Policy").selectOption("relevant");
  await app.page.reload();
  await expect(app.table("Compare").getByRole("row", { name: "Margin" }).getByRole("cell")).toHaveText(["+5", "+2"]);
  await app.button("Unpin").click();
  await expect(app.button("Pin this scenario")).toBeFocused();
  await app.tab("Budgets");
  await expect(app.page.locator(".curves[aria-busy=false]")).toContainText("Balance first");
  expect(await app.download("Download SVG")).toMatch(/^<svg xmlns.*Balance first.*<\/svg>$/);
});

test("the eight layouts are eight seesaws, each with the verdict that the board then gives", async ({ app }) => {
  await app.open("");
  await app.tab("Eight layouts");
  const tiles = app.page.locator(".seesaws").getByRole("button");
  await expect(tiles).toHaveCount(8);
  for (const tile of await tiles.all()) {
    await tile.click();
    await expect(tile).toHaveAttribute("aria-pressed", "true");
    await expect(app.status("The pick")).toHaveText(await tile.locator("b").textContent());
    await expect(app.page.locator(".result g")).toHaveAttribute(
      "transform",
      await tile.locator("g").getAttribute("transform"),
    );
  }
});
