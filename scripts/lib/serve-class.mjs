// Serves a site to the room, with a broker on the next port. Usage: serve-class.mjs FOLDER PORT

import { spawnSync } from "node:child_process";
import { networkInterfaces } from "node:os";
import { startBroker } from "./broker.mjs";
import { serve } from "./static-server.mjs";

const [folder, port] = [process.argv[2], Number(process.argv[3])];
const addresses = Object.values(networkInterfaces())
  .flatMap((all) => all ?? [])
  .filter(({ family, internal }) => family === "IPv4" && !internal)
  .map(({ address }) => address);
const host = process.env.CLASS_HOST || addresses[0];

/** By default WSL has a network of its own, whose addresses no phone can reach. */
const isBehindWsl = () =>
  Boolean(process.env.WSL_DISTRO_NAME) &&
  spawnSync("wslinfo", ["--networking-mode"], { encoding: "utf8" }).stdout?.trim() !== "mirrored";

/** @type {Awaited<ReturnType<typeof startBroker>> | undefined} */
let broker;
/** @param {number} status */
const leave = async (status) => {
  await broker?.stop();
  process.exit(status);
};
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => leave(0));

try {
  if (!process.env.CLASS_HOST && isBehindWsl()) {
    throw new Error(
      "Phones cannot reach WSL's own network. Set networkingMode=mirrored in .wslconfig, and restart WSL.",
    );
  }
  if (!host) throw new Error("This machine is on no network. Join the room's Wi-Fi first.");
  broker = await startBroker(host, port + 1);
  const room = { broker: broker.url, address: `http://${host}:${port}/` };
  // The teacher stays on loopback, since a browser keeps saved classes by address, and this machine's changes.
  for (const own of new Set(["127.0.0.1", host])) await serve(folder, port, "/", { host: own, room });
  console.log(`Open http://127.0.0.1:${port}/#/class here. Phones on this network will use http://${host}:${port}/.`);
  if (addresses.length > 1) console.log(`If they cannot reach it, set CLASS_HOST to one of ${addresses.join(", ")}.`);
} catch (error) {
  console.error(`Could not serve the class. ${error instanceof Error ? error.message : error}`);
  await leave(1);
}
