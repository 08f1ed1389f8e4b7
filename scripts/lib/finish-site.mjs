// Turns Trunk's output into the published site: adds the content security policy and the students' page, and lists the files for offline use.
// It is run again when the model is added.

import { createHash } from "node:crypto";
import { readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

// `trunk serve` injects an inline script, so the policy cannot be in index.html itself.
// Users bring their own model endpoint and broker, so connections alone may go anywhere.
const POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self'",
  "img-src 'self' data:",
  "manifest-src 'self'",
  "worker-src 'self'",
  "connect-src 'self' https: http: wss: ws:",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

const NEVER_KEPT = ["service-worker.js", "404.html", "icons/preview.png", "room.json"];

const site = process.argv[2];
/** @param {string | Buffer} content */
const digest = (content) => createHash("sha256").update(content).digest("base64");

const address = process.env.SITE_URL?.replace(/\/?$/, "/") ?? "";
const page = readFileSync(join(site, "index.html"), "utf8")
  .replace(/<meta http-equiv="Content-Security-Policy"[^>]*>/, "")
  .replace(/<meta charset="utf-8"\s*\/?>/, `$&<meta http-equiv="Content-Security-Policy" content="${POLICY}">`)
  .replace('content="icons/preview.png"', `content="${address}icons/preview.png"`);
if (!page.includes(POLICY)) throw new Error("index.html has no charset tag to put the policy after");
writeFileSync(join(site, "index.html"), page);

// Students' links open this copy. Its title, preview and loading text give nothing away.
const forStudents = page
  .replace(/<meta (name="(description|twitter:card)"|property="og:)[^>]*>|<link rel="manifest"[^>]*>/g, "")
  .replace(/<title>.*<\/title>/, "<title>Class exercise</title>")
  .replace(/<div class="first-board"[^]*(?=<div class="waiting">)/, "");
writeFileSync(join(site, "join.html"), forStudents);
writeFileSync(join(site, "room.json"), JSON.stringify({ broker: process.env.CLASS_BROKER || undefined }));

/** The page downloads these when it is asked to. @param {string} file */
const isModelPart = (file) => /^model\/[0-9a-f]{16}\./.test(file);
/** @param {string} file */
const withHash = (file) => [file, digest(readFileSync(join(site, file)))];
const names = readdirSync(site, { recursive: true, encoding: "utf8" })
  .map((file) => file.replaceAll("\\", "/"))
  .filter((file) => statSync(join(site, file)).isFile() && !NEVER_KEPT.includes(file))
  .sort();
const files = names.filter((file) => !isModelPart(file)).map(withHash);
const [engine] = names.filter((file) => isModelPart(file) && file.endsWith(".wasm")).map(withHash);
const release = JSON.stringify({ id: digest(JSON.stringify(files)).slice(0, 12), files, engine });
const worker = readFileSync(join(site, "service-worker.js"), "utf8");
writeFileSync(join(site, "service-worker.js"), worker.replace(/(?<=^const RELEASE = ).*/m, `${release};`));
