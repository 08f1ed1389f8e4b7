import { readFileSync } from "node:fs";
import { builtin, expect, pack } from "../support/app.js";
import { KEY, steadyModel, test } from "../support/provider.js";

const SAMPLE = readFileSync("public/sample-tasks.csv", "utf8");
const mine = (app) => app.page.locator(".saved-templates .tiles h3");
const PICNIC = {
  name: "picnic",
  description: "Pick.",
  shared_information: ["It may rain."],
  hidden_information: ["The pier is shut.", "The wood has a hut."],
  possible_answers: ["Pier", "Wood"],
  correct_answer: "Wood",
};

test("the gallery is searched, and a template loads on demand", async ({ app }) => {
  await app.open("#/templates");
  await expect(app.page.locator(".tiles > li")).toHaveCount(66);
  await app.field("Search templates").fill("ostrava");
  await app.page.locator(".tiles").getByRole("link").click();
  await expect(app.margin).toHaveText(/^\+5/);
});

test("a clean file imports at once, can be undone, and never overwrites unasked", async ({ app }) => {
  await app.open("#/templates");
  await app.upload("Import", "tasks.csv", SAMPLE);
  await expect(mine(app)).toHaveText(["Team laptop", "Depot site"]);
  await app.button("Undo").click();
  await expect(mine(app)).toHaveCount(0);

  await app.expand("Paste from a spreadsheet");
  await app.field("Table or JSON").fill(SAMPLE);
  await app.button("Add what I pasted").click();
  await expect(mine(app)).toHaveCount(2);
  for (const name of ["Export JSON", "Export CSV"]) {
    await app.upload("Import", "again", await app.download(name));
    await expect(app.text("Already here: 2")).toBeVisible();
    await app.button("Dismiss").click();
  }
  await app.upload("Import", "tasks.csv", SAMPLE.replace("14 hours", "15 hours"));
  await expect(app.alert).toContainText("Team laptop");
  await app.button("Keep both").click();
  await app.page.reload();
  await expect(mine(app)).toHaveText(["Team laptop (2)", "Team laptop", "Depot site"]);
});

test("a sheet that has grown imports again, and leaves the work on its other tasks alone", async ({ app }) => {
  const rows = ["template,task,options,correct,fact", "Depot,Choose a site.,Ash|Mill,Mill,Mill is cheap."];
  await app.open("#/templates");
  await app.upload("Import", "tasks.csv", rows.join("\n"));
  await app.button("Label: Depot").click();
  await app.buttonWith("For Mill").click();
  await app.button("Done").click();
  rows.push("Van,Choose a van.,Red|Blue,Red,Red is new.");
  await app.upload("Import", "tasks.csv", rows.join("\n"));
  await expect(mine(app)).toHaveText(["Van", "Depot"]);

  await app.button("Rename: Van").click();
  await app.field("Title").fill("Our van");
  await app.button("Save").click();
  rows.push("Desk,Choose a desk.,Oak|Pine,Oak,Oak lasts.");
  await app.upload("Import", "tasks.csv", rows.join("\n"));
  await app.button("Add only the 1 new").click();
  await expect(mine(app)).toHaveText(["Desk", "Our van", "Depot"]);
  const depot = JSON.parse(await app.download("Export JSON")).find(({ id }) => id === "depot");
  expect(depot.facts[0]).toMatchObject({ option: "Mill", stance: "for" });
});

test("problems are all listed before anything is stored", async ({ app }) => {
  await app.open("#/templates");
  const dataTransfer = await app.page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "dropped.csv"));
      return transfer;
    },
    SAMPLE.replace("yes,A1", "perhaps,A1").replace("yes,A4", "yes,A9"),
  );
  await app.page.locator(".drop-zone").dispatchEvent("drop", { dataTransfer });
  await expect(app.alert.getByRole("listitem")).toHaveText([/Row 4, column “relevant”/, /Row 7, column “holders”/]);
  expect(await app.records()).toEqual({});
  await app.button("Take the 1 without problems").click();
  await expect(mine(app)).toHaveText(["Team laptop"]);
});

test("a workbook is read by a reader that loads only then", async ({ app }) => {
  const workbook = readFileSync("tests/fixtures/depot.xlsx");
  await app.open("#/templates");
  await app.upload("Import", "cut.xlsx", workbook.subarray(0, 2000));
  await expect(app.alert).toContainText("damaged");
  await app.upload("Import", "depot.xlsx", workbook);
  await expect(mine(app)).toHaveText(["Depot"]);
  await app.upload("Import", "huge.csv", Buffer.alloc(21 << 20, "a"));
  await expect(app.alert).toContainText("20 MB");
});

test("templates are created, renamed, duplicated, deleted and audited", async ({ app }) => {
  await app.open("#/templates");
  await app.button("Duplicate: Hospital scanners").click();
  await app.button("Rename: Hospital scanners (2)").click();
  await app.field("Title").fill("Ours");
  await app.button("Save").click();
  await app.button("Delete: Ours").click();
  await app.button("Undo").click();
  await app.button("New template").click();
  await expect(app.field("Text of fact 1")).toHaveValue(/Option 1/);
  await app.visit("Templates");
  await app.button("Audit them").click();
  await expect(app.text("structure of your evidence and not its wording")).toBeVisible();
  await expect(app.page.locator(".report h2")).toHaveText(["Audit", /Ours|Untitled/, /Ours|Untitled/]);
  expect(await app.download("Download report")).toMatch(
    /## Ours[^]*Rarest first \| \d+\.\d \(spp\) \| \d+\.\d \(psp\)/,
  );
});

test("unlabelled facts are labelled by keyboard or by a model", async ({ app, provider }) => {
  await app.open();
  await app.connect(provider.settings);
  await app.visit("Templates");
  await app.upload("Import", "tasks.json", JSON.stringify([PICNIC]));
  await app.button("Label: picnic").click();
  await expect(app.page.locator(".labeller")).toBeFocused();
  for (const key of ["0", "Shift+1"]) await app.page.keyboard.press(key);
  await app.button("Ask a model to propose labels").click();
  await expect(app.button("Accept (A)")).toBeVisible();
  await app.page.keyboard.press("a");
  await expect(app.dialog).toContainText("Without a label: 0");
  await app.button("Done").click();
  await app.button("Open: picnic").click();
  await app.card("pier is shut").hover();
  await expect(app.card("pier is shut").getByText("Against Pier")).toBeVisible();
  await expect(app.margin).toHaveText(/^[-+]?\d/);
  await expect(app.text("are model-labelled")).toBeVisible();
});

test("after a model's labels could not be read, another model can be asked", async ({ app, provider }) => {
  provider.answer = (prompt, { body }) => (body.model === "small" ? "Hm." : steadyModel(prompt));
  await app.open("#/templates");
  await app.upload("Import", "tasks.json", JSON.stringify([PICNIC]));
  await expect(app.button("Label: picnic")).toBeVisible();
  for (const [model, sign] of [
    ["small", app.alert],
    ["large", app.button("Accept (A)")],
  ]) {
    await app.link("Play").click();
    await app.connect({ ...provider.settings, model });
    await app.visit("Templates");
    await app.button("Label: picnic").click();
    await app.button("Ask a model to propose labels").click();
    await expect(sign).toBeVisible();
    await app.button("Done").click();
  }
});

test("unreadable labels can be asked for again, and proposals and corrections outlast a reload", async ({
  app,
  provider,
}) => {
  provider.answer = () => "Hm.";
  await app.open();
  await app.connect(provider.settings);
  await app.visit("Templates");
  await app.upload("Import", "tasks.json", JSON.stringify([PICNIC]));
  await app.button("Label all with a model").click();
  await app.button("Ask a model to propose labels").click();
  await expect(app.text("could not be read for: picnic")).toBeVisible();
  provider.answer = steadyModel;
  await app.button("Ask a model to propose labels").click();
  const first = app.dialog.getByRole("combobox").first();
  await first.selectOption({ label: "Against Wood" });
  await app.page.reload();
  await app.button("Label all with a model").click();
  await expect(first.locator(":checked")).toHaveText("Against Wood");
  expect(provider.calls).toHaveLength(3);
});

test("a study of my templates follows an import in another tab", async ({ app }) => {
  await app.open("#/templates");
  await app.upload("Import", "tasks.csv", SAMPLE);
  await expect(mine(app)).toHaveCount(2);
  const study = await app.secondTab("#/study?set=mine&layouts=psp&policies=all&seeds=1");
  const rows = async () => (await study.download("Download CSV")).trim().split("\n").length - 1;
  expect(await rows()).toBe(2);
  await app.upload("Import", "bus.json", JSON.stringify(await builtin("bus-1")));
  await expect.poll(rows).toBe(3);
});

test("in Play, unlabelled facts show no number, and Back undoes a labelling whole", async ({ app }) => {
  await app.open("#/templates");
  await app.upload("Import", "tasks.json", JSON.stringify([PICNIC]));
  await app.button("Open: picnic").click();
  await expect(app.page.locator(".margin")).toContainText("needs labelled facts");
  await app.button("Label").click();
  await expect(app.page.locator(".labeller")).toBeFocused();
  for (const key of ["0", "Shift+1", "2"]) await app.page.keyboard.press(key);
  await app.page.keyboard.press("Control+Z");
  await expect(app.dialog).toContainText("That was the last one");
  await expect(app.dialog).toContainText("Without a label: 0");
  await expect.poll(() => app.page.evaluate(() => history.length)).toBe(4);
  await app.page.goBack();
  await expect(app.dialog).toHaveCount(0);
  await expect(app.page.locator(".margin")).toContainText("needs labelled facts");
  await app.page.goForward();
  await expect(app.margin).toHaveText(/^\+2/);
  expect(await app.titles()).toEqual(["picnic"]);
});

test("a model labels every task, and the audit then answers for the user's policy", async ({ app, provider }) => {
  provider.answer = () => "1 | Pier | for | irrelevant\n2 | Wood | for | relevant\n3 | Wood | for | relevant";
  await app.open();
  await app.connect(provider.settings);
  await app.visit("Templates");
  await app.upload(
    "Import",
    "tasks.json",
    JSON.stringify([PICNIC, { ...PICNIC, name: "fete", description: "Choose." }]),
  );
  await app.button("Audit them").click();
  await expect(app.table("Tasks left out of the headline").getByRole("row")).toHaveText([
    /What it lacks/,
    /picnic.*Facts 1, 2 and 3 have no label/,
    /fete.*Facts 1, 2 and 3 have no label/,
  ]);
  await app.visit("Templates");
  await app.button("Label all with a model").click();
  await app.button("Ask a model to propose labels").click();
  await expect(app.table("Proposed labels").getByRole("combobox")).toHaveCount(6);
  const proposed = await app.table("Proposed labels").locator("option:checked").allTextContents();
  expect(proposed.sort()).toEqual([...Array(2).fill("Beside the point"), ...Array(4).fill("For Wood")]);
  await app.field("Label of fact 2 in fete").selectOption({ label: "Against Pier" });
  await app.page.keyboard.press("Escape");
  await app.button("Label all with a model").click();
  await app.button("Accept these labels").click();
  const [, fete] = JSON.parse(await app.download("Export JSON"));
  expect([fete.facts[1].stance, provider.calls.length]).toEqual(["against", 2]);

  await app.button("Audit them").click();
  await app.field("Which policy do you have?").selectOption({ label: "Rarest first" });
  await expect(app.page.locator(".findings li")).toHaveText([
    /At its worst, “Rarest first”/,
    /polic|replacement/,
    /Hiding tags/,
  ]);
});

test("the oldest of 600 templates can be chosen, and the sample table needs no network", async ({ app }) => {
  const template = await builtin("bus-1");
  const copies = Array.from({ length: 600 }, (_, number) => ({ ...template, id: `t${number}`, title: `T${number}` }));
  await app.open("#/templates");
  await app.upload("Import", "many.json", JSON.stringify(copies));
  await expect(app.text("Showing 600 of 600")).toBeVisible();
  await app.visit("Check a transcript");
  await app.field("Template").focus();
  await app.field("Template").selectOption({ label: "Yours: T0" });
  await app.visit("Templates");
  await app.page.context().setOffline(true);
  expect(await app.download("Download a sample table")).toBe(SAMPLE);
});

test("eight agents, eight options and two hundred long facts fit every view", async ({ app }) => {
  const options = [..."ABCDEFGH"].map((letter) => `Option with quite a long name ${letter}`);
  const fact = (_, number) => ({
    text: `${number} ${"word ".repeat(number ? 12 : 790)}`,
    option: options[number % 8],
    stance: number % 3 ? "for" : "against",
    relevant: true,
  });
  const d = pack({
    task: "Choose. ".repeat(500),
    options,
    correct: options[0],
    agents: 8,
    facts: Array.from({ length: 200 }, fact),
  });
  for (const [view, sign] of [
    ["play?", "seeded sample of 4,096"],
    ["class?show=handout&students=3&", "Group 1, seat 3"],
    ["transcript?", "Fill in an example"],
  ]) {
    await app.open(`#/${view}d=${d}`);
    if (view === "play?") await app.tab("Every layout");
    await expect(app.text(sign)).toBeVisible({ timeout: 60_000 });
    expect(await app.page.evaluate(() => document.documentElement.scrollWidth)).toBe(1366);
  }
});

test("a backup has everything but keys, damaged records included, and restores", async ({ app, newApp, provider }) => {
  await app.open();
  await app.connect({ ...provider.settings, key: KEY, remember: true });
  await app.store({
    "template/broken": '{"template": ',
    "template/later": JSON.stringify({ version: 2, template: await builtin("bus-1") }),
  });
  await app.visit("Templates");
  await expect(app.alert).toContainText("2 stored records are damaged");
  await app.upload("Import", "tasks.csv", SAMPLE);
  await expect(mine(app)).toHaveCount(2);
  const backup = await app.download("Back up everything");
  expect(backup).not.toContain(KEY);

  const fresh = await newApp();
  await fresh.open("#/templates");
  await fresh.upload("Restore a backup", "cut.jsonl", backup.slice(0, -40));
  await expect(fresh.alert).toContainText("Nothing was imported");
  await fresh.upload("Restore a backup", "notepad.jsonl", Buffer.from(backup.replace("broken", "cassé"), "latin1"));
  await expect(fresh.alert).toContainText(/notepad.jsonl, line \d+: It is not UTF-8/);
  await fresh.upload("Restore a backup", "backup.jsonl", Buffer.from(`\ufeff${backup}`, "utf16le"));
  await expect(mine(fresh)).toHaveCount(2);
  expect(await fresh.records()).toEqual(await app.records());
});

test("the first release's backup opens whole", async ({ app }) => {
  await app.open("#/templates");
  await app.upload("Restore a backup", "backup.jsonl", readFileSync("tests/fixtures/v1/backup.jsonl"));
  await expect(mine(app)).toHaveText(["My scanners"]);
  await app.open("#/class?v=1&t=scanners-1&layout=psp&students=4");
  await expect(app.field("Names (optional)")).toHaveValue("A\nB\nC\nD");
  await app.open("#/study?show=runs");
  await app.link("Open").first().click();
  await expect(app.status("Run")).toHaveText("Finished");
});
