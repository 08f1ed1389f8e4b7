// Joins the English templates, and each language's messages, so that each takes one request. Trunk runs it.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { catalogue, languages } from "./catalogue.mjs";

const site = process.env.TRUNK_STAGING_DIR;

/** @param {string} name */
const read = (name) => JSON.parse(readFileSync(`public/templates/${name}.json`, "utf8"));

/** @type {{id: string}[]} */
const index = read("index-en");
const templates = index.map(({ id }) => read(id));
writeFileSync(`${site}/templates/all-en.json`, JSON.stringify(templates));

mkdirSync(`${site}/locales`, { recursive: true });
for (const code of languages()) writeFileSync(`${site}/locales/${code}.txt`, catalogue(code));
