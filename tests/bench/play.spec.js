import { test } from "../e2e/support/app.js";
import { appears, memory, percentile, report } from "./support.js";

const isIdle = (page) => page.waitForFunction(() => !document.querySelector("[aria-busy=true]"));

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
    const isLive = () => document.querySelector(".card") && !document.querySelector("#splash");
    new MutationObserver(() => (window.ready ??= isLive() ? performance.now() : undefined)).observe(document, {
      childList: true,
      subtree: true,
    });
    // The frame that shows a card has been painted when the next one begins.
    const look = () => {
      if (!document.querySelector(".card")?.checkVisibility()) requestAnimationFrame(look);
      else requestAnimationFrame(() => (window.readable = performance.now()));
    };
    requestAnimationFrame(look);
  });
  await app.page.goto(app.site, { waitUntil: "networkidle" });
  await isIdle(app.page);
  const { bytes, paint, readable, ready, shift } = await app.page.evaluate(() => ({
    bytes: performance
      .getEntries()
      .filter((entry) => entry.startTime < window.ready)
      .reduce((sum, entry) => sum + (entry.encodedBodySize ?? 0), 0),
    paint: performance.getEntriesByName("first-contentful-paint")[0].startTime,
    readable: window.readable,
    ready: window.ready,
    shift: window.shift,
  }));
  report("First load of Play, compressed", bytes / 1000, " kB");
  report("First paint at 1.6 Mbit/s and 150 ms", paint / 1000, " s");
  report("Readable board on that link", readable / 1000, " s");
  report("Working board on that link", ready / 1000, " s");
  report("Layout shift while loading", shift, "");
});

/** Carries one card to and fro. `release` lets go of it. */
async function dropOften(app, count, release) {
  for (let drop = 0; drop < count; drop++) {
    await isIdle(app.page);
    await app.carry(app.card("within four hours"), drop % 2 ? "Agent 2" : "Everyone");
    await app.settled();
    await release();
    await test.expect(app.card("within four hours", drop % 2 ? "Agent 2" : "Everyone")).toBeVisible();
  }
}

// To measure another build the same way, set SITE to its folder.
test("the main thread's work for a drop", async ({ newApp }) => {
  const app = await newApp({ reducedMotion: "reduce" });
  await app.open();
  const [session, work] = [await app.page.context().newCDPSession(app.page), []];
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const spent = async () =>
    (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration").value * 1000;
  await dropOften(app, 60, async () => {
    const before = await spent();
    await app.page.mouse.up();
    await app.page.waitForTimeout(600);
    work.push((await spent()) - before);
  });
  report("Main thread's work for a drop, paint and all that follows included, median", percentile(work, 0.5), " ms");
});

for (const slowdown of [1, 4]) {
  test(`a drop, with the CPU slowed ${slowdown} times`, async ({ app }) => {
    await app.open();
    await (await app.page.context().newCDPSession(app.page)).send("Emulation.setCPUThrottlingRate", { rate: slowdown });
    // The last listener runs after the app's own and after the updates that it set off. Reading a size forces the layout.
    await app.page.evaluate(() => {
      window.drops = [];
      let start;
      addEventListener("pointerup", () => (start = performance.now()), true);
      addEventListener("pointerup", () => {
        const [, time] = [document.body.offsetHeight, performance.now() - start];
        window.drops.push({ time, isShared: document.querySelector(".everyone").textContent.includes("four hours") });
      });
    });
    await dropOften(app, 60, async () => {
      await app.page.mouse.up();
      await app.page.waitForTimeout(200);
    });
    const drops = await app.page.evaluate(() => window.drops);
    test.expect(drops.map(({ isShared }) => isShared)).toEqual(drops.map((_, drop) => drop % 2 === 0));
    const times = drops.map(({ time }) => time);
    const what = `Drop to updated board${slowdown > 1 ? `, CPU ${slowdown} times slower` : ""}`;
    report(`${what}, median`, percentile(times, 0.5), " ms");
    report(`${what}, 95th percentile`, percentile(times, 0.95), " ms");
  });
}

for (const tab of ["Eight layouts", "Every layout"]) {
  test(`“${tab}” follows a change of budget`, async ({ app }) => {
    await app.open();
    await app.tab(tab);
    if (tab === "Eight layouts") await app.expand("Every policy, as a table");
    await appears(app.page, "[aria-busy=false]");
    await app.page.evaluate(() => {
      window.delays = [];
      let start;
      addEventListener("input", () => (start = performance.now()), true);
      const check = () =>
        start &&
        document.querySelector("[aria-busy=false]") &&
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
    report(
      `“${tab}” worked out afresh, 95th percentile`,
      percentile(await app.page.evaluate(() => window.delays), 0.95),
      " ms",
    );
  });
}

test("a thousand edits", async ({ app }) => {
  await app.open();
  await app.button("Edit facts").click();
  const edit = async (count) => {
    for (let step = 0; step < count; step++)
      await (step % 2
        ? app.field(`Text of fact ${1 + (step % 4)}`).fill(`Fact ${step} of ${count}.`)
        : app.button("Agent 1 holds fact 9").first().press("Enter"));
    return memory(app.page);
  };
  // The first edits fill the undo history, which has a cap.
  const before = await edit(250);
  report("Memory gained over 1,000 edits", (await edit(1000)) - before, " MB");
});
