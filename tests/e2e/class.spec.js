import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import jsQR from "jsqr";
import { PNG } from "pngjs";
import { PHONE, builtin, expect, pack, parseCsv, test } from "./support/app.js";

const NAMES = Array.from({ length: 23 }, (_, number) => `Pupil-${number}`);
const pages = (pdf) => execFileSync("pdftotext", [pdf, "-"], { encoding: "utf8" }).split("\f").slice(0, -1);

test("a class of 23, from preparation to debrief", async ({ app, newApp }, { outputDir }) => {
  test.slow();
  await app.open("#/class");
  await app.enter("Names (optional)", NAMES.join("\n"));
  await app.enter("Control groups", "1");
  await expect(app.text("23 students in 5 groups")).toBeVisible();
  await expect(app.text("✓ A true hidden profile")).toBeVisible();
  await app.button("Next: hand out the sheets").click();
  await expect(app.text("localhost address")).toBeVisible();
  const links = await app.link("Open this sheet").evaluateAll((links) => links.map((link) => link.href));
  expect([app.page.url(), ...links].join()).not.toContain("Pupil");

  for (const format of ["A4", "Letter"]) {
    await app.page.pdf({ path: `${outputDir}/${format}.pdf`, format });
    expect(
      pages(`${outputDir}/${format}.pdf`).map((page) => /Group \d, seat \d[^]*Pupil[^]*My final vote/.test(page)),
    ).toEqual(Array(23).fill(true));
  }
  execFileSync("pdftoppm", ["-png", "-r", "200", "-f", "7", "-l", "7", `${outputDir}/A4.pdf`, `${outputDir}/page`]);
  const picture = PNG.sync.read(
    readFileSync(`${outputDir}/${readdirSync(outputDir).find((file) => file.endsWith(".png"))}`),
  );
  const scanned = jsQR(new Uint8ClampedArray(picture.data), picture.width, picture.height).data;
  expect(scanned).toBe(links[6]);
  const phone = await newApp(PHONE);
  await phone.open(scanned);
  await expect(phone.page.getByRole("heading", { level: 1 })).toHaveText("Group 2, seat 2");
  await expect(phone.page.locator(".sheet-facts li")).toHaveText(
    await app.page.locator(".sheet").nth(6).locator(".sheet-facts li").allTextContents(),
  );
  await expect(phone.page.getByRole("link").or(phone.page.getByRole("button"))).toHaveCount(0);

  await app.button("Teacher’s key and plan").click();
  await app.page.pdf({ path: `${outputDir}/key.pdf`, format: "Letter" });
  expect(pages(`${outputDir}/key.pdf`)).toEqual([
    expect.stringContaining("favour Ostrava Clinical"),
    expect.stringContaining("Lesson plan"),
  ]);

  await app.button("3 Run").click();
  await app.button("Open the projector").click();
  await app.choose("Phase", "Discuss");
  for (let minute = 0; minute < 8; minute++) await app.button("−1 minute").click();
  await app.button("Start the timer").click();
  await expect(app.dialog).toContainText("Less than two minutes");
  await expect(app.page.getByRole("timer")).toHaveText(/^1:5\d$/);
  await expect(app.page.locator("main")).not.toContainText(/correct|decoy|four hours/);
  await app.page.keyboard.press("Escape");

  await app.button("4 Debrief").click();
  for (const [group, decision] of ["Hallum Diagnostics", "Ostrava Clinical"].entries()) {
    await app.enter("Alone, before: Hallum Diagnostics", "5");
    await app.enter(`Alone, after: ${decision}`, "5");
    await app.field("The group’s decision").selectOption({ label: decision });
    await app.page.getByRole("checkbox", { name: "clean electrical" }).check();
    await app.button("Next group").click();
    await expect.poll(async () => JSON.parse(Object.values(await app.records())[0]).tallies.length).toBe(group + 1);
  }
  await app.page.reload();
  await expect(app.field("Alone, before: Hallum Diagnostics")).toHaveValue("5");
  const rows = parseCsv((await app.download("Download CSV")).replace("\ufeff", ""));
  expect(rows.map((row) => [row.condition, row.correct, row.shared_mentioned].join())).toEqual([
    "split,0,1",
    "split,1,1",
    "split,,0",
    "split,,0",
    "control,,0",
  ]);

  await app.button("Start the reveal").click();
  await expect(app.dialog).not.toContainText("favour");
  await app.button("Show the answer").click();
  for (const slide of [
    "The facts favour Ostrava Clinical",
    "1 of 2 groups found",
    "Which facts came up",
    "Stasser and Titus",
  ]) {
    await expect(app.dialog).toContainText(slide);
    await app.button("Next").click();
  }
  await app.button("Open in Play").click();
  await expect(app.field("Policy")).toHaveValue("first");
  await expect(app.margin).toHaveText(/^(0|-)/);
});

test("it warns of a layout that hides nothing, takes a public address, and prints a sheet too long for a code", async ({
  app,
}) => {
  await app.open("#/class?v=1&t=scanners-1&layout=spp&students=23");
  await expect(app.text("not a true hidden profile")).toBeVisible();
  await app.button("2 Hand out").click();
  await app.enter("Public address for links and QR codes", "example.org/play/");
  await expect(app.link("Open this sheet").first()).toHaveAttribute("href", /^https:\/\/example\.org\/play\/#\/role\?/);

  const template = await builtin("bus-1");
  template.task += Array.from({ length: 400 }, (_, number) => (number * 7919).toString(36)).join(" ");
  await app.open(`#/class?students=3&show=handout&d=${pack(template)}`);
  await expect(app.page.getByText("too long for a QR code")).toHaveCount(3);
  await expect(app.page.locator(".sheet-facts")).toHaveCount(3);
});

test("a new list of names never writes over an earlier class", async ({ app }) => {
  await app.open("#/class");
  await app.enter("Names (optional)", "A\nB\nC");
  await app.button("4 Debrief").click();
  await app.field("The group’s decision").selectOption({ label: "Hallum Diagnostics" });
  for (const [link, names] of [
    ["#/class?students=24", "D\nE\nF"],
    ["#/class?students=3", "G\nH\nI"],
  ]) {
    await app.open(link);
    await app.enter("Names (optional)", names);
    await expect(app.page.locator(".groups")).toContainText(names[0]);
  }
  const classes = async () =>
    Object.values(await app.records())
      .map((text) => JSON.parse(text))
      .map(({ names, tallies }) => names.join("") + tallies.length)
      .sort();
  await expect.poll(classes).toEqual(["ABC1", "DEF0", "GHI0"]);
});

test("a sheet that cannot be opened never falls back to the board", async ({ app }) => {
  await app.open("#/role?v=9&d=x");
  await expect(app.alert).toContainText("newer");
  await expect(app.margin.or(app.page.getByRole("link"))).toHaveCount(0);
});
