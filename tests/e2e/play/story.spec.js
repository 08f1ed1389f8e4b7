import { PHONE, expect, test } from "../support/app.js";

const STORIES = {
  "en-GB": {
    pickName: "The pick",
    presses: ["Try a fix", "Break the fix", "Drag facts to save them"],
    picks: ["Canal St ✗ wrong", "Park Row ✓ right", "Canal St ✗ wrong", "Canal St ✗ wrong"],
  },
  "ru-RU": {
    pickName: "Выбор",
    presses: ["Исправить", "Сломать исправление", "Спасти команду"],
    picks: ["Причал ✗ неверно", "Дубки ✓ верно", "Причал ✗ неверно", "Причал ✗ неверно"],
  },
};
const SCREENS = {
  "a laptop": { viewport: { width: 1366, height: 768 } },
  "a phone": { ...PHONE, viewport: { width: 390, height: 760 } },
  "a frame": { viewport: { width: 700, height: 700 } },
};

/** Every word and number that is drawn above the fold. */
function wordsInSight() {
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  let count = 0;
  while (texts.nextNode()) {
    const element = texts.currentNode.parentElement;
    const { top, width } = element.getBoundingClientRect();
    const isDrawn = element.checkVisibility() && width > 1 && getComputedStyle(element).fontSize !== "0px";
    if (isDrawn && top < innerHeight) count += texts.currentNode.data.match(/\S*[\p{L}\d]\S*/gu)?.length ?? 0;
  }
  return count;
}

for (const [locale, { pickName, presses, picks }] of Object.entries(STORIES)) {
  for (const [screen, options] of Object.entries(SCREENS)) {
    test(`the story needs no scrolling, and at most 300 words: ${locale} on ${screen}`, async ({ newApp }) => {
      const app = await newApp({ locale, ...options });
      await app.open("");
      for (const [scene, pick] of picks.entries()) {
        if (scene > 0) await app.button(presses[scene - 1]).click();
        await expect(app.page.locator(".dots button").nth(scene)).toHaveAttribute("aria-current", "step");
        await expect(app.status(pickName)).toHaveText(pick);
        await app.settled();
        const seen = await app.page.evaluate(() => {
          const box = (part) => part.getBoundingClientRect();
          const steps = box(document.querySelector(".steps"));
          const floor = steps.top > innerHeight / 2 ? steps.top : innerHeight;
          const parts = [...document.querySelectorAll("h1, .telling, .card, .lines li, .result")];
          const isCut = (fact) => fact.scrollHeight > fact.clientHeight + 1 || fact.scrollWidth > fact.clientWidth;
          return {
            hidden: parts
              .filter((part) => box(part).top < 0 || box(part).bottom > floor)
              .map((part) => part.textContent),
            cut: [...document.querySelectorAll(".fact .signed")].filter(isCut).map((fact) => fact.textContent),
          };
        });
        expect(seen).toEqual({ hidden: [], cut: [] });
        await expect(app.page.locator(".steps")).toBeInViewport({ ratio: 0.99 });
        expect(await app.page.evaluate(wordsInSight)).toBeLessThanOrEqual(300);
      }
    });
  }
}

test("the reader saves the team by dragging", async ({ app }) => {
  await app.open("");
  await app.button("4 Drag facts to save them").click();
  await expect(app.status("The story")).toContainText("Your turn");
  for (const fact of ["cheapest rent", "close to work", "warm all winter"]) await app.drag(app.card(fact), "Agent 2");
  await app.drag(app.card("roomy kitchen"), "Everyone");
  await expect(app.status("The pick")).toHaveText("Park Row ✓ right");
  await expect(app.status("The story")).toContainText("You saved them");
});

test("the menu leads with the everyday decisions, and the story goes on with the one chosen", async ({ app }) => {
  await app.open("");
  await expect(app.field("Template").locator("> option")).toHaveCount(7);
  await expect(app.field("Template").locator("optgroup[label=More] > option")).toHaveCount(60);
  await app.field("Template").selectOption("dog");
  await expect(app.page).toHaveTitle(/^Which dog should we adopt/);
  await expect(app.status("The story")).toContainText("know that Waffle is best");
  await app.field("Template").selectOption({ label: "All templates, and import…" });
  await expect(app.field("Import")).toBeAttached();
});

test("hiding the tags moves the seesaw", async ({ app }) => {
  await app.open("#/play?policy=all");
  const beam = app.page.locator(".result g");
  await expect(beam).toHaveAttribute("transform", /^rotate\(-5\.7 /);
  await app.expand("More settings");
  await app.choose("Tags", "hidden");
  await expect(beam).toHaveAttribute("transform", /^rotate\(-10\.0 /);
});

test("the story needs none of the code that loads on demand", async ({ app }) => {
  const requested = [];
  app.page.on("request", (request) => requested.push(request.url()));
  await app.open("");
  await app.button("2 Try a fix").click();
  await app.drag(app.card("cheapest rent"), "Everyone");
  await expect(app.card("cheapest rent", "Everyone")).toBeVisible();
  expect(requested.filter((url) => /chunk_|split_.*wasm$|import-reader|lessons|locales/.test(url))).toEqual([]);
});

test("a bare link keeps its released defaults, and a scene's sentence goes with its scene", async ({ app }) => {
  await app.open("#/play");
  await expect(app.margin).toHaveText(/^\+5/);
  await expect(app.memory).toHaveCount(9);
  await app.button("3 Break the fix").click();
  await expect(app.status("The story")).toContainText("Same facts");
  await app.page.reload();
  await expect(app.status("The story")).toContainText("Same facts");
  await app.button("Edit facts").click();
  await app.enter("Text of fact 1", "Other words.");
  await expect(app.status("The story")).not.toContainText("Same facts");
  await app.button("Yes").click();
  await app.button("1 See it go wrong").click();
  await expect(app.status("The pick")).toHaveText("Hallum ✗ wrong");
  await expect(app.field("Text of fact 1")).toHaveValue("Other words.");
});

test("agents say what they would pick, and what did not fit is listed", async ({ app }) => {
  await app.open("");
  await expect(app.region("Agent 1")).toContainText("Alone, I’d pick Canal St");
  const leftOut = app.page.getByRole("list", { name: "Left out" }).getByRole("listitem");
  expect([await app.memory.count(), await leftOut.count()]).toEqual([7, 5]);
  await app.field("Budget").fill("100");
  await expect(leftOut).toHaveCount(0);
  await app.button("Swap who knows what").click();
  await expect(app.region("Agent 1")).toContainText("I’d pick Park Row");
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
    await expect(app.card("cheapest rent", "Everyone")).toBeVisible();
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
