// A teacher, students' phones, and a real broker on loopback.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { startBroker } from "../../../scripts/lib/broker.mjs";
import { PHONE, expect, parseCsv, test as base } from "./app.js";

/** Each student's group, seat, first vote, group decision and second vote. */
export const STUDENTS = [1, 2].flatMap((group) =>
  [1, 2, 3, 4].map((seat) => [
    group,
    seat,
    seat === 4 ? "Timur" : "Marco",
    ...(group === 1 ? ["Marco", seat < 3 ? "Marco" : "Nora"] : ["Nora", "Nora"]),
  ]),
);

export const pdfPages = (pdf) => execFileSync("pdftotext", [pdf, "-"], { encoding: "utf8" }).split("\f").slice(0, -1);

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  broker: async ({}, use) => {
    const port = await freePort();
    let running = await startBroker("127.0.0.1", port);
    await use({
      url: running.url,
      stop: () => running.stop(),
      start: async () => (running = await startBroker("127.0.0.1", port)),
    });
    await running.stop();
  },
  newPhone: ({ newApp }, use) =>
    use(async (link, group, seat) => {
      const phone = await newApp(PHONE);
      await phone.open(link);
      if (group) await sit(phone, group, seat);
      return phone;
    }),
});

export async function sit(phone, group, seat) {
  await phone.button(`Group ${group}`).tap();
  await phone.button(`Seat ${seat}`).tap();
  await expect(phone.page.getByRole("heading", { level: 1 })).toHaveText(`Group ${group}, seat ${seat}`);
}

export async function prepare(app, students) {
  await app.open("#/class?class=new");
  await app.enter("Students", String(students));
  await expect(app.text(`${students} students in`)).toBeVisible();
}

export async function chooseWay(app, name) {
  await app.button("2 Hand out").click();
  await app
    .region("How will answers reach you?")
    .getByRole("button", { name: new RegExp(`^${name}`) })
    .click();
}

export async function goLive(app, url) {
  await chooseWay(app, "Live");
  await app.field("Address of an MQTT broker").fill(url);
  await app.button("Go live").click();
  await expect(app.status("Live")).toHaveText("Live.");
}

export const joinLink = (app) => app.link("Try it as a student").getAttribute("href");
export const atStep = (phone, title) => expect(phone.page.getByRole("heading", { level: 2 })).toHaveText(title);
export const classCsv = async (app) => parseCsv((await app.download("Download CSV")).replace("\ufeff", ""));

/** Answers what is left of the three questions, ticks these places on the sheet, and gives the code and those facts. */
export async function finish(phone, choices, places = []) {
  for (const choice of choices) {
    await phone.button(choice).tap();
    await phone.button("Next").or(phone.button("Go on without waiting")).tap();
  }
  await atStep(phone, "Which facts came up?");
  const [ticks, facts] = [phone.page.locator(".ticks label"), []];
  for (const place of places) {
    await ticks.nth(place).tap();
    facts.push(await ticks.nth(place).textContent());
  }
  await phone.button("Finish").tap();
  return { code: await phone.status("Your code").textContent(), facts };
}
