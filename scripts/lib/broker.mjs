// Starts an MQTT broker with a WebSocket listener and no stored messages.

import { once } from "node:events";
import { Aedes } from "aedes";
import { WebSocketServer, createWebSocketStream } from "ws";

/**
 * @param {string} host
 * @param {number} port
 * @returns {Promise<{url: string, stop: () => Promise<void>}>}
 */
export async function startBroker(host, port) {
  const server = new WebSocketServer({ host, port });
  await once(server, "listening");
  const broker = await Aedes.createBroker();
  server.on("connection", (socket) => broker.handle(createWebSocketStream(socket)));
  const stop = async () => {
    server.clients.forEach((socket) => socket.terminate());
    await new Promise((resolve) => server.close(resolve));
    await new Promise((resolve) => broker.close(() => resolve(null)));
  };
  return { url: `ws://${host}:${port}`, stop };
}
