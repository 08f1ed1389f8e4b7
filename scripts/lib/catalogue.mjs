// A language's messages, which are kept in a file for each feature.

import { readdirSync, readFileSync } from "node:fs";

export const languages = () => readdirSync("public/locales");

/** @param {string} code */
export function catalogue(code) {
  const folder = `public/locales/${code}`;
  const names = readdirSync(folder).sort();
  return names.map((name) => readFileSync(`${folder}/${name}`, "utf8")).join("\n");
}
