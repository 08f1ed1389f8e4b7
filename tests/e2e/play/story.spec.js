import { expect, test } from "../support/app.js";

const inSight = () => {
  const controls = document.querySelectorAll("a, button, input, select, textarea, summary, [tabindex='0']");
  return [...controls].filter(
    (control) => control.checkVisibility() && control.getBoundingClientRect().top < innerHeight,
  ).length;
};

for (const [locale, pickName, presses, picks] of [
  ["en-GB", "The pick", ["2 Try a fix", "3 Break the fix"], ["Hallum ✗ wrong", "Ostrava ✓ right", "Hallum ✗ wrong"]],
  [
    "ru-RU",
    "Выбор",
    ["2 Исправить", "3 Сломать исправление"],
    ["Халлум ✗ неверно", "Острава ✓ верно", "Халлум ✗ неверно"],
  ],
]) {
  test(`the story goes wrong, is fixed and breaks, on one screen of at most 45 controls: ${locale}`, async ({
    newApp,
  }) => {
    const app = await newApp({ locale });
    await app.open("");
    for (const [scene, pick] of picks.entries()) {
      if (scene > 0) await app.button(presses[scene - 1]).click();
      await expect(app.status(pickName)).toHaveText(pick);
      await expect(app.page.locator(".telling")).toContainText(pick.split(" ")[0]);
      await app.settled();
      for (const part of await app.page.locator(".card, .lines li, .cut, .result").all())
        await expect(part).toBeInViewport({ ratio: 0.99 });
      expect(await app.page.evaluate(inSight)).toBeLessThanOrEqual(45);
    }
  });
}

test("the story needs none of the code that loads on demand", async ({ app }) => {
  const requested = [];
  app.page.on("request", (request) => requested.push(request.url()));
  await app.open("");
  await app.button("2 Try a fix").click();
  await app.drag(app.card("within four hours"), "Everyone");
  await expect(app.card("within four hours", "Everyone")).toBeVisible();
  expect(requested.filter((url) => /chunk_|split_.*wasm$|import-reader|lessons|locales/.test(url))).toEqual([]);
});

test("a bare link keeps its released defaults, and a scene's sentence goes with its scene", async ({ app }) => {
  await app.open("#/play");
  await expect(app.margin).toHaveText(/^\+5/);
  await expect(app.memory).toHaveCount(9);
  await app.button("3 Break the fix").click();
  await app.page.reload();
  await expect(app.status("The story")).toContainText("Same facts");
  await app.button("Edit facts").click();
  await app.enter("Text of fact 1", "Other words.");
  await expect(app.status("The story")).not.toContainText("Same facts");
});

test("agents say what they would pick, and what did not fit stands under the line", async ({ app }) => {
  await app.open("");
  await expect(app.region("Agent 1")).toContainText("Alone, I’d pick Hallum");
  const leftOut = app.page.getByRole("list", { name: "Left out" }).getByRole("listitem");
  expect([await app.memory.count(), await leftOut.count()]).toEqual([6, 6]);
  await app.field("Budget").fill("100");
  await expect(leftOut).toHaveCount(0);
  await app.button("Swap who holds what").click();
  await expect(app.region("Agent 1")).toContainText("I’d pick Ostrava");
});

for (const [reducedMotion, glides] of [
  ["no-preference", true],
  ["reduce", false],
]) {
  test(`cards and lines glide to their new places unless motion is reduced: ${reducedMotion}`, async ({ newApp }) => {
    const app = await newApp({ reducedMotion });
    await app.open("");
    await app.settled();
    await app.page.evaluate(() => {
      const animate = Element.prototype.animate;
      window.moved = [];
      Element.prototype.animate = function (frames, timing) {
        if (frames.translate) window.moved.push(this.dataset.glide.split("-")[0]);
        return animate.call(this, frames, timing);
      };
    });
    await app.button("3 Break the fix").click();
    await expect(app.card("within four hours", "Everyone")).toBeVisible();
    await app.settled();
    const moved = await app.page.evaluate(() => window.moved);
    expect([moved.includes("card"), moved.includes("line")]).toEqual([glides, glides]);
  });
}

test("the talk plays into the memory, pauses, steps, and is skipped or ended by a change", async ({ app }) => {
  await app.page.clock.install();
  await app.open("");
  const [whole, speech] = [await app.memory.allTextContents(), app.status("Watch them talk")];
  await app.button("Watch them talk").click();
  await app.button("Pause").click();
  const heard = async () => Number((await speech.textContent()).match(/\((\d+) of 21/)[1]);
  const paused = await heard();
  await app.page.clock.runFor(10_000);
  expect([await heard(), await app.memory.count()]).toEqual([paused, paused]);
  await app.button("Next").click();
  await expect.poll(heard).toBe(paused + 1);
  await app.button("Resume").click();
  await expect.poll(heard).toBeGreaterThan(paused + 1);
  await app.button("Skip to the end").click();
  await expect(app.memory).toHaveText(whole);
  await expect(app.button("Watch them talk")).toBeFocused();

  await app.button("Watch them talk").click();
  await expect(speech).toBeVisible();
  await app.field("Policy").selectOption("all");
  await expect(speech).toHaveCount(0);
  await expect(app.memory).toHaveCount(12);
});
