// Starts Mosquitto with a WebSocket listener and no stored messages.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/**
 * @param {string} host
 * @param {number} port
 * @returns {Promise<{url: string, stop: () => Promise<void>}>}
 */
export async function startBroker(host, port) {
  const folder = mkdtempSync(join(tmpdir(), "class-broker-"));
  const settings = [
    // Mosquitto 2.0.11 will not start with only a WebSocket listener.
    `listener 0 ${join(folder, "socket")}`,
    `listener ${port} ${host}`,
    "protocol websockets",
    "socket_domain ipv4",
    "allow_anonymous true",
    "max_queued_messages 10000",
    // It would otherwise give up root, and then be unable to write in this folder.
    ...(process.getuid?.() === 0 ? ["user root"] : []),
  ];
  writeFileSync(join(folder, "mosquitto.conf"), `${settings.join("\n")}\n`);
  const broker = spawn("mosquitto", ["-c", join(folder, "mosquitto.conf")], { stdio: ["ignore", "ignore", "pipe"] });
  const ended = once(broker, "close").finally(() => rmSync(folder, { recursive: true, force: true }));
  let log = "";
  await new Promise((resolve, reject) => {
    broker.stderr.on("data", (text) => / running/.test((log = log.slice(-2000) + text)) && resolve(null));
    ended.then(() => reject(new Error(`Mosquitto did not start on port ${port}:\n${log}`)), reject);
  });
  const stop = async () => {
    broker.kill();
    await ended;
  };
  return { url: `ws://${host}:${port}`, stop };
}
