// Moves the code behind src/ui/later.rs into a second wasm file, which boot.js loads on demand.
// Usage: split-wasm.mjs CARGO_TARGET_DIR SITE

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { slotsBehind, table, withoutLinkerSections } from "./wasm-file.mjs";

/** `later::second_wasm_file`, as the compiler spells it. */
const GATE = "5later16second_wasm_file";
const FEATURES = ["--enable-bulk-memory", "--enable-nontrapping-float-to-int"];

const [target, site] = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), "split-wasm-"));
/** @param {string} tool @param {string[]} options */
const run = (tool, ...options) => execFileSync(tool, [...FEATURES, ...options], { cwd: scratch, encoding: "utf8", maxBuffer: 1 << 30 });

// Only the linker's file says where pointers to functions go. wasm-bindgen renumbers the functions, but not the slots.
const slots = slotsBehind(readFileSync(join(target, "wasm32-unknown-unknown/release/playground.wasm")), GATE);
if (slots.size === 0) throw new Error("Nothing lies behind second_wasm_file");
const wasm = withoutLinkerSections(readFileSync(join(target, "wasm-bindgen/release/playground_bg.wasm")));
writeFileSync(join(scratch, "whole.wasm"), wasm);

const listing = run("wasm-opt", "--print-function-map", "--print-call-graph", "whole.wasm", "-o", "unused.wasm");
const names = [...listing.matchAll(/^\d+:(.+)$/gm)].map(([, name]) => name);
/** @type {Map<string, string[]>} */
const callees = new Map(names.map((name) => [name, []]));
for (const [, caller, callee] of listing.matchAll(/^ {2}"(.+)" -> "(.+)"; \/\/ call$/gm)) callees.get(caller)?.push(callee);
const importsAndExports = [...listing.matchAll(/^ {2}"(.+)" \[.*fillcolor="(gray|turquoise)"/gm)].map(([, name]) => name);
const kept = new Set([...importsAndExports, ...[...table(wasm)].filter(([slot]) => !slots.has(slot)).map(([, index]) => names[index])]);
for (const name of kept) for (const callee of callees.get(name) ?? []) kept.add(callee);
writeFileSync(join(scratch, "moved.txt"), names.filter((name) => !kept.has(name)).join("\n"));

const first = String(readdirSync(site).find((file) => /^playground-.*_bg\.wasm$/.test(file)));
const second = first.replace("_bg", "_later");
run("wasm-split", "whole.wasm", "--split-funcs=@moved.txt", "--no-placeholders", "--debuginfo", "-o1", first, "-o2", second);
for (const file of [first, second]) {
  // In order of name, the copies of a generic function lie together and compress better.
  run("wasm-opt", "-Oz", "--reorder-functions-by-name", "--strip-debug", file, "-o", "small.wasm");
  writeFileSync(join(site, file), readFileSync(join(scratch, "small.wasm")));
}
rmSync(scratch, { recursive: true });
const page = join(site, "index.html");
writeFileSync(page, readFileSync(page, "utf8").replace('id="boot"', `$& data-later="${second}"`));
