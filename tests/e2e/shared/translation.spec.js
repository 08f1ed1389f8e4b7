import { expect, test } from "../support/app.js";

/** Does what Chrome's translator does to every text that it has not yet seen. Its language is capital letters. */
function translate() {
  const [walker, texts] = [document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), []];
  while (walker.nextNode()) texts.push(walker.currentNode);
  for (const text of texts.filter(
    (text) => text.data.trim() && !text.parentElement.closest("font, option, textarea"),
  )) {
    const [outer, inner] = [document.createElement("font"), document.createElement("font")];
    inner.textContent = text.data.toUpperCase();
    outer.append(inner);
    text.replaceWith(outer);
  }
}

const words = async (app) => (await app.page.locator("main").textContent()).toUpperCase();

test("a translated page goes on saying what an untranslated one says", async ({ app, newApp }) => {
  const plain = await newApp();
  const press = (name) => (each) => each.page.getByRole("button", { name }).click();
  const steps = [
    press(/swap who/i),
    press(/^see it go wrong/i),
    (each) => each.page.getByLabel(/^policy$/i).selectOption("empty"),
    press(/^undo$/i),
  ];
  for (const each of [app, plain]) {
    await each.open();
    await expect(each.field("Template").getByRole("option")).toHaveCount(67);
  }
  for (const step of steps) {
    await app.page.evaluate(translate);
    const before = await words(plain);
    for (const each of [app, plain]) await step(each);
    await expect.poll(() => words(plain)).not.toBe(before);
    await expect.poll(() => words(app)).toBe(await words(plain));
  }
});

test("a translated class follows its head count", async ({ app }) => {
  await app.open("#/class?students=24");
  await expect(app.text("24 students in")).toBeVisible();
  await app.page.evaluate(translate);
  await app.page.getByRole("textbox", { name: /^students$/i }).fill("9");
  await app.page.keyboard.press("Enter");
  await expect(app.page.getByText(/students in \d+ groups/i)).toHaveText(/^9 students in 2 groups$/);
});
