// A whole browser profile, as the second release left it, and the backup that it made of it.

import { readFileSync } from "node:fs";
import { expect, parseCsv, test } from "../support/app.js";

const fixture = (name) => readFileSync(`tests/fixtures/v2/${name}`, "utf8");
const PROFILE = JSON.parse(fixture("profile.json"));
const BACKUP = fixture("profile-backup.jsonl");
const RECORDS = BACKUP.trim()
  .split("\n")
  .slice(1)
  .map((line) => JSON.parse(line));
const under = (prefix) => RECORDS.filter(({ key }) => key.startsWith(prefix));
const idUnder = (prefix) => under(prefix)[0].key.split("/")[1];

async function withProfile(newApp, site) {
  const origins = PROFILE.origins.map((stored) => ({ ...stored, origin: new URL(site).origin }));
  const app = await newApp({ storageState: { cookies: [], origins } });
  // A page of the site that does not start the app.
  await app.page.goto(`${site}404.html`);
  await app.page.evaluate((items) => Object.assign(sessionStorage, items), PROFILE.sessionStorage);
  return app;
}

async function expectTemplates(app) {
  await app.open("#/templates");
  await expect(app.page.locator(".saved-templates .tiles h3")).toHaveText([
    "Records store",
    "Team laptop",
    "Our scanners",
  ]);
  const exported = JSON.parse(await app.download("Export JSON"));
  for (const { text } of under("template/")) expect(exported).toContainEqual(JSON.parse(text).template);
}

async function expectCheck(app) {
  await app.open(`#/transcript?check=${idUnder("check/")}`);
  await expect(app.field("Template").locator("option:checked")).toHaveText("Yours: Our scanners");
  await expect(app.field("The discussion")).toHaveValue(RECORDS.find(({ key }) => key.endsWith("/discussion")).text);
  await expect(app.field("The memory your pipeline made of it (optional)")).toHaveValue(/^Hallum installs/);
  const corrected = app.page.getByRole("listitem", { name: "Fact 2", exact: true });
  await expect(corrected.locator(".standing").first()).toHaveText("Stated");
  await expect(corrected).toContainText("They turn up fast.");
}

async function expectClass(app) {
  await app.open(`#/class?class=${idUnder("cohort/")}&show=prepare`);
  await expect(app.field("Names (optional)")).toHaveValue("Ada\nBen\nCleo\nDev\nEli\nFay\nGus\nHana");
  await app.button("2 Hand out").click();
  await expect(app.field("Address of an MQTT broker")).toHaveValue(/127\.0\.0\.1:18830\/mqtt$/);
  await app.button("4 Results").click();
  expect(parseCsv(await app.download("Download CSV")).map(({ decision }) => decision)).toEqual(["Marco", ""]);
}

async function expectRuns(app) {
  const tables = {};
  for (const { key } of under("run/")) {
    await app.open(`#/study?run=${key.split("/")[1]}`);
    await expect(app.status("Run")).toHaveText(/Finished|Paused/);
    const csv = await app.download("Download CSV");
    const isLive = csv.includes(",live,");
    tables[isLive ? "live" : "summary"] = csv;
    // That release added words to one of the two tasks, which has criteria.
    if (!isLive) await expect(app.text("6 trials are pending again")).toContainText("equally weighted");
    await app.page.goto("about:blank");
  }
  expect(parseCsv(tables.live)).toMatchObject(parseCsv(fixture("profile-live-run.csv")));
  const trials = (csv) => parseCsv(csv).map(({ template, policy, seed }) => [template, policy, seed]);
  const untouched = (csv) =>
    parseCsv(csv).filter(({ template, policy }) => template === "team-laptop" && policy !== "summary");
  expect(untouched(tables.summary)).toMatchObject(untouched(fixture("profile-summary-run.csv")));
  expect(trials(tables.summary)).toEqual(trials(fixture("profile-summary-run.csv")));
}

async function expectEverything(app) {
  for (const expectPart of [expectTemplates, expectCheck, expectClass, expectRuns]) await expectPart(app);
  await app.open();
  await app.button("Model settings").first().click();
  await expect(app.field("Model")).toHaveValue("test-model");
}

test("all that the second release stored opens whole", async ({ newApp, site }) => {
  await expectEverything(await withProfile(newApp, site));
});

test("all that the second release backed up opens whole", async ({ app }) => {
  await app.open("#/templates");
  await app.upload("Restore a backup", "backup.jsonl", BACKUP);
  await expect(app.status("Backup")).toHaveText(`Restored ${RECORDS.length} records.`);
  await expectEverything(app);
});

test("the replies that the second release's tab had on Play are not bought again", async ({ newApp, site }) => {
  const app = await withProfile(newApp, site);
  // The profile's model server is gone, so whatever shows was stored.
  await app.page.route("**/v1/**", (route) => route.abort());
  await app.open();
  await app.tab("Where evidence is lost");
  await app.expand("Let a real model discuss it");
  await expect(app.page.locator(".messages").getByRole("listitem")).toHaveCount(8);
  await expect(app.table("Who decided what").getByRole("cell")).toHaveText(Array(5).fill(/✓|✗|Invalid|No decision/));
  await app.button("Ask the model").click();
  await expect(app.text("From a real model, test-model")).toBeVisible();
});
