import { readFileSync } from "node:fs";
import { expect } from "../support/app.js";
import { joinLink, prepare, test } from "../support/class.js";

const exercise = (name) => readFileSync(`tests/fixtures/exercises/${name}`);

async function use(app) {
  await app.button("Show the sheets").click();
  await app.button("Use this exercise").click();
}

test("a handout's parts are shown and corrected, and the answer stays off its sheets until it is released", async ({
  app,
}) => {
  await app.open("#/class");
  await app.button("Bring your own").click();
  const telling = "The board favours Boris.";
  await app.upload(
    "Import",
    "store.txt",
    String(exercise("background-heading.txt")).replace("\n\nWhich", `\n${telling}\nWhich`),
  );
  await expect(app.field("Answer key")).toHaveValue("teacher");
  await app.button("Read it this way").click();
  await app.enter("The options, one on each line", "Anna\nBoris\nCarla");
  await app.field("The right answer").selectOption("Boris");
  await app.button("Back").click();
  await app.field("Background").selectOption("Everyone");
  await app.page.reload();
  await app.button("Go on with your import").click();
  await expect(app.table("Who gets how many facts").getByRole("row", { name: "Everyone" })).toContainText("5");
  await app.button("Read it this way").click();
  await app.button("Show the sheets").click();
  const sheets = app.dialog.locator(".sheet");
  await expect(sheets).toContainText(["Finance Director", "HR Manager", "Regional Manager"]);
  await expect(sheets.filter({ hasText: "speaks three languages" })).toHaveCount(3);
  await expect(sheets.filter({ hasText: telling })).toHaveCount(0);
  await app.dialog.getByRole("checkbox", { name: telling }).check();
  await expect(sheets.filter({ hasText: telling })).toHaveCount(3);
  await app.dialog.getByRole("checkbox", { name: telling }).uncheck();
  await app.button("Use this exercise").click();
  await app.button("2 Hand out").click();
  await expect(app.page.locator(".sheet").first()).toContainText("Three finalists remain");
  await expect(app.page.locator(".sheet").filter({ hasText: /favours|Answer key/ })).toHaveCount(0);
});

test("a table's names are shown, and seated from the column that the teacher confirms", async ({ app }) => {
  await app.open("#/class");
  await app.enter("Names (optional)", "Tutor\tWho\tID\nMs Ray\tAnn Lee\t1\nMr Fox\tBo Ek\t2\nMs Gil\tCy Oz\t3");
  await expect(app.table("3 names")).toContainText("Ms Ray");
  await app.button("Next: hand out").click();
  await expect(app.field("Names (optional)")).toBeFocused();
  await app.button("2 Hand out").click();
  await app.button("1 Prepare").click();
  await app.field("The names are in").selectOption("Who: Ann Lee");
  await expect(app.table("3 names")).toContainText("Cy Oz");
  await app.button("Read it this way").click();
  await expect(app.field("Names (optional)")).toHaveValue("Ann Lee\nBo Ek\nCy Oz");
  await expect(app.text("Not seated: Tutor Who ID")).toBeVisible();
});

test("an import's roles can be briefed and removed, and Undo takes back only the last step", async ({ app }) => {
  await app.open("#/class");
  await app.button("Bring your own").click();
  await app.upload("Import", "roles.csv", exercise("named-roles.csv"));
  await app.button("Read it this way").click();
  await app.button("Remove role 1").click();
  await expect(app.text("1 thing is still to answer")).toBeVisible();
  await app.button("Undo").click();
  await app.button("Deal the facts afresh").click();
  await expect(app.button("Undo")).toBeVisible();
  await app.field("What role 1 is told (optional)").fill("You run the floor.");
  await expect(app.button("Undo")).toHaveCount(0);
  await use(app);
  await app.button("2 Hand out").click();
  await expect(app.page.locator(".sheet").first()).toContainText("You run the floor.");
});

test("an own exercise is asked about, and reaches phones in a long link with its author's holders", async ({
  app,
  newPhone,
}) => {
  await prepare(app, 7);
  await app.button("Bring your own").click();
  await app.upload("Import", "letter.txt", "Dear all, see you soon.");
  await expect(app.alert).toContainText("letter.txt: No facts were found");
  await app.upload("Import", "grid.csv", exercise("tick-grid.csv"));
  await app.button("Read it this way").click();
  await app.button("Show the sheets").click();
  await expect(app.field("The question for the groups")).toBeFocused();
  await app.field("The question for the groups").fill("Who leads?");
  await app.page.reload();
  await app.button("Go on with your import").click();
  await expect(app.text("1 thing is still to answer")).toBeVisible();
  await app.field("The right answer").selectOption("Sasha");
  await use(app);
  await expect(app.field("Group size")).toHaveValue("3");
  await app.button("2 Hand out").click();
  const phone = await newPhone(await joinLink(app), 1, 3);
  await expect(phone.text("Your role: Planner")).toBeVisible();
  await expect(phone.page.locator(".sheet-facts > div")).toContainText([
    /^Rowan.*rota/,
    /^Sashawas late to one interview$/,
  ]);

  await app.button("5 Round 2").click();
  await app.button("Bring your own").click();
  await app.field("Or paste it").fill(String(exercise("bullets-by-role.txt")).replace("night", "day"));
  await app.button("Read it").click();
  await app.button("Read it this way").click();
  await app.field("The right answer").selectOption("Sasha");
  for (const [number, lean] of [..."++-+-+-"].entries()) {
    await app.page
      .getByRole("listitem", { name: `Fact ${number + 1}` })
      .getByRole("button", { name: lean === "+" ? "For" : "Against" })
      .click();
  }
  await use(app);
  await app.button("Its link and sheets").click();
  await phone.open(await joinLink(app));
  await expect(phone.text("Round 2 · Step 1")).toBeVisible();
  await expect(phone.text("lead the day shift")).toBeVisible();
});
