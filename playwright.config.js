import { defineConfig } from "@playwright/test";

export const launchOptions = {
  executablePath: process.env.CHROMIUM || undefined,
  args: ["--disable-background-networking", "--disable-quic", "--disable-component-update", "--disable-sync"],
};

export default defineConfig({
  fullyParallel: true,
  workers: 2,
  // On two cores a page can stall. A test that passes only the second time is listed as flaky.
  retries: 1,
  reporter: "list",
  timeout: 90_000,
  expect: { timeout: 15_000 },
  use: { viewport: { width: 1366, height: 768 }, locale: "en-GB", serviceWorkers: "block", actionTimeout: 15_000, launchOptions },
  projects: [
    { name: "e2e", testDir: "tests/e2e" },
    { name: "other-browsers", testDir: "tests/other-browsers" },
    { name: "real-model", testDir: "tests/real-model", retries: 0, timeout: 3 * 3_600_000 },
    {
      name: "bench",
      testDir: "tests/bench",
      timeout: 240_000,
      use: { launchOptions: { ...launchOptions, args: [...launchOptions.args, "--enable-precise-memory-info"] } },
    },
  ],
});
