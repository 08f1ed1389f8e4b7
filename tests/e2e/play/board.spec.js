import { expect, test } from "../support/app.js";

const SUPPORT = "within four hours";
const DECOY = "clean electrical safety record";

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

test("toggles give any set of holders, and a drag moves one copy", async ({ app }) => {
  await app.open();
  const toggle = async (agent) => {
    await app.card(DECOY).first().hover();
    await app.button(`Agent ${agent} holds fact 6`).first().click();
    await app.settled();
  };
  await expect(app.page.getByRole("button", { name: "holds fact" })).toHaveCount(0);
  for (const agent of [3, 4]) await toggle(agent);
  await expect(app.card(DECOY)).toHaveCount(2);
  await app.drag(app.card(DECOY, "Agent 2"), "Agent 4");
  await expect.poll(() => app.param("own").split(".")[5]).toBe("14");
  for (const agent of [1, 4]) await toggle(agent);
  await expect(app.card(DECOY, "Nobody")).toBeVisible();
  await expect(app.page.getByRole("list", { name: "Left out" })).toContainText(/ten years.\s*Nobody holds it/);
});

test("three switches reach the eight layouts", async ({ app }) => {
  await app.open();
  for (const layout of ["pss", "pps", "ppp", "spp", "sps", "sss", "ssp", "psp"]) {
    for (const [position, group] of ["Support", "Decoys", "Irrelevant"].entries())
      await app.spread(group, layout[position] === "p" ? "private" : "shared");
    await expect.poll(() => app.param("layout")).toBe(layout);
  }
});

test("the memory's controls", async ({ app }) => {
  await app.open();
  await app.field("Budget").fill("30");
  await expect(app.memory).toHaveCount(4);
  await app.field("Policy").selectOption("all");
  await expect(app.margin).toHaveText(/^\+2/);
  await app.expand("More settings");
  await app.choose("Tags", "hidden");
  await expect(app.memory.filter({ hasText: "[A" })).toHaveCount(0);
  await app.field("Disclosure").fill("0");
  await expect(app.memory).toHaveCount(0);
  await app.tab("Where evidence is lost");
  await expect(app.table("Where the evidence is lost").getByRole("row", { name: /^Said/ })).toContainText("all tie");
  await app.enter("Seed", "-4");
  await expect(app.alert).toContainText("whole number");
  await app.button("Ask the model").click();
  await expect(app.field("Seed")).toBeFocused();
  expect(app.param("seed")).toBe("17");
  await app.enter("Seed", "1,000");
  await expect.poll(() => app.param("seed")).toBe("1000");
});

test("a switch moves only its own facts in a layout made by hand", async ({ app }) => {
  await app.open("#/play?own=1234.2.13.1.2.1234.3.1234.1.2.3.4");
  await app.spread("Irrelevant", "shared");
  await expect.poll(() => app.param("own")).toBe("1234.2.13.1.2.1234.3.1234.1234.1234.1234.1234");
});

test("a card held over Nobody does not scroll the board away", async ({ newApp }) => {
  const app = await newApp({ viewport: { width: 1280, height: 800 } });
  await app.open();
  await app.tab("Every layout");
  await expect(app.page.locator(".bar").first()).toBeVisible();
  await app.page.getByRole("heading", { level: 1 }).click();
  await app.card(SUPPORT).hover();
  const [nobody, before] = [await app.region("Nobody").boundingBox(), await app.page.evaluate(() => scrollY)];
  await app.page.mouse.down();
  await app.page.mouse.move(nobody.x + 20, nobody.y + nobody.height - 4, { steps: 4 });
  await app.page.waitForTimeout(600);
  expect(await app.page.evaluate(() => scrollY)).toBe(before);
  await app.page.mouse.up();
  await expect(app.card(SUPPORT, "Nobody")).toBeVisible();
});

test("the focus follows a card through Undo, and stays put through a change of language", async ({ app }) => {
  await app.open();
  const fact = (region) => app.card(DECOY, region).getByRole("button", { name: DECOY });
  await fact("Everyone").press("2");
  await expect(fact("Agent 2")).toBeFocused();
  await app.page.keyboard.press("Control+Z");
  await expect(fact("Everyone")).toBeFocused();
  await app.field("Language").focus();
  await app.page.keyboard.press("ArrowDown");
  await expect(app.field("Язык")).toBeFocused();
});

test("the board outlasts a visit to Templates and a reload", async ({ app }) => {
  await app.open("#/play?t=bus-2&policy=speakers");
  await app.visit("Templates");
  await expect(app.field("Import")).toBeAttached();
  await app.page.reload();
  await app.link("Play").click();
  await expect(app.field("Template")).toHaveValue("bus-2");
  await expect(app.field("Policy")).toHaveValue("speakers");
});

test("ties and a third option in front are shown as they are", async ({ app }) => {
  await app.open("#/play?policy=empty");
  await expect(app.status("The pick")).toContainText("All options tie");
  await app.open("#/play?policy=all&own=1.1.0.0.0.1234.1234.0.0.0.0.0");
  await expect(app.margin).toHaveText(/^0/);
  await expect(app.status("The pick")).toHaveText("Hallum ✗ wrong");
  await expect(app.text("a fact with more names on it weighs more")).toBeVisible();
  await app.open("#/play?policy=all&own=0.0.0.1.2.0.0.3.0.0.0.0");
  await expect(app.margin).toHaveText(/^\+1/);
  await expect(app.status("The pick")).toHaveText("Brightline ✗ wrong");
  await expect(app.text("A third option is in front")).toBeVisible();
});

test("a run of arrow keys on Budget is one step back, and Policy is few Tab presses from a card", async ({ app }) => {
  await app.open();
  await app.page.locator(".fact").first().focus();
  let presses = 0;
  for (; !(await app.field("Policy").evaluate((menu) => menu === document.activeElement)); presses++)
    await app.page.keyboard.press("Tab");
  expect(presses).toBeLessThanOrEqual(15);
  for (let press = 0; press < 5; press++) await app.field("Budget").press("ArrowLeft");
  await expect.poll(() => app.param("budget")).toBe("55");
  await app.page.goBack();
  await expect(app.field("Budget")).toHaveValue("60");
});

test("a swap swaps a layout made by hand back", async ({ app }) => {
  const own = "1234.2.13.1.2.1234.3.1234.1.2.3.4";
  await app.open(`#/play?own=${own}`);
  await app.button("Swap who knows what").press("Enter");
  await expect.poll(() => app.param("layout")).toBe("spp");
  await app.button("Swap who knows what").press("Enter");
  await expect.poll(() => app.param("own")).toBe(own);
});
