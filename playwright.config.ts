import { defineConfig } from "@playwright/test";
import { chromiumOptions } from "./scripts/lib/browsers.js";

const EVERY_BROWSER = ["render/**/*.spec.ts", "live/**/*.spec.ts"];
const MAIN_JOB = "package/main-job.spec.ts";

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
    { name: "chromium", testMatch: ["browser/**/*.spec.ts", ...EVERY_BROWSER] },
    { name: "package", testMatch: "package/*.spec.ts" },
    { name: "firefox", testMatch: [...EVERY_BROWSER, MAIN_JOB], use: { browserName: "firefox" } },
    { name: "webkit", testMatch: [...EVERY_BROWSER, MAIN_JOB], use: { browserName: "webkit" } },
  ],
});
