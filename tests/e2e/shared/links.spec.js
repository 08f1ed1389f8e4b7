import { readFileSync } from "node:fs";
import { builtin, expect, pack, test } from "../support/app.js";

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
  await app.link("Findings").click();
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
    await app.spread("Support", "shared");
    await expect.poll(() => app.param("layout")).toBe("ssp");
  }
});

test("after a refused link, a press where a switch first appears reaches the address", async ({ app }) => {
  await app.open("#/play?v=9");
  await expect(app.alert).toContainText("newer");
  const firstDrawn = app.page.evaluate(async () => {
    const find = () => [...document.querySelectorAll(".switch.support button")].find((b) => b.textContent === "shared");
    while (!find()) await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    return find().getBoundingClientRect().toJSON();
  });
  await app.expand("Rearrange");
  const { x, y, width, height } = await firstDrawn;
  // As long as a slow finger's press.
  await app.page.mouse.click(x + width / 2, y + height / 2, { delay: 200 });
  await expect.poll(() => app.param("layout")).toBe("ssp");
});

test("it follows the browser's language, and the language never changes the memory", async ({ newApp }) => {
  const app = await newApp({ locale: "ru-RU" });
  await app.open("");
  await expect(app.page.locator("html")).toHaveAttribute("lang", "ru");
  await expect.poll(() => app.param("t")).toBe("flat-ru");
  const lines = await app.page.locator(".lines li").allTextContents();
  await app.field("Язык").selectOption("en");
  await expect(app.memory).toHaveText(lines);
  await app.open();
  await app.page.reload();
  await expect(app.button("Copy link")).toBeVisible();
});

test("after a change of language, the story goes on in it", async ({ app }) => {
  await app.open("");
  await app.field("Language").selectOption("ru");
  await app.button("Исправить").click();
  await expect(app.status("Выбор")).toHaveText("Дубки ✓ верно");
});

test("a bad link in another language changes the whole page's language", async ({ app }) => {
  await app.open();
  await app.open("#/play?t=none&lang=ru");
  await expect(app.link("Урок")).toBeVisible();
  await expect(app.alert).toContainText("none");
});

test("a link opens as other software hands it on", async ({ app }) => {
  const link = "#/play?v=1&t=bus-2&layout=spp&seed=5";
  const whole = encodeURIComponent(link.slice(1));
  for (const handedOn of [
    link.replaceAll("&", "&amp;"),
    `${link}.`,
    `${link})`,
    `${link}»`,
    `${link}。`,
    `#${whole}`,
    link.replace("/", ""),
    link.replace("#", "%23"),
    `%23${whole}`,
  ]) {
    await app.page.goto("about:blank");
    await app.open(handedOn);
    await expect(app.page).toHaveURL(
      `${app.site}#/play?v=1&t=bus-2&layout=spp&policy=rarest&budget=60&tags=shown&seed=5`,
    );
    await expect(app.alert).toHaveCount(0);
  }
});

test("a damaged role link never shows a board", async ({ app }) => {
  const link = readFileSync("tests/fixtures/v1/role-link.txt", "utf8").trim();
  for (const damaged of [
    "#/rol",
    link.slice(0, 60),
    link.replace("v=1", "v=9"),
    link.replace("/role", "Role"),
    link.replace("role", "rolle"),
  ]) {
    for (const before of ["about:blank", `${app.site}#/templates`]) {
      await app.page.goto(before);
      await app.open(damaged);
      await expect(app.text("ask your teacher")).toBeVisible();
      await expect(app.region("Everyone").or(app.link("Play"))).toHaveCount(0);
    }
  }
});

test("in a frame with no origin, the page says what is wrong", async ({ page, site }) => {
  await page.route("**/course.html", (route) =>
    route.fulfill({ contentType: "text/html", body: `<iframe sandbox="allow-scripts" src="${site}"></iframe>` }),
  );
  await page.goto(`${site}course.html`);
  await expect(page.frameLocator("iframe").getByRole("alert")).toContainText("allow-same-origin");
});

test("a Russian browser that goes from the lesson to Play gets Russian facts", async ({ newApp }) => {
  const app = await newApp({ locale: "ru-RU" });
  await app.open("#/learn");
  await app.link("Игра").click();
  await expect(app.region("Все")).toContainText("Причал");
});

test("hiding the holders takes the toggles off a card", async ({ app }) => {
  for (const [fragment, toggles] of [
    ["#/play", 4],
    ["#/play?hide=holders", 0],
  ]) {
    await app.open(fragment);
    await app.card("within four hours").hover();
    await expect(app.page.getByRole("button", { name: "holds fact" })).toHaveCount(toggles);
  }
});

test("each other hide key takes away its own part", async ({ app }) => {
  const drawers = () => app.page.locator(".stage details:not([open]):not(details details) > summary");
  const parts = {
    nav: app.button("Copy link"),
    intro: app.status("The story"),
    picker: app.field("Template"),
    editor: app.button("Edit facts"),
    switches: app.page.getByRole("group", { name: "Decoys" }),

    flip: app.button("Fewest moves to flip it"),
    memory: app.memory.first(),
    policy: app.field("Policy"),
    budget: app.field("Budget"),
    tags: app.page.getByRole("group", { name: "Tags" }),
    disclosure: app.field("Disclosure"),
    settings: app.field("Seed"),
    decision: app.margin,
    model: app.button("Ask the model"),
    ...Object.fromEntries(
      Object.entries({
        discussion: "Where evidence",
        matrix: "Eight",
        landscape: "Every layout",
        curves: "Budgets",
        pin: "Compare",
      }).map(([key, name]) => [key, app.page.getByRole("tab", { name })]),
    ),
  };
  await app.open();
  while (await drawers().count()) await drawers().first().click();
  for (const [key, part] of Object.entries(parts)) {
    await expect(part).toHaveCount(1);
    await app.open(`#/play?hide=${key}`);
    await expect(part).toHaveCount(0);
    await app.open();
    await expect(app.field("Policy").and(app.page.locator(".stage:has(.intro) *"))).toBeVisible();
    while (await drawers().count()) await drawers().first().click();
  }
});
