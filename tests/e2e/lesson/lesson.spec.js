import { PHONE, expect, test } from "../support/app.js";

const STEPS = [
  ["AI teams do it too", (app) => app.button("Hallum Diagnostics").click(), "That is a hidden profile"],
  ["The memory is short", (app) => app.field("Policy").selectOption("rarest"), "scored 96.7%"],
  ["Same facts, other owners", (app) => app.button("Much worse").click(), "You called it"],
  ["Surely relevance fixes it", (app) => app.button("It rises").click(), "Not quite"],
  ["It was the margin all along", (app) => app.choose("Support", "shared"), "followed the margin"],
  ["Four tags look like four witnesses", (app) => app.choose("Tags", "hidden"), "are one witness"],
  ["What nobody says", (app) => app.field("Disclosure").fill("25"), "76% of the time"],
  ["Keep the balance", (app) => app.button("Balance first").click(), "A larger model is no cure"],
];

test("chapter two, every puzzle at par, and the ending", async ({ app }) => {
  await app.open();
  await app.link("Lesson").click();
  await expect(app.text("Your turn")).toBeVisible();
  await app.link("AI teams").click();
  for (const [title, act, explanation] of STEPS) {
    await expect(app.page.getByRole("heading", { level: 1 })).toContainText(title);
    await expect(app.status("Explanation")).toHaveText("");
    await expect(app.link("Skip")).toBeVisible();
    await act(app);
    await expect(app.status("Explanation")).toContainText(explanation);
    await app.link("Next").click();
  }
  for (let puzzle = 0; puzzle < 6; puzzle++) {
    await expect(app.status("Score")).toContainText("Moves: 0");
    await app.button("Show a solution").click();
    const marked = app.page.locator(".region .card:has(.suggestion)");
    await expect(marked.first()).toBeVisible();
    for (let left = await marked.count(); left > 0; left--) {
      await app.drag(marked.first(), (await marked.first().locator(".suggestion").textContent()).slice(2));
      await expect(marked).toHaveCount(left - 1);
    }
    await expect(app.status("Score")).toContainText("That is par");
    await app.link("Next").click();
  }
  await app.button("Five to one, for").click();
  await expect(app.text("Not quite. Five agents who read one review")).toBeVisible();
  await app.link("Skip").click();
  await expect(app.page.locator(".review li")).toContainText([
    "✗ Hallum",
    "✓ Much worse",
    "✗ It rises → It falls",
    "✓ Balance",
    "✗ Five",
  ]);
  await app.link("Go to Play").click();
  await expect(app.margin).toHaveText(/^\+5/);
  await expect(app.link("Go deeper in the lesson")).toHaveCount(0);
});

test("progress is remembered, and each step is a link in either language", async ({ app }) => {
  await app.open("#/learn?homework=agents");
  await expect(app.margin).toHaveCount(0);
  await app.button("Ostrava Clinical").click();
  await app.open("#/learn?homework=agents");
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

test("on a phone, a solved puzzle says so on the screen", async ({ newApp }) => {
  const app = await newApp(PHONE);
  await app.open("#/learn?step=crack");
  await app.button("Show a solution").tap();
  const marked = app.page.locator(".region .card:has(.suggestion)");
  for (const left of [2, 1]) {
    await expect(marked).toHaveCount(left);
    await app.drag(marked.first(), (await marked.first().locator(".suggestion").textContent()).slice(2));
  }
  await expect(app.page.locator(".solved")).toBeInViewport({ ratio: 1 });
});

test("a puzzle's moves outlast a reload and another page, and can still be undone", async ({ app }) => {
  await app.open("#/learn?step=crack");
  await app.button("Show a solution").click();
  const marked = app.page.locator(".region .card:has(.suggestion)").first();
  await app.drag(marked, (await marked.locator(".suggestion").textContent()).slice(2));
  await expect(app.status("Score")).toContainText("Not solved yet. Moves: 1");
  const margin = await app.margin.textContent();
  await app.link("Skip").click();
  await expect(app.status("Score")).toContainText("Moves: 0");
  await app.page.goBack();
  await expect(app.status("Score")).toContainText("Moves: 1");
  await app.page.reload();
  await expect(app.status("Score")).toContainText("Moves: 1");
  await expect(app.margin).toHaveText(margin);
  await app.page.keyboard.press("Control+Z");
  await expect(app.status("Score")).toContainText("Moves: 0");
  await app.page.reload();
  await expect(app.status("Score")).toContainText("Moves: 0");
});

test("the margin's step ends on a list and a paragraph, on equal seesaws", async ({ app }) => {
  await app.open("#/learn?step=margin");
  await app.choose("Decoys", "private");
  const forms = app.region("A list or a paragraph: the same balance");
  await expect(forms.getByRole("listitem")).toHaveCount(await app.memory.count());
  const [list, paragraph] = await forms.locator(".seesaw").all();
  expect(await paragraph.innerHTML()).toBe(await list.innerHTML());
});
