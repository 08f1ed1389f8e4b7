// Reads a file off the main thread, where a damaged workbook can neither hang nor crash the page.

self.onmessage = async (/** @type {MessageEvent<Uint8Array>} */ event) => {
  let reader;
  try {
    reader = await import(new URL("../import-reader.js", self.location.href).href);
    await reader.default();
  } catch {
    return self.postMessage('{"error":"no-reader"}');
  }
  try {
    self.postMessage(reader.read_file(event.data));
  } catch {
    self.postMessage('{"error":"damaged"}');
  }
};
