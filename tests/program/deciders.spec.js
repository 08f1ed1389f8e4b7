import { execFileSync } from "node:child_process";
import { chmodSync, lstatSync, readFileSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { createServer } from "node:https";
import { basename, join } from "node:path";
import { expect, parseCsv } from "../e2e/support/app.js";
import { KEY, chat, hash, optionsIn, steadyModel } from "../e2e/support/provider.js";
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

test("with no --run, a finished study keeps its replies and memories, and says where", async ({
  program,
  provider,
}) => {
  const short = await program.run(asking(provider), "--memory-command", `w=${WINDOW} | sed -n 1,3p`);
  expect([short.status, short.stderr]).toEqual([2, expect.stringContaining("lack a memory")]);
  const again = ["--run", short.stderr.match(/--run (\S+)/)[1], "--memory-command", `w=${WINDOW}`];
  expect((await program.run(asking(provider), again)).status).toBe(0);
  expect(prompts(provider)).toEqual([...new Set(prompts(provider))]);

  provider.calls.length = 0;
  const { status, stderr } = await program.run(asking(provider));
  const kept = program.read(stderr.match(/The replies are kept in (\S+)/)[1]);
  expect([status, kept.match(/"finished"/g).length]).toEqual([0, provider.calls.length]);
});

test("a large run sends nothing and starts no command without leave", async ({ program, provider }) => {
  const args = [
    "study",
    "--base-url",
    provider.settings.url,
    "--model",
    "test-model",
    "--memory-command",
    "w=touch ran",
  ];
  expect(await program.run(args)).toMatchObject({ status: 2, stderr: expect.stringContaining("need --max-calls") });
  expect(await program.run(args, "--dry-run")).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/estimated \d\d,\d{3} calls/),
  });
  expect([provider.calls, readdirSync(program.folder)]).toEqual([[], []]);
});

test("no output goes over an input, the replies or better results", async ({ program, provider }) => {
  program.write("tasks.csv", readFileSync("public/sample-tasks.csv"));
  for (const args of [
    ["study", "--templates", "tasks.csv", "--csv", "tasks.csv"],
    [...asking(provider), "--run", "r", "--csv", `../${basename(program.folder)}/r`],
  ]) {
    expect(await program.run(args)).toMatchObject({ status: 2, stderr: expect.stringContaining("given for two") });
  }
  expect(program.read("tasks.csv")).toBe(readFileSync("public/sample-tasks.csv", "utf8"));

  program.write("private.jsonl", "");
  chmodSync(join(program.folder, "private.jsonl"), 0o600);
  symlinkSync("private.jsonl", join(program.folder, "link.jsonl"));
  expect((await program.run(asking(provider), "--run", "link.jsonl", "--csv", "a.csv")).status).toBe(0);
  expect(lstatSync(join(program.folder, "link.jsonl")).isSymbolicLink()).toBe(true);
  expect(statSync(join(program.folder, "private.jsonl")).mode & 0o777).toBe(0o600);

  const replies = program.read("private.jsonl");
  expect((await program.run("study", SMALL, "--csv", "private.jsonl")).stderr).toContain("is a run or a backup");
  expect(program.read("private.jsonl")).toBe(replies);

  const good = program.read("a.csv");
  provider.answer = () => ({ status: 401, body: { error: { message: "No" } } });
  expect((await program.run(asking(provider), "--csv", "a.csv")).stderr).toContain("a.unfinished.csv");
  expect((await program.run("study", SMALL, "--csv", "a.csv")).stderr).toContain("a.simulated.csv");
  // A limit on the size of files stands in for a full disk.
  const full = program.shell(`trap "" XFSZ; ulimit -f 1; "$PROGRAM" study --csv a.simulated.csv`);
  expect(await full).toMatchObject({ status: 2, stderr: expect.stringContaining("cannot write") });
  expect([program.read("a.csv"), parseCsv(program.read("a.simulated.csv")).length]).toEqual([good, 8]);
});

test("replies that are cut off are paid for again only under --retry, and a seed can be added", async ({
  program,
  provider,
}) => {
  provider.answer = (prompt) =>
    hash(prompt) % 3 ? `Decision: ${optionsIn(prompt)[0]}` : { body: chat("We", "length") };
  const args = [...asking(provider), "--run", "run.jsonl"];
  const { stderr } = await program.run(args);
  expect(stderr).toMatch(/--retry[^]*unfinished: .* cut off .* Raise --max-tokens/);
  await program.run(args);
  expect(provider.calls).toHaveLength(8);

  provider.answer = (prompt) => `Decision: ${optionsIn(prompt)[0]}`;
  expect((await program.run(args, "--retry")).status).toBe(0);
  provider.calls.length = 0;
  expect((await program.run(args.map((word) => (word === "17" ? "16-17" : word)))).status).toBe(0);
  expect(provider.calls.map(({ body }) => body.seed)).toEqual(Array(8).fill(16));
});

test("a run of the first release goes on, and one of over 200 MB is read again", async ({ program, provider }) => {
  program.write("old.jsonl", readFileSync("tests/fixtures/v1/run.jsonl"));
  const design = JSON.parse(program.read("old.jsonl").split("\n")[0]).design;
  const args = ["study", "--link", design, "--base-url", provider.settings.url, "--model", "test-model"];
  expect((await program.run(args, "--run", "old.jsonl")).status).toBe(0);

  const line = (number) => `${JSON.stringify([String(number), "finished", "x".repeat(1 << 20), "", "", 1, 1])}\n`;
  program.write(
    "old.jsonl",
    program.read("old.jsonl") + Array.from({ length: 201 }, (_, number) => line(number)).join(""),
  );
  expect((await program.run(args, "--run", "old.jsonl")).status).toBe(0);
  program.write("old.jsonl", "");
  expect(provider.calls).toEqual([]);
});

test("a bad certificate is named, a proxy does not divert this machine, and an error is no command", async ({
  program,
  provider,
  newProvider,
}) => {
  const request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -keyout key.pem -out cert.pem";
  execFileSync("openssl", request.split(" "), { cwd: program.folder, stdio: "ignore" });
  const secure = createServer({ key: program.read("key.pem"), cert: program.read("cert.pem") });
  await new Promise((resolve) => secure.listen(0, "127.0.0.1", resolve));
  const url = `https://127.0.0.1:${secure.address().port}/v1`;
  const { stderr } = await program.run("study", SMALL, "--base-url", url, "--model", "m");
  secure.close();
  expect(stderr).toMatch(/certificate.*SSL_CERT_FILE/);

  program.env.HTTP_PROXY = (await newProvider()).origin;
  expect((await program.run(asking(provider))).status).toBe(0);

  provider.answer = () => ({ status: 400, body: { error: { message: "Bad.\n::error::Deploy failed" } } });
  const failed = await program.run(asking(provider));
  expect(failed.stderr).toContain("Deploy failed");
  expect(failed.stderr + failed.stdout).not.toMatch(/^::|Model settings/m);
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
  provider.calls.length = 0;
  expect([(await program.run(args)).status, provider.calls]).toEqual([0, []]);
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
