// The board that arrives as HTML, while the wasm is held back.

import { PHONE, expect, test } from "../support/app.js";

/** Opens an address, and gives the function that lets the wasm through. */
async function openWithoutWasm(app, fragment = "") {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await app.page.route("**/*.wasm", (route) => held.then(() => route.continue()));
  await app.page.goto(app.site + fragment, { waitUntil: "domcontentloaded" });
  return async () => {
    release();
    await expect(app.page.locator("#splash")).toHaveCount(0);
  };
}

/** The words, values and place of everything that is drawn. */
const drawn = () =>
  [...document.querySelectorAll(":is(header, main, footer) :not(option, optgroup, .picker *)")]
    .filter((part) => part.checkVisibility() && !part.childElementCount)
    .map((part) => {
      const { x, y, width, height } = part.getBoundingClientRect();
      return [part.localName, part.textContent, part.value, ...[x, y, width, height].map(Math.round)].join(" ");
    });

for (const [visitor, options, question] of [
  ["a laptop", {}, "Which flat should we rent?"],
  ["a Russian phone", { ...PHONE, locale: "ru-RU" }, "Какую квартиру нам снять?"],
]) {
  test(`the board can be read before the wasm, and nothing moves when that comes: ${visitor}`, async ({ newApp }) => {
    const app = await newApp(options);
    const finish = await openWithoutWasm(app);
    await expect(app.page.getByRole("heading", { level: 1 })).toHaveText(question);
    await expect(app.card("")).toHaveCount(12);
    const before = await app.page.evaluate(drawn);
    await finish();
    await app.settled();
    expect(await app.page.evaluate(drawn)).toEqual(before);
  });
}

test("it is in the language that the visitor chose last time", async ({ app }) => {
  await app.open();
  await app.field("Language").selectOption("ru");
  await expect(app.field("Язык")).toBeVisible();
  await app.page.goto("about:blank");
  await openWithoutWasm(app);
  await expect(app.page.getByRole("heading", { level: 1 })).toHaveText("Какую квартиру нам снять?");
});

test("what is pressed, set and dragged meanwhile is done, each once", async ({ app }) => {
  const finish = await openWithoutWasm(app);
  await app.button("Try a fix").click();
  await app.button("Try a fix").click();
  await app.field("Budget").fill("80");
  await app.drag(app.card("cheapest rent"), "Everyone");
  await app.button("Make it yours").click();
  await finish();
  await expect(app.field("What must you decide?")).toBeVisible();
  await expect.poll(() => ["policy", "budget", "own"].map(app.param).join(" ")).toMatch(/^rarest 80 1234\.\d\./);
});

test("a link to another board never shows this one", async ({ app }) => {
  await app.page.addInitScript(() => {
    const look = () => {
      window.hasFlashed ||= document.body?.innerText.includes("Park Row");
      requestAnimationFrame(look);
    };
    look();
  });
  const finish = await openWithoutWasm(app, "#/play?t=bus-2");
  await expect(app.text("Loading…")).toBeVisible();
  await finish();
  await expect(app.field("Template")).toHaveValue("bus-2");
  expect(await app.page.evaluate(() => window.hasFlashed)).toBe(false);
});

test("the students' page holds no board", async ({ app }) => {
  expect(await (await app.page.request.get(`${app.site}join.html`)).text()).not.toMatch(/Park Row|Hidden Profile/);
});
