import { resolve } from "node:path";
import { chat, steadyModel } from "../e2e/support/provider.js";
import { PROGRAM, test } from "../program/support.js";
import { percentile, report, seconds } from "./support.js";

const QUICK = `
import time
from hidden_profile import check
def team(briefing):
    messages = [{"name": agent["name"], "content": "I think so. " + " ".join(agent["facts"])} for agent in briefing["agents"]]
    return {"answer": briefing["options"][0], "messages": messages, "memory": messages[0]["content"]}
began = time.perf_counter()
check(pipeline=team, quick=True, min_disclosure=90, report="a.md", junit="a.xml")
print(time.perf_counter() - began)`;

const INSPECT = `
import json, sys
from inspect_ai import Task, eval
from inspect_ai.dataset import Sample
task = Task(dataset=[Sample(input=prompt) for prompt in json.load(open("prompts.json"))])
[log] = eval(task, model="openai-api/own/test-model", model_base_url=sys.argv[1], max_connections=64, display="none")
sys.exit(log.status != "success")`;

async function succeed(running) {
  const { status, stdout, stderr } = await running;
  if (status !== 0) throw new Error(stderr);
  return stdout;
}

test("check() on the quick design", async ({ program }) => {
  program.env = { PYTHONPATH: resolve("python"), PATH: `${resolve(PROGRAM, "..")}:${process.env.PATH}` };
  program.write("quick.py", QUICK);
  const times = [];
  while (times.length < 11) times.push(Number(await succeed(program.shell("python3 quick.py"))));
  report("check() on the quick design, around a team that takes no time", percentile(times, 0.5), " s");
});

test("the program and Inspect on the same calls, 64 at a time", async ({ program, provider }) => {
  const usage = { prompt_tokens: 300, completion_tokens: 20, total_tokens: 320 };
  const reply = (prompt) => ({
    body: { id: "1", model: "test-model", ...chat({ role: "assistant", content: steadyModel(prompt) }, "stop", usage) },
  });
  test.setTimeout(900_000);
  provider.answer = (prompt) => new Promise((done) => setTimeout(done, 200, reply(prompt)));
  provider.isStrict = false;
  const share = (calls) => (100 * Math.ceil(calls.length / 64) * 200) / (calls.at(-1).time + 200 - calls[0].time);
  const study = `study --policies rarest --budgets 60 --seeds 1-10 --max-calls 100000 --concurrency 64 --model test-model`;
  const ours = await seconds(() => succeed(program.run(study.split(" "), "--base-url", provider.settings.url)));
  const calls = provider.calls.splice(0);
  report(`The program: ${calls.length} calls to a 200 ms server, from start to end`, ours, " s");
  report("Its share of the ideal rate", share(calls), "%");

  program.write("prompts.json", JSON.stringify(calls.map(({ prompt }) => prompt)));
  program.write("same_calls.py", INSPECT);
  program.env = { OWN_API_KEY: "none", XDG_DATA_HOME: program.folder };
  const theirs = await seconds(() =>
    succeed(program.shell(`'${process.env.PYTHON}' same_calls.py ${provider.settings.url}`)),
  );
  report(`Inspect: ${provider.calls.length} of the same calls, from start to end`, theirs, " s");
  report("Its share of the ideal rate", share(provider.calls), "%");
});
