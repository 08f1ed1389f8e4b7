import { readFileSync } from "node:fs";
import { builtin, expect, pack, test } from "./support/app.js";

test("frozen links give the memories that they give natively", async ({ app }) => {
  for (const { link, lines } of JSON.parse(readFileSync("tests/fixtures/v1/memories.json"))) {
    await app.open(link);
    await expect(app.memory).toHaveText(lines);
  }
});

test("back, forward and a pasted link all work", async ({ app }) => {
  await app.open();
  await expect(app.page).toHaveURL(/#\/play\?v=1&t=scanners-1&layout=psp&policy=rarest&budget=60&tags=shown&seed=17$/);
  await app.field("Policy").selectOption("all");
  await app.open("#/play?t=bus-2&layout=spp");
  await expect(app.field("Template")).toHaveValue("bus-2");
  await app.page.goBack();
  await expect(app.field("Policy")).toHaveValue("all");
  await app.page.goBack();
  await expect(app.margin).toHaveText(/^\+5/);
  await app.page.goForward();
  await app.link("Study").click();
  await app.link("Play").click();
  await expect(app.field("Policy")).toHaveValue("all");
});

test("a bad link gets a message that says which, and a usable page", async ({ newApp }) => {
  const whole = pack(await builtin("bus-1"));
  for (const [query, cause] of [
    [`d=${whole.slice(0, 200)}`, "truncated"],
    ["d=****", "garbled"],
    [`d=${pack("x".repeat(2e6))}`, "too large"],
    ["v=9", "newer"],
    ["policy=x", "policy"],
  ]) {
    const app = await newApp();
    await app.open(`#/play?${query}`);
    await expect(app.alert).toContainText(cause);
    await app.choose("Support", "shared");
    await expect.poll(() => app.param("layout")).toBe("ssp");
  }
});

test("it follows the browser's language, and the language never changes the memory", async ({ newApp }) => {
  const app = await newApp({ locale: "ru-RU" });
  await app.open();
  await expect(app.page.locator("html")).toHaveAttribute("lang", "ru");
  await expect.poll(() => app.param("t")).toBe("scanners-1-ru");
  const lines = await app.page.locator(".lines li").allTextContents();
  await app.field("Язык").selectOption("en");
  await expect(app.memory).toHaveText(lines);
  await app.open();
  await app.page.reload();
  await expect(app.button("Copy link")).toBeVisible();
});
