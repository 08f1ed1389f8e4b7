import { expect, test } from "./support/app.js";

test("an edit reaches the memory, the link and the shelf, and the original can be restored", async ({
  app,
  newApp,
}) => {
  await app.open();
  await app.openEditor();
  await app.field("Text of fact 2").fill("");
  await expect(app.alert).toContainText("Fact 2 cannot be empty");
  await app.field("Text of fact 2").pressSequentially("Ostrava is the best.");
  await expect(app.text("has the hint word “best”")).toBeVisible();
  await expect(app.memory.filter({ hasText: "Ostrava is the best." })).toHaveCount(1);

  await app.button("Copy link").click();
  const visitor = await newApp();
  await visitor.open(await app.page.evaluate(() => navigator.clipboard.readText()));
  await expect(visitor.memory).toHaveText(await app.memory.allTextContents());
  expect(await visitor.records()).toEqual({});

  await app.page.reload();
  await expect(app.field("Template").locator("option:checked")).toHaveText("Yours: Hospital scanners");
  await app.openEditor();
  await app.button("Restore the original").click();
  await expect.poll(() => app.param("t")).toBe("scanners-1");
  expect(Object.keys(await app.records())).toHaveLength(1);
});

test("labels, facts, options and the key can change, and undo covers it all", async ({ app }) => {
  await app.open();
  await app.openEditor();
  await app.field("Label of fact 1").selectOption({ label: "Against Ostrava" });
  await expect(app.margin).toHaveText(/^\+3/);
  await app.button("Add a fact").click();
  await expect(app.field("Text of fact 13")).toBeFocused();
  await app.button("Remove fact 3").click();
  await app.button("Remove option 3").click();
  await app.field("Correct option").selectOption({ label: "Hallum Diagnostics" });
  await app.enter("Agents", "2");
  await app.enter("Task", "Choose again.");
  await expect(app.region("Agent 3")).toHaveCount(0);
  await expect(app.margin).toContainText("Margin of Hallum");

  for (let step = 0; step < 7; step++) await app.button("Undo").click();
  await expect(app.button("Undo")).toBeDisabled();
  await expect(app.margin).toHaveText(/^\+5/);
  await expect.poll(() => app.records()).toEqual({});
});

test("two tabs that edit one template both keep their version", async ({ app }) => {
  await app.open();
  await app.openEditor();
  await app.enter("Title", "Shared");
  const other = new app.constructor(await app.page.context().newPage(), app.site);
  await other.open(app.page.url());
  await other.openEditor();
  await expect(other.text("Kept under Templates")).toBeVisible();
  await app.enter("Title", "From the first tab");
  await other.enter("Title", "From the second tab");
  const titles = async () =>
    Object.values(await app.records())
      .map((text) => JSON.parse(text).template.title)
      .sort();
  await expect.poll(titles).toEqual(["From the first tab", "From the second tab"]);
});

test("an edit that passes through a saved template leaves it saved, and a refused choice does not stay shown", async ({
  app,
}) => {
  await app.open();
  await app.openEditor();
  await app.button("Remove fact 12").click();
  await app.button("Restore the original").click();
  await app.button("Remove fact 12").click();
  await app.button("Remove fact 11").click();
  await expect
    .poll(async () =>
      Object.values(await app.records())
        .map((text) => JSON.parse(text).template.facts.length)
        .sort(),
    )
    .toEqual([10, 11]);

  await app.field("Decoy option").selectOption({ label: "Ostrava Clinical" });
  await expect(app.alert).toContainText("cannot be the correct option");
  await expect(app.field("Decoy option")).toHaveValue("0");
});
