import { expect, test } from "./support/app.js";

const STEPS = [
  ["You are one of four agents", (app) => app.button("Hallum Diagnostics").click(), "That is a hidden profile"],
  ["The memory is short", (app) => app.field("Policy").selectOption("rarest"), "scored 96.7%"],
  ["Same facts, other owners", (app) => app.button("Much worse").click(), "You called it"],
  ["Surely relevance fixes it", (app) => app.button("It rises").click(), "Not quite"],
  ["It was the margin all along", (app) => app.choose("Support", "shared"), "followed the margin"],
  ["Four tags look like four witnesses", (app) => app.choose("Tags", "hidden"), "sources are independent"],
  ["What nobody says", (app) => app.field("Disclosure").fill("25"), "76% of the time"],
  ["Keep the balance", (app) => app.button("Balance first").click(), "A larger model is no cure"],
];

test("the whole lesson, and every puzzle at par", async ({ app }) => {
  await app.open();
  await app.link("Go deeper in the 10-minute lesson").click();
  for (const [title, act, explanation] of STEPS) {
    await expect(app.page.getByRole("heading", { level: 1 })).toContainText(title);
    await expect(app.status("Explanation")).toHaveText("");
    await expect(app.link("Skip")).toBeVisible();
    await act(app);
    await expect(app.status("Explanation")).toContainText(explanation);
    await app.link("Next").click();
  }
  for (const onwards of [...Array(5).fill("Next"), "Go to Play"]) {
    await expect(app.status("Score")).toContainText("Moves: 0");
    await app.button("Show a solution").click();
    const marked = app.page.locator(".region .card:has(.suggestion)");
    await expect(marked.first()).toBeVisible();
    for (let left = await marked.count(); left > 0; left--) {
      await app.drag(marked.first(), (await marked.first().locator(".suggestion").textContent()).slice(2));
      await expect(marked).toHaveCount(left - 1);
    }
    await expect(app.status("Score")).toContainText("That is par");
    await app.link(onwards).click();
  }
  await expect(app.margin).toHaveText(/^\+5/);
  await expect(app.link("Go deeper in the 10-minute lesson")).toHaveCount(0);
});

test("progress is remembered, and each step is a link in either language", async ({ app }) => {
  await app.open("#/learn");
  await expect(app.margin).toHaveCount(0);
  await app.button("Ostrava Clinical").click();
  await app.open("#/learn");
  await app.page.reload();
  await expect.poll(() => app.param("step")).toBe("short");
  await app.open("#/learn?step=owners&lang=ru");
  await app.button("Намного хуже").click();
  await expect(app.page.locator(".after")).toContainText("96,7%");
});

test("two tabs both keep their progress", async ({ app }) => {
  await app.open("#/learn?step=alone");
  const other = await app.secondTab("#/learn?step=owners");
  await expect(other.button("Much worse")).toBeVisible();
  await app.button("Ostrava Clinical").click();
  await other.button("Much worse").click();
  await app.page.reload();
  await expect(app.page.getByRole("link", { name: "(done)" })).toHaveText(["1", "3"]);
});
