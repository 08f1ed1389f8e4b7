// Every test also fails on a request to a stranger or a breach of the policy: see support/app.js.

import { expect, pack } from "../support/app.js";
import { test } from "../support/provider.js";

const MARKUP = `<img src=x class=planted>"'><svg class=planted>{n}`;

test("no view calls another origin, even with a model connected", async ({ app, provider }) => {
  await app.open();
  await app.connect(provider.settings);
  const origins = new Set();
  app.page.on("request", (request) => origins.add(new URL(request.url()).origin));
  for (const view of [
    "play?policy=summary",
    "learn",
    "class?show=handout",
    "study?policies=summary",
    "study?show=model",
    "templates",
    "transcript",
  ]) {
    await app.open(`#/${view}`);
    await app.page.reload({ waitUntil: "networkidle" });
  }
  expect([...origins]).toEqual([new URL(app.site).origin]);
});

test("the policy stops a script that did get into the page", async ({ page, site }) => {
  await page.goto(site);
  await page.evaluate(() =>
    document.body.append(Object.assign(document.createElement("script"), { textContent: "window.ran = true" })),
  );
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
});

test("markup from a link, a file, a user or a model stays text", async ({ app, provider }) => {
  const options = [`${MARKUP} 1`, `${MARKUP} 2`];
  const template = {
    id: MARKUP,
    title: MARKUP,
    task: MARKUP,
    options,
    correct: options[0],
    facts: options.map((option) => ({ text: MARKUP, option, stance: "for" })),
  };
  const isText = async (sign) => {
    await expect(app.page.locator(sign).filter({ hasText: MARKUP }).first()).toBeVisible();
    await expect(app.page.locator(".planted")).toHaveCount(0);
  };
  provider.answer = () => `${MARKUP}\nDecision: ${options[0]}`;
  await app.open(`#/play?d=${pack(template)}`);
  await app.connect({ ...provider.settings, model: MARKUP });
  await app.button("Ask the model").click();
  await isText(".reasoning");
  await app.open(`#/class?students=3&d=${pack(template)}`);
  await app.enter("Names (optional)", [MARKUP, "B", "C"].join("\n"));
  await app.button("2 Hand out").click();
  await isText(".sheet .big");
  await app.open(await app.link("Open this sheet").first().getAttribute("href"));
  await isText(".sheet-task");
  await app.open("#/templates");
  await app.upload("Import", "x.json", JSON.stringify(template));
  await isText(".tiles h3");
  await app.open("#/study?set=mine&policies=rarest&budgets=100&seeds=1&show=model");
  await app.button("Start the whole study").click();
  await expect(app.status("Run")).toHaveText("Finished");
  await isText(".findings li");
  await app.expand("Charts");
  await isText(".chart figcaption");
  expect(await app.download(app.button("Download SVG").first())).not.toContain("<img");
  await app.open("#/transcript");
  await app.field("The discussion").fill(`Ann: ${MARKUP}`);
  await app.expand("Leave out a speaker");
  await isText(".speech li");
  await app.open(`#/play?policy=${encodeURIComponent(MARKUP.slice(0, 25))}&seed=1`);
  await expect(app.alert).toContainText(MARKUP.slice(0, 25));
});

test("a download of the wasm that is cut short says so", async ({ page, site }) => {
  await page.route("**/*.wasm", async (route) => {
    const whole = await (await route.fetch()).body();
    await route.fulfill({ body: whole.subarray(0, 100_000) });
  });
  await page.goto(site);
  await expect(page.getByRole("alert")).toContainText("could not load");
});

test("if the wasm does not load, or panics, the page says so", async ({ page, site }) => {
  await page.route("**/*.wasm", (route) => route.abort());
  await page.goto(site);
  await expect(page.getByRole("alert")).toContainText("could not load");
  await page.unrouteAll();
  await page.getByRole("button", { name: "Reload" }).click();
  await expect(page.getByRole("status", { name: "Margin" })).toBeVisible();

  // A real panic: the app does not expect to be called again from inside a write to the address bar.
  await page.evaluate(() => (history.pushState = () => dispatchEvent(new Event("hashchange"))));
  await page.getByRole("button", { name: "Swap who knows what" }).click();
  await expect(page.getByRole("alert")).toContainText("has stopped");
});
