// Work survives a store that is full, blocked, closed or shared with another tab.

import { readFileSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "../support/app.js";
import { test } from "../support/provider.js";

const SAMPLE = readFileSync("public/sample-tasks.csv", "utf8");
const mine = (app) => app.page.locator(".saved-templates .tiles h3");

test("with storage full, work stays visible and marked, is in the backup, outlasts a reload, and is stored later", async ({
  app,
}) => {
  app.page.on("dialog", (dialog) => dialog.accept());
  await app.limitStorage(1);
  await app.open();
  await app.openEditor();
  await app.enter("Title", "Unsaved");
  await expect(app.alert).toContainText("storage is full");
  await expect(app.text("Not saved yet: this edit")).toBeVisible();
  await app.button("Label by keyboard").click();
  await expect(app.dialog.getByRole("alert")).toContainText("storage is full");
  await app.page.keyboard.press("Escape");

  await app.visit("Templates");
  await app.upload("Import", "tasks.csv", SAMPLE);
  await expect(mine(app)).toHaveCount(3);
  await app.page.reload();
  await expect(app.page.locator(".saved-templates .tiles > li").filter({ hasText: "Not saved yet" })).toHaveCount(3);
  for (const button of ["Back up everything", "Download a backup", "Export JSON"])
    expect(await app.download(button)).toMatch(/^(?=[^]*Unsaved)(?=[^]*Team laptop)/);

  await app.limitStorage(undefined);
  await expect(app.alert).toHaveCount(0);
  expect(await app.titles()).toEqual(["Depot site", "Team laptop", "Unsaved"]);
});

test("with storage full, a class stays on the screen, and a run sends nothing", async ({ app, provider }) => {
  await app.limitStorage(1);
  await app.open("#/class?students=3");
  await app.enter("Names (optional)", "Ann\nBo\nCy");
  await expect(app.alert).toContainText("storage is full");
  await app.page.evaluate(() => dispatchEvent(new Event("focus")));
  await app.link("Play").click();
  await app.connect(provider.settings);
  await app.link("Teach").click();
  await expect(app.field("Names (optional)")).toHaveValue("Ann\nBo\nCy");

  await app.open("#/study?templates=bus-1&policies=rarest,first&budgets=60&seeds=1&show=model");
  await app.button("Start the whole study").click();
  await expect(app.page.locator(".run").getByRole("alert")).toContainText("nothing is sent");
  expect(await app.download("Export the run")).toContain("bus-1");
  expect(provider.calls).toEqual([]);
  await app.limitStorage(undefined);
  await app.button("Resume").click();
  await expect(app.status("Run")).toHaveText("Finished");
});

test("with storage blocked, the app goes on, and a backup says what it lacks", async ({ app }) => {
  await app.page.addInitScript(() => {
    const refuse = () => {
      throw new DOMException("refused", "SecurityError");
    };
    for (const api of ["indexedDB", "localStorage", "sessionStorage"])
      Object.defineProperty(window, api, { get: refuse });
  });
  await app.open();
  await app.openEditor();
  await app.enter("Title", "Unsaved");
  await expect(app.alert).toContainText("blocks storage");
  await app.visit("Templates");
  await expect(mine(app)).toHaveText(["Unsaved"]);
  expect(await app.download("Back up everything")).toContain("Unsaved");
  await expect(app.text("lacks whatever was stored earlier")).toBeVisible();
});

test("a connection that the browser closed is opened again", async ({ app }) => {
  await app.open();
  await app.openEditor();
  await app.enter("Title", "Before");
  await expect.poll(app.titles).toEqual(["Before"]);
  const session = await app.page.context().newCDPSession(app.page);
  await session.send("Storage.clearDataForOrigin", { origin: new URL(app.site).origin, storageTypes: "indexeddb" });
  await app.enter("Title", "After");
  await app.visit("Templates");
  await expect(mine(app)).toHaveText(["After"]);
  await expect.poll(app.titles).toEqual(["After"]);
  await expect(app.alert).toHaveCount(0);
});

test("a second tab follows the saved templates and a class without being touched", async ({ app }) => {
  await app.open("#/templates");
  const other = await app.secondTab("#/templates");
  await app.upload("Import", "tasks.csv", SAMPLE);
  await expect(mine(other)).toHaveCount(2);
  await app.button("Delete: Team laptop").dblclick();
  await expect(mine(other)).toHaveText(["Depot site"]);

  for (const tab of [app, other]) await tab.open("#/class?students=3");
  await expect(other.field("Names (optional)")).toHaveValue("");
  await app.enter("Names (optional)", "Ann\nBo\nCy");
  await expect(other.field("Names (optional)")).toHaveValue("Ann\nBo\nCy");
});

test("what the first release stored opens whole, and is not rewritten", async ({ app }) => {
  const lines = readFileSync("tests/fixtures/v1/backup.jsonl", "utf8")
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => JSON.parse(line));
  const stored = Object.fromEntries(
    lines.filter(({ key }) => !key.startsWith("setting/")).map(({ key, text }) => [key, text]),
  );
  await app.open("#/templates");
  await expect(app.text("None yet")).toBeVisible();
  await app.store(stored);
  await app.page.evaluate(
    (settings) => {
      for (const { key, text } of settings)
        localStorage.setItem(key.replace("setting", "hidden-profile-playground"), text);
    },
    lines.filter(({ key }) => key.startsWith("setting/")),
  );
  await app.page.reload();
  await app.button("Open: My scanners").click();
  await expect(app.field("Template").locator("option:checked")).toHaveText("Yours: My scanners");
  await app.button("Model settings").click();
  await expect(app.field("Model")).toHaveValue("test-model");
  await app.open("#/class?v=1&t=scanners-1&layout=psp&students=4");
  await expect(app.field("Names (optional)")).toHaveValue("A\nB\nC\nD");
  // The class is copied into today's records, beside the original.
  const isReleased = ([key]) => !/^(cohort|result)\//.test(key);
  expect(Object.fromEntries(Object.entries(await app.records()).filter(isReleased))).toEqual(stored);
});

test("a backup that is larger than a run file may be is restored", async ({ app }, { outputDir }) => {
  const path = join(outputDir, "backup.jsonl");
  await mkdir(outputDir, { recursive: true });
  const padding = Array(201).fill(`${" ".repeat(1 << 20)}\n`);
  await writeFile(path, [await readFile("tests/fixtures/v1/backup.jsonl"), ...padding]);
  await app.open("#/templates");
  await app.field("Restore a backup").setInputFiles(path);
  await expect(app.text("My scanners")).toBeVisible({ timeout: 60_000 });
});
