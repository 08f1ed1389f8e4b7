// The main loop in the system's Firefox and WebKit. Playwright drives only its own builds of those, so this speaks WebDriver.

import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "../e2e/support/app.js";
import { freePort } from "../e2e/support/class.js";
import { PATIENCE, test as withModel } from "../local-model/support.js";

const BROWSERS = {
  Firefox: {
    command: (port) => ["geckodriver", "--port", port, "--websocket-port", "0"],
    capabilities: { "moz:firefoxOptions": { args: ["-headless"] } },
  },
  WebKit: {
    command: (port) => [
      "xvfb-run",
      "--auto-servernum",
      "--server-args=-screen 0 1400x1100x24",
      "WebKitWebDriver",
      `--port=${port}`,
    ],
    capabilities: {},
  },
};

async function drive({ command, capabilities }, steps) {
  const port = String(await freePort());
  const [program, ...options] = command(port);
  const driver = spawn(program, options, { stdio: "ignore", detached: true });
  let base = `http://127.0.0.1:${port}`;
  const send = async (path, body, method = "POST") => {
    const { value } = await (
      await fetch(base + path, {
        method,
        headers: { "content-type": "application/json" },
        body: body && JSON.stringify(body),
      })
    ).json();
    if (value?.error) throw new Error(`${value.error}: ${value.message}`);
    return value;
  };
  try {
    await expect(() => send("/status", undefined, "GET")).toPass({ timeout: 30_000 });
    base += `/session/${(await send("/session", { capabilities: { alwaysMatch: { ...capabilities, timeouts: { implicit: 20_000 } } } })).sessionId}`;
    await send("/window/rect", { width: 1366, height: 1000 });
    await steps(send).finally(() => send("", undefined, "DELETE"));
  } finally {
    process.kill(-driver.pid);
  }
}

async function mainLoop(send, site) {
  const find = (value) => send("/element", { using: value.startsWith("//") ? "xpath" : "css selector", value });
  const on = async (selector, action, body = {}) =>
    send(`/element/${Object.values(await find(selector))[0]}/${action}`, body);
  const texts = (selector) =>
    send("/execute/sync", {
      script: "return [...document.querySelectorAll(arguments[0])].map((node) => node.textContent.trim())",
      args: [selector],
    });

  for (const { link, lines } of JSON.parse(readFileSync("tests/fixtures/v1/memories.json")).reverse()) {
    await send("/url", { url: `${site}${link}&lang=en` });
    await expect.poll(() => texts(".lines li")).toEqual(lines);
  }

  const moveTo = async (selector, x = 0) => ({
    type: "pointerMove",
    origin: await find(selector),
    x,
    y: 0,
    duration: 50,
  });
  const isGliding = () =>
    send("/execute/async", {
      script: "requestAnimationFrame(() => arguments[0](document.getAnimations().length > 0))",
      args: [],
    });
  const settled = () => expect.poll(isGliding).toBe(false);
  await settled();
  const card = '[data-fact="2"] .fact';
  const actions = [
    await moveTo(card),
    { type: "pointerDown", button: 0 },
    await moveTo(card, 20),
    await moveTo(".everyone h3"),
    { type: "pointerUp", button: 0 },
  ];
  await send("/actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
  await settled();
  await on(`.everyone ${card}`, "value", { text: "3" });
  await find(`[data-place="3"] ${card}`);
  await on("//button[.='Edit facts']", "click");
  await settled();
  await on('[data-fact="2"] textarea', "value", { text: " Always." });
  await expect.poll(async () => (await texts(".lines li")).join()).toContain("Always.");

  const [lines, url] = [await texts(".lines li"), await send("/url", undefined, "GET")];
  await send("/url", { url: `${site}#/study?set=mine` });
  await expect.poll(async () => (await texts(".design summary")).join()).toContain("1 template,");
  await find("td.heat");
  await send("/url", { url });
  await send("/refresh", {});
  await expect.poll(() => texts(".lines li")).toEqual(lines);
}

for (const [name, browser] of Object.entries(BROWSERS)) {
  test(`${name}: the same memories, and a drag, an edit, a link and a study`, async ({ site }) => {
    test.slow();
    await drive(browser, (send) => mainLoop(send, site));
  });
}

async function smallModel(send, site) {
  const press = async (value) => {
    const [element] = Object.values(await send("/element", { using: "xpath", value }));
    await send("/execute/async", { script: "setTimeout(arguments[0], 600)", args: [] });
    await send(`/element/${element}/click`, {});
  };
  const script = "return document.querySelector('.deciders').textContent";
  await send("/url", { url: `${site}#/play?lang=en` });
  await press("//button[.='Ask the model']");
  await press("//button[starts-with(., 'Download it')]");
  await expect.poll(() => send("/execute/sync", { script, args: [] }), PATIENCE).toMatch(/\d+% \(run here\)/);
}

for (const [name, browser] of Object.entries(BROWSERS)) {
  withModel(`${name}: the small model downloads and answers`, async ({ site }) => {
    withModel.slow();
    await drive(browser, (send) => smallModel(send, site));
  });
}
