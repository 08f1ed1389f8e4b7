import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { serve } from "../../../scripts/lib/static-server.mjs";
import { expect, test } from "../support/app.js";

const isControlled = (app) =>
  expect
    .poll(() => app.page.evaluate(() => navigator.serviceWorker.controller !== null), { timeout: 30_000 })
    .toBe(true);

test("after one visit everything works with the server gone, and the app can be installed", async ({ newApp }) => {
  const [server, app] = [await serve("dist", 0, "/offline/"), await newApp({ serviceWorkers: "allow" })];
  app.site = server.url;
  await app.open();
  await isControlled(app);
  const { errors, data } = await (await app.page.context().newCDPSession(app.page)).send("Page.getAppManifest");
  expect([errors, JSON.parse(data).display]).toEqual([[], "standalone"]);
  server.close();

  for (const [view, sign] of [
    ["play?t=shelter-5", "So they pick"],
    ["learn?lang=ru", "Ваш ход"],
    ["study?lang=en", "Beside the paper"],
    ["class?show=handout", "Group 6"],
    ["templates", "Built-in"],
  ]) {
    await app.page.goto("about:blank");
    await app.open(`#/${view}`);
    await expect(app.text(sign)).toBeVisible();
  }
  await app.upload("Import", "depot.xlsx", readFileSync("tests/fixtures/depot.xlsx"));
  await expect(app.text("Imported 1 template")).toBeVisible();
});

/** Stands before a site as Cloudflare Pages does: NAME.html is redirected to NAME, which serves it. */
async function withoutExtensions(site) {
  const server = createServer(async ({ url }, response) => {
    if (url.endsWith(".html")) return response.writeHead(308, { location: url.replace(/(index)?\.html$/, "") }).end();
    const answer = await fetch(site + url.slice(1).replace(/^\w+$/, "$&.html"));
    const body = Buffer.from(await answer.arrayBuffer());
    response.writeHead(answer.status, { "content-type": answer.headers.get("content-type") }).end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return { url: `http://127.0.0.1:${server.address().port}/`, close: () => server.close().closeAllConnections() };
}

test("a student's link works on a host that redirects .html, again, offline and cut short", async ({
  newApp,
  site,
}) => {
  const host = await withoutExtensions(site);
  const app = await newApp({ serviceWorkers: "allow" });
  const fragment = readFileSync("tests/fixtures/v2/join-link.txt", "utf8").trim();
  const visit = async (path, sign) => {
    await app.page.goto("about:blank");
    await app.open(host.url + path);
    await expect(sign).toBeVisible();
    await expect(app.link("Play")).toHaveCount(0);
  };
  await visit(`join.html${fragment}`, app.button("Group 1"));
  await expect(app.page).toHaveURL(`${host.url}join${fragment}`);
  await isControlled(app);
  await visit(`join.html${fragment}`, app.button("Group 1"));
  await visit("join", app.text("ask your teacher"));
  host.close();
  await visit(`join${fragment}`, app.button("Group 1"));
});

test("an update is offered, never forced, and never mixed with the old files", async ({ newApp }, { outputDir }) => {
  cpSync("dist", outputDir, { recursive: true });
  const [server, app] = [await serve(outputDir), await newApp({ serviceWorkers: "allow" })];
  app.site = server.url;
  await app.open();
  await isControlled(app);

  appendFileSync(`${outputDir}/lessons/en.txt`, "lesson.meeting.title = The next release\n");
  cpSync("public/scripts/service-worker.js", `${outputDir}/service-worker.js`);
  writeFileSync(
    `${outputDir}/index.html`,
    readFileSync("dist/index.html", "utf8").replace(/<meta http-equiv[^>]*>/, ""),
  );
  execFileSync("node", ["scripts/lib/finish-site.mjs", outputDir]);
  await app.page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await expect(app.button("Update now")).toBeVisible();
  await app.link("Teach").click();
  await expect(app.button("Update now")).toHaveCount(0);
  await app.link("Lesson").click();
  await expect(app.text("Where does the team move?")).toBeVisible();
  await app.button("Update now").click();
  await expect(app.text("The next release")).toBeVisible();
  server.close();
});

test("the zip runs the main loop elsewhere, under a sub-path", async ({ app }, { outputDir }) => {
  execFileSync("scripts/pack", [`${outputDir}/site.zip`]);
  execFileSync("unzip", ["-q", "site.zip", "-d", "unpacked"], { cwd: outputDir });
  const server = await serve(`${outputDir}/unpacked`, 0, "/a/b/");
  await app.open(`${server.url}#/play`);
  await app.drag(app.card("within four hours"), "Everyone");
  await expect(app.margin).toHaveText(/^\+[34]/);
  const picture = await app.page.locator("meta[property='og:image']").getAttribute("content");
  expect((await fetch(server.url + picture)).headers.get("content-type")).toBe("image/png");
  server.close();
});
