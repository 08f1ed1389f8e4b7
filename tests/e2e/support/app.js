// The page as tests see it. Everything is found by its accessible name, as users and their tools find it.

import { readFile } from "node:fs/promises";
import { deflateRawSync } from "node:zlib";
import { test as base, expect } from "@playwright/test";
import { serve } from "../../../scripts/lib/static-server.mjs";

export { expect };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

export class App {
  constructor(page, site) {
    Object.assign(this, { page, site });
    this.margin = this.status("Margin");
    this.memory = page.getByRole("list", { name: "Memory", exact: true }).getByRole("listitem");
    this.alert = page.getByRole("alert");
    this.dialog = page.getByRole("dialog");
  }

  async open(fragment = "#/play") {
    await this.page.goto(fragment.startsWith("http") ? fragment : this.site + fragment);
    await expect(this.page.locator("#splash")).toHaveCount(0);
  }

  button = (name) => this.page.getByRole("button", { name, exact: true });
  buttonWith = (text) => this.page.getByRole("button", { name: text });
  link = (name) => this.page.getByRole("link", { name, exact: true });
  field = (name) => this.page.getByLabel(name, { exact: true }).and(this.page.locator("input, select, textarea"));
  status = (name) => this.page.getByRole("status", { name, exact: true });
  region = (name) => this.page.getByRole("region", { name, exact: true });
  table = (name) => this.page.getByRole("table", { name });
  text = (text) => this.page.getByText(text).first();
  card = (text, region) =>
    (region ? this.region(region) : this.page.locator(".region")).getByRole("listitem").filter({ hasText: text });
  choose = (group, name) =>
    this.page.getByRole("group", { name: group, exact: true }).getByRole("button", { name, exact: true }).click();
  expand = (text) => this.page.locator("summary").filter({ hasText: text }).first().click();
  param = (key) => new URLSearchParams(this.page.url().split("?")[1]).get(key);

  tab = (name) => this.page.getByRole("tab", { name, exact: true }).click();
  titles = async () =>
    Object.values(await this.records())
      .map((text) => JSON.parse(text).template.title)
      .sort();

  /** Opens one of the views that "Test your agents" leads to. */
  async visit(name) {
    await this.link("Test your agents").click();
    await this.page.locator(".other-views").getByRole("link", { name, exact: true }).click();
  }

  /** Sets one of the three switches, opening their drawer if need be. */
  async spread(group, name) {
    if (!(await this.page.locator(".arrange[open]").count())) await this.expand("Rearrange");
    await this.choose(group, name);
  }

  async secondTab(fragment) {
    const other = new App(await this.page.context().newPage(), this.site);
    await other.open(fragment);
    return other;
  }

  /** Waits for cards and lines to arrive where they are gliding to. */
  settled = () =>
    this.page.evaluate(async () => {
      await new Promise(requestAnimationFrame);
      await Promise.allSettled(
        document
          .getAnimations()
          .filter(({ effect }) => effect.getTiming().iterations === 1)
          .map(({ finished }) => finished),
      );
    });

  async enter(name, value) {
    await this.field(name).fill(value);
    await this.field(name).blur();
  }

  async openEditor() {
    await this.button("Edit facts").click();
    await this.expand("Edit the title");
  }

  async drag(card, region) {
    await this.carry(card, region);
    await this.page.mouse.up();
  }

  async carry(card, region) {
    await this.settled();
    await this.page.mouse.move(0, 0);
    // Unlike a move to a point, this waits until the card stands still.
    await card.hover({ position: { x: 30, y: 24 } });
    await this.page.mouse.down();
    const from = await card.boundingBox();
    await this.page.mouse.move(from.x + 40, from.y + 34);
    const heading = this.region(region).getByRole("heading");
    // Near an edge, the page would scroll on under the card.
    await heading.evaluate((node) => node.scrollIntoView({ block: "center", behavior: "instant" }));
    await heading.hover();
  }

  async fillConnection({ url, provider = "Custom", model = "test-model", key = "", remember = false, timeout, cap }) {
    await this.button("Model settings").first().click();
    await this.field("Provider").selectOption({ label: provider });
    await this.field("Base URL").fill(url);
    await this.field("Model").fill(model);
    await this.field("API key").fill(key);
    await this.field("Remember the key in this browser").setChecked(remember);
    if (timeout || cap) await this.expand("Advanced");
    if (timeout) await this.enter("Timeout, in seconds", String(timeout));
    if (cap) await this.enter("Reply cap, in tokens", String(cap));
  }

  async connect(settings) {
    await this.fillConnection(settings);
    await this.button("Save").click();
    await expect(this.dialog).toHaveCount(0);
  }

  async download(button) {
    const [download] = await Promise.all([
      this.page.waitForEvent("download"),
      (typeof button === "string" ? this.button(button) : button).click(),
    ]);
    return readFile(await download.path(), "utf8");
  }

  upload = (field, name, content) =>
    this.field(field).setInputFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });

  records() {
    return this.page.evaluate(async () => {
      const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const store = (await done(indexedDB.open("hidden-profile-playground")))
        .transaction("records")
        .objectStore("records");
      const [keys, texts] = await Promise.all([done(store.getAllKeys()), done(store.getAll())]);
      return Object.fromEntries(keys.map((key, position) => [key, texts[position]]));
    });
  }

  /** Gives the site a real quota. Chromium reads it when the database is opened, and when a write exceeds the last reading. */
  async limitStorage(quotaSize) {
    this.devtools ??= await this.page.context().newCDPSession(this.page);
    await this.devtools.send("Storage.overrideQuotaForOrigin", { origin: new URL(this.site).origin, quotaSize });
  }

  /** Writes records behind the app's back. */
  store(records) {
    return this.page.evaluate(async (records) => {
      const { target } = await new Promise(
        (resolve) => (indexedDB.open("hidden-profile-playground").onsuccess = resolve),
      );
      const store = target.result.transaction("records", "readwrite").objectStore("records");
      for (const [key, text] of Object.entries(JSON.parse(records))) store.put(text, key);
      await new Promise((resolve) => (store.transaction.oncomplete = store.transaction.onabort = resolve));
    }, JSON.stringify(records));
  }
}

export const pack = (value) => deflateRawSync(JSON.stringify(value)).toString("base64url");
export const builtin = async (id) => JSON.parse(await readFile(`public/templates/${id}.json`, "utf8"));

export function parseCsv(text) {
  const cells = (line) =>
    [...`${line},`.matchAll(/("(?:[^"]|"")*"|[^,]*),/g)].map(([, cell]) =>
      cell.replace(/^"|"$/g, "").replaceAll('""', '"'),
    );
  const [header, ...rows] = text.trim().split("\r\n").map(cells);
  return rows.map((row) => Object.fromEntries(header.map((name, column) => [name, row[column]])));
}

export const test = base.extend({
  // Under a sub-path, so that every test also shows that the site works there.
  site: [
    async ({ browserName }, use) => {
      const server = await serve(process.env.SITE ?? "dist", 0, `/some/${browserName}/`);
      await use(server.url);
      server.close();
    },
    { scope: "worker" },
  ],

  /** Opens a clean profile. A test fails if any of its pages throws, breaks the security policy or calls a stranger. */
  newApp: async ({ browser, site, contextOptions, viewport, locale, serviceWorkers }, use) => {
    const [contexts, faults] = [[], []];
    await use(async (options = {}) => {
      const permissions = ["clipboard-read", "clipboard-write"];
      const context = await browser.newContext({
        ...contextOptions,
        viewport,
        locale,
        serviceWorkers,
        permissions,
        ...options,
      });
      contexts.push(context);
      context.on("weberror", (error) => faults.push(error.error().message));
      context.on("console", (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
      context.on(
        "request",
        (request) => /^(blob:)?http:\/\/127\.0\.0\.1:/.test(request.url()) || faults.push(request.url()),
      );
      return new App(await context.newPage(), site);
    });
    for (const context of contexts) await context.close();
    expect(faults).toEqual([]);
  },

  app: async ({ newApp }, use) => use(await newApp()),
});
