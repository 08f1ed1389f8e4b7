// Steps that the tests of runs share.

import { expect } from "./app.js";

export const SMALL =
  "#/study?v=1&templates=bus-1,lunch-1&layouts=psp,spp&policies=rarest,summary&budgets=60&seeds=17,42&show=model";

export async function setUp(app, provider, design = SMALL) {
  await app.open(design);
  await app.connect(provider.settings);
  await expect(app.status("Estimate")).toContainText("calls");
}

export const finished = (app) => expect(app.status("Run")).toHaveText("Finished", { timeout: 240_000 });

export async function runWhole(app, provider, design) {
  await setUp(app, provider, design);
  await app.enter("Calls at once", "16");
  await app.button("Start the whole study").click();
  await finished(app);
  return app.download("Download CSV");
}

/** Has the provider keep each reply back. Each function in the list that it gives lets one go. */
export function holdReplies(provider) {
  const [held, { answer }] = [[], provider];
  provider.answer = (...call) => new Promise((resolve) => held.push(() => resolve(answer(...call))));
  return held;
}
