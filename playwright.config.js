import { defineConfig } from "@playwright/test";

export const launchOptions = {
  executablePath: process.env.CHROMIUM || undefined,
  args: ["--disable-background-networking", "--disable-quic", "--disable-component-update", "--disable-sync"],
};

export default defineConfig({
  fullyParallel: true,
  workers: 2,
  // A test gets one try, so a flaky one fails.
  retries: 0,
  forbidOnly: Boolean(process.env.CI),
  reporter: [["list"], ["./tests/e2e/support/strict-reporter.js"]],
  timeout: 90_000,
  expect: { timeout: 15_000 },
  use: {
    viewport: { width: 1366, height: 768 },
    locale: "en-GB",
    serviceWorkers: "block",
    actionTimeout: 15_000,
    launchOptions,
  },
  projects: [
    { name: "e2e", testDir: "tests/e2e" },
    { name: "other-browsers", testDir: "tests/other-browsers" },
    { name: "program", testDir: "tests/program", timeout: 300_000 },
    { name: "local-model", testDir: "tests/local-model", timeout: 600_000 },
    { name: "real-model", testDir: "tests/real-model", timeout: 3 * 3_600_000 },
    {
      name: "bench",
      testDir: "tests/bench",
      timeout: 240_000,
      use: { launchOptions: { ...launchOptions, args: [...launchOptions.args, "--enable-precise-memory-info"] } },
    },
  ],
});
