import { existsSync } from "node:fs";
import { chromium } from "@playwright/test";
import which from "which";
import { attempt, say, toolScript } from "./shell.js";

const CHROMIUM_NAMES = [
  "chromium",
  "chromium-browser",
  "google-chrome",
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
];
const FIREFOX_NAMES = [
  "firefox-esr",
  "firefox",
  "/Applications/Firefox.app/Contents/MacOS/firefox",
  "C:\\Program Files\\Mozilla Firefox\\firefox.exe",
];

function firstInstalled(names: string[]): string | undefined {
  return names.map((name) => which.sync(name, { nothrow: true })).find(Boolean) ?? undefined;
}

export function findChromium(): string | undefined {
  const playwrights = chromium.executablePath();
  return (
    process.env.HEELSTRIKE_CHROMIUM ??
    firstInstalled(CHROMIUM_NAMES) ??
    (existsSync(playwrights) ? playwrights : undefined)
  );
}

export function findFirefox(): string | undefined {
  return process.env.HEELSTRIKE_FIREFOX ?? firstInstalled(FIREFOX_NAMES);
}

export function ensureChromium(): string {
  if (!findChromium() && !installFromApt("chromium")) {
    say("Downloading Playwright's Chromium");
    const playwright = toolScript("@playwright/test", "playwright");
    attempt(process.execPath, [playwright, "install", "chromium"]);
  }
  return findChromium() ?? missing("Chromium or Chrome", "HEELSTRIKE_CHROMIUM");
}

export function ensureFirefox(): string {
  if (!findFirefox()) installFromApt("firefox-esr");
  return findFirefox() ?? missing("Firefox", "HEELSTRIKE_FIREFOX");
}

export function ensureXvfb(): void {
  const ready = () => firstInstalled(["xvfb-run"]) && firstInstalled(["xauth"]);
  if (!ready()) installFromApt("xvfb", "xauth");
  if (!ready()) throw new Error("There is no display. Install xvfb and xauth, or set DISPLAY.");
}

function missing(browser: string, variable: string): never {
  throw new Error(`Could not install ${browser}. Install it, or set ${variable} to its path.`);
}

/** Only as root: a test run should never stop to ask for a password. */
function installFromApt(...packages: string[]): boolean {
  if (process.getuid?.() !== 0 || !firstInstalled(["apt-get"])) return false;
  say(`Installing ${packages.join(" and ")} with apt-get`);
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  attempt("apt-get", ["update", "-qq"], { env });
  return attempt("apt-get", ["install", "-y", "-qq", ...packages], { env });
}

/** Chromium as the tests, benchmarks and `verify` launch it: audio runs without a gesture. */
export function chromiumOptions(): { executablePath: string | undefined; args: string[] } {
  return {
    executablePath: findChromium(),
    args: ["--autoplay-policy=no-user-gesture-required", "--enable-unsafe-swiftshader"],
  };
}
