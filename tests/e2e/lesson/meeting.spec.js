import { PHONE, expect, parseCsv, test } from "../support/app.js";

const ASK = "“What do you know that we don’t?”";
const OPINION = "“I think it should be the Loft.”";
const OWN_CARD = "The Mill has room for us to grow.";

async function byKeyboard(control) {
  await expect(control).toBeVisible();
  for (let press = 0; press < 40 && !(await control.evaluate((own) => own === document.activeElement)); press++) {
    await control.page().keyboard.press("Tab");
  }
  await expect(control).toBeFocused();
  await control.page().keyboard.press("Enter");
}

async function play(app, moves, vote, press = (control) => control.click()) {
  for (const [turn, move] of moves.entries()) {
    await expect(app.text(new RegExp(`^${moves.length - turn} turns? left`))).toBeVisible();
    await press(app.button(move));
    await expect(app.page.getByRole("log").locator(".speech")).toHaveCount(3);
    await app.settled();
  }
  await press(app.button(`Vote for ${vote}`));
}

for (const [way, options, press] of [
  ["touch", PHONE, (control) => control.tap()],
  ["keyboard", {}, byKeyboard],
]) {
  test(`the meeting goes wrong, and right with a remedy, by ${way}`, async ({ newApp }) => {
    const app = await newApp(options);
    await app.open("#/learn?seed=17");
    await expect(app.page.locator("main")).not.toContainText(/roof|drum|hidden profile/);
    await play(app, [OPINION, "The Loft has the lower rent.", OPINION, OPINION], "the Loft", press);
    await expect(app.text("Your team chose the Loft, and was wrong")).toBeInViewport();
    await expect(app.text(`you never said it: “${OWN_CARD}”`)).toBeVisible();
    // Each colleague's two private facts are on the table, or turned over.
    await expect(app.page.locator(".meeting .support")).toHaveCount(6);

    await press(app.link("Next"));
    await expect(app.text("Which do you think helps most?")).toBeVisible();
    await app.open("#/learn?step=remedies&seed=17");
    await press(app.page.getByRole("button", { name: "Someone who asks" }));
    await play(app, [OWN_CARD, ASK, ASK, ASK], "the Mill", press);
    await expect(app.text("Your team chose the Mill, and was right")).toBeInViewport();
    await expect(app.page.locator(".averages")).toContainText(
      /1,000 simulated meetings[^]*No rule[^]*The rules are ours/,
    );
  });
}

test("a reload keeps the meeting, and a double click is one turn", async ({ app }) => {
  await app.open("#/learn");
  await app.button(ASK).dblclick();
  await expect(app.text("3 turns left")).toBeVisible();
  const said = await app.page.locator(".speech").allTextContents();
  await app.page.reload();
  await expect(app.page.locator(".speech")).toHaveText(said);
});

test("homework goes from the teacher's link, through a receipt, to the CSV and a slide", async ({ app, newApp }) => {
  await app.open("#/class");
  await app.link("Set homework").click();
  await app.page.getByLabel("AI teams").uncheck();
  await app.button("Copy the students’ link").click();
  const student = await newApp(PHONE);
  await student.open(`${await app.page.evaluate(() => navigator.clipboard.readText())}&seed=17`);
  await play(student, Array(4).fill(OPINION), "the Loft");
  await student.link("Next").tap();
  await student.page.getByRole("button", { name: "A list for and against" }).tap();
  await student.button("Skip to 1,000 such meetings").tap();
  await student.link("Next").tap();
  await student.link("2. What to take with you").tap();
  await expect(student.text("1 page is not finished")).toBeVisible();
  const early = await student.status("Your receipt").textContent();
  await student.link("Three new situations").tap();
  for (const answer of ["Go ahead, since four agree", "One to one", "The same facts, with other owners"])
    await student.button(answer).tap();
  await student.link("Next").tap();
  const receipt = await student.status("Your receipt").textContent();
  await student.page.reload();
  await expect(student.status("Your receipt")).toHaveText(receipt);

  const mistyped = receipt.replace(/.$/, (last) => (last === "7" ? "8" : "7"));
  await app.field("Any text with receipts in it").fill(`Ann: ${early}\nAnn: ${receipt}\nBo: ${mistyped}`);
  await app.page.reload();
  await expect(app.text("1 receipt, 1 complete")).toBeVisible();
  await expect(app.alert).toContainText(`${mistyped} is mistyped`);
  await expect(app.text("Receipts can be forged")).toBeVisible();
  expect(parseCsv(await app.download("Download CSV"))).toMatchObject([
    {
      name: "Ann",
      receipt,
      complete: "1",
      meeting: "the Loft",
      remedies_right: "0",
      owners: "",
      "quiz-1_right": "0",
      "quiz-2_right": "1",
    },
  ]);
  await app.button("Project the predictions").click();
  await expect(app.dialog).toContainText(/the Loft\s*1 of 1/);
});
