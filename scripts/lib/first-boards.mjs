// Writes Play's first screen into the page, so that it can be read before the wasm is here. Usage: first-boards.mjs SITE
// The site's own wasm draws it, once for each language, so it cannot differ from what replaces it.

import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { Worker, isMainThread, parentPort, workerData } from "node:worker_threads";
import { once } from "node:events";
import { JSDOM } from "jsdom";

const PLACE = "<!-- first boards -->";

/** @param {string} site @param {string} language @returns {Promise<string>} */
async function draw(site, language) {
  const page = readFileSync(join(site, "index.html"), "utf8");
  const { window } = new JSDOM(page, { url: "http://127.0.0.1/", pretendToBeVisual: true });
  const { document } = window;
  Object.defineProperty(window.navigator, "languages", { value: [language] });
  // jsdom lacks these.
  Object.assign(window.HTMLDialogElement.prototype, { close() {} });
  Object.assign(window, {
    matchMedia: () => ({ matches: true }),
    fetch: async (/** @type {Request} */ request) =>
      new Response(readFileSync(join(site, new URL(request.url).pathname))),
  });
  Object.assign(window.performance, { getEntriesByType: () => [] });
  lendGlobals(window);

  const { js, wasm } = /** @type {HTMLElement} */ (document.getElementById("boot")).dataset;
  const app = await import(pathToFileURL(resolve(site, String(js))).href);
  await app.default({ module_or_path: readFileSync(join(site, String(wasm))) });
  await until(() => document.querySelector(".card") && window.location.hash);
  if (document.documentElement.lang !== language) throw new Error(`The page did not start in "${language}"`);

  // These two live in properties, which HTML does not hold.
  document.querySelectorAll("input").forEach((input) => input.setAttribute("value", input.value));
  document.querySelectorAll("option").forEach((option) => option.toggleAttribute("selected", option.selected));
  const parts = [...document.querySelectorAll("body > :is(header, .banners, main, footer)")];
  const markup = parts.map((part) => part.outerHTML.replaceAll("<!---->", "")).join("");
  const link = window.location.hash.replaceAll("&", "&amp;");
  return `<div class="first-board" lang="${language}" data-link="${link}">${markup}</div>`;
}

/** The wasm finds the browser through globals. @param {import("jsdom").DOMWindow} window */
function lendGlobals(window) {
  const isLacking = (/** @type {string} */ name) => !(name in globalThis);
  const names = [...Object.getOwnPropertyNames(window).filter(isLacking), "Event", "EventTarget", "fetch"];
  for (const name of names) Object.defineProperty(globalThis, name, { get: () => window[name], configurable: true });
  const Absolute = Request;
  globalThis.Request = class extends Absolute {
    /** @param {RequestInfo | URL} address @param {RequestInit} [options] */
    constructor(address, options) {
      super(new URL(String(address), window.location.href), options);
    }
  };
}

/** @param {() => unknown} isSo */
async function until(isSo) {
  for (let tries = 0; !isSo(); tries++) {
    if (tries === 3000) throw new Error("The page drew no board");
    await new Promise((done) => setTimeout(done, 10));
  }
}

if (isMainThread) {
  const site = process.argv[2];
  const boards = [];
  // A thread for each, since the wasm starts only once.
  for (const catalogue of readdirSync(join(site, "locales")).sort()) {
    const worker = new Worker(new URL(import.meta.url), { workerData: [site, catalogue.replace(".txt", "")] });
    boards.push(...(await once(worker, "message")));
    await worker.terminate();
  }
  const page = readFileSync(join(site, "index.html"), "utf8");
  if (!page.includes(PLACE)) throw new Error("index.html has no place for the first boards");
  writeFileSync(join(site, "index.html"), page.split(PLACE).join(boards.join("")));
} else {
  parentPort?.postMessage(await draw(workerData[0], workerData[1]));
}
