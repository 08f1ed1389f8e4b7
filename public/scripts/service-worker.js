// Keeps one whole release for offline use. A new one waits until the user accepts it, so files never mix.

/** @type {{id: string, files: string[][], engine?: string[]}} Filled in by scripts/build. */
const RELEASE = { id: "", files: [] };

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const scope = worker.registration.scope;
const cacheName = `${scope} ${RELEASE.id}`;
// The page fills this one, and it outlives every release.
const modelCacheName = `model ${scope}`;

/** @param {Cache} cache @param {string[]} entry */
async function keep(cache, [file, hash]) {
  // The hash refuses a file from another release, as when a host is half way through an upload.
  const response = await fetch(file === "index.html" ? "./" : file, { cache: "no-cache", integrity: `sha256-${hash}` });
  // A browser refuses to open a page from a response that was redirected, and a copy is not marked as one.
  await cache.put(file, new Response(response.body, response));
}

async function download() {
  const cache = await caches.open(cacheName);
  await Promise.all(RELEASE.files.map((entry) => keep(cache, entry)));
  // Whoever has the model needs this release's code for it, even if they next start it offline.
  const model = await caches.open(modelCacheName);
  if (RELEASE.engine && (await model.keys()).length > 0) await keep(model, RELEASE.engine);
}

async function dropOlderEngines() {
  const model = await caches.open(modelCacheName);
  const isOlder = (/** @type {Request} */ { url }) => url.endsWith(".wasm") && url !== scope + RELEASE.engine?.[0];
  await Promise.all((await model.keys()).filter(isOlder).map((request) => model.delete(request)));
}

async function takeOver() {
  const older = (await caches.keys()).filter((name) => name.startsWith(`${scope} `) && name !== cacheName);
  await Promise.all(older.map((name) => caches.delete(name)));
  await dropOlderEngines();
  await worker.clients.claim();
}

/** Another tab may be in the middle of a run or a class, and still needs the old files. @param {Client} asker */
async function updateUnlessShared(asker) {
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  if (tabs.filter((tab) => tab.url.startsWith(scope)).length > 1) asker.postMessage("other-tabs");
  else await worker.skipWaiting();
}

worker.addEventListener("install", (event) => event.waitUntil(download()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("message", (event) =>
  event.waitUntil(updateUnlessShared(/** @type {Client} */ (event.source))),
);

worker.addEventListener("fetch", (event) => {
  const { url, method } = event.request;
  const path = url.slice(scope.length).split(/[?#]/)[0] || "index.html";
  // Some hosts send a visitor from join.html to join, and that is then the address which a reload asks for.
  const [file] = RELEASE.files.find(([known]) => known === path || known === `${path}.html`) ?? [];
  // Model calls, even to this origin, are left alone.
  if (method !== "GET" || !url.startsWith(scope) || !file) return;
  event.respondWith(caches.match(file, { cacheName }).then((kept) => kept ?? fetch(event.request)));
});
