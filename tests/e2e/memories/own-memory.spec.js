import { expect, parseCsv } from "../support/app.js";
import { judge, test } from "../support/provider.js";

const DESIGN = "#/study?templates=bus-1,lunch-1&layouts=psp,spp&policies=rarest,last&budgets=60&seeds=17&show=memory";
const column = (app, name) => app.table("Accuracy").first().getByRole("columnheader", { name });

/** Keeps the first three messages of each discussion. */
async function remember(app) {
  const cases = (await app.download("Download the discussions"))
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const memory = ({ messages }) =>
    messages
      .slice(0, 3)
      .map(({ content }) => content)
      .join(" ");
  return cases.map((one) => JSON.stringify({ id: one.id, memory: memory(one) }));
}

test("memories come back as a policy that is saved, compared and audited", async ({ app, newApp }) => {
  await app.open();
  await app.link("Test your agents").click();
  await app.choose("Show", "2 Your code");
  await app.choose("What to test", "Only a memory");
  await expect(app.text("There are 48 cases")).toBeVisible();
  await app.open(DESIGN);
  const lines = await remember(app);
  await app.field("A name for them").fill("opening");
  await app.upload("Open the memories", "memories.jsonl", lines.toReversed().join("\r\n"));
  await expect(column(app, "opening")).toBeVisible();
  await app.page.reload();
  await app.table("Accuracy").first().getByRole("row").nth(1).getByRole("button").last().click();
  await expect(app.dialog).toContainText(/Its memory, and the [123] facts? matched/);
  await app.button("Close").click();
  const rows = parseCsv(await app.download("Download CSV")).filter(({ policy }) => policy === "opening");
  expect(rows.map(({ tags, kept_from }) => [tags, kept_from])).toEqual(Array(4).fill(["hidden", "text"]));

  await app.expand("Compare two policies");
  await app.page.locator(".corner select").last().selectOption("opening/60/hidden");
  await expect(app.region("Comparison")).toContainText("Simulated decider, opening");
  await app.expand("Audit each task");
  await expect(app.page.locator(".audit .findings li").first()).toContainText("At its worst, “opening”");

  const stranger = await newApp();
  await stranger.open(app.page.url());
  await expect(stranger.alert).toContainText("no results called “opening”");
  await stranger.choose("Show", "2 Your code");
  await stranger.field("opening").click();
  await stranger.choose("Show", "3 The result");
  await stranger.expand("Every policy in every layout");
  await expect(column(stranger, "Last messages")).toBeVisible();
});

test("bad files are named, and a second import or a deletion loses nothing", async ({ app }) => {
  await app.open(DESIGN);
  const lines = await remember(app);
  await app.upload("Open the memories", "log.jsonl", [lines[0], "Done!"].join("\n"));
  await expect(app.alert).toContainText("log.jsonl, line 2");
  expect(await app.records()).toEqual({});
  await app.upload("Open the memories", "some.jsonl", lines.slice(1).join("\n"));
  await expect(app.alert).toContainText(`Nothing came back for 1 case: ${JSON.parse(lines[0]).id}`);
  await app.upload("Open the memories", "all.jsonl", lines.join("\n"));
  await expect(column(app, "mine-2")).toBeVisible();
  await expect(app.text("“mine” has no result for 1 of 4")).toBeVisible();

  await app.choose("Show", "2 Your code");
  await app.button("Delete: mine").click();
  await expect(app.field("mine")).toHaveCount(0);
  await app.button("Undo").click();
  expect((await app.download("Download: mine")).trim().split("\n")).toHaveLength(3);
});

test("a real model decides from the user's own text", async ({ app, provider }) => {
  await app.open(DESIGN);
  const lines = (await remember(app)).map((line) => line.replace('"memory":"', '"memory":"Our notes. '));
  await app.upload("Open the memories", "memories.jsonl", lines.join("\n"));
  await expect(column(app, "mine")).toBeVisible();
  await app.link("Use a real model").click();
  await app.connect(provider.settings);
  await app.button("Start the whole study").click();
  await expect(app.status("Run")).toHaveText("Finished");
  await expect(column(app, "mine")).toBeVisible();
  expect(provider.calls.filter(({ prompt }) => prompt.includes("Our notes. "))).toHaveLength(4);
});

/** The matcher finds the bid in it, and not the slow repairs. */
async function importLoose(app) {
  await app.open(DESIGN.replace("bus-1,lunch-1", "scanners-1"));
  const memory = "Ostrava's bid is 8% cheaper. Hallum dawdles.";
  const lines = (await remember(app)).map((line) => JSON.stringify({ ...JSON.parse(line), memory }));
  await app.upload("Open the memories", "memories.jsonl", lines.join("\n"));
  await expect(app.text("memory kept is estimated in 2")).toBeVisible();
}
const openTrials = (app) => app.table("Accuracy").first().getByRole("row").nth(1).getByRole("button").last().click();

test("a memory opens with its quotes, and a correction is kept and backed up", async ({ app }) => {
  await importLoose(app);
  await openTrials(app);
  await expect(app.dialog).toContainText("+1estimated, 0 to +2");
  await app.dialog.getByText("Its memory, and the 1 fact").click();
  const fact = (words) => app.dialog.getByRole("listitem").filter({ hasText: words });
  await expect(fact("next lowest").locator("q")).toHaveText("Ostrava's bid is 8% cheaper.");
  await fact("nine days").getByRole("button", { name: "Count as kept" }).click();
  await expect(fact("nine days")).toContainText("You confirmed it.");
  await expect(app.dialog).toContainText("+2estimated");
  await expect.poll(async () => Object.keys(await app.records()).join()).toContain("correction/");

  await app.page.reload();
  await openTrials(app);
  await expect(app.dialog).toContainText("+2estimated");
  await app.open("#/templates");
  expect(await app.download("Back up everything")).toContain("correction/");
});

test("the connected model judges what the memories keep, and the simulated decider decides", async ({
  app,
  provider,
}) => {
  provider.answer = judge({ "next lowest": "bid is 8% cheaper", "nine days": "Hallum dawdles" });
  await importLoose(app);
  await app.link("Use a real model").click();
  await app.connect(provider.settings);
  await app.field("The model’s job").selectOption("judge");
  await app.button("Start the whole study").click();
  await expect(app.status("Run")).toHaveText("Finished");
  await expect(app.text("memory kept is judged in 2")).toBeVisible();
  expect(provider.calls).toHaveLength(1);
  await openTrials(app);
  await expect(app.dialog).toContainText("+2judged");
});
