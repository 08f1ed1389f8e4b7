// Writes the English templates as one file too, so that a study makes one request and not sixty. Trunk runs it.

import { readFileSync, writeFileSync } from "node:fs";

/** @param {string} name */
const read = (name) => JSON.parse(readFileSync(`public/templates/${name}.json`, "utf8"));

/** @type {{id: string}[]} */
const index = read("index-en");
const templates = index.map(({ id }) => read(id));
writeFileSync(`${process.env.TRUNK_STAGING_DIR}/templates/all-en.json`, JSON.stringify(templates));
