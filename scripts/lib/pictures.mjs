// Redraws the README's picture, the link preview and the app icons from dist/. Usage: node scripts/lib/pictures.mjs

import { chromium } from "@playwright/test";
import { launchOptions } from "../../playwright.config.js";
import { serve } from "./static-server.mjs";

const [server, browser] = [await serve("dist"), await chromium.launch(launchOptions)];
/** @type {[string, string, number, number, number][]} */
const PICTURES = [
  ["", "docs/play.png", 1366, 768, 1],
  ["", "public/icons/preview.png", 1400, 735, 6 / 7],
  ["icons/icon.svg", "public/icons/icon-32.png", 32, 32, 1],
  ["icons/icon.svg", "public/icons/icon-192.png", 192, 192, 1],
  ["icons/icon.svg", "public/icons/icon-512.png", 512, 512, 1],
];
for (const [source, path, width, height, deviceScaleFactor] of PICTURES) {
  const page = await browser.newPage({ viewport: { width, height }, deviceScaleFactor, locale: "en-GB" });
  await page.goto(server.url + source, { waitUntil: "networkidle" });
  await page.screenshot({ path, omitBackground: true });
}
await browser.close();
server.close();
