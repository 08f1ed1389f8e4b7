// The program against the real Ollama that scripts/check-model starts.

import { readFileSync } from "node:fs";
import { expect, parseCsv } from "../e2e/support/app.js";
import { SMALL, test } from "../program/support.js";

const { OLLAMA_URL, MODEL } = process.env;
const OLLAMA =
  `study --provider ollama --base-url ${OLLAMA_URL} --model ${MODEL} --max-tokens 512 --timeout 1800`.split(" ");
const OLLAMAS_OWN_CONTEXT = 4096;

const calls = (program) =>
  program
    .read("run.jsonl")
    .split("\n")
    .filter((line) => line.startsWith("["))
    .map((line) => JSON.parse(line));

/** One trial whose prompt has about 900 tokens for each repeat. */
function longTrial(program, repeats) {
  const template = JSON.parse(readFileSync("public/templates/bus-1.json", "utf8"));
  for (const fact of template.facts)
    fact.text += " The council has checked this twice, and it is so.".repeat(7 * repeats);
  program.write("long.json", JSON.stringify(template));
  return "--templates long.json --layouts psp --policies all --tags hidden --seeds 17 --run run.jsonl --csv out.csv".split(
    " ",
  );
}

test("the program stops at its cap, and a resume asks only for the rest", async ({ program }) => {
  const study = [OLLAMA, SMALL, "--tags", "shown", "--run", "run.jsonl", "--csv", "out.csv"];
  const stopped = await program.run(...study, "--max-calls", "3");
  expect(stopped.status).toBe(2);
  const first = calls(program);
  expect(first).toHaveLength(3);

  console.log((await program.run(...study)).stderr);
  const all = calls(program);
  expect(all.slice(0, 3)).toEqual(first);
  expect(new Set(all.map(([key]) => key)).size).toBe(all.length);
  expect(all.length).toBeGreaterThanOrEqual(8);

  await program.run(...study);
  expect(calls(program)).toEqual(all);
});

test("a prompt longer than Ollama's own context is read whole", async ({ program }) => {
  await program.run(OLLAMA, longTrial(program, 5), "--max-calls", "1");
  const [[, , , , , tokensIn]] = calls(program);
  expect(tokensIn).toBeGreaterThan(OLLAMAS_OWN_CONTEXT);
});

test("a prompt longer than the model's context is missing, with its remedy", async ({ program }) => {
  const { status, stderr } = await program.run(OLLAMA, longTrial(program, 11));
  expect(status).toBe(2);
  expect(stderr).toContain("does not fit the server’s context");
  expect(parseCsv(program.read("out.csv")).map((row) => row.status)).toEqual(["missing"]);
});
