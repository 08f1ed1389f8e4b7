import { PHONE, expect, test } from "./support/app.js";

const SUPPORT = "within four hours";
const DECOY = "clean electrical safety record";

test("it opens on a worked example, with the board, memory and margin in sight", async ({ app }) => {
  const requested = [];
  app.page.on("request", (request) => requested.push(request.url()));
  await app.open();
  await expect(app.margin).toHaveText(/^\+5/);
  await expect(app.memory).toHaveCount(9);
  for (const part of [app.region("Everyone"), app.region("Agent 4"), app.memory.last(), app.margin])
    await expect(part).toBeInViewport({ ratio: 0.99 });
  await expect(app.region("Agent 1")).toContainText("alone: Hallum");

  await app.button("Swap who holds what").click();
  await expect(app.margin).toHaveText(/^-\d/);
  await app.drag(app.card(DECOY), "Everyone");
  await app.button("Edit facts").click();
  await expect(app.table("Same facts")).toContainText("Balance first");
  expect(requested.filter((url) => /_later|xlsx|lessons|ru\.txt/.test(url))).toEqual([]);
});

test("the margin keeps its sign beside it next to a long caption", async ({ app }) => {
  await app.open("#/play?v=1&t=scanners-1-ru&lang=ru");
  const { width, height } = await app.page.locator(".margin .number").boundingBox();
  expect(height).toBeLessThan(width);
});

test("a fact moves by mouse, and undo and redo follow", async ({ app }) => {
  await app.open();
  await app.drag(app.card(SUPPORT), "Everyone");
  await expect(app.card(SUPPORT, "Everyone")).toBeVisible();
  await expect(app.margin).not.toHaveText(/^\+5/);
  await expect(app.page.locator("[aria-live]")).toContainText("is now with Everyone");
  await app.button("Undo").click();
  await expect(app.margin).toHaveText(/^\+5/);
  await app.page.keyboard.press("Control+Shift+Z");
  await expect(app.card(SUPPORT, "Everyone")).toBeVisible();
});

test("a fact moves by keyboard, and keeps the focus", async ({ app }) => {
  await app.open();
  const fact = (region) => app.card(DECOY, region).getByRole("button", { name: DECOY });
  await fact("Everyone").press("Enter");
  for (const [key, place] of [
    ["ArrowRight", "Agent 1"],
    ["ArrowRight", "Agent 2"],
  ]) {
    await app.page.keyboard.press(key);
    await expect(app.button(`Place here: ${place}`)).toBeFocused();
  }
  await app.page.keyboard.press("Enter");
  await expect(fact("Agent 2")).toBeFocused();
  await app.page.keyboard.press("4");
  await expect(fact("Agent 4")).toBeFocused();
  await app.page.keyboard.press("Space");
  await app.page.keyboard.press("Escape");
  await expect(fact("Agent 4")).toHaveAttribute("aria-pressed", "false");
});

test("on a phone a fact moves by touch or by two taps, with the margin in sight", async ({ newApp }) => {
  const app = await newApp(PHONE);
  await app.open();
  await app.card(DECOY).getByRole("button", { name: DECOY }).tap();
  await app.region("Agent 1").getByRole("heading").tap();
  await expect(app.card(DECOY, "Agent 1")).toBeVisible();

  await app.region("Agent 1").evaluate((region) => region.scrollIntoView({ block: "center" }));
  const touch = await app.page.context().newCDPSession(app.page);
  const [grip, target] = [
    await app.card(DECOY).locator(".grip").boundingBox(),
    await app.region("Agent 2").boundingBox(),
  ];
  const finger = (type, ...touchPoints) => touch.send("Input.dispatchTouchEvent", { type, touchPoints });
  await finger("touchStart", { x: grip.x + 8, y: grip.y + 8 });
  await finger("touchMove", { x: grip.x + 10, y: grip.y - 30 });
  await finger("touchMove", { x: target.x + 60, y: target.y + 60 });
  await finger("touchEnd");
  await expect(app.card(DECOY, "Agent 2")).toBeVisible();
  await expect(app.margin).toBeInViewport({ ratio: 1 });
});

test("toggles give any set of holders, and a drag moves one copy", async ({ app }) => {
  await app.open();
  const toggle = (agent) => app.button(`Agent ${agent} holds fact 6`).first().click();
  for (const agent of [3, 4]) await toggle(agent);
  await expect(app.card(DECOY)).toHaveCount(2);
  await app.drag(app.card(DECOY, "Agent 2"), "Agent 4");
  await expect.poll(() => app.param("own").split(".")[5]).toBe("14");
  for (const agent of [1, 4]) await toggle(agent);
  await expect(app.card(DECOY, "Nobody")).toBeVisible();
  await app.expand("left out");
  await expect(app.text("Nobody holds it.")).toBeVisible();
});

test("three switches reach the eight layouts", async ({ app }) => {
  await app.open();
  for (const layout of ["pss", "pps", "ppp", "spp", "sps", "sss", "ssp", "psp"]) {
    for (const [position, group] of ["Support", "Decoys", "Irrelevant"].entries())
      await app.choose(group, layout[position] === "p" ? "private" : "shared");
    await expect.poll(() => app.param("layout")).toBe(layout);
  }
});

test("the memory's controls", async ({ app }) => {
  await app.open();
  await app.field("Budget").fill("30");
  await expect(app.memory).toHaveCount(4);
  await app.field("Policy").selectOption("all");
  await expect(app.margin).toHaveText(/^\+2/);
  await app.choose("Tags", "hidden");
  await expect(app.memory.filter({ hasText: "[A" })).toHaveCount(0);
  await app.field("Disclosure").fill("0");
  await expect(app.memory).toHaveCount(0);
  await expect(app.table("Where the evidence is lost").getByRole("row", { name: /^Said/ })).toContainText("all tie");
  await app.expand("More settings");
  await app.enter("Seed", "-4");
  await expect(app.alert).toContainText("whole number");
  await expect(app.field("Seed")).toHaveValue("17");
});
