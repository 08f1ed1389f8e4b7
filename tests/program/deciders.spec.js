import { readdirSync } from "node:fs";
import { expect, parseCsv } from "../e2e/support/app.js";
import { KEY, optionsIn, steadyModel } from "../e2e/support/provider.js";
import { SMALL, WINDOW, test } from "./support.js";

const asking = (provider) => ["study", ...SMALL, "--base-url", provider.settings.url, "--model", "test-model"];
const prompts = (provider) => provider.calls.map(({ prompt }) => prompt);

test("a run stops at its cap, resumes, buys nothing twice, and opens in the page", async ({
  program,
  provider,
  app,
}) => {
  Object.assign(program.env, { HIDDEN_PROFILE_API_KEY: KEY });
  const args = [...asking(provider), "--memory-command", `window=${WINDOW}`, "--run", "run.jsonl", "--csv", "a.csv"];
  expect(await program.run(args, "--max-calls", "5")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("--max-calls"),
  });
  expect(provider.calls).toHaveLength(5);
  program.write("run.jsonl", `${program.read("run.jsonl")}["00ab`);
  for (let again = 0; again < 2; again++) expect((await program.run(args)).status).toBe(0);
  expect(prompts(provider)).toEqual([...new Set(prompts(provider))]);
  expect(provider.calls[0].headers.authorization).toBe(`Bearer ${KEY}`);

  const file = program.read("run.jsonl");
  expect(file).not.toContain(KEY);
  expect(await program.run(args, "--link", "#/study?disclosure=10")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("another design"),
  });
  expect(program.read("run.jsonl")).toBe(file);
  await app.open("#/study?show=runs");
  await app.upload("Import a run", "run.jsonl", file);
  await app.link("Open").click();
  expect(await app.download("Download CSV")).toBe(program.read("a.csv"));
});

test("Ctrl+C waits for the calls that are out, and keeps them with no --run", async ({ program, provider }) => {
  const held = [];
  provider.answer = (prompt) => new Promise((done) => held.push(() => done(steadyModel(prompt))));
  const { child, output, ended } = program.start(asking(provider), "--concurrency", "3");
  await expect.poll(() => held.length).toBe(3);
  child.kill("SIGINT");
  await expect.poll(() => output.stderr).toContain("Waiting for the calls");
  const path = output.stderr.match(/Replies go to (\S+)\./)[1];
  expect((await program.run(asking(provider), "--run", path)).stderr).toContain("another program is using");
  held.forEach((release) => release());
  expect(await ended).toMatchObject({ status: 2, stderr: expect.stringContaining(`--run ${path}`) });

  provider.answer = steadyModel;
  expect((await program.run(asking(provider), "--run", path)).status).toBe(0);
  expect(prompts(provider)).toEqual([...new Set(prompts(provider))]);
});

test("an unfinished study keeps its command's memories and its replies, and a finished one leaves no file", async ({
  program,
  provider,
}) => {
  const short = await program.run(asking(provider), "--memory-command", `w=${WINDOW} | sed -n 1,3p`);
  expect([short.status, short.stderr]).toEqual([2, expect.stringContaining("lack a memory")]);
  const [run, memories] = [/--run (\S+)/, /--memories (\S+)/].map((flag) => short.stderr.match(flag)[1]);
  const again = ["--run", run, "--memories", memories, "--memory-command", `w=${WINDOW}`];
  expect((await program.run(asking(provider), again)).status).toBe(0);
  expect(prompts(provider)).toEqual([...new Set(prompts(provider))]);

  const capped = await program.run(asking(provider), "--memory-command", `w=${WINDOW}`, "--max-calls", "1");
  const kept = program.read(capped.stderr.match(/--memories w=(\S+)/)[1]);
  expect(kept.trim().split("\n")).toHaveLength(4);

  const files = readdirSync(program.folder);
  expect((await program.run(asking(provider), "--memory-command", `w=${WINDOW}`)).status).toBe(0);
  expect(readdirSync(program.folder)).toEqual(files);
});

test("the same command resumes with the same memories, and a run with no reply gives way", async ({
  program,
  provider,
}) => {
  const varying = `w=${WINDOW} | sed "s/\\"memory\\": \\"/&$$ /"`;
  const args = [...asking(provider), "--memory-command", varying, "--run", "run.jsonl"];
  provider.answer = () => ({ status: 404, body: { error: { message: "No such model" } } });
  expect((await program.run(args.map((word) => word.replace("test-model", "typo")))).status).toBe(2);
  Object.assign(provider, { answer: (prompt) => `Decision: ${optionsIn(prompt)[0]}`, calls: [] });
  await program.run(args, "--max-calls", "7");
  expect(await program.run(args)).toMatchObject({ status: 0, stderr: expect.stringContaining("Going on from") });
  const marks = prompts(provider).flatMap((prompt) => prompt.match(/^\d{2,} /m) ?? []);
  expect([marks.length, new Set(marks).size]).toEqual([4, 1]);
  expect(readdirSync(program.folder)).toEqual(["run.jsonl"]);
});

test("a wrong key is named, and another provider's key is not sent", async ({ program, newProvider }) => {
  const [anthropic, custom] = [await newProvider("Anthropic"), await newProvider()];
  Object.assign(program.env, { OPENAI_API_KEY: KEY, WRONG: "sk-wrong-0123456789" });
  const { status, stderr } = await program.run(asking(anthropic), "--provider", "anthropic", "--key-env", "WRONG");
  expect([status, stderr]).toEqual([2, expect.stringMatching(/unfinished.*key/)]);
  expect(stderr).not.toContain("sk-wrong");
  expect((await program.run(asking(anthropic), "--provider", "anthropic", "--key-env", "OPENAI_API_KEY")).status).toBe(
    0,
  );
  await program.run(asking(custom));
  expect(custom.calls[0].headers.authorization).toBeUndefined();
});

test("the small model decides", async ({ program }) => {
  expect((await program.run("study", SMALL, "--reader=small", "--csv", "a.csv")).status).toBe(0);
  const rows = parseCsv(program.read("a.csv"));
  expect(rows.map(({ decider, answer }) => [decider, answer !== ""])).toEqual(Array(8).fill(["flan-t5-small", true]));
});
