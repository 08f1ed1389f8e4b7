// Runs the small language model off the main thread. Each message names a step, and brings a port for its result.

/** @type {{add: (part: Uint8Array) => void, finish: () => typeof model}} */
let parts;
/** @type {{score: (prompt: string, options: number) => string}} */
let model;

/** @type {Record<string, (...values: any[]) => unknown>} */
const STEPS = {
  /** @param {ArrayBuffer} engine @param {number} bytes */
  async start(engine, bytes) {
    const reader = await import(new URL("../model/reader.js", self.location.href).href);
    await reader.default({ module_or_path: engine });
    parts = reader.Parts.with_room(bytes);
    if (!parts) throw new RangeError("There is too little memory");
  },
  /** @param {ArrayBuffer} part */
  add(part) {
    parts.add(new Uint8Array(part));
    // Handing it to nobody frees it. The collector would let the parts pile up.
    structuredClone(null, { transfer: [part] });
  },
  finish: () => void (model = parts.finish()),
  /** @param {string} prompt @param {number} options */
  score: (prompt, options) => model.score(prompt, options),
};

self.onmessage = async (/** @type {MessageEvent} */ { data: [step, ...values], ports: [port] }) => {
  try {
    port.postMessage({ result: await STEPS[step](...values) });
  } catch (error) {
    port.postMessage({ error: String(error) });
  }
};
