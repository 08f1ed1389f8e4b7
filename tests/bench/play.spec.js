import { test } from "../e2e/support/app.js";
import { appears, memory, percentile, report } from "./support.js";

const isIdle = (page) =>
  page.waitForFunction(() => document.querySelector(".bar") && !document.querySelector("[aria-busy=true]"));

test("the first load", async ({ app }) => {
  const session = await app.page.context().newCDPSession(app.page);
  await session.send("Network.enable");
  await session.send("Network.emulateNetworkConditions", {
    offline: false,
    latency: 150,
    downloadThroughput: 1.6e6 / 8,
    uploadThroughput: 0.75e6 / 8,
  });
  await app.page.addInitScript(() => {
    window.shift = 0;
    new PerformanceObserver((list) => list.getEntries().forEach((entry) => (window.shift += entry.value))).observe({
      type: "layout-shift",
      buffered: true,
    });
    new MutationObserver(
      () => (window.ready ??= document.querySelector(".card") ? performance.now() : undefined),
    ).observe(document, { childList: true, subtree: true });
  });
  await app.page.goto(app.site, { waitUntil: "networkidle" });
  await isIdle(app.page);
  const { bytes, paint, ready, shift } = await app.page.evaluate(() => ({
    bytes: performance.getEntries().reduce((sum, entry) => sum + (entry.encodedBodySize ?? 0), 0),
    paint: performance.getEntriesByName("first-contentful-paint")[0].startTime,
    ready: window.ready,
    shift: window.shift,
  }));
  report("First load of Play, gzipped", bytes / 1000, " kB", "under 400 kB");
  report("First paint at 1.6 Mbit/s and 150 ms", paint / 1000, " s", "under 1 s");
  report("Working board on that link", ready / 1000, " s", "under 3 s");
  report("Layout shift while loading", shift, "", "none");
});

for (const [slowdown, aim] of [
  [1, "under 16 ms"],
  [4, "under 50 ms"],
]) {
  test(`a drop, with the CPU slowed ${slowdown} times`, async ({ app }) => {
    await app.open();
    await (await app.page.context().newCDPSession(app.page)).send("Emulation.setCPUThrottlingRate", { rate: slowdown });
    // This listener runs after the app's own and after the updates that it set off. Reading a size forces the layout.
    await app.page.evaluate(() => {
      window.drops = [];
      let start;
      addEventListener("pointerup", () => (start = performance.now()), true);
      addEventListener("pointerup", () =>
        window.drops.push([
          document.body.offsetHeight,
          document.querySelector(".everyone").textContent.includes("four hours"),
          performance.now() - start,
        ]),
      );
    });
    for (let drop = 0; drop < 60; drop++) {
      await isIdle(app.page);
      await app.drag(app.card("within four hours"), drop % 2 ? "Agent 2" : "Everyone");
    }
    const drops = await app.page.evaluate(() => window.drops);
    test.expect(drops.map(([, isShared]) => isShared)).toEqual(drops.map((_, drop) => drop % 2 === 0));
    report(
      `Drop to updated page, 95th percentile${slowdown > 1 ? `, CPU ${slowdown} times slower` : ""}`,
      percentile(
        drops.map(([, , time]) => time),
        0.95,
      ),
      " ms",
      aim,
    );
  });
}

test("the matrix and the landscape follow a change of budget", async ({ app }) => {
  await app.open();
  await app.page.evaluate(() => {
    window.delays = [];
    let start;
    addEventListener("input", () => (start = performance.now()), true);
    const check = () =>
      start &&
      !document.querySelector(":is(.matrix, .landscape)[aria-busy=true]") &&
      (window.delays.push(performance.now() - start), (start = undefined));
    new MutationObserver(check).observe(document.querySelector(".explore"), {
      attributeFilter: ["aria-busy"],
      subtree: true,
    });
  });
  for (let budget = 40; budget < 80; budget++) {
    await isIdle(app.page);
    await app.field("Budget").fill(String(budget));
  }
  const delays = await app.page.evaluate(() => window.delays);
  report("Matrix and landscape worked out afresh, median", percentile(delays, 0.5), " ms", "under 100 ms");
  report("The same, 95th percentile", percentile(delays, 0.95), " ms", "under 100 ms");
});

test("a thousand edits", async ({ app }) => {
  await app.open();
  await app.button("Edit facts").click();
  const edit = async (count) => {
    for (let step = 0; step < count; step++)
      await (step % 2
        ? app.field(`Text of fact ${1 + (step % 4)}`).fill(`Fact ${step} of ${count}.`)
        : app.button("Agent 1 holds fact 9").first().press("Enter"));
    await appears(app.page, ".bar");
    return memory(app.page);
  };
  // The first edits fill the undo history, which has a cap.
  const before = await edit(250);
  report("Memory gained over 1,000 edits", (await edit(1000)) - before, " MB", "flat");
});
