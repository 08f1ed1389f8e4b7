import { createHash, randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { xchacha20poly1305 } from "@noble/ciphers/chacha.js";
import mqtt from "mqtt";
import { goLive, joinLink, prepare, test } from "../e2e/support/class.js";
import { appears, report, seconds } from "./support.js";

test("600 reports in ten seconds", async ({ app, broker }) => {
  await prepare(app, 600);
  await goLive(app, broker.url);
  const secret = Buffer.from((await joinLink(app)).match(/k=(\w+)/)[1], "hex");
  const derive = (purpose) => createHash("sha256").update(purpose).update(secret).digest();
  await app.button("4 Results").click();
  const phones = [];
  while (phones.length < 600) phones.push(await mqtt.connectAsync(broker.url));
  const began = performance.now();
  for (const [number, phone] of phones.entries()) {
    await sleep(began + (number * 10_000) / 600 - performance.now());
    const [topic, nonce] = [`hp1/${derive("topic").toString("hex", 0, 12)}/seat/${number}`, randomBytes(24)];
    const reports = [
      { round: 0, group: number % 150, seat: Math.floor(number / 150), choices: [0, 0, 1], mentioned: [1, 5, 9] },
    ];
    const plain = Buffer.from(JSON.stringify({ sent: Date.now(), body: { revision: 1, reports } }));
    const sealed = xchacha20poly1305(derive("cipher"), nonce, Buffer.from(topic)).encrypt(plain);
    phone.publish(topic, Buffer.concat([nonce, sealed]), { qos: 1, retain: true });
  }
  const all = () => appears(app.page, "[role=status]", "600 of 600 in");
  report("600 reports in ten seconds: from the last to the teacher's screen", await seconds(all), " s");
  await Promise.all(phones.map((phone) => phone.endAsync(true)));
});
