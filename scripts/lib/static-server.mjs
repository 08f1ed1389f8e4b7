// Serves a folder on loopback, as a static host would. Usage: static-server.mjs FOLDER PORT [SUB_PATH]

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import sirv from "sirv";

/**
 * A file goes gzipped if the folder has it as `NAME.gz` too.
 * @param {string} folder
 * @param {number} port Zero picks a free one.
 * @param {string} subPath
 * @param {{host?: string, room?: object}} options Another address to listen on, and what to serve as `room.json`.
 * @returns {Promise<{url: string, close: () => void}>}
 */
export async function serve(folder, port = 0, subPath = "/", { host = "127.0.0.1", room } = {}) {
  const files = sirv(folder, { dev: true, etag: true, gzip: true });
  const server = createServer((request, response) => {
    const notFound = async () => {
      const page = await readFile(join(folder, "404.html")).catch(() => "Not found");
      response.writeHead(404, { "content-type": "text/html; charset=utf-8" }).end(page);
    };
    if (!request.url?.startsWith(subPath)) return notFound();
    request.url = request.url.replace(subPath, "/");
    if (room && request.url === "/room.json") return response.end(JSON.stringify(room));
    return files(request, response, notFound);
  });
  await new Promise((resolve, reject) => server.once("error", reject).listen(port, host, () => resolve(null)));
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: `http://${host}:${address.port}${subPath}`, close: () => server.close().closeAllConnections() };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [folder, port, subPath] = process.argv.slice(2);
  try {
    console.log(`Serving ${(await serve(folder, Number(port), subPath)).url}`);
  } catch (error) {
    console.error(`Could not serve on port ${port}. Try another: scripts/serve 8001\n${error}`);
    process.exit(1);
  }
}
