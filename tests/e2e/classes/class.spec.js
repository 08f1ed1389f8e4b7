import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import jsQR from "jsqr";
import { PNG } from "pngjs";
import { builtin, expect, pack } from "../support/app.js";
import { atStep, chooseWay, classCsv, finish, pdfPages, prepare, test } from "../support/class.js";

const names = (count, word = "Pupil") => Array.from({ length: count }, (_, number) => `${word}-${number}`).join("\n");

function scan(png) {
  const picture = PNG.sync.read(png);
  return jsQR(new Uint8ClampedArray(picture.data), picture.width, picture.height).data;
}

test("every sheet of 40 facts prints on one page, with a code that scans", async ({ app, newPhone }, { outputDir }) => {
  test.slow();
  await app.open("#/class");
  await app.field("Names (optional)").fill(names(23));
  await app.button("Next: hand out").click();
  await app.button("1 Prepare").click();
  await app.enter("Control groups", "1");
  await expect(app.text("23 students in 5 groups")).toBeVisible();
  await expect(app.text("✓ A true hidden profile")).toBeVisible();
  await app.button("2 Hand out").click();
  await expect(app.text("localhost address")).toBeVisible();
  const links = await app.link("Open this sheet").evaluateAll((links) => links.map((link) => link.href));
  expect([app.page.url(), ...links].join()).not.toContain("Pupil");
  // A printed footer may carry this address.
  expect(app.page.url()).toMatch(/#\/class\?v=1&class=\w{8}&show=handout$/);

  for (const format of ["A4", "Letter"]) {
    await app.page.pdf({ path: `${outputDir}/${format}.pdf`, format });
    expect(
      pdfPages(`${outputDir}/${format}.pdf`).map((page) => /Group \d, seat \d[^]*Pupil[^]*My final vote/.test(page)),
    ).toEqual(Array(23).fill(true));
  }
  execFileSync("pdftoppm", ["-png", "-r", "200", "-f", "23", "-l", "23", `${outputDir}/A4.pdf`, `${outputDir}/page`]);
  const scanned = scan(readFileSync(`${outputDir}/${readdirSync(outputDir).find((file) => file.endsWith(".png"))}`));
  expect(scanned).toBe(links[22]);
  const phone = await newPhone(scanned);
  await expect(phone.page.getByRole("heading", { level: 1 })).toHaveText("Group 5, seat 4");
  await expect(phone.page.locator(".sheet-facts li")).toHaveCount(40);
  await expect(phone.page.locator(".sheet-facts li")).toHaveText(
    await app.page.locator(".sheet").last().locator(".sheet-facts li").allTextContents(),
  );

  await app.button("Teacher’s key and plan").click();
  await app.page.pdf({ path: `${outputDir}/key.pdf`, format: "Letter" });
  expect(pdfPages(`${outputDir}/key.pdf`)).toEqual(
    ["The answer: Nora", "only reference comes from", "Who sits where", "Lesson plan"].map((text) =>
      expect.stringContaining(text),
    ),
  );
});

test("one projected link takes a student to a code, with no spoiler on the way", async ({ app, newPhone }) => {
  await prepare(app, 60);
  await chooseWay(app, "A chat");
  await app.button("Project the QR code").click();
  const link = scan(await app.dialog.screenshot());
  const page = await (await app.page.request.get(link)).text();
  expect(page.replace(/<div id="(not-loaded|crashed|sandboxed)"[^]*?<\/div>/g, "")).not.toMatch(
    /hidden profile|og:image|choose wrong/i,
  );
  const phone = await newPhone(link, 9, 2);
  await expect(phone.page).toHaveTitle("Your sheet");
  await expect(phone.text("Your role: Doctor")).toBeVisible();
  await expect(phone.button("Next")).toBeDisabled();
  await expect(phone.page.getByRole("link")).toHaveCount(0);
  await phone.button("Marco").tap();
  await phone.button("Next").dblclick();
  await phone.page.reload();
  await atStep(phone, "Discuss");
  const { code } = await finish(phone, ["Marco", "Nora"], [0, 1]);
  await phone.open(link.split("#")[0]);
  await expect(phone.text("ask your teacher")).toBeVisible();

  await app.choose("Phase", "Discuss");
  for (let minute = 0; minute < 8; minute++) await app.button("−1 minute").click();
  await app.choose("Phase", "Discuss");
  await expect(app.dialog).toContainText("Less than two minutes");
  await expect(app.page.getByRole("timer")).toHaveText(/^1:[45]\d$/);
  await app.page.goBack();
  await expect(app.button("Project the QR code")).toBeVisible();
  await expect(app.dialog).toHaveCount(0);
  await app.button("Project the QR code").click();
  await expect(app.dialog).toContainText("Scan this");
  await app.button("Close").click();

  const mistyped = code.replace(/.$/, (last) => (last === "7" ? "8" : "7"));
  for (const [outcome, refusal] of [
    ["Added 1 code", `${mistyped} is mistyped`],
    ["Added 0 codes", `${code} is from another class, “Class 1”`],
  ]) {
    await app.button("4 Results").click();
    await app.button("Paste codes").click();
    await app.field("Any text with codes in it").fill(`Ann: ${code}\nBo: ${mistyped}`);
    await app.button("Count them").click();
    await expect(app.status("Paste codes")).toContainText(outcome);
    await expect(app.alert).toContainText(refusal);
    await app.button("Close").click();
    await app.button("New class").click();
    await expect(app.text("24 students in")).toBeVisible();
  }
});

test("fifteen decisions take fifteen taps on one screen, and a second window follows", async ({ app }) => {
  await prepare(app, 60);
  await chooseWay(app, "A chat");
  await app.button("4 Results").click();
  const wall = await app.secondTab(app.page.url());
  await wall.button("3 Run").click();
  await wall.button("Open the projector").click();
  await wall.choose("Phase", "Hand in");
  for (let group = 15; group >= 1; group--) {
    if (group === 1)
      await expect(wall.dialog.getByRole("status", { name: "Results so far" })).toHaveText(
        "14 of 15 groups in; group 1 missing",
      );
    await app.choose(`Group ${group}`, group % 5 ? "Marco" : "Nora");
  }
  expect(await app.page.evaluate(() => scrollY)).toBe(0);
  await expect(wall.dialog).not.toContainText(/Marco|Nora/);

  await app.choose("Group 15", "Nora");
  await expect(app.status("Results so far")).toHaveText("14 of 15 groups in; group 15 missing");
  await app.page.getByRole("group", { name: "Group 15" }).getByRole("button", { name: "Nora" }).dblclick();

  await app.button("Votes and facts: Group 1").click();
  await app.field("Alone, before: Timur").pressSequentially("10");
  await app.page.keyboard.press("Enter");
  await expect(app.alert).toContainText("0 to 4");
  expect(JSON.stringify(await app.records())).not.toContain("[0,0,1]");
  await app.enter("Alone, before: Timur", "");
  await app.enter("Alone, before: Marco", "3");
  await app.enter("Alone, before: Nora", "3");
  await expect(app.alert).toContainText("more votes than this group’s 4");
  await app.enter("Alone, before: Nora", "");
  await expect(app.alert).toHaveCount(0);
  await app.button("Next group").click();
  await app.page.reload();
  await expect(app.dialog).toContainText("Group 2");
  await app.button("Close").click();
  const rows = await classCsv(app);
  expect(rows.map(({ correct }) => correct).join("")).toBe("000010000100001");
  expect(rows.slice(0, 2).map((row) => [row["before: Marco"], row.shared_mentioned].join())).toEqual(["3,", ","]);
});

test("a second section, an absence and a refused value cost nothing", async ({ app }) => {
  await app.open("#/class");
  await app.enter("Names (optional)", names(27));
  await app.button("2 Hand out").click();
  await app.button("Copy the students’ link").click();
  await app.button("1 Prepare").click();
  const seats = () => app.page.locator(".groups li li > span:first-child").allTextContents();
  const printed = await seats();
  await app.enter("Names (optional)", "Ann\nBo");
  await expect(app.alert).toContainText("This list has 2");
  await app.button("Next: hand out").click();
  await expect(app.field("Names (optional)")).toBeFocused();
  await app.enter("Names (optional)", names(26));
  await expect(app.page.locator(".absent")).toHaveText(/Pupil-26/);
  await app.enter("Control groups", "9");
  await expect(app.alert).toContainText("0 to 5");
  await app.enter("Control groups", "0");
  expect(await seats()).toEqual(printed);

  await app.page.getByRole("button", { name: "The vanishing pumpkin" }).click();
  await expect(app.text("“Class 1” is kept as it was")).toBeVisible();
  await app.field("Names (optional)").fill(names(12, "Other"));
  await app.page.reload();
  await expect(app.text("12 students in 3 groups")).toBeVisible();
  await app.button("Saved classes (2)").click();
  await app.button("Delete: Class 1").click();
  await app.button("Undo").click();
  await app.link("Class 1").click();
  await expect(app.text("26 students in 6 groups")).toBeVisible();
  expect(await seats()).toEqual(printed);
});

test("a second section's name goes with its list, even after a visit to another window", async ({ app }) => {
  await app.open("#/class");
  await app.enter("Class name", "Monday");
  await app.enter("Names (optional)", names(8));
  await app.enter("Class name", "Tuesday");
  const other = await app.secondTab("#/class?class=new");
  await other.enter("Students", "5");
  await expect(app.button("Saved classes (2)")).toBeVisible();
  await app.enter("Names (optional)", names(12, "Other"));
  await expect(app.text("a new class, “Tuesday”. “Monday” is kept as it was")).toBeVisible();
  await app.button("Go back to it").click();
  await expect(app.field("Class name")).toHaveValue("Monday");
});

test("Undo puts an entry back in its own round, and a new section starts in the first", async ({ app }) => {
  await app.open("#/class");
  await app.enter("Names (optional)", names(8));
  await app.button("5 Round 2").click();
  await app.page.getByRole("button", { name: "The vanishing pumpkin" }).click();
  await app.button("4 Results").click();
  await app.choose("Round", "Round 1");
  await app.button("Votes and facts: Group 1").click();
  await app.enter("Alone, before: Nora", "3");
  await app.button("Clear what I entered").click();
  await app.page.keyboard.press("Escape");
  await app.choose("Round", "Round 2");
  await app.button("Undo").click();
  await app.choose("Round", "Round 1");
  await app.button("Votes and facts: Group 1").click();
  await expect(app.field("Alone, before: Nora")).toHaveValue("3");
  await app.page.keyboard.press("Escape");

  await app.choose("Round", "Round 2");
  await app.button("1 Prepare").click();
  await app.enter("Names (optional)", names(12, "Other"));
  await expect(app.text("12 students in")).toBeVisible();
  await app.button("2 Hand out").click();
  await expect(app.button("Round 1")).toHaveAttribute("aria-pressed", "true");
});

test("an absent student's sheet is still printed, for someone else", async ({ app }) => {
  await prepare(app, 8);
  await app.button("2 Hand out").click();
  await app.button("Copy the students’ link").click();
  await app.button("1 Prepare").click();
  await app.enter("Students", "7");
  await app.button("2 Hand out").click();
  await expect(app.text("Nobody present has these facts: Group")).toBeVisible();
  await expect(app.page.locator(".sheet")).toHaveCount(8);
  await expect(app.page.locator(".sheet").filter({ hasText: "Extra sheet" })).toHaveCount(1);
});

test("a released link warns of a layout that hides nothing, and prints a sheet too long for a code", async ({
  app,
}) => {
  await app.open("#/class?v=1&t=scanners-1&layout=spp&students=23");
  await expect(app.text("not a true hidden profile")).toBeVisible();
  await app.button("2 Hand out").click();
  await app.enter("Public address for links and QR codes", "example.org/play/");
  await expect(app.link("Open this sheet").first()).toHaveAttribute(
    "href",
    /^https:\/\/example\.org\/play\/join\.html#\/role\?/,
  );

  const template = await builtin("bus-1");
  template.task += Array.from({ length: 600 }, (_, number) => (number * 7919).toString(36)).join(" ");
  await app.open(`#/class?students=3&show=handout&d=${pack(template)}`);
  await expect(app.page.getByText("This sheet is too long for a QR code")).toHaveCount(3);
  await expect(app.page.locator(".sheet-facts")).toHaveCount(3);
});

test("a sheet that cannot be opened never falls back to the board", async ({ app }) => {
  await app.open("#/role?v=9&d=x");
  await expect(app.alert).toContainText("newer");
  await expect(app.margin.or(app.page.getByRole("link"))).toHaveCount(0);
});
