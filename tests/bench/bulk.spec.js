import { readFileSync } from "node:fs";
import { builtin } from "../e2e/support/app.js";
import { steadyModel, test } from "../e2e/support/provider.js";
import { appears, memory, percentile, report, seconds } from "./support.js";

const FIVE_POLICIES = "policies=rarest,first,random,relevant,balanced";
const originals = await Promise.all(
  JSON.parse(readFileSync("public/templates/index-en.json")).map(({ id }) => builtin(id)),
);
const copies = (count) =>
  JSON.stringify(Array.from({ length: count }, (_, number) => ({ ...originals[number % 60], id: `copy-${number}` })));

async function importCopies(app, count) {
  await app.open("#/templates");
  await appears(app.page, ".tiles h3");
  const file = copies(count);
  return seconds(async () => {
    await app.upload("Import", "copies.json", file);
    await appears(app.page, ".notice", "Imported");
    // A read waits for the write before it.
    await app.page.evaluate(() =>
      new Promise(
        (resolve) =>
          (indexedDB.open("hidden-profile-playground").onsuccess = ({ target }) =>
            (target.result.transaction("records").objectStore("records").count().onsuccess = resolve)),
      ).then(() => null),
    );
  });
}

const follow = (app, fragment, selector, text) =>
  seconds(async () => {
    await app.page.evaluate((fragment) => (location.hash = fragment), fragment);
    await appears(app.page, selector, text);
  });

test("the paper's design, and ten times the templates", async ({ newApp }) => {
  const studies = [];
  let app;
  for (let round = 0; round < 7; round++) {
    await app?.page.close();
    app = await newApp();
    await app.open("#/templates");
    await appears(app.page, ".tiles h3");
    studies.push(await follow(app, `#/study?${FIVE_POLICIES}`, "td.heat"));
  }
  report(
    "Study of 21,600 memories with all intervals, templates' download included, median",
    percentile(studies, 0.5),
    " s",
  );
  report("Its memory", await memory(app.page), " MB");
  const times = [];
  for (const count of [60, 600]) {
    const own = await newApp();
    await importCopies(own, count);
    times.push(await follow(own, `#/study?set=mine&${FIVE_POLICIES}`, "td.heat"));
  }
  report("Time for ten times the templates", times[1] / times[0], " times");
});

test("imports", async ({ newApp }) => {
  for (const count of [1000, 5000]) {
    const app = await newApp();
    report(`Import and store ${count.toLocaleString("en")} templates`, await importCopies(app, count), " s");
    report("Its memory", await memory(app.page), " MB");
  }
});

test("300 sheets", async ({ app }) => {
  await app.open("#/class?students=300");
  report(
    "300 sheets with QR codes",
    await follow(app, "#/class?students=300&show=handout", ".sheet:nth-child(300):has(.qr)"),
    " s",
  );
});

test("six calls at a time", async ({ app, provider }) => {
  provider.answer = (prompt) => new Promise((resolve) => setTimeout(resolve, 200, steadyModel(prompt)));
  await app.open("#/study?policies=rarest&budgets=60&seeds=17&show=model");
  await app.connect(provider.settings);
  await app.enter("Calls at once", "6");
  await app.button("Start the whole study").click();
  await appears(app.page, ".run [role=status]", "Finished");
  const { length, 0: first } = provider.calls;
  report(
    "Six calls at a time to a 200 ms server, of the ideal rate",
    (100 * (length / 6) * 200) / (provider.calls.at(-1).time + 200 - first.time),
    "%",
  );
});

test("a stored run of 50,000 decisions", async ({ app, provider }) => {
  const seeds = Array.from({ length: 35 }, (_, seed) => seed).join();
  await app.open(`#/study?policies=rarest,first,random&budgets=60&seeds=${seeds}&show=model`);
  await app.connect(provider.settings);
  await app.button("Set it up for batch files").click();

  const requests = (await app.download("Export pending calls"))
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  // One record for each reply, as a live run stores them, with five sentences of reasoning.
  const id = app.param("run");
  const record = ({ custom_id, body }) => {
    const text = `Reasoning: ${"The record favours this option on two of the three criteria. ".repeat(5)}\nDecision: ${body.messages[0].content.split("Options:\n- ")[1].split("\n")[0]}`;
    const key = custom_id.split("-")[1];
    return [
      `reply/${id}/${key}`,
      `${JSON.stringify([key, "finished", text, "", '{"max_tokens":2048,"model":"test-model","seed":17,"temperature":0}', 300, 90])}\n`,
    ];
  };
  await app.store(Object.fromEntries(requests.map(record)));

  for (const occasion of ["the first time", "again"]) {
    const fresh = new app.constructor(await app.page.context().newPage(), app.site);
    await fresh.open("#/templates");
    report(`Open a run of 50,400 decisions, ${occasion}`, await follow(fresh, `#/study?run=${id}`, "td.heat"), " s");
    await appears(fresh.page, ".run [role=status]", "Finished");
    report("Its memory", await memory(fresh.page), " MB");
    await fresh.page.close();
  }
});
