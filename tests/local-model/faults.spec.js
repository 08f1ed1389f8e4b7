import { launchOptions } from "../../playwright.config.js";
import { App, expect } from "../e2e/support/app.js";
import { PATIENCE, answered, isPart, openDetails, manifest, press, startInPlay, test, watchParts } from "./support.js";

async function beginDownload(app) {
  await app.open();
  await openDetails(app);
  await press(app, /^Download it/);
}

test("a download shows its progress, and resumes after Cancel, a reload and a damaged part", async ({ app }) => {
  const [fetched, { parts }] = [watchParts(app), manifest()];
  await app.page.route(`**/${parts[2].file}`, () => {}, { times: 1 });
  await app.page.route(`**/${parts[4].file}`, (route) => route.fulfill({ body: "<html>Sign in" }), { times: 1 });
  await beginDownload(app);
  await expect.poll(() => fetched.at(-1)).toBe(parts[2].file);
  await expect(app.page.getByRole("progressbar", { name: "Downloading…" })).toHaveAttribute("value", /^\d{7,}$/);
  await app.button("Cancel").click();
  await expect(app.status("The small model")).toContainText(/^\d+ of \d+ MB are stored/);
  await app.page.reload();
  await openDetails(app);
  await press(app, /^Resume the download/);
  await expect(app.alert).toContainText("arrived damaged");
  await press(app, /^Resume the download/);
  await answered(app);
  expect(fetched.filter((file, at) => fetched.indexOf(file) < at)).toEqual([parts[2].file, parts[4].file]);
});

test("a part that is damaged in storage is named, and fetched again alone", async ({ app }) => {
  const { file, bytes } = manifest().parts[3];
  await startInPlay(app);
  await app.page.evaluate(
    async ([file, bytes]) => {
      const cache = await caches.open(`model ${new URL("./", location.href)}`);
      await cache.put(`model/${file}`, new Response(new Uint8Array(bytes)));
    },
    [file, bytes],
  );
  const fetched = watchParts(app);
  await app.page.reload();
  await openDetails(app);
  await press(app, "Start it");
  await expect(app.alert).toContainText("A stored part of the model was damaged", PATIENCE);
  await press(app, /^Resume the download/);
  await answered(app);
  expect(fetched).toEqual([file]);
});

test("full storage gets a message, and the download goes on when there is room", async ({ app }) => {
  await app.limitStorage(20e6);
  await beginDownload(app);
  await expect(app.alert).toContainText("storage is full", PATIENCE);
  await expect(app.button("Remove it from this browser")).toBeVisible();
  await app.limitStorage(2e9);
  await press(app, /^Resume the download/);
  await answered(app);
});

test("too little memory gets a message, and the page goes on", async ({ playwright, site }) => {
  const args = [...launchOptions.args, "--js-flags=--wasm-max-mem-pages=1000"];
  const browser = await playwright.chromium.launch({ ...launchOptions, args });
  const app = new App(await browser.newPage({ locale: "en-GB" }), site);
  await beginDownload(app);
  await expect(app.alert).toContainText("too little memory", PATIENCE);
  await expect(app.button("Start it")).toBeVisible();
  await app.button("Swap who knows what").click();
  await expect(app.margin).toHaveText(/^-1/);
  await browser.close();
});

test("a tab that still runs the model says when another has removed it", async ({ app }) => {
  await startInPlay(app);
  const other = await app.secondTab();
  await openDetails(other);
  await other.button("Remove it from this browser").click();
  await expect(app.status("The small model")).toContainText("has been removed from the browser");
});

test("a start never downloads what the browser has cleared away unnoticed", async ({ app }) => {
  await startInPlay(app);
  const other = await app.secondTab();
  await openDetails(other);
  await expect(other.button("Start it")).toBeVisible();
  await app.page.evaluate(async () => Promise.all((await caches.keys()).map((name) => caches.delete(name))));
  const requests = [];
  other.page.on("request", (request) => requests.push(request.url()));
  await other.button("Start it").click();
  await expect(other.status("The small model")).toContainText("MB download");
  expect(requests.filter(isPart)).toEqual([]);
});
