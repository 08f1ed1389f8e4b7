import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import mqtt from "mqtt";
import { expect } from "../support/app.js";
import {
  STUDENTS,
  atStep,
  chooseWay,
  classCsv,
  finish,
  freePort,
  goLive,
  joinLink,
  prepare,
  sit,
  test,
} from "../support/class.js";

/** Another browser with the same class, and nothing of what came back. */
async function withBackup(newApp, records, address) {
  const app = await newApp();
  await app.open("#/templates");
  await expect(app.text("None yet")).toBeVisible();
  await app.store(records);
  await app.open(address);
  return app;
}

test("a live class survives every mishap, and gives the CSV that codes and the grid give", async ({
  app,
  broker,
  newPhone,
  newApp,
}) => {
  test.setTimeout(400_000);
  const sockets = [];
  app.page.on("websocket", (socket) => sockets.push(socket.url()));
  await prepare(app, 8);
  await app.enter("Names (optional)", STUDENTS.map((_, number) => `Pupil-${number}`).join("\n"));
  await app.button("4 Results").click();
  await expect.poll(async () => JSON.stringify(await app.records())).toContain("Pupil-7");
  const [untouched, results] = [await app.records(), app.page.url()];
  expect(sockets).toEqual([]);

  const [stranger, overheard] = [await mqtt.connectAsync(broker.url, { reconnectPeriod: 200 }), []];
  stranger.on("message", (topic, payload) => overheard.push([topic, payload])).on("error", () => {});
  await stranger.subscribeAsync("#");
  await goLive(app, broker.url);
  const [link, phones] = [await joinLink(app), []];
  await app.button("Project the QR code").click();
  for (const [group, seat] of STUDENTS.slice(0, 7)) phones.push(await newPhone(link, group, seat));
  await expect(app.dialog).toContainText("7 of 8 have a seat");

  await app.page.keyboard.press("PageDown");
  await expect(phones[0].page.getByRole("timer")).toHaveText(/^(5:00|4:\d\d)$/);
  for (const [number, phone] of phones.entries()) await phone.button(STUDENTS[number][2]).tap();
  await expect(phones[0].text("moves on when your teacher does")).toBeVisible();
  await phones[1].page.reload();
  await expect(phones[1].button("Marco")).toHaveAttribute("aria-pressed", "true");
  await app.page.reload();
  await expect(app.page.getByRole("timer")).toHaveText(/^[34]:\d\d$/);
  await app.page.keyboard.press("ArrowRight");
  for (const phone of phones) await atStep(phone, "Discuss");

  // The latecomer takes a seat that is taken, and still reads and votes first.
  const late = await newPhone(link, 2, 3);
  await late.button("Timur").tap();
  await app.page.keyboard.press("Escape");
  await app.button("4 Results").click();
  await expect(app.text("Group 2, seat 3 has 2 reports")).toBeVisible();
  await late.button("Change seat").tap();
  await sit(late, 2, 4);
  await expect(app.text("has 2 reports")).toHaveCount(0);
  await late.button("Next").tap();
  phones.push(late);

  const [topic, sealed] = overheard.find(([topic]) => topic.includes("/seat/"));
  await stranger.publishAsync(topic.replace(/.$/, "x"), sealed);
  await stranger.publishAsync(topic, Buffer.from(sealed).reverse());
  await expect(app.status("Live")).toContainText("Ignored 2 messages with the wrong key");

  const handedIn = [];
  for (const [number, phone] of phones.entries()) {
    if (number === 4) {
      await expect(app.status("Results so far")).toHaveText("4 of 8 in; group 2 missing");
      await broker.stop();
    }
    handedIn.push(await finish(phone, STUDENTS[number].slice(3), [number, 20]));
    await expect(phone.status("Your result")).toContainText(number < 4 ? "Sent" : "No connection");
  }
  await expect(app.status("Live")).toContainText("cannot be reached");
  await broker.start();
  await expect(app.status("Results so far")).toHaveText("8 of 8 in");
  await expect(late.status("Your result")).toContainText("Sent");
  const live = await classCsv(app);
  expect(live.map((row) => [row.decision, row.correct, row["before: Marco"], row["after: Nora"]].join())).toEqual([
    "Marco,0,3,2",
    "Nora,1,3,4",
  ]);

  await app.button("5 Round 2").click();
  await app.page.getByRole("button", { name: "The vanishing pumpkin" }).click();
  await app.button("Start round 2").click();
  for (const [phone, rules] of [
    [phones[0], 0],
    [late, 1],
  ]) {
    await expect(phone.button("Oscar")).toBeVisible();
    await expect(phone.page.getByText("Your group’s rule")).toHaveCount(rules);
  }

  await stranger.endAsync(true);
  const everything = overheard.map(([topic, payload]) => topic + payload.toString("latin1")).join();
  expect(overheard.length).toBeGreaterThan(30);
  expect(everything).not.toMatch(/Marco|Pupil|hire-en|choices|moment|"group/);
  for (const phone of phones) await phone.page.close();

  const byCodes = await withBackup(newApp, untouched, results);
  await byCodes.button("Paste codes").click();
  await byCodes
    .field("Any text with codes in it")
    .fill(handedIn.map(({ code }) => `10:41 From a student: ${code.toLowerCase()}!`).join("\n"));
  await byCodes.button("Count them").click();
  await expect(byCodes.status("Paste codes")).toHaveText("Added 8 codes. 8 of 8 in.");
  await byCodes.button("Close").click();
  expect(await classCsv(byCodes)).toEqual(live);

  const byGrid = await withBackup(newApp, untouched, results);
  for (const group of [1, 2]) {
    const members = STUDENTS.filter(([own]) => own === group);
    await byGrid.choose(`Group ${group}`, members[0][3]);
    await byGrid.button(`Votes and facts: Group ${group}`).click();
    for (const [moment, column] of [
      ["before", 2],
      ["after", 4],
    ]) {
      for (const option of new Set(members.map((student) => student[column]))) {
        await byGrid.enter(
          `Alone, ${moment}: ${option}`,
          String(members.filter((student) => student[column] === option).length),
        );
      }
    }
    for (const fact of handedIn.slice(4 * group - 4, 4 * group).flatMap(({ facts }) => facts))
      await byGrid.field(fact).check();
    await byGrid.button("Close").click();
  }
  expect(await classCsv(byGrid)).toEqual(live);
});

test("a teacher's own exercise travels over the broker, and its facts can be hidden", async ({
  app,
  broker,
  newPhone,
}) => {
  await prepare(app, 6);
  await app.button("Bring your own").click();
  await app.upload("Import", "night.csv", readFileSync("tests/fixtures/exercises/named-roles.csv"));
  for (const step of ["Read it this way", "Show the sheets", "Use this exercise"]) await app.button(step).click();
  await app.field("Hide the facts during the discussion").check();
  await goLive(app, broker.url);
  const link = await joinLink(app);
  expect(link).not.toContain("&d=");
  const phone = await newPhone(link, 2, 2);
  await expect(phone.text("Your role: Safety officer")).toBeVisible();
  await broker.stop();
  await phone.page.reload();
  await expect(phone.text("spotless safety record")).toBeVisible();
  await phone.button("Rowan").tap();
  await phone.button("Next").tap();
  await expect(phone.text("Your facts are hidden")).toBeVisible();
  await expect(phone.text("spotless safety record")).toHaveCount(0);
  expect((await finish(phone, ["Rowan", "Sasha"])).code).toMatch(/^HP(-\w{4}){4}$/);
});

test("the phones' login has fields of its own, reaches the broker, and is in no backup", async ({
  app,
  broker,
  newApp,
}) => {
  const password = "open/#sesame";
  await prepare(app, 4);
  await chooseWay(app, "Live");
  await app.field("Address of an MQTT broker").fill(broker.url.replace("//", "//me:mine@"));
  await app.button("Go live").click();
  await expect(app.alert).toContainText("out of the address, which goes into the students’ link");
  await expect(app.button("Copy the students’ link")).toBeDisabled();
  expect(await app.link("Open this sheet").first().getAttribute("href")).not.toContain("mine");

  await app.field("Phones’ user name").fill("pupils");
  await app.field("Phones’ password").fill(password);
  await app.field("Address of an MQTT broker").fill(broker.url);
  await app.button("Go live").click();
  await expect(app.status("Live")).toHaveText("Live.");
  await app.page.reload();
  await expect(app.field("Phones’ password")).toHaveValue(password);
  const phone = await newApp();
  const sent = [];
  phone.page.on("websocket", (socket) => socket.on("framesent", ({ payload }) => sent.push(String(payload))));
  await phone.open(await joinLink(app));
  await expect.poll(() => sent.join()).toMatch(/pupils..open\/#sesame/s);

  await app.button("Stop being live").click();
  await app.field("Address of an MQTT broker").fill("ws://127.0.0.1:1");
  await expect(app.field("Phones’ password")).toHaveValue("");
  await app.visit("Templates");
  const backup = await app.download("Back up everything");
  expect(backup).toContain(broker.url);
  expect(backup).not.toMatch(/pupils|sesame/);
});

test("the room's own server brings its broker", async ({ app }) => {
  const port = await freePort();
  const server = spawn("node", ["scripts/lib/serve-class.mjs", process.env.SITE ?? "dist", String(port)], {
    env: { ...process.env, CLASS_HOST: "127.0.0.1" },
  });
  try {
    const [output] = await Promise.race([once(server.stdout, "data"), once(server.stderr, "data")]);
    await app.open(String(output).match(/http:\S+/)[0]);
    await chooseWay(app, "Live");
    await expect(app.text("The broker’s address and login")).toBeVisible();
    await app.button("Go live").click();
    await expect(app.status("Live")).toHaveText("Live.");
    await app.expand("The broker’s address and login");
    await expect(app.field("Address of an MQTT broker")).toHaveValue(`ws://127.0.0.1:${port + 1}`);
  } finally {
    server.kill();
  }
  await expect(app.status("Live")).toContainText("cannot be reached");
});

test("under WSL's own network, the room's server says what to change", () => {
  const env = { WSL_DISTRO_NAME: "Ubuntu", PATH: "" };
  const { status, stderr } = spawnSync(process.execPath, ["scripts/lib/serve-class.mjs", "dist", "0"], {
    env,
    encoding: "utf8",
  });
  expect([status, stderr]).toEqual([1, expect.stringContaining("networkingMode=mirrored")]);
});

test("a mistaken press, a drop and round 2 cost a phone nothing, and stopping clears the broker", async ({
  app,
  broker,
  newPhone,
}) => {
  await prepare(app, 4);
  await app.field("Hide the facts during the discussion").check();
  await goLive(app, broker.url);
  const phone = await newPhone(await joinLink(app), 1, 1);
  await app.button("Project the QR code").click();
  await app.page.keyboard.press("PageDown");
  await app.button("−1 minute").click();
  await phone.button("Marco").tap();
  await app.page.keyboard.press("PageDown");
  await expect(phone.text("Your facts are hidden")).toBeVisible();
  await app.page.keyboard.press("PageUp");
  await expect(phone.text("Won the crew's blind tasting")).toBeVisible();
  await expect(app.page.getByRole("timer")).toHaveText(/^(4:00|3:\d\d)$/);

  await broker.stop();
  await expect(app.dialog).toContainText("cannot be reached");
  await expect(phone.text("No connection")).toBeVisible();
  await broker.start();
  await app.button("Close").click();
  await app.button("5 Round 2").click();
  await app.buttonWith("The vanishing pumpkin").click();
  await app.button("Start round 2").click();
  await expect(phone.text("The class has gone on to round 2")).toBeVisible();
  for (const name of ["Next", "Nora", "Next", "Nora", "Next", "Finish"]) await phone.button(name).tap();
  await expect(phone.button("Oscar")).toBeVisible();
  await app.button("Close").click();
  await app.choose("Round", "Round 1");
  await expect(app.status("Results so far")).toHaveText("1 of 4 in");
  await app.button("Votes and facts: Group 1").click();
  await app.button("Remove").click();
  await app.page.reload();
  await expect(app.button("Put back")).toBeVisible();
  await app.button("Close").click();
  await expect(app.status("Live")).toHaveText("Live.");
  await expect(app.status("Results so far")).toHaveText("0 of 1 group in");

  // A broker hands over what it keeps before it passes on anything new.
  const retained = async () => {
    const [client, topics] = [await mqtt.connectAsync(broker.url), []];
    const done = new Promise((resolve) =>
      client.on("message", (topic, _, { retain }) => (topic === "end" ? resolve() : retain && topics.push(topic))),
    );
    await client.subscribeAsync("#");
    await client.publishAsync("end", "");
    await done;
    await client.endAsync();
    return topics.length;
  };
  await expect.poll(retained).toBe(2);
  await chooseWay(app, "Live");
  await app.button("Stop being live").click();
  await expect.poll(retained).toBe(0);
});
