// Lets steps that were written with English names drive the Russian page.

import { readFileSync } from "node:fs";
import { catalogue } from "../../../scripts/lib/catalogue.mjs";

function messages(code) {
  const text = catalogue(code) + readFileSync(`public/lessons/${code}.txt`, "utf8");
  return new Map([...text.matchAll(/^(\S+) = (.*)$/gm)].map(([, key, message]) => [key, message]));
}

const [ENGLISH, RUSSIAN] = ["en", "ru"].map(messages);
const literals = (message) => message.split(/\{[^}]*\}/);
const pattern = (message) =>
  literals(message)
    .map((text) => text.replace(/[.*+?^$()[\]|\\]/g, "\\$&").replace(/\s/g, "\\s"))
    .join(".+");

/** The Russian of the messages that could be this name, or failing that, of those that contain it. */
function inRussian(name) {
  const tests = [
    (message) => message === name,
    (message) => /\w{4}/.test(literals(message).join("")) && new RegExp(`^${pattern(message)}$`).test(name),
    (message) => message.includes(name),
  ];
  const keys = tests
    .map((fits) => [...ENGLISH.keys()].filter((key) => fits(ENGLISH.get(key))))
    .find(({ length }) => length);
  if (!keys) throw new Error(`No message says "${name}"`);
  return keys.map((key) => pattern(RUSSIAN.get(key))).join("|");
}

export function translate(app) {
  const whole = (name) => new RegExp(`^(${inRussian(name)})$`);
  const { button, link, field, tab, choose, expand, buttonWith } = app;
  return Object.assign(app, {
    button: (name) => button(whole(name)),
    link: (name) => link(whole(name)),
    field: (name) => field(whole(name)),
    tab: (name) => tab(whole(name)),
    choose: (group, name) => choose(whole(group), whole(name)),
    expand: (text) => expand(new RegExp(inRussian(text))),
    buttonWith: (text) => buttonWith(new RegExp(inRussian(text))),
  });
}
