// Steps for a site that has the small model. MODEL_SITE is its folder, and PROGRAM the native program.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { serve } from "../../scripts/lib/static-server.mjs";
import { test as base, expect } from "../e2e/support/app.js";

export const { MODEL_SITE, PROGRAM } = process.env;
export const PATIENCE = { timeout: 120_000 };
export const manifest = () => JSON.parse(readFileSync(`${MODEL_SITE}/model/manifest.json`, "utf8"));
export const fixture = () => JSON.parse(readFileSync("tests/local-model/pytorch.json", "utf8")).cases;
export const isPart = (url) => /\/model\/[0-9a-f]{16}\./.test(String(url));

export const test = base.extend({
  site: [
    async ({ browserName }, use) => {
      const server = await serve(MODEL_SITE, 0, `/some/${browserName}/`);
      await use(server.url);
      server.close();
    },
    { scope: "worker" },
  ],
});

export const line = (app) => app.page.locator(".small-model > summary");
export const press = (app, name) => app.page.getByRole("button", { name }).click();
export const answered = (app) => expect(line(app)).toContainText("(run here)", PATIENCE);

/** The names of the model's files that the profile asks for from now on. */
export function watchParts(app) {
  const files = [];
  app.page.context().on("request", (request) => isPart(request.url()) && files.push(request.url().split("/").pop()));
  return files;
}

export async function openDetails(app) {
  await app.expand("How do they pick?");
  await line(app).click();
}

export async function startInPlay(app, fragment, button = /^Download it/) {
  await app.open(fragment);
  await openDetails(app);
  await press(app, button);
  await expect(app.status("The small model")).toContainText("It is running here", PATIENCE);
}

export function scoreNatively(prompts) {
  const input = prompts.map((prompt) => `${JSON.stringify(prompt)}\n`).join("");
  const output = execFileSync(PROGRAM, ["model", "score", `${MODEL_SITE}/model`], {
    input,
    encoding: "utf8",
    stdio: "pipe",
  });
  return output.trim().split("\n").map(JSON.parse);
}

/** Drives the site's worker as the page does, to put any prompt to it. */
export const scoreInWorker = (page, cases) =>
  page.evaluate(
    async ([{ engine, parts, name }, cases]) => {
      const worker = new Worker("scripts/reader-worker.js", { type: "module" });
      const step = (...message) =>
        new Promise((resolve, reject) => {
          const { port1, port2 } = new MessageChannel();
          port1.onmessage = ({ data }) => (data.error ? reject(new Error(data.error)) : resolve(data.result));
          worker.postMessage(message, [port2]);
        });
      const bytes = async ({ file }) => (await fetch(`model/${file}`)).arrayBuffer();
      await step("start", await bytes(engine), 0);
      for (const part of parts) await step("add", await bytes(part));
      await step("finish");
      const results = [];
      for (const each of cases) {
        const began = performance.now();
        const scores = JSON.parse(await step("score", each.prompt, each[name].length));
        results.push({ scores, seconds: (performance.now() - began) / 1000 });
      }
      worker.terminate();
      return results;
    },
    [manifest(), cases],
  );
