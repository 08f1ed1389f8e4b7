import { createServer } from "node:http";
import { resolve } from "node:path";
import { expect, parseCsv } from "../e2e/support/app.js";
import { judge } from "../e2e/support/provider.js";
import { SMALL, WINDOW, test } from "./support.js";

test("a Python memory is tested, a low margin exits 1, and the CSV is the page's", async ({ program, app }) => {
  const study = (...more) => program.run("study", SMALL, "--memory-command", `window=${WINDOW}`, more);
  const low = await study("--min-margin", "1", "--memories", "window=w.jsonl", "--csv", "a.csv", "--report", "a.md");
  expect(low).toMatchObject({ status: 1, stdout: expect.stringMatching(/under \+1 in \d of 4 trials[^]*window on /) });
  expect(await study("--min-margin", "-3")).toMatchObject({ status: 0, stdout: expect.stringContaining("window") });

  await app.open(`${program.read("a.md").match(/#\/study[^>)\s]*/)[0]}&show=memory`);
  expect(await app.download("Download the discussions")).toBe((await program.run("cases", SMALL)).stdout);
  await app.field("A name for them").fill("window");
  await app.upload("Open the memories", "w.jsonl", program.read("w.jsonl"));
  expect(await app.download("Download CSV")).toBe(program.read("a.csv"));
});

test("a link, and a file of templates, give the page's CSV", async ({ program, app }) => {
  await app.open("#/study?seeds=5&policies=first,balanced&disclosure=80");
  await program.run("study", "--link", app.page.url(), "--csv", "a.csv");
  expect(await app.download("Download CSV")).toBe(program.read("a.csv"));

  await app.open("#/templates");
  await app.field("Import").setInputFiles("tests/fixtures/depot.xlsx");
  await app.button("Audit them").click();
  await app.expand("Every policy in every layout");
  const csv = await app.download("Download CSV");
  await program.run(
    "study",
    "--link",
    app.page.url(),
    "--templates",
    resolve("tests/fixtures/depot.xlsx"),
    "--csv",
    "b.csv",
  );
  expect(program.read("b.csv")).toBe(csv);
});

test("bad input exits 2 and names the cause", async ({ program }) => {
  program.write("bad.jsonl", '{"id": "1", "memory": "x"}\nDone!\n');
  program.write("other.jsonl", '{"id": "1", "memory": "x"}\n');
  program.write("bad.csv", "task,options,correct,fact\nPick.,A|B,C,A is cheap.\n");
  for (const [args, cause] of [
    ["--templates bus-9", "“bus-9” is neither a file"],
    ["--templates bad.csv", "“C”"],
    ["--budgets 60,600", "600"],
    ["--policies summary", "needs a real model"],
    ["--link https://example.org/#/play", "not a link to Findings"],
    ["--memories a=none.jsonl", "cannot read none.jsonl"],
    ["--memories a=bad.jsonl", "bad.jsonl, line 2"],
    ["--memories a=other.jsonl", "None of its ids"],
    ["--memories rarest=other.jsonl", "built-in policy"],
    ["--memories a=other.jsonl --csv ./other.jsonl", "given for two things"],
    ["--csv no/such/folder.csv", "cannot write"],
  ]) {
    expect(await program.run("study", args.split(" ")), args).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(cause),
    });
  }
});

test("a command that fails, stops early, hangs or is interrupted keeps what it wrote", async ({ program }) => {
  const start = (command, ...more) =>
    program.start("study", SMALL, "--memory-command", `w=${command}`, "--csv", "a.csv", more);
  const two = `${WINDOW} | sed -n 1,2p`;
  const interrupted = start(`${two}; exec sleep 600`, "--memories", "w=w.jsonl");
  await expect.poll(() => program.has("w.jsonl") && program.read("w.jsonl").split("\n").length).toBe(3);
  interrupted.child.kill("SIGINT");
  for (const [{ ended }, cause] of [
    [interrupted, "was interrupted"],
    [start(`${two}; exit 3`), "failed, with exit status: 3"],
    [start(`${two}; echo "{'id': 1}"`), "line 3 of its command's output"],
    [start(`${two}; sleep 600; true`, "--memory-timeout", "5"), "wrote no new memory for 5 s"],
    [start(two), "2 of 12 trials lack a memory"],
  ]) {
    const { status, stderr } = await ended;
    expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
    expect(
      program
        .read(stderr.match(/--memories w=(\S+)/)[1])
        .trim()
        .split("\n"),
    ).toHaveLength(2);
  }
  expect((await start(`tee asked.jsonl | ${WINDOW}`, "--memories", "w=w.jsonl").ended).status).toBe(0);
  expect(program.read("asked.jsonl").trim().split("\n")).toHaveLength(2);
  expect(parseCsv(program.read("a.csv")).filter(({ status }) => status === "ok")).toHaveLength(12);
});

test("a command may print banners, is stopped if it never ends, and mends a file that was cut", async ({ program }) => {
  const study = (command, ...more) => program.run("study", SMALL, "--memory-command", `w=${command}`, more);
  expect(await study(`echo Loading...; echo '{"level": "info"}'; ${WINDOW}`, "--memories", "w=w.jsonl")).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("The command says: Loading..."),
  });
  const whole = program.read("w.jsonl");
  expect(await study(`yes "$(head -1 w.jsonl)"`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("no new memory"),
  });
  expect((await study(`cat w.jsonl; yes "$(head -1 w.jsonl)"`)).status).toBe(0);

  program.write("w.jsonl", whole.slice(0, -20));
  expect((await study(WINDOW, "--memories", "w=w.jsonl")).status).toBe(0);
  expect(program.read("w.jsonl").split("\n").filter(Boolean)).toEqual(whole.trim().split("\n"));
});

test("the model's download goes on from where a connection broke", async ({ program }) => {
  const starts = [];
  const hub = createServer(({ headers }, response) => {
    starts.push(headers.range);
    response.writeHead(206, { "content-length": starts.length < 3 ? 100 : 5 });
    response.write("12345", () => response.destroy());
  });
  await new Promise((resolve) => hub.listen(0, "127.0.0.1", resolve));
  Object.assign(program.env, { HF_ENDPOINT: `http://127.0.0.1:${hub.address().port}`, XDG_CACHE_HOME: program.folder });
  const { stderr } = await program.run("model", "fetch", "small");
  hub.close();
  expect([starts, stderr]).toEqual([["bytes=0-", "bytes=5-", "bytes=10-"], expect.stringContaining("arrived damaged")]);
});

test("a transcript is checked", async ({ program }) => {
  program.write(
    "talk.txt",
    "System: Be brief.\nuser: Choose.\nAnn: Hello.\nBo: Ostrava's bid is eight percent cheaper.",
  );
  const args = ["transcript", "--template", "scanners-1", "--discussion", "talk.txt", "--leave-out", "user"];
  const { messages, facts } = JSON.parse((await program.run(args, "--json")).stdout);
  expect(messages.map(({ speaker }) => speaker)).toEqual(["Ann", "Bo"]);
  expect(facts[2]).toMatchObject({ number: 3, matches: [{ message: 2, confident: true }] });
  expect((await program.run(args)).stdout).toContain("lost mostly in the discussion");
});

test("an estimate that cannot tell exits 2, and a judge or kept positions settle it", async ({ program, provider }) => {
  const design = "--templates scanners-1 --layouts psp,spp --policies rarest --budgets 60 --seeds 17".split(" ");
  const cases = (await program.run("cases", design)).stdout.trim().split("\n").map(JSON.parse);
  const write = (given) =>
    program.write("m.jsonl", cases.map((one) => JSON.stringify({ id: one.id, ...given(one) })).join("\n"));
  const gate = (least, ...more) =>
    program.run("study", design, "--memories", "mine=m.jsonl", "--min-margin", least, ...more);
  const ends = (status, words) => ({ status, stdout: expect.stringMatching(words) });

  write(() => ({ memory: "Ostrava's bid is 8% cheaper. Hallum dawdles." }));
  expect(await gate("0")).toMatchObject(ends(0, /Passed.*estimated/));
  expect(await gate("1")).toMatchObject({
    ...ends(2, /\+1 \(estimated, 0 to \+2\)/),
    stderr: expect.stringContaining("Add a judge"),
  });
  expect(await gate("3")).toMatchObject(ends(1, /Failed/));

  const judged = ["--base-url", provider.settings.url, "--judge", "test-model", "--run", "run.jsonl"];
  provider.answer = () => '{"stated": [{"fact": 1, "quote": "Words that are not there"}]}';
  expect(await gate("2", judged)).toMatchObject({ status: 2, stderr: expect.stringContaining("unfinished") });
  provider.answer = judge({ "next lowest": "bid is 8% cheaper", "nine days": "Hallum dawdles" });
  expect(await gate("2", judged, "--retry")).toMatchObject(ends(0, /Passed.*judged/));
  expect(await gate("3", judged, "--csv", "a.csv")).toMatchObject(ends(1, /\+2 \(judged\)/));
  expect(provider.calls).toHaveLength(3);
  expect(parseCsv(program.read("a.csv"))[1]).toMatchObject({ decider: "simulated", grade: "judged", margin: "2" });

  write(({ messages }) => ({ kept: [...messages.keys()] }));
  expect(await gate("2")).toMatchObject(ends(1, /2 of 2 memories pass their budget[^]*Passed.*exact/));
});
