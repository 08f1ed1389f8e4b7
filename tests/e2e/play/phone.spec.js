import { PHONE, expect, test as base } from "../support/app.js";

const DECOY = "clean electrical safety record";

const test = base.extend({
  app: async ({ newApp }, use) => use(await newApp(PHONE)),
  fingers: async ({ app }, use) => {
    const session = await app.page.context().newCDPSession(app.page);
    await use((type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints }));
  },
});

async function middle(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2, id: 0 };
}

test("the story, its result and the policy are on the first screen, and a term explains itself on a tap", async ({
  app,
}) => {
  await app.open("");
  for (const part of [
    app.button("3 Break the fix"),
    app.status("The story"),
    app.status("The pick"),
    app.margin,
    app.field("Policy"),
    app.field("Budget"),
  ]) {
    await expect(part).toBeInViewport({ ratio: 0.99 });
  }
  await app.button("What “Margin” means").tap();
  await expect(app.text("The margin is computed")).toBeInViewport({ ratio: 1 });
});

test("a swipe on a card scrolls and moves nothing", async ({ app, fingers }) => {
  await app.open();
  const [start, before] = [await middle(app.card(DECOY)), await app.page.evaluate(() => scrollY)];
  // The events are sent together, so that a slow machine cannot turn the swipe into a hold.
  const moves = [20, 60, 100, 150, 200].map((up) => ["touchMove", { ...start, y: start.y - up }]);
  await Promise.all([["touchStart", start], ...moves, ["touchEnd"]].map((event) => fingers(...event)));
  await expect.poll(() => app.page.evaluate(() => scrollY)).toBeGreaterThan(before + 100);
  expect(app.param("layout")).toBe("psp");
});

test("a swipe that begins on the budget's track leaves the budget and Redo alone, and a tap there sets it", async ({
  app,
  fingers,
}) => {
  await app.open();
  await app.field("Policy").selectOption("all");
  await app.button("Undo").tap();
  await app.settled();
  const track = await app.field("Budget").boundingBox();
  const start = { x: track.x + track.width / 5, y: track.y + track.height / 2 };
  await fingers("touchStart", start);
  for (const up of [20, 60, 100, 150]) await fingers("touchMove", { ...start, y: start.y - up });
  await fingers("touchEnd");
  await expect.poll(() => app.page.evaluate(() => scrollY)).toBeGreaterThan(50);
  await expect(app.field("Budget")).toHaveValue("60");
  await expect(app.button("Redo")).toBeEnabled();
  await app.field("Budget").tap({ position: { x: track.width / 5, y: track.height / 2 } });
  await expect(app.field("Budget")).not.toHaveValue("60");
});

test("a fact moves by two taps or after a hold, with the margin in sight", async ({ app, fingers }) => {
  await app.open();
  await app.card(DECOY).getByRole("button", { name: DECOY }).tap();
  await expect(app.page.locator(".picked .whole-fact")).toHaveText(/^Hallum Diagnostics.*ten years\.$/);
  await expect(app.button("Agent 3 holds fact 6")).toBeInViewport({ ratio: 1 });
  await app.button("Place here: Agent 1").tap();
  await expect(app.card(DECOY, "Agent 1")).toBeVisible();

  for (const to of ["Agent 2", "Agent 1"]) {
    await app.settled();
    const [start, end] = [await middle(app.card(DECOY)), await middle(app.region(to))];
    await fingers("touchStart", start);
    await expect(app.page.locator(".ghost")).toBeVisible();
    await fingers("touchMove", { ...start, y: start.y - 30 });
    await fingers("touchMove", end);
    // A second finger comes and goes.
    await fingers("touchStart", end, { x: 200, y: 700, id: 1 });
    await fingers("touchEnd", { x: 200, y: 700, id: 1 });
    await expect(app.page.locator(".ghost")).toBeVisible();
    await fingers("touchEnd");
    await expect(app.card(DECOY, to)).toBeVisible();
    await expect(app.margin).toBeInViewport({ ratio: 0.99 });
  }
});

test("a card carried to the foot of the screen scrolls down to Nobody", async ({ app, fingers }) => {
  await app.page.setViewportSize({ width: 390, height: 600 });
  await app.open();
  const start = await middle(app.card(DECOY));
  await fingers("touchStart", start);
  await expect(app.page.locator(".ghost")).toBeVisible();
  await fingers("touchMove", { ...start, y: 590 });
  await expect(app.region("Nobody")).toBeInViewport({ ratio: 1 });
});

test("the views are behind the menu, which closes on a choice", async ({ app }) => {
  await app.open();
  await app.button("Menu").tap();
  await expect(app.page.getByRole("navigation").getByRole("link")).toHaveText([
    "Play",
    "Lesson",
    "Teach",
    "Findings",
    "Test your agents",
  ]);
  await app.link("Teach").tap();
  await expect(app.text("Run it with a class")).toBeVisible();
  await expect(app.link("Teach")).toHaveCount(0);
});

test("every column of the matrix and the pin is on the screen, and a notice leaves the menu clear", async ({ app }) => {
  await app.open();
  await app.button("Copy link").tap();
  expect((await app.page.locator(".notice").boundingBox()).y).toBeGreaterThan(400);
  for (const [tab, press, sign] of [
    ["Eight layouts", "Every policy, as a table", "The marked cell"],
    ["Compare", "Pin this scenario", "Kept only here"],
  ]) {
    await app.tab(tab);
    await app.page.locator(":is(summary, button)", { hasText: press }).tap();
    await expect(app.text(sign)).toBeVisible();
    expect(await app.page.locator(".explore .scroller").evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
  }
});
