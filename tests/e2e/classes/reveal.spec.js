import { readFileSync } from "node:fs";
import { expect } from "../support/app.js";
import { chooseWay, pdfPages, prepare, test } from "../support/class.js";

for (const language of ["en", "ru"]) {
  test(`the reveal turns by clicker, fits 1024x768 in large type, and always starts at the start, ${language}`, async ({
    newApp,
  }) => {
    const app = await newApp({ viewport: { width: 1024, height: 768 } });
    await app.open(`#/class?class=new&show=debrief&lang=${language}`);
    await app.page.locator(".result-grid .segments button").first().click();
    const [start, title, leaders] = [app.page.locator("main .button.primary"), app.page.locator(".slide-title"), []];
    await start.click();
    const first = await title.textContent();
    const count = Number((await app.page.locator(".position").textContent()).split("/")[1]);
    for (let slide = 1; slide <= count; slide++) {
      await expect(app.dialog).toContainText(`${slide} / ${count}`);
      await app.settled();
      const { spill, size, broken, leader } = await app.page.locator(".fitted").evaluate((box) => ({
        spill: box.scrollHeight - box.clientHeight + box.scrollWidth - box.clientWidth,
        size: parseFloat(getComputedStyle(box.querySelector("li") ?? box).fontSize),
        broken: [...box.querySelectorAll("li, h3")].some((part) => part.scrollWidth > part.clientWidth),
        leader: [...box.querySelectorAll(".column")].findIndex((column) => column.matches(".leads")),
      }));
      expect([spill, size >= 22, broken], `slide ${slide} at ${size} px`).toEqual([0, true, false]);
      leaders.push(leader);
      await app.page.keyboard.press(slide % 2 ? "PageDown" : "ArrowRight");
    }
    expect([...new Set(leaders.filter((leader) => leader >= 0))]).toEqual([0, 1]);
    await app.page.keyboard.press("PageUp");
    await app.page.reload();
    await expect(app.dialog).toContainText(`${count - 1} / ${count}`);
    await app.page.keyboard.press("Escape");
    await expect(title).toHaveCount(0);
    await start.click();
    await expect(title).toHaveText(first);
  });
}

test("a rehearsal shows every slide, marks each as simulated, prints them, and stores nothing", async ({ app }, {
  outputDir,
}) => {
  await prepare(app, 80);
  await chooseWay(app, "A chat");
  await app.button("3 Run").click();
  await expect.poll(async () => JSON.stringify(await app.records())).toContain("chat");
  const before = await app.records();
  await app.button("Rehearse").click();
  for (const text of [
    "Scan this",
    "Read your sheet",
    "Decide as a group",
    "once more",
    "80 of 80 in",
    "What you chose",
  ]) {
    await expect(app.dialog).toContainText(text);
    await expect(app.dialog).toContainText("Rehearsal: simulated students");
    await app.page.keyboard.press("PageDown");
  }
  const count = Number((await app.page.locator(".position").textContent()).split("/")[1]);
  await app.page.pdf({ path: `${outputDir}/slides.pdf`, preferCSSPageSize: true });
  const pages = pdfPages(`${outputDir}/slides.pdf`);
  expect(pages.map((page) => page.includes("simulated students"))).toEqual(Array(count).fill(true));
  expect(pages[2]).toMatch(/stand up[^]*his aunt[^]*calm, kind/);

  // The browser prints what is in the page at the moment of the call.
  await app.page.evaluate(() => {
    window.print = () => (window.printed = document.querySelectorAll(".printed-slides .slide").length);
  });
  await app.button("Print the slides").click();
  await expect.poll(() => app.page.evaluate(() => window.printed)).toBe(count);

  await app.button("Close").click();
  await app.button("4 Results").click();
  await expect(app.status("Results so far")).toHaveText("0 of 20 groups in");
  expect(await app.records()).toEqual(before);
});

test("a teacher's twists come with the file, can be edited, and reach the reveal", async ({ app }) => {
  const file = JSON.parse(readFileSync("public/cases/hire-en.json", "utf8"));
  await prepare(app, 8);
  await app.button("Bring your own").click();
  await app.upload("Import", "mine.json", JSON.stringify({ ...file, twists: file.twists.slice(0, 1) }));
  for (const step of ["Show the sheets", "Use this exercise"]) await app.button(step).click();
  await app.button("Twists for the reveal").click();
  await app.button("Add a twist").click();
  const second = app.page.getByRole("group", { name: "Twist 2" });
  await second.getByLabel("Facts that join 1").selectOption("Can fix an oven by himself");
  await second.getByLabel("Facts that join 2").selectOption("Makes good soups");
  await second.getByLabel("What they undo 1").selectOption("Keeps sloppy stock records");
  await second.getByLabel("What they mean").fill("<b>Timur</b> is handy.");
  await second.getByRole("button", { name: "Delete" }).click();
  await app.button("Undo").click();
  await app.button("Close").click();
  await expect(app.text("2 twists")).toBeVisible();
  await app.button("4 Results").click();
  await app.button("Start the reveal").click();
  for (const text of ["comes from his aunt", "<b>Timur</b> is handy."]) {
    await app.button("Next").click();
    await expect(app.page.locator(".upshot")).toContainText(text);
  }
  await expect(app.page.locator(".twist s")).toHaveText("Keeps sloppy stock records");
});

test("a class that the last release stored gets its case's twists", async ({ app }) => {
  const lines = readFileSync("tests/fixtures/v2/class-backup.jsonl", "utf8").trim().split("\n").slice(1);
  await app.open("#/templates");
  await expect(app.text("None yet")).toBeVisible();
  await app.store(Object.fromEntries(lines.map((line) => JSON.parse(line)).map(({ key, text }) => [key, text])));
  await app.open("#/class");
  await expect(app.page.getByRole("group", { name: "The case" }).getByRole("button")).toHaveText([
    /cook/,
    /pumpkin/,
    /cheque/,
  ]);
  await app.button("2 Hand out").click();
  await app.button("Teacher’s key and plan").click();
  await expect(app.table("The twists")).toContainText("his aunt");
});

test("the teacher's guide keeps each solution behind a press", async ({ app }) => {
  await app.open("#/class");
  await app.button("Teacher’s guide").click();
  await app.page.reload();
  await expect(app.table("Readings")).toContainText("Secondary accounts only");
  await expect(app.page.locator("main")).not.toContainText("Nora");
  await app.expand("The solution");
  await expect(app.text("The answer: Nora.")).toBeVisible();
});
