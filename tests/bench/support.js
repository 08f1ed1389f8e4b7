// Benchmarks report and never fail on a figure: `docs/benchmarks.md` says how to read them.

export const percentile = (values, share) =>
  values.toSorted((first, second) => first - second)[Math.ceil(values.length * share) - 1];

export function report(what, value, unit) {
  console.log(`| ${what} | ${value.toFixed(value < 20 ? 2 : 0)}${unit} |`);
}

export async function seconds(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** Resolves in the first task in which the page has this element, with this text. */
export const appears = (page, selector, text = "") =>
  page.waitForFunction(
    ([selector, text]) => [...document.querySelectorAll(selector)].some((node) => node.textContent.includes(text)),
    [selector, text],
    { polling: 10, timeout: 300_000 },
  );

/** The wasm's memory, which never shrinks and so shows its peak, plus the script heap after a collection. */
export async function memory(page) {
  await page.requestGC();
  return page.evaluate(async () => {
    const loader = await import(new URL(document.getElementById("boot").dataset.js, document.baseURI).href);
    return ((await loader.default()).memory.buffer.byteLength + performance.memory.usedJSHeapSize) / 1e6;
  });
}
