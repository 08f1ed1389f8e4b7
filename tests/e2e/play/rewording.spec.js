import { expect, test } from "../support/app.js";

test("a reworded fact asks, here and in its link, and one press answers", async ({ app, newApp }) => {
  await app.open("#/play?policy=all");
  await app.button("Edit facts").click();
  await app.enter("Text of fact 7", "Hallum Diagnostics will instal each of its scanners free of charge");
  await expect(app.text("passes every check")).toBeVisible();
  await expect(app.status("Unchecked labels")).toBeEmpty();

  await app.enter("Text of fact 7", "Its scanners killed three patients.");
  await expect(app.text("passes every check")).toBeHidden();
  await app.field("Weight of fact 7").selectOption("deal-breaker");
  await expect(app.margin).toHaveText(/^-7/);
  await app.button("Copy link").click();
  await expect(app.text("Copied.")).toBeVisible();

  const visitor = await newApp();
  await visitor.open(await app.page.evaluate(() => navigator.clipboard.readText()));
  await expect(visitor.status("Unchecked labels")).toHaveText("This rests on 1 unchecked label.");
  await visitor.choose("Still for Hallum?", "Against Hallum");
  await expect(visitor.margin).toHaveText(/^\+13/);
  await expect(visitor.status("Unchecked labels")).toBeEmpty();
  await expect(visitor.card("killed three")).toContainText("deal-breaker");
});

test("a renamed option is renamed in its facts on request", async ({ app }) => {
  await app.open();
  await app.openEditor();
  await app.field("Option 1").fill("");
  await app.field("Option 1").pressSequentially("Norby Scan");
  await app.button("Rename “Hallum Diagnostics” in 5 facts too").click();
  await expect(app.field("Text of fact 4")).toHaveValue(/^Norby Scan takes nine days/);
  await expect(app.buttonWith("facts too")).toHaveCount(0);
  await expect(app.status("Unchecked labels")).toBeEmpty();
});

test("a saved copy opens with the holders and settings that it was left with", async ({ app }) => {
  await app.open("#/play?policy=first");
  await app.button("Edit facts").click();
  await app.field("Label of fact 9").selectOption({ label: "For Ostrava" });
  await app.button("Done editing").click();
  await app.drag(app.card("within four hours"), "Everyone");
  await expect(app.card("within four hours", "Everyone")).toBeVisible();
  const lines = await app.memory.allTextContents();
  const other = await app.secondTab("");
  await other.field("Template").selectOption({ label: "Yours: Hospital scanners" });
  await expect(other.memory).toHaveText(lines);
});
