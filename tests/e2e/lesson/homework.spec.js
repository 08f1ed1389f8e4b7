import { expect, test } from "../support/app.js";

const HOMEWORK = "#/learn?homework=agents";
const PASTE = "Any text with receipts in it";

test("on a shared computer, homework asks whose work it is before it shows a receipt", async ({ app }) => {
  await app.open(HOMEWORK);
  await app.button("Ostrava Clinical").click();
  await app.open(`${HOMEWORK}&step=ending`);
  await expect(app.status("Your receipt")).toHaveText(/^HW-/);
  const receipt = await app.status("Your receipt").textContent();

  const same = await app.secondTab(`${HOMEWORK}&step=ending`);
  await expect(same.button("Yes, go on")).toBeVisible();
  await same.page.reload();
  await same.button("Yes, go on").click();
  await expect(same.status("Your receipt")).toHaveText(receipt);

  await app.open(HOMEWORK);
  await app.button("No, start afresh").click();
  await expect.poll(() => app.param("step")).toBe("alone");
  await expect(app.page.getByRole("link", { name: "(done)" })).toHaveCount(0);
  await app.page.getByRole("complementary", { name: "Messages" }).getByRole("button", { name: "Undo" }).click();
  await expect(app.page.getByRole("link", { name: "(done)" })).toHaveCount(1);
});

test("pasted receipts show their names, and outlast the tab with the column that was chosen", async ({ app }) => {
  const form = "Name,Login,Receipt\nInes Cruz,ic7,HW-0089-5600-2R09-8X5S\nPer Dahl,pd2,HW-H5A4-2SWC-41VG-0SZ4";
  await app.open("#/class");
  await app.link("Set homework").click();
  await app.field(PASTE).fill(form);
  await expect(app.table("2 names").getByRole("rowheader")).toHaveText(["Ines Cruz", "Per Dahl"]);
  await app.field("The names are in").selectOption("Login: ic7");
  await expect(app.table("2 names").getByRole("rowheader")).toHaveText(["ic7", "pd2"]);

  const later = await app.secondTab(app.page.url());
  await expect(later.field(PASTE)).toHaveValue(form);
  await expect(later.table("2 names").getByRole("rowheader")).toHaveText(["ic7", "pd2"]);
  await later.field(PASTE).fill("");
  await expect(app.field(PASTE)).toHaveValue("");
});
