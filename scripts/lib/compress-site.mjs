// Compresses the first load's wasm with xz, which leaves a quarter less than a static host's gzip. Usage: compress-site.mjs SITE

import { execFileSync } from "node:child_process";
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const site = process.argv[2];
const page = readFileSync(join(site, "index.html"), "utf8");
const plain = page.match(/data-wasm="([^"]+)"/)?.[1];
if (!plain) throw new Error("index.html names no wasm");

// Some hosts serve only the extensions that they know.
const compressed = plain.replace(/\.wasm$/, ".xz.wasm");
// The page sets aside as much memory as the dictionary takes.
execFileSync("xz", ["--check=crc32", "--lzma2=preset=9e,dict=2MiB,pb=0,lc=4", join(site, plain)]);
renameSync(join(site, `${plain}.xz`), join(site, compressed));

// One more request would delay the stylesheet, and with it the board that comes as HTML.
const boot = join(site, "scripts/boot.js");
const decoder = readFileSync("node_modules/xz-decompress/dist/package/xz-decompress.min.js", "utf8");
writeFileSync(boot, [decoder, readFileSync(boot, "utf8")].join("\n"));
writeFileSync(join(site, "index.html"), page.replaceAll(plain, compressed));
