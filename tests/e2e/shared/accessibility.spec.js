import { createRequire } from "node:module";
import { readFileSync } from "node:fs";
import { expect, test } from "../support/app.js";
import { translate } from "../support/russian.js";

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

async function openDrawers(app) {
  const closed = app.page.locator("details:not([open]) > summary");
  while (await closed.count()) {
    await closed.first().click();
    await app.settled();
    await expect(app.page.locator(".spinner")).toHaveCount(0);
  }
}

const inTab = (name, act) => async (app) => {
  await app.tab(name);
  await expect(app.page.getByRole("tabpanel").getByRole("heading").first()).toBeVisible();
  await act?.(app);
};

async function pauseTalk(app) {
  await app.button("Watch them talk").click();
  await app.button("Pause").click();
}

async function reword(app) {
  await app.button("Edit facts").click();
  await app.page.locator('[data-fact="6"] textarea').fill("Its scanners killed three patients.");
  await app.button("Done editing").click();
}

const restore = (app) => app.upload("Restore a backup", "backup.jsonl", readFileSync("tests/fixtures/v1/backup.jsonl"));

async function importGrid(app) {
  await app.button("Bring your own").click();
  await app.upload("Import", "grid.csv", readFileSync("tests/fixtures/exercises/tick-grid.csv"));
}

/** The import of the scene before is still open. */
async function confirmGrid(app) {
  await app.button("Go on with your import").click();
  await app.button("Read it this way").click();
}

async function meet(app) {
  for (let turn = 0; turn < 4; turn++) await app.page.locator(".fact-card").nth(turn).click();
  await app.button("Vote for the Loft").first().click();
}

async function seeAverages(app) {
  await app.buttonWith("Someone who asks").click();
  await app.button("Skip to 1,000 such meetings").click();
}

/** Each view, what to do there, and a text that shows that it is ready. */
const SCENES = [
  ["", null, "crowds their small shared memory"],
  ["", (app) => app.button("Make it yours").click(), "What must you decide?"],
  ["", (app) => app.button("Share").click(), "Save picture"],
  ["#/play", reword, "Still for Hallum?"],
  ["#/agents", null, "Start with twelve of ours"],
  ["#/agents?templates=bus-1&show=fix", null, "Keep it fixed"],
  ["#/play", inTab("Where evidence is lost", openDrawers), "Start the discussion"],
  ["#/play", inTab("Eight layouts", (app) => app.expand("Every policy, as a table")), "The marked cell"],
  ["#/play", inTab("Every layout"), "does not lead in"],
  ["#/play", inTab("Compare", (app) => app.button("Pin this scenario").click()), "Kept only here"],
  ["#/play", pauseTalk, "Resume"],
  ["#/play?layout=spp", (app) => app.openEditor(), "Add a fact"],
  ["#/play?budget=900", (app) => app.button("Model settings").first().click(), "Base URL"],
  ["#/learn?step=meeting&seed=1", (app) => app.page.locator(".fact-card").first().click(), "3 turns left"],
  ["#/learn?step=meeting&seed=2", meet, "Play it again"],
  ["#/learn?step=remedies", seeAverages, "No rule"],
  ["#/learn?step=quiz", (app) => app.button("One to one").click(), "one witness"],
  ["#/learn?step=ending&homework=meeting", null, "Hand this in"],
  ["#/learn?step=homework", null, "can be forged"],
  ["#/learn?step=alone", null, "Which would you choose"],
  ["#/learn?step=balance", (app) => app.button("Balance first").click(), "no cure"],
  ["#/learn?step=rescue", null, "Par: 1"],
  ["#/templates", restore, "My scanners"],
  ["#/transcript", (app) => app.button("Fill in an example").click(), "lost mostly in"],
  [
    "#/transcript",
    (app) =>
      app
        .button("Fill in an example")
        .click()
        .then(() => app.button("Find it").first().click()),
    "Search for words",
  ],
  ["#/study?templates=bus-1&show=memory", null, "Take the cases"],
  ["#/study?templates=bus-1,bus-2", (app) => app.expand("Change the design"), "Beside the paper"],
  [
    "#/play",
    (app) => app.expand("How do they pick?").then(() => app.expand("small real model")),
    "built without the small model",
  ],
  ["#/study?show=recorded", (app) => app.expand("main test"), "Holm"],
  ["#/study?templates=bus-1&show=audit", null, "most fragile"],
  ["#/study?templates=bus-1&show=compare", null, "Copy as Markdown"],
  ["#/study?templates=bus-1&show=model", (app) => app.expand("Use your own prompts"), "study, estimated"],
  ["#/study?show=runs", null, "4 of 4 trials answered"],
  ["#/study?show=runs", (app) => app.link("Open").first().click(), "Does the policy matter"],
  ["#/class?class=new", null, "Saved classes"],
  ["#/class?class=new", importGrid, "Check where each part goes"],
  ["#/class?class=new", confirmGrid, "still to answer"],
  ["#/class?students=4&show=handout", null, "seat 4"],
  ["#/class?students=4&show=run", (app) => app.button("Open the projector").click(), "Scan this"],
  [
    "#/class?students=4&show=run",
    (app) =>
      app
        .button("Open the projector")
        .click()
        .then(() => app.choose("Phase", "Discuss")),
    "+1 minute",
  ],
  ["#/class?students=4&show=debrief", null, "Start the reveal"],
  ["#/class?class=new&show=second", null, "Start round 2"],
  ["#/class?class=new&show=debrief", (app) => app.button("Start the reveal").click(), "Everyone knew this"],
  ["#/class?class=new&show=debrief", (app) => app.buttonWith("Votes and facts").first().click(), "Next group"],
  ["#/class?class=new&show=guide", (app) => app.expand("The solution"), "Readings"],
  ["#/role", null, "Class code"],
  ["#/role?id=1&n=44s6&c=hire-en", null, "Which group"],
  ["#/role?id=1&n=44r6&rule=list&g=1&s=1&c=hire-en", null, "Your own choice"],
  [readFileSync("tests/fixtures/v1/role-link.txt", "utf8").trim(), null, "What you know"],
];

const TOUR_MILLISECONDS = 900_000;
const LAPTOP = { width: 1366, height: 768 };
// A window of 1366 pixels at 200% zoom is 683 wide.
const NARROW = [
  { width: 320, height: 640 },
  { width: 683, height: 384 },
];

async function comeToRest(app) {
  await expect(app.page.locator("[aria-busy=true]")).toHaveCount(0);
  await app.page.mouse.move(0, 0);
  await app.settled();
}

async function expectNoViolation(app) {
  await app.page.evaluate(AXE);
  for (const colorScheme of ["dark", "light"]) {
    await app.page.emulateMedia({ colorScheme });
    await app.settled();
    const { violations } = await app.page.evaluate(() =>
      window.axe.run({ rules: { "target-size": { enabled: true } } }),
    );
    const described = violations.map(
      ({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 120)} ${nodes[0].any[0]?.message ?? ""}`,
    );
    expect.soft(described, colorScheme).toEqual([]);
  }
}

async function expectNoSidewaysScroll(app) {
  const overflow = () =>
    [document.documentElement, ...document.querySelectorAll("dialog[open]")].map(
      (box) => box.scrollWidth - box.clientWidth,
    );
  for (const viewport of NARROW) {
    await app.page.setViewportSize(viewport);
    await expect.poll(async () => Math.max(...(await app.page.evaluate(overflow))), `${viewport.width} pixels`).toBe(0);
  }
  await app.page.setViewportSize(LAPTOP);
}

async function expectTabToReachAll(app) {
  const count = await app.page.evaluate(() => {
    const scope = document.querySelector("dialog[open]") ?? document;
    const controls = [...scope.querySelectorAll("a, button, input, select, textarea, summary")];
    // A card's toggles are reached once it is picked up.
    window.unreached = new Set(
      controls.filter(
        (control) =>
          !control.disabled &&
          !control.closest(".board:not(.editing) .holders") &&
          control.checkVisibility() &&
          control !== document.activeElement,
      ),
    );
    addEventListener("focusin", (event) => window.unreached.delete(event.target));
    return controls.length + scope.querySelectorAll("[tabindex]").length;
  });
  for (let press = 0; press <= count + 2; press++) await app.page.keyboard.press("Tab");
  const unreached = await app.page.evaluate(() =>
    [...window.unreached].map((control) => control.outerHTML.slice(0, 80)),
  );
  expect.soft(unreached).toEqual([]);
}

test("every view passes axe in both themes, fits a narrow window, keeps still if asked, and is reached by Tab", async ({
  newApp,
}) => {
  test.setTimeout(TOUR_MILLISECONDS);
  const app = await newApp({ reducedMotion: "reduce" });
  for (const [fragment, act, sign] of SCENES) {
    await test.step(fragment, async () => {
      await app.page.goto("about:blank");
      await app.open(fragment);
      await act?.(app);
      await expect(app.text(sign)).toBeVisible();
      await comeToRest(app);
      expect(await app.page.evaluate(() => document.getAnimations().length)).toBe(0);
      await expectNoViolation(app);
      await expectNoSidewaysScroll(app);
      await expectTabToReachAll(app);
    });
  }
});

test("every view passes axe in both themes, in Russian", async ({ newApp }) => {
  test.setTimeout(TOUR_MILLISECONDS);
  const app = translate(await newApp({ locale: "ru-RU", reducedMotion: "reduce" }));
  for (const [fragment, act] of SCENES) {
    await test.step(fragment, async () => {
      await app.page.goto("about:blank");
      await app.open(fragment && `${fragment}${fragment.includes("?") ? "&" : "?"}lang=ru`);
      await expect(app.page.locator("html")).toHaveAttribute("lang", "ru");
      await expect(app.page.locator("main :is(button, a, li)").first()).toBeVisible();
      await act?.(app);
      await expect(app.page.locator(".spinner")).toHaveCount(0);
      await comeToRest(app);
      await expectNoViolation(app);
    });
  }
});
