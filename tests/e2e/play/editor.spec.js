import { expect, test } from "../support/app.js";

test("an edit reaches the memory, the link and the saved templates, and the original can be restored", async ({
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
  await app.page.keyboard.type("New.");
  await app.button("Remove fact 3").click();
  await app.button("Remove option 3").click();
  await app.field("Correct option").selectOption({ label: "Hallum Diagnostics" });
  await app.enter("Agents", "2");
  await app.enter("Task", "Choose again.");
  await expect(app.region("Agent 3")).toHaveCount(0);
  await expect(app.margin).toContainText(/facts? for Hallum, \d for Ostrava/);

  for (let step = 0; step < 7; step++) await app.button("Undo").click();
  await expect(app.button("Undo")).toBeDisabled();
  await expect(app.margin).toHaveText(/^\+5/);
  await expect.poll(() => app.records()).toEqual({});
});

test("two tabs that edit one template both keep their version", async ({ app }) => {
  await app.open();
  await app.openEditor();
  await app.enter("Title", "Shared");
  const other = await app.secondTab(app.page.url());
  await other.openEditor();
  await expect(other.text("Kept under Templates")).toBeVisible();
  await app.enter("Title", "From the first tab");
  await other.enter("Title", "From the second tab");
  await expect.poll(app.titles).toEqual(["From the first tab", "From the second tab"]);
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

test("a double click removes one fact, and the focus stays on the board", async ({ app }) => {
  await app.open();
  await app.button("Edit facts").dblclick();
  await app.button("Remove fact 6").dblclick();
  await expect(app.page.locator(".card textarea")).toHaveCount(11);
  await app.button("Remove fact 6").press("Enter");
  await expect(app.page.locator(".board :focus")).toHaveCount(1);
});

test("with a card picked, a click in another card's text gives a caret", async ({ app }) => {
  await app.open();
  await app.card("within four hours").getByRole("button").first().click();
  await app.button("Edit facts").click();
  await app.field("Text of fact 6").click();
  await expect(app.field("Text of fact 6")).toBeFocused();
  expect(app.param("layout")).toBe("psp");
});

test("a fact backspaced to nothing gets its old text back, and the refusal goes", async ({ app }) => {
  await app.open();
  await app.button("Edit facts").click();
  const field = app.field("Text of fact 6");
  const old = await field.inputValue();
  await field.click();
  await field.press("Control+End");
  for (let left = old.length; left > 0; left--) await app.page.keyboard.press("Backspace");
  await expect(app.card("").getByRole("alert")).toContainText("Fact 6 cannot be empty");
  await app.button("Done editing").click();
  await expect(app.card(old)).toBeVisible();
  await expect(app.alert).toHaveCount(0);
  await expect.poll(async () => [app.param("t"), await app.records()]).toEqual(["scanners-1", {}]);
});

test("a refused value stays at its field, blocks Done, and its refusal goes with it", async ({ app }) => {
  await app.open();
  await app.openEditor();
  for (const [name, refused, message, sound] of [
    ["Agents", "9", "from 2 to 8", "5"],
    ["Text of fact 1", "x".repeat(4001), "The limit is 4,000", "Short."],
  ]) {
    await app.enter(name, refused);
    await app.button("Done editing").click();
    await expect(app.field(name)).toBeFocused();
    await expect(app.field(name)).toHaveValue(refused);
    await expect(app.alert).toContainText(message);
    await app.enter(name, sound);
    await expect(app.alert).toHaveCount(0);
  }
  await expect(app.region("Agent 5")).toBeVisible();
});

test("a new fact starts blank, counts once it has a side, and is dropped if left blank", async ({ app }) => {
  await app.open("#/play?policy=all");
  await app.button("Edit facts").click();
  await app.button("Add a fact").click();
  await expect(app.field("Text of fact 13")).toBeFocused();
  await app.page.keyboard.type("Ostrava trains the staff.");
  await expect(app.field("Text of fact 13")).toHaveValue("Ostrava trains the staff.");
  await app.field("Label of fact 13").selectOption({ label: "For Ostrava" });
  await expect(app.margin).toHaveText(/^\+3/);
  await app.button("Add a fact").click();
  await expect(app.field("Text of fact 14")).toBeFocused();
  await app.button("Done editing").click();
  await expect(app.card("")).toHaveCount(13);
});

test("a new fact that is too long stays on its card until it is shortened", async ({ app }) => {
  await app.open("#/play?policy=all");
  await app.button("Edit facts").click();
  await app.button("Add a fact").click();
  await app.enter("Text of fact 13", "word ".repeat(900));
  await expect(app.alert).toBeVisible();
  await expect(app.field("Text of fact 13")).toHaveValue("word ".repeat(900));
  await app.enter("Text of fact 13", "Ostrava trains the staff.");
  await expect(app.field("Label of fact 13")).toBeVisible();
});

test("fewer agents lose no fact, and the page says where they went", async ({ app }) => {
  await app.open();
  await app.openEditor();
  await app.enter("Agents", "3");
  await expect(app.text("3 facts were known only to those who left")).toBeVisible();
  await expect(app.card("", "Nobody")).toHaveCount(0);
  await expect(app.card("")).toHaveCount(12);
});

test("Back and Forward lead to the same copy, and a rename lasts", async ({ app }) => {
  await app.open();
  await app.button("Edit facts").click();
  await app.enter("Text of fact 1", "One.");
  await expect.poll(() => app.param("d")).not.toBeNull();
  await app.page.goBack();
  await expect(app.field("Text of fact 1")).toHaveValue(/leakage/);
  await app.page.goForward();
  await expect(app.field("Text of fact 1")).toHaveValue("One.");
  await app.enter("Text of fact 1", "Two.");
  await expect.poll(app.titles).toEqual(["Hospital scanners"]);

  await app.visit("Templates");
  await expect(app.button("Rename: Hospital scanners")).toBeVisible();
  await app.page.reload();
  await app.button("Rename: Hospital scanners").click();
  await app.field("Title").fill("Ours");
  await app.button("Save").click();
  await app.link("Play").click();
  await app.button("Edit facts").click();
  await expect(app.field("Text of fact 1")).toHaveValue("Two.");
  await app.enter("Text of fact 2", "Three.");
  await expect.poll(async () => Object.values(await app.records()).join()).toContain("Three.");
  expect(await app.titles()).toEqual(["Ours"]);
});

test("the menu tells copies apart, and an edited link from the original", async ({ app, newApp }) => {
  await app.open();
  await app.button("Edit facts").click();
  await app.enter("Text of fact 1", "One.");
  await app.button("Restore the original").click();
  await expect(app.button("Go on with your edited copy")).toBeVisible();
  await app.enter("Text of fact 1", "Two.");
  await expect(app.field("Template").getByRole("option", { name: "Yours" })).toHaveText([
    "Yours: Hospital scanners #2",
    "Yours: Hospital scanners",
  ]);
  const visitor = await newApp();
  await visitor.open(app.page.url());
  await expect(visitor.field("Template").locator("option:checked")).toHaveText("Not saved here: Hospital scanners");
});

test("a reload keeps the end of a sentence just typed", async ({ app }) => {
  const sentence = "Ostrava answers the telephone at once, on every day of the year, and at night as well.";
  await app.open();
  await app.button("Edit facts").click();
  await app.field("Text of fact 1").fill("");
  await app.page.keyboard.type(sentence);
  await app.page.reload();
  await expect(app.card(sentence)).toBeVisible();
  await expect(app.field("Template").locator("option:checked")).toHaveText("Yours: Hospital scanners");
  expect(await app.titles()).toHaveLength(1);
});

/** Makes an edit, and waits for its entry in the browser's history. */
async function edit(app, field, text) {
  const before = app.page.url();
  await app.enter(field, text);
  await expect(app.page).not.toHaveURL(before);
}

test("edits after a reload and Back leave the saved copy as it was", async ({ app }) => {
  await app.open();
  await app.openEditor();
  for (const title of ["First", "Second", "Third"]) await edit(app, "Title", title);
  await app.page.reload();
  await app.openEditor();
  for (const title of ["Second", "First", "Hospital scanners"]) {
    await app.page.goBack();
    await expect(app.field("Title")).toHaveValue(title);
  }
  for (const title of ["Fourth", "Fifth"]) await edit(app, "Title", title);
  await app.page.reload();
  await expect.poll(app.titles).toEqual(["Fifth", "Third"]);
});

test("Back after Undo stores the edit that it shows, even after a reload", async ({ app }) => {
  await app.open();
  await app.openEditor();
  for (const title of ["First", "Second"]) await edit(app, "Title", title);
  for (const titles of [["First"], []]) {
    await app.button("Undo").click();
    await expect.poll(app.titles).toEqual(titles);
  }
  await app.page.goBack();
  await expect.poll(app.titles).toEqual(["First"]);
  await app.page.reload();
  await expect(app.field("Template").locator("option:checked")).toHaveText("Yours: First");
  await app.page.goBack();
  await expect(app.field("Template").locator("option:checked")).toHaveText("Yours: Second");
  await expect.poll(app.titles).toEqual(["Second"]);
});
