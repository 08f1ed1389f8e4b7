import { readFile } from "node:fs/promises";
import { PNG } from "pngjs";
import { PHONE, expect, test } from "../support/app.js";

const QUESTION = "Where do we go in June?";
const OPTIONS = [
  ["The coast", "The train is direct\nRooms are cheap\nWe can all swim", "It often rains"],
  ["The mountains", "The views are grand\nA friend lends us a hut", "The road is closed in June"],
];
const SHOW = "Show how we could get it wrong";

/** Presses each field, as a user must before typing in it. */
async function fillForm(app, options = OPTIONS) {
  const type = async (field, text) => {
    await field.click();
    await app.page.keyboard.insertText(text);
  };
  await app.button("Make it yours").click();
  await type(app.field("What must you decide?"), QUESTION);
  for (const [position, [name, good, bad]] of options.entries()) {
    await type(app.field(`Name of option ${position + 1}`), name);
    await type(app.field("For it, one a line").nth(position), good);
    await type(app.field("Against it").nth(position), bad);
  }
}

const copied = (app) => app.page.evaluate(() => navigator.clipboard.readText());

for (const [screen, options] of Object.entries({ "a laptop": {}, "a phone": PHONE })) {
  test(`from a bare address to one's own decision going wrong, and its link, in at most 12 presses on ${screen}`, async ({
    newApp,
  }) => {
    const app = await newApp(options);
    await app.page.addInitScript(() =>
      addEventListener("pointerdown", () => (window.presses = (window.presses ?? 0) + 1), true),
    );
    await app.open("");
    await fillForm(app);
    await expect(app.status("The answer")).toHaveText("Your facts favour The coast.");
    await app.button(SHOW).click();
    await expect(app.status("The pick")).toHaveText("The mountains ✗ wrong");
    await expect(app.card("")).toHaveCount(7);
    await expect(app.status("The story")).toContainText(/know that The coast is best.*They forget “The /);
    await expect.poll(() => app.param("d")).toBeTruthy();
    await app.button("Copy link").click();
    await expect(app.text("Copied.")).toBeVisible();
    expect(await app.page.evaluate(() => window.presses)).toBeLessThanOrEqual(12);

    const visitor = await newApp();
    await visitor.open(await copied(app));
    await expect(visitor.page.getByRole("heading", { level: 1 })).toHaveText(QUESTION);
    await expect(visitor.page).toHaveTitle(`${QUESTION} · Hidden Profile Playground`);
    await expect(visitor.status("The story")).toHaveText(await app.status("The story").textContent());
    await visitor.button("Try a fix").click();
    await expect(visitor.status("The pick")).toHaveText("The coast ✓ right");
  });
}

test("the form outlasts a reload, says that facts tie, and takes names and weights", async ({ app }) => {
  await app.open("");
  await fillForm(app, [
    ["Tea", "It is hot", "It stains"],
    ["Juice", "It is sweet", "It has gone off"],
  ]);
  await app.field("Who decides? (optional)").fill("Ann, Bo");
  await app.page.reload();
  await app.button("Make it yours").click();
  await app.button(SHOW).click();
  await expect(app.alert).toContainText("leave Tea and Juice level");
  await app.page.getByRole("group", { name: "Option 2" }).getByText("Some points matter more").click();
  await app.field("Weight of “It has gone off”").selectOption("deal-breaker");
  await app.button(SHOW).click();
  await expect(app.status("The story")).toContainText(/Ann and Bo know that Tea is best.*gone off/);
  await expect(app.region("Bo")).toBeVisible();

  // Doing it twice saves it once.
  await app.button("Make it yours").click();
  await expect(app.field("What must you decide?")).toHaveValue("");
  await app.button("Bring back the last one").click();
  await app.button(SHOW).click();
  await expect(app.dialog).toHaveCount(0);
  await expect.poll(app.titles).toEqual([QUESTION]);
});

test("facts that all point one way are said to mislead nobody", async ({ app }) => {
  await app.open("");
  await fillForm(app, [
    ["Tea", "It is hot", ""],
    ["Juice", "", "It has gone off"],
  ]);
  await app.button(SHOW).click();
  await expect(app.status("The story")).toContainText("No deal that we tried leads this team astray");
});

test("Share saves a picture with both sides' colours in it", async ({ app }) => {
  await app.open("");
  await app.button("Share").click();
  const [download] = await Promise.all([app.page.waitForEvent("download"), app.button("Save picture").click()]);
  expect(download.suggestedFilename()).toBe("which-flat-should-we-rent.png");
  const { width, height, data } = PNG.sync.read(await readFile(await download.path()));
  expect([width, height]).toEqual([1200, 900]);
  for (const colour of ["0b66a8ff", "ad4208ff"]) expect(data.includes(colour, "hex")).toBe(true);
});

for (const [preset, steps] of [
  ["Embed the story", 4],
  ["Embed the board", 0],
]) {
  test(`${preset} fits a 700 px frame, and keeps its tools hidden`, async ({ app }) => {
    await app.open("");
    await app.button("Share").click();
    await app.button(preset).click();
    await expect(app.text("Copied.")).toBeVisible();
    const address = (await copied(app)).match(/src="([^"]+)"/)[1].replaceAll("&amp;", "&");
    await app.page.setViewportSize({ width: 700, height: 700 });
    await app.open(address);
    await expect(app.button("Copy link").or(app.button("Ask the model"))).toHaveCount(0);
    await expect(app.page.locator(".dots button")).toHaveCount(steps);
    for (const part of [".table", ".memory", ".result"])
      await expect(app.page.locator(part)).toBeInViewport({ ratio: 0.99 });
    await app.drag(app.card("cheapest rent"), "Everyone");
    await expect.poll(() => app.param("own")).toMatch(/^1234\./);
    expect(app.param("hide")).toContain("editor");
  });
}
