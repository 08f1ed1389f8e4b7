import { readFileSync } from "node:fs";
import { expect } from "../support/app.js";
import { joinLink, prepare, test } from "../support/class.js";

const exercise = (name) => readFileSync(`tests/fixtures/exercises/${name}`);

test("an import's roles can be briefed and removed, and Undo takes back only the last step", async ({ app }) => {
  await app.open("#/class");
  await app.button("Bring your own").click();
  await app.upload("Import", "roles.csv", exercise("named-roles.csv"));
  await app.button("Remove role 1").click();
  await expect(app.text("1 thing is still to answer")).toBeVisible();
  await app.button("Undo").click();
  await app.button("Deal the facts afresh").click();
  await expect(app.button("Undo")).toBeVisible();
  await app.field("What role 1 is told (optional)").fill("You run the floor.");
  await expect(app.button("Undo")).toHaveCount(0);
  await app.button("Use this exercise").click();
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
  await app.button("Use this exercise").click();
  await expect(app.field("The question for the groups")).toBeFocused();
  await app.field("The question for the groups").fill("Who leads?");
  await app.page.reload();
  await app.button("Go on with your import").click();
  await expect(app.text("1 thing is still to answer")).toBeVisible();
  await app.field("The right answer").selectOption("Sasha");
  await app.button("Use this exercise").click();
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
  await app.field("The right answer").selectOption("Sasha");
  for (const [number, lean] of [..."++-+-+-"].entries()) {
    await app.page
      .getByRole("listitem", { name: `Fact ${number + 1}` })
      .getByRole("button", { name: lean === "+" ? "For" : "Against" })
      .click();
  }
  await app.button("Use this exercise").click();
  await app.button("Its link and sheets").click();
  await phone.open(await joinLink(app));
  await expect(phone.text("Round 2 · Step 1")).toBeVisible();
  await expect(phone.text("lead the day shift")).toBeVisible();
});
