// Runs the `hidden-profile` program in a folder of its own, with no key in its environment.

import { spawn } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test as base } from "../e2e/support/provider.js";

export const PROGRAM = resolve(process.env.PROGRAM ?? "target/release/hidden-profile");
export const WINDOW = `python3 '${resolve("examples/window.py")}'`;
export const SMALL = "--templates bus-1,lunch-1 --layouts psp,spp --policies rarest,last --budgets 60 --seeds 17".split(
  " ",
);

class Program {
  env = {};

  constructor(folder) {
    this.folder = folder;
    mkdirSync(folder, { recursive: true });
  }

  start = (...args) => this.#spawn(PROGRAM, args.flat());
  /** For a command line that names the program as `$PROGRAM`. */
  shell = (line) => this.#spawn("sh", ["-c", line]).ended;

  #spawn(command, args) {
    const { PATH, HOME, XDG_CACHE_HOME } = process.env;
    const env = { PATH, HOME, XDG_CACHE_HOME, PROGRAM, TMPDIR: this.folder, ...this.env };
    const child = spawn(command, args, { cwd: this.folder, env, stdio: ["ignore", "pipe", "pipe"] });
    const output = { stdout: "", stderr: "" };
    for (const name of Object.keys(output))
      child[name].setEncoding("utf8").on("data", (text) => (output[name] += text));
    return { child, output, ended: new Promise((done) => child.on("close", (status) => done({ status, ...output }))) };
  }

  run = (...args) => this.start(...args).ended;
  has = (name) => existsSync(join(this.folder, name));
  read = (name) => readFileSync(resolve(this.folder, name), "utf8");
  write = (name, content) => writeFileSync(join(this.folder, name), content);
}

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  program: ({}, use, { outputDir }) => use(new Program(outputDir)),
});
