// What happens when a part of the app does not arrive.

import { readFileSync } from "node:fs";
import { expect, test } from "../support/app.js";

const PORTAL = { contentType: "text/html", body: "<!doctype html><p>Sign in to the Wi-Fi = now</p>" };

test("a view that fails to load says so, and its tab tries again", async ({ app }) => {
  await app.open();
  await app.page.route("**/split_views.wasm", (route) => route.abort());
  await app.link("Test your agents").click();
  await expect(app.alert).toContainText("Check your connection");
  await expect(app.margin).toBeVisible();
  await app.page.unrouteAll();
  await app.link("Test your agents").click();
  await expect(app.link("Templates")).toBeVisible();
  await expect(app.alert).toHaveCount(0);
});

test("a view that hangs shows that it is loading", async ({ app }) => {
  await app.open();
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await app.page.route("**/split_views.wasm", (route) => released.then(() => route.continue()));
  await app.link("Findings").click();
  await expect(app.text("Loading…")).toBeVisible();
  release();
  await expect(app.page.getByRole("heading", { level: 1 })).toHaveText("Findings");
});

test("a panel that fails to load can be tried again", async ({ app }) => {
  await app.open();
  await app.page.route("**/split_tools.wasm", (route) => route.abort());
  await app.tab("Every layout");
  await expect(app.alert).toBeVisible();
  await app.page.unrouteAll();
  await app.button("Try again").click();
  await expect(app.button("Worst layout")).toBeVisible();
});

test("after a new release, the advice is to reload", async ({ app }) => {
  await app.open();
  const next = readFileSync("dist/index.html", "utf8").replaceAll(/code-\w+/g, "code-next");
  await app.page.route("**/code-*/*.wasm", (route) => route.fulfill({ status: 404 }));
  await app.page.route(app.site, (route) => route.fulfill({ contentType: "text/html", body: next }));
  await app.link("Teach").click();
  await expect(app.alert).toContainText("has been updated");
  await app.page.unrouteAll();
  await app.button("Reload").click();
  await expect(app.text("Run it with a class")).toBeVisible();
});

for (const [file, fragment] of [
  ["lessons/en.txt", "#/learn"],
  ["locales/ru.txt", "#/play?lang=ru"],
  ["locales/en.txt", "#/study"],
  ["templates/index-en.json", "#/templates"],
  ["templates/bus-2.json", "#/play?t=bus-2"],
  ["templates/all-en.json", "#/study"],
]) {
  test(`a web page in place of ${file} is not taken for it`, async ({ app }) => {
    await app.page.route(`**/${file}`, (route) => route.fulfill(PORTAL));
    await app.open(fragment);
    await expect(app.alert).toContainText("Check your connection");
  });
}

test("a link that is followed while a reload is still loading is the one that opens", async ({ app }) => {
  await app.open("#/play?budget=30");
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await app.page.route("**/*.wasm", (route) => held.then(() => route.continue()));
  await app.page.reload({ waitUntil: "domcontentloaded" });
  await app.page.evaluate(() => (location.hash = "#/play?budget=80"));
  release();
  await expect(app.field("Budget")).toHaveValue("80");
});

test("the link to an edit is not copied before it is ready", async ({ app }) => {
  await app.open();
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await app.page.route("**/split_packing.wasm", (route) => released.then(() => route.continue()));
  await app.openEditor();
  await app.enter("Title", "Mine");
  await app.button("Copy link").click();
  await expect(app.alert).toContainText("not ready yet");
  release();
  await expect.poll(() => app.param("d")).toBeTruthy();
});
