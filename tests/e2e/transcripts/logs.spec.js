import { expect, test } from "../support/app.js";

const REPAIRS = "Ostrava Clinical gets a repair engineer on site within four hours.";
const SLOW = "Hallum Diagnostics takes nine days on average to finish urgent repairs.";

const standing = (app, number) =>
  app.page.getByRole("listitem", { name: `Fact ${number}`, exact: true }).locator(".standing");
const chooser = (app) => app.page.locator(".chooser");

test("JSON of no known format has no verdict until its list is chosen, and the choice is kept", async ({ app }) => {
  const run = { briefs: [{ who: "nurse", content: SLOW }], said: [{ who: "nurse", words: REPAIRS }] };
  await app.open("#/transcript?t=scanners-1");
  await app.upload("Open a log file", "run.json", JSON.stringify(run));
  await expect(chooser(app).getByRole("cell")).toHaveText(SLOW);
  await expect(app.status("Verdict")).toHaveCount(0);
  await app.field("List of messages").selectOption("said");
  await expect(chooser(app).getByRole("cell")).toHaveText(REPAIRS);
  await app.button("Read it this way").click();
  await expect(standing(app, 2)).toHaveText("Stated");
  await expect(standing(app, 4)).toHaveText("No match found");
  await expect(chooser(app)).toHaveCount(0);

  await expect.poll(async () => Object.keys(await app.records()).join()).toContain("/answer");
  await expect.poll(() => app.param("check")).toBeTruthy();
  await app.page.reload();
  await expect(standing(app, 2)).toHaveText("Stated");
  await app.button("Change how it is read").click();
  await expect(app.field("List of messages")).toHaveValue("said");
});

test("speakers are confirmed, and what was left out is ticked back in", async ({ app }) => {
  await app.open("#/transcript?t=scanners-1");
  await app.field("The discussion").fill(`System: Be brief.\nDossier: ${SLOW}\nAnn: ${REPAIRS}\nBo: Yes.`);
  await chooser(app).getByRole("checkbox", { name: "Dossier" }).uncheck();
  await expect(chooser(app).getByRole("rowheader")).toHaveText(["Ann", "Bo"]);
  await app.button("Read it this way").click();
  await expect(app.status("What was read")).toHaveText("Read 2 messages. Left out: system prompts (1).");
  await expect(standing(app, 4)).toHaveText("No match found");

  await app.expand("Leave out a speaker");
  await app.page.getByRole("checkbox", { name: /system prompts.*Be brief/ }).check();
  await expect(app.status("What was read")).toHaveText("Read 3 messages.");
  await expect(standing(app, 4)).toHaveText("Stated");
});
