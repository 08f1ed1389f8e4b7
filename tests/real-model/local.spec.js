// Run by scripts/check-model, which starts the servers. The answers are printed and not judged: small models are often wrong.

import { mkdir, writeFile } from "node:fs/promises";
import { expect, parseCsv, test } from "../e2e/support/app.js";

const { OLLAMA_URL, LLAMA_URL, MODEL } = process.env;
const PATIENCE = { timeout: 3 * 3_600_000 };
const SERVERS = {
  Ollama: { provider: "Ollama", url: OLLAMA_URL, model: MODEL, timeout: 1800 },
  "llama-server": { provider: "llama.cpp", url: LLAMA_URL, model: MODEL, timeout: 1800 },
};

test("one answer in Play", async ({ app }) => {
  await app.open();
  await app.connect(SERVERS.Ollama);
  await app.button("Ask the model").click();
  await expect(app.text(/From a real model/).or(app.alert)).toBeVisible(PATIENCE);
  await expect(app.alert).toHaveCount(0);
  console.log(await app.page.locator(".ask").innerText());
});

for (const [name, server] of Object.entries(SERVERS)) {
  test(`a study of 48 decisions on ${name}`, async ({ app }) => {
    await app.open("#/study?v=1&policies=rarest&show=model");
    await app.connect(server);
    await app.enter("Calls at once", "1");
    await expect(app.text("The small run is 48 decisions")).toBeVisible();
    await app.button("Start with a small run").click();
    await expect(app.status("Run").filter({ hasText: "Finished" }).or(app.alert)).toBeVisible(PATIENCE);
    await expect(app.alert).toHaveCount(0);
    await expect(app.text("Does the policy matter")).toBeVisible();

    const csv = await app.download("Download CSV");
    expect(parseCsv(csv).filter((row) => row.status !== "missing")).toHaveLength(48);
    await mkdir("model-check", { recursive: true });
    await writeFile(`model-check/${MODEL}-${name}.csv`, csv);
    await writeFile(`model-check/${MODEL}-${name}.jsonl`, await app.download("Export the run"));
    console.log(await app.page.locator(".figures").innerText(), await app.table("Accuracy in %").first().innerText());
  });
}

test("a live discussion", async ({ app }) => {
  await app.open();
  await app.connect(SERVERS.Ollama);
  await app.tab("Where evidence is lost");
  await app.expand("Let a real model discuss it");
  await app.button("Start the discussion").click();
  await expect(app.text("Waiting for the model")).toBeVisible();
  await expect(app.page.getByText("Waiting for the model")).toHaveCount(0, PATIENCE);
  await expect(app.alert).toHaveCount(0);
  await expect(app.table("Who decided what").getByRole("row")).toHaveCount(6);
  await expect(app.table("Who decided what")).not.toContainText("–");
  console.log(await app.page.getByRole("tabpanel").innerText());
});
