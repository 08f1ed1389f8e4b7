// Serves a folder on loopback, gzipped, as a static host would. Usage: static-server.mjs FOLDER PORT [SUB_PATH]

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

/** @type {Record<string, string>} */
const TYPES = {
  ".css": "text/css",
  ".csv": "text/csv; charset=utf-8",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".jsonl": "text/plain; charset=utf-8",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".txt": "text/plain; charset=utf-8",
  ".wasm": "application/wasm",
  ".webmanifest": "application/manifest+json",
};

/**
 * @param {string} folder
 * @param {number} port Zero picks a free one.
 * @param {string} subPath
 * @param {{host?: string, files?: Record<string, string>}} options Another address to listen on, and files to serve in place of the folder's.
 * @returns {Promise<{url: string, close: () => void}>}
 */
export async function serve(folder, port = 0, subPath = "/", { host = "127.0.0.1", files = {} } = {}) {
  /** @type {Map<string, {plain: Buffer, packed: Buffer}>} */
  const cache = new Map();
  const server = createServer(async (request, response) => {
    try {
      const path = decodeURIComponent(new URL(request.url ?? "/", "http://localhost").pathname);
      if (!path.startsWith(subPath)) throw new Error("outside the site");
      const file = join(folder, normalize(`/${path.slice(subPath.length) || "index.html"}`));
      const own = Object.entries(files).find(([name]) => path === subPath + name);
      const plain = own ? Buffer.from(own[1]) : await readFile(file);
      // Weights are large, and hardly compress.
      const takesGzip = request.headers["accept-encoding"]?.includes("gzip") && extname(file) !== ".gguf";
      if (takesGzip && !cache.get(file)?.plain.equals(plain)) {
        cache.set(file, { plain, packed: gzipSync(plain, { level: 9 }) });
      }
      response.writeHead(200, {
        "content-type": TYPES[extname(file)] ?? "application/octet-stream",
        "cache-control": "no-cache",
        ...(takesGzip ? { "content-encoding": "gzip" } : {}),
      });
      response.end(takesGzip ? cache.get(file)?.packed : plain);
    } catch {
      const page = await readFile(join(folder, "404.html")).catch(() => "Not found");
      response.writeHead(404, { "content-type": TYPES[".html"] }).end(page);
    }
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
