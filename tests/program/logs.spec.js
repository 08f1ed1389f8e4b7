import { execFileSync } from "node:child_process";
import { expect } from "../e2e/support/app.js";
import { test } from "./support.js";

const CHECK = ["transcript", "--template", "scanners-1", "--discussion", "log", "--json"];

/** The first flags that were offered, as a shell would pass them on. */
function pasted(stderr) {
  const [flags] = stderr.match(/^ {2}--.*/m);
  return execFileSync("sh", ["-c", `printf '%s\\0' ${flags}`], { encoding: "utf8" })
    .split("\0")
    .slice(0, -1);
}

for (const [name, log, messages] of [
  [
    "JSON of no known format",
    JSON.stringify({ "it's $HOME": [{ "-who": "Ann", "what `x` said": "Hello there, all." }] }),
    [{ speaker: "Ann", text: "Hello there, all." }],
  ],
  [
    "text with irregular labels",
    "O'Neil, Ann: Hello.\n- Price: low\nBo $1: Yes.",
    [
      { speaker: "O'Neil, Ann", text: "Hello.\n- Price: low" },
      { speaker: "Bo $1", text: "Yes." },
    ],
  ],
  [
    "a table with rows of another kind",
    "agent,kind,body\nAnn,briefing,You know a secret.\nAnn,say,Hello there.\nBo,say,Yes.",
    [
      { speaker: "Ann", text: "Hello there." },
      { speaker: "Bo", text: "Yes." },
    ],
  ],
  [
    "a system prompt that names the speakers",
    "System: Notes follow.\nAnn: Secret.\n\nAnn: Hello.",
    [{ speaker: "Ann", text: "Hello." }],
  ],
  ["text with no labels", "Hello.\nYes.", [{ speaker: "Someone", text: "Hello.\nYes." }]],
  [
    "an agent that is called as a tool",
    JSON.stringify([
      { type: "function_call", name: "ask_ann", call_id: "1", arguments: "{}" },
      { type: "function_call_output", call_id: "1", output: "Hello." },
    ]),
    [{ speaker: "ask_ann", text: "Hello." }],
  ],
]) {
  test(`${name} exits 2, with flags that read it when pasted`, async ({ program }) => {
    program.write("log", log);
    const asked = await program.run(CHECK);
    expect(asked).toMatchObject({ status: 2, stdout: "" });
    expect(JSON.parse((await program.run(CHECK, pasted(asked.stderr))).stdout).messages).toEqual(messages);
  });
}

test("what was left out can be brought back", async ({ program }) => {
  program.write("log", "Ann: Hello.\nBo: Yes.\nObservation: It rains.");
  const speakers = async (...flags) =>
    JSON.parse((await program.run(CHECK, flags)).stdout).messages.map(({ speaker }) => speaker);
  expect(await speakers()).toEqual(["Ann", "Bo"]);
  expect(await speakers("--bring-back", "Observation")).toEqual(["Ann", "Bo", "Observation"]);
});

test("a choice that is not in the log is refused, with those that are", async ({ program }) => {
  program.write("log", "Ann: Hello.\nBo: Yes.");
  expect((await program.run(CHECK, "--speakers", "Ann,Cy")).stderr).toContain("there is no “Cy”. There are: Ann  Bo");
  expect((await program.run(CHECK, "--text", "content")).stderr).toContain("--text does not fit this file");
});
