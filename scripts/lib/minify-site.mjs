// Joins the stylesheets and minifies them and the wasm's loader, which are all in the first load. Usage: minify-site.mjs SITE

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const STYLESHEET = /<link rel="stylesheet" href="([^"]+)"[^>]*>\s*/g;

const site = process.argv[2];
/** @param {string} file */
const read = (file) => readFileSync(join(site, file), "utf8");
/** @param {string} input @param {string[]} options */
const minify = (input, ...options) => execFileSync("esbuild", ["--minify", "--log-level=error", ...options], { input });

const page = read("index.html");
const sheets = [...page.matchAll(STYLESHEET)].map(([, file]) => file);
const styles = minify(sheets.map(read).join(""), "--loader=css");
const name = `styles-${createHash("sha256").update(styles).digest("hex").slice(0, 12)}.css`;
sheets.forEach((file) => rmSync(join(site, file)));
writeFileSync(join(site, name), styles);
const link = `<link rel="stylesheet" href="./${name}">`;
writeFileSync(
  join(site, "index.html"),
  page.replace(STYLESHEET, (_, file) => (file === sheets[0] ? link : "")),
);

const loader = page.match(/data-js="([^"]+)"/)?.[1];
if (!loader) throw new Error("index.html names no loader");
writeFileSync(join(site, loader), minify(read(loader), "--format=esm"));
