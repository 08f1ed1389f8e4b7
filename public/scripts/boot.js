// Starts the wasm, and does the jobs that it cannot do itself: loading its second half, reporting its failure, and updates.

const { js, wasm, later } = /** @type {HTMLElement} */ (document.getElementById("boot")).dataset;

/** @param {string} id @param {unknown} cause */
function showFailure(id, cause) {
  const notice = /** @type {HTMLElement} */ (document.getElementById(id));
  /** @type {HTMLElement} */ (notice.querySelector("code")).textContent = String(cause);
  notice.querySelector("button")?.addEventListener("click", () => location.reload());
  notice.hidden = false;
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

/** @type {WebAssembly.Exports} */
let primary;
/** @type {Promise<unknown> | undefined} */
let loading;

function loadSecondWasmFile() {
  const load = async () => later && WebAssembly.instantiate(await (await fetch(later)).arrayBuffer(), { primary });
  loading ??= load().catch((error) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

Object.assign(window, { loadSecondWasmFile });
addEventListener("panic", (event) => showFailure("crashed", /** @type {CustomEvent} */ (event).detail));
try {
  const app = await import(new URL(String(js), document.baseURI).href);
  primary = await app.default({ module_or_path: wasm });
  // Only a finished build has the policy, so development never gets stale files. The first load goes first.
  if (document.querySelector("meta[http-equiv]")) setTimeout(() => keepForOffline().catch(console.info), 1500);
} catch (error) {
  showFailure("not-loaded", error);
}
