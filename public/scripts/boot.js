// Starts the wasm, and does the jobs that it cannot do itself: reporting its failure, and updates.

const { js, wasm } = /** @type {HTMLElement} */ (document.getElementById("boot")).dataset;

/** @param {string} id @param {unknown} cause */
function showFailure(id, cause) {
  const notice = /** @type {HTMLElement} */ (document.getElementById(id));
  /** @type {HTMLElement} */ (notice.querySelector("code")).textContent = String(cause);
  notice.querySelector("button")?.addEventListener("click", () => location.reload());
  notice.hidden = false;
  document.getElementById("splash")?.remove();
}

/** @param {string} name */
const tellApp = (name) => dispatchEvent(new Event(name));

async function keepForOffline() {
  const workers = navigator.serviceWorker;
  const registration = await workers.register("service-worker.js");
  const offer = () => registration.waiting && registration.active && tellApp("update-ready");
  const watch = () => registration.installing?.addEventListener("statechange", offer);
  offer();
  watch();
  registration.addEventListener("updatefound", watch);
  workers.onmessage = () => tellApp("update-blocked");
  addEventListener("update-accepted", () => {
    workers.oncontrollerchange = () => location.reload();
    registration.waiting?.postMessage("update");
  });
}

/** Only the published build is compressed, and has the decoder ahead of this script. @param {string} path */
async function fetchWasm(path) {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path} gave ${response.status}`);
  if (!path.endsWith(".xz.wasm")) return response;
  const { XzReadableStream } = Reflect.get(window, "xz-decompress");
  return new Response(new XzReadableStream(response.body), { headers: { "content-type": "application/wasm" } });
}

async function start() {
  const app = await import(new URL(String(js), document.baseURI).href);
  await app.default({ module_or_path: fetchWasm(String(wasm)) });
  // Only a finished build has the policy, so development never gets stale files. The first load goes first.
  if (document.querySelector("meta[http-equiv]")) setTimeout(() => keepForOffline().catch(console.info), 1500);
}

addEventListener("panic", (event) => showFailure("crashed", /** @type {CustomEvent} */ (event).detail));
// A frame that is sandboxed without allow-same-origin has no origin, so its own files count as a stranger's.
const isSandboxed = origin === "null" && location.protocol !== "file:";
start().catch((error) => showFailure(isSandboxed ? "sandboxed" : "not-loaded", error));
