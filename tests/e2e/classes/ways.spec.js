import { once } from "node:events";
import { createServer } from "node:http";
import { expect } from "../support/app.js";
import {
  STUDENTS,
  atStep,
  chooseWay,
  classCsv,
  finish,
  goLive,
  joinLink,
  prepare,
  sit,
  test,
} from "../support/class.js";

/** A form that takes a pre-filled answer in its query, as Google's and Microsoft's do. */
async function startForm() {
  const responses = ["Timestamp,Your code"];
  const server = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url, "http://127.0.0.1");
    const answer = searchParams.get("entry.7")?.replace(/[^\w-]/g, "");
    if (pathname === "/submit") responses.push(`30/12/2026 10:41:0${responses.length},${answer}`);
    const form = `<form action="/submit"><input name="entry.7" value="${answer}"><button>Submit</button></form>`;
    response.writeHead(200, { "content-type": "text/html" }).end(pathname === "/submit" ? "Recorded" : form);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return { host: `127.0.0.1:${server.address().port}`, responses, close: () => server.close().closeAllConnections() };
}

test("a class of 80 goes from the discussion to the reveal by a show of hands, in at most 40 presses", async ({
  app,
}) => {
  await prepare(app, 80);
  await app.enter("Control groups", "1");
  await app.button("3 Run").click();
  await app.button("Open the projector").click();
  await app.choose("Phase", "Discuss");
  await app.page.evaluate(() => {
    window.presses = 0;
    for (const name of ["keydown", "pointerdown"]) addEventListener(name, () => window.presses++, true);
  });
  const { keyboard } = app.page;
  await keyboard.press("PageDown");
  await keyboard.press("PageDown");
  await expect(app.dialog).toContainText("Hands up");
  await app.dialog.getByRole("textbox").first().click();
  for (const count of ["54", "12", "10", "14", "4", "1", "", "1", "", "50", "15", "11"]) {
    await keyboard.type(count);
    await keyboard.press("Tab");
  }
  await expect(app.dialog).not.toContainText(/control/i);
  await keyboard.press("PageDown");
  await expect(app.page.locator(".slide-title")).toHaveText("What you chose");
  await expect(app.dialog).toContainText(/54 of 76.*12 of 76.*14 of 19.*4 of 19.*50 of 76.*11 of 76/);
  expect(await app.page.evaluate(() => window.presses)).toBeLessThanOrEqual(40);

  await app.page.reload();
  await app.button("Close").click();
  await app.button("4 Results").click();
  const totals = (await classCsv(app)).filter(({ group }) => group === "all");
  expect(
    totals.map((row) => [row.condition, row["before: Marco"], row["groups: Nora"], row["after: Timur"]].join()),
  ).toEqual(["split,54,4,11", "control,,1,"]);
});

test("a count is kept as it is typed, and more hands than voters stop the reveal", async ({ app }) => {
  await prepare(app, 80);
  await app.button("4 Results").click();
  await app.field("First vote: Marco").fill("60");
  await app.field("First vote: Nora").pressSequentially("22");
  await expect(app.alert).toContainText("That makes 82 of 80");
  await app.page.reload();
  await expect(app.field("First vote: Nora")).toHaveValue("22");
  await app.button("Start the reveal").click();
  await expect(app.field("First vote: Nora")).toBeFocused();
  await app.field("First vote: Nora").fill("20");
  await app.button("Start the reveal").click();
  await expect(app.dialog).toContainText("60 of 80");
});

test("a clicker keeps the count that is being typed, and stops at a refused one", async ({ app }) => {
  await prepare(app, 80);
  await app.button("3 Run").click();
  await app.button("Open the projector").click();
  await app.choose("Phase", "Hand in");
  const click = async () => {
    await app.page.keyboard.press("PageDown");
    await app.page.keyboard.press("PageDown");
  };
  await app.field("First vote: Nora").pressSequentially("122");
  await click();
  await expect(app.alert).toContainText("0 to 80");
  await app.field("First vote: Nora").fill("12");
  await click();
  await expect(app.page.locator(".slide")).toContainText("12 of 12");
});

test("eight phones through the teacher's form give the CSV that they give live", async ({
  app,
  newApp,
  newPhone,
  broker,
}) => {
  test.setTimeout(300_000);
  const play = async (teacher, handIn) => {
    const link = await joinLink(teacher);
    for (const [number, [group, seat, ...choices]] of STUDENTS.entries()) {
      const phone = await newPhone(link, group, seat);
      await finish(phone, choices, [number, 20]);
      await handIn(phone);
      await phone.page.close();
    }
    await teacher.button("4 Results").click();
  };

  const form = await startForm();
  try {
    await prepare(app, 8);
    await chooseWay(app, "My form");
    await expect(app.button("Project the QR code")).toBeDisabled();
    await app.enter("Your form’s pre-filled link", `http://${form.host}/view`);
    await expect(app.alert).toContainText("No answer in this link is CODE");
    await app.enter("Your form’s pre-filled link", `http://${form.host}/view?usp=pp_url&entry.7=CODE`);
    await play(app, async (phone) => {
      await expect(phone.status("Your result")).toContainText(`form at ${form.host}`);
      const [page] = await Promise.all([
        phone.page.context().waitForEvent("page"),
        phone.link("Send to my teacher").tap(),
      ]);
      await page.getByRole("button", { name: "Submit" }).click();
      await expect(page.getByText("Recorded")).toBeVisible();
      await page.close();
    });
  } finally {
    form.close();
  }
  await app.button("Paste codes").click();
  await app.field("Any text with codes in it").fill(form.responses.join("\n"));
  await app.button("Count them").click();
  await expect(app.status("Paste codes")).toHaveText("Added 8 codes. 8 of 8 in.");
  await app.button("Close").click();

  const live = await newApp();
  await prepare(live, 8);
  await goLive(live, broker.url);
  await play(live, (phone) => expect(phone.status("Your result")).toContainText("Sent"));
  await expect(live.status("Results so far")).toHaveText("8 of 8 in");
  const rows = await classCsv(app);
  expect(rows.map((row) => [row.decision, row["after: Nora"], row.mentioned !== ""].join())).toEqual([
    "Marco,2,true",
    "Nora,4,true",
  ]);
  expect(await classCsv(live)).toEqual(rows);
});

test("a student with no camera types the address and the code, and is told how to hand in", async ({
  app,
  newPhone,
}) => {
  await prepare(app, 23);
  await app.button("2 Hand out").click();
  await app.button("Project the QR code").click();
  await expect(app.dialog).toContainText("count off from 1 to 5");
  const code = await app.status("Class code").textContent();
  const phone = await newPhone(await app.page.locator(".typed strong").textContent());
  await phone.field("Class code").fill(code.slice(0, -1));
  await phone.button("Join").tap();
  await expect(phone.alert).toContainText("mistyped");
  await phone.field("Class code").fill(code.toLowerCase().replaceAll("-", ""));
  await phone.page.keyboard.press("Enter");
  await sit(phone, 5, 2);
  await expect(phone.text("Your role: Doctor")).toBeVisible();
  for (const name of ["Marco", "Next", "Timur", "Next", "Nora", "Finish"]) await phone.button(name).tap();
  await atStep(phone, "Thank you");
  await expect(phone.page.locator(".student")).toContainText(/show of hands.*First voteMarco.*Timur.*Nora/);

  await phone.expand("Your code");
  await app.button("Close").click();
  await app.button("4 Results").click();
  await app.button("Paste codes").click();
  await app.field("Any text with codes in it").fill(await phone.status("Your code").textContent());
  await app.button("Count them").click();
  await expect(app.status("Paste codes")).toContainText("Added 1 code. 1 of 23 in");
});

test("a class goes to another computer as one file, and its results come back", async ({ app, newApp }) => {
  await prepare(app, 8);
  await app.enter("Class name", "Monday");
  await app.button("3 Run").click();
  const lectern = await newApp();
  await lectern.open(app.page.url());
  await expect(lectern.alert).toContainText("no such class");
  const carry = async (from, to) => {
    const file = await from.download("Save the class as a file");
    await to.buttonWith("Saved classes").click();
    await to.upload("Open a class file", "notes.json", "{}");
    await expect(to.dialog).toContainText("not a class file");
    await to.upload("Open a class file", "monday.class.json", file);
    await expect(to.text("Opened the class from its file")).toBeVisible();
    await expect(to.page.locator(".class-name")).toHaveText("Monday");
    await to.button("4 Results").click();
  };
  await carry(app, lectern);
  await lectern.enter("Last vote: Nora", "7");
  await expect(lectern.field("Last vote: Marco")).toHaveValue("");
  await lectern.button("3 Run").click();
  await carry(lectern, app);
  await expect(app.field("Last vote: Nora")).toHaveValue("7");
  await expect(app.button("Saved classes (1)")).toBeVisible();
});
