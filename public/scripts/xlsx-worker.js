// Reads a workbook off the main thread, where a damaged one can neither hang nor crash the page.

self.onmessage = async (/** @type {MessageEvent<Uint8Array>} */ event) => {
  let reader;
  try {
    reader = await import(new URL("../xlsx.js", self.location.href).href);
    await reader.default();
  } catch {
    return self.postMessage('{"error":"no-reader"}');
  }
  try {
    self.postMessage(reader.read_workbook(event.data));
  } catch {
    self.postMessage('{"error":"damaged"}');
  }
};
