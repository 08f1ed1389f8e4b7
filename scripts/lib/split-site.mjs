// Trunk cannot split wasm, so this makes its files for the page again with wasm-split-cli. Usage: split-site.mjs WASM SITE

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const [wasm, site] = process.argv.slice(2);
/** @param {string} program @param {string[]} options */
const run = (program, ...options) => execFileSync(program, options, { stdio: "pipe", maxBuffer: Infinity });

// Chunks have no hash in their names, so their folder has one.
const name = `code-${createHash("sha256").update(readFileSync(wasm)).digest("hex").slice(0, 12)}`;
const folder = join(site, name);
const main = join(folder, "playground.wasm");
run("wasm-split-cli", wasm, folder, "--out-name", "playground");
run(
  "wasm-bindgen",
  main,
  "--out-dir",
  folder,
  "--target",
  "web",
  "--no-typescript",
  "--keep-lld-exports",
  "--no-demangle",
);
rmSync(main);
const features = ["--enable-bulk-memory", "--enable-nontrapping-float-to-int"];
for (const file of readdirSync(folder).filter((file) => file.endsWith(".wasm"))) {
  const path = join(folder, file);
  // Functions that stay apart, in the order of their names, compress better.
  run(
    "wasm-opt",
    "-Oz",
    ...features,
    "--one-caller-inline-max-function-size=10",
    "--reorder-functions-by-name",
    "--strip-debug",
    path,
    "-o",
    path,
  );
}

for (const file of readdirSync(site).filter((file) => file.startsWith("playground-"))) rmSync(join(site, file));
const page = readFileSync(join(site, "index.html"), "utf8")
  .replaceAll(/playground-[0-9a-f]+(?=\.js|_bg\.wasm)/g, `${name}/playground`)
  .replace("</head>", `<link rel="modulepreload" href="./${name}/__wasm_split.js">$&`);
writeFileSync(join(site, "index.html"), page);
