import { resolve } from "node:path";
import { expect, parseCsv } from "../e2e/support/app.js";
import { PROGRAM, test } from "./support.js";

const TEAM = `python3 '${resolve("examples/team.py")}'`;
const TASKS = resolve("tests/fixtures/work-tasks.json");

test("a team fails the gate, the report and JUnit open with that, and the page gives the same CSV", async ({
  program,
  app,
}) => {
  const files = "--pipeline team=a.jsonl --csv a.csv --report a.md --junit a.xml".split(" ");
  const { status, stdout } = await program.run(
    "study",
    "--quick",
    "--pipeline-command",
    `team=${TEAM}`,
    "--min-accuracy",
    "85",
    files,
  );
  expect([status, stdout]).toEqual([1, expect.stringMatching(/^Failed: “team”[^]*Never said: [^]*Fix the talk\./)]);
  expect(program.read("a.md")).toMatch(/^# Failed\n[^]*\| team on .* \| Never said: [^]*█████ 100%/);
  expect(program.read("a.xml")).toMatch(/tests="1" failures="1"[^]*<failure message="Failed: [^]*Never said: /);

  await app.open("#/agents");
  await app.button("Next: your code").click();
  expect(await app.download("Download the briefings")).toBe(
    (await program.run("cases", "--briefings", "--quick")).stdout,
  );
  await app.field("A name for them").fill("team");
  await app.upload("Open the answers", "a.jsonl", program.read("a.jsonl"));
  expect(await app.download("Download CSV")).toBe(program.read("a.csv"));
  await program.run("study", "--link", app.page.url(), "--pipeline", "team=a.jsonl", "--csv", "b.csv");
  expect(program.read("b.csv")).toBe(program.read("a.csv"));
});

test("a team that crashes leaves no passing verdict behind, and goes on with only the rest", async ({ program }) => {
  const study = (command) =>
    program.run(
      "study",
      "--templates",
      TASKS,
      "--layouts",
      "rotate",
      "--pipeline",
      "t=t.jsonl",
      "--pipeline-command",
      `t=${command}`,
      "--max-spread",
      "100",
      "--junit",
      "a.xml",
      "--csv",
      "a.csv",
    );
  program.write("a.xml", '<testsuite failures="0" />');
  expect(await study(`${TEAM} | sed -n 1,30p; exit 3`)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/30 answers are kept[^]*the pipeline “t”: its command failed/),
  });
  expect(program.read("a.xml")).toContain('<error message="No verdict: the pipeline “t”');
  expect((await study(`tee asked.jsonl | ${TEAM}`)).status).toBe(0);
  expect(program.read("asked.jsonl").trim().split("\n")).toHaveLength(6);
  expect([...new Set(parseCsv(program.read("a.csv")).map(({ layout }) => layout))]).toEqual([
    "key1",
    "key2",
    "key3",
    "key4",
  ]);
});

test("a run's answers are used again only while the team's script is the same", async ({ program, provider }) => {
  const judged = ["--base-url", provider.settings.url, "--judge", "test-model", "--run", "run.jsonl"];
  const study = () =>
    program.run("study", "--quick", "--pipeline-command", "t=python3 team.py", "--min-disclosure", "90", judged);
  const quiet = program.read(resolve("examples/team.py"));
  program.write("team.py", quiet.replace('"content": "\\n".join(common)', '"content": "\\n".join(agent["facts"])'));
  expect((await study()).status).toBe(0);
  expect(await study()).toMatchObject({ status: 0, stderr: expect.stringContaining("Going on from the 48 answers") });
  program.write("team.py", quiet);
  expect((await study()).status).toBe(1);
});

test("a gate that cannot be checked is refused before the team is run", async ({ program }) => {
  program.write("tasks.csv", "task,options,correct,fact\nPick.,A|B,A,A is cheap.\n");
  await program.run("study", "--quick", "--csv", "other.csv");
  for (const [args, cause] of [
    ["--baseline other.csv", "does not have “t”"],
    ["--baseline tasks.csv", "lacks a study’s columns"],
    ["--baseline other.csv --csv other.csv", "given for two things"],
    ["--templates tasks.csv --min-disclosure 50", "needs a label on every fact"],
    ["--layouts psp --max-spread 10", "at least two layouts"],
    ["--junit a.xml", "required arguments"],
    ["--memory-command t=cat", "given twice"],
  ]) {
    expect(await program.run("study", "--pipeline-command", "t=touch ran", args.split(" ")), args).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(cause),
    });
  }
  expect(program.has("ran")).toBe(false);
});

test("one's own memory is printed beside one reference, and the CSV keeps every policy", async ({ program }) => {
  const window = `w=python3 '${resolve("examples/window.py")}'`;
  const { stdout } = await program.run("study", "--templates", "bus-1", "--memory-command", window, "--csv", "a.csv");
  expect(stdout).toMatch(/Who holds the facts +Balance first +w\n/);
  expect(new Set(parseCsv(program.read("a.csv")).map(({ policy }) => policy)).size).toBe(8);
});

test("remember asks once for all budgets, keeps to its cap, and names a bad line", async ({ program, provider }) => {
  provider.answer = () => '{"claims": [{"claim": "It is fine.", "option": null, "stance": null, "weight": 0}]}';
  const remember = `'${PROGRAM}' remember --base-url ${provider.settings.url} --model test-model`;
  const cases = "$PROGRAM cases --templates bus-1 --layouts psp,spp --seeds 17";
  const { status, stdout, stderr } = await program.shell(`${cases} | ${remember}`);
  expect([status, stdout.match(/"memory":"- It is fine."/g).length, provider.calls.length]).toEqual([0, 6, 2]);
  expect(stderr).toContain("No claim was found to be for or against an option");
  for (const [line, cause] of [
    [`${cases} | ${remember} --max-calls 1 --concurrency 1`, "line 4: it reached its cap of 1 calls"],
    [
      `echo '{"id": "1", "task": "Pick.", "options": ["A"], "messages": []}' | ${remember}`,
      "line 1: Its “options” should be",
    ],
    [`${cases} | $PROGRAM remember`, "required arguments"],
  ]) {
    expect(await program.shell(line)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  }
});
