import { defineConfig } from "@playwright/test";
import { chromiumOptions } from "./scripts/lib/browsers.js";

const EVERY_BROWSER = ["render/**/*.spec.ts", "live/**/*.spec.ts"];
const MAIN_JOB = "package/{main-job,sound-folder}.spec.ts";

// Their drivers now and then lose a browser. A test that needed another try is listed as flaky.
const OTHER_BROWSER = { testMatch: [...EVERY_BROWSER, MAIN_JOB], retries: 2 };

export default defineConfig({
  testDir: "tests",
  // Real-time audio tests need the machine's cores to themselves.
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: { launchOptions: chromiumOptions() },
  projects: [
    { name: "node", testMatch: "node/**/*.spec.ts" },
    // Many of these run in real time, which a machine that stalls for seconds can spoil.
    { name: "chromium", testMatch: ["browser/**/*.spec.ts", ...EVERY_BROWSER], retries: 2 },
    { name: "package", testMatch: "package/*.spec.ts" },
    { name: "firefox", ...OTHER_BROWSER, use: { browserName: "firefox" } },
    { name: "webkit", ...OTHER_BROWSER, use: { browserName: "webkit" } },
  ],
});
