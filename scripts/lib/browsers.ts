import { existsSync } from "node:fs";
import { chromium } from "@playwright/test";
import which from "which";
import { installFromApt } from "./apt.js";
import { hasDisplay } from "./display.js";
import { attempt, output, say, toolScript } from "./shell.js";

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
/** WebKitGTK plays and decodes through GStreamer, and needs a display even when automated. */
const WEBKIT_PACKAGES = [
  "webkit2gtk-driver",
  "xvfb",
  "pulseaudio",
  ...["plugins-base", "plugins-good", "plugins-bad", "libav"].map((part) => `gstreamer1.0-${part}`),
];

export const BROWSERS = ["chromium", "firefox", "webkit"] as const;
export type BrowserName = (typeof BROWSERS)[number];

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

export function findWebKitDriver(): string | undefined {
  return process.env.HEELSTRIKE_WEBKIT_DRIVER ?? firstInstalled(["WebKitWebDriver"]);
}

export function findPulseAudio(): string | undefined {
  return process.platform === "linux" ? firstInstalled(["pulseaudio"]) : undefined;
}

/** Installs a browser, and the sound server that gives it an output clock, if they are missing. */
export function ensureBrowser(name: BrowserName): void {
  if (!findPulseAudio()) installFromApt("pulseaudio");
  ({ chromium: ensureChromium, firefox: ensureFirefox, webkit: ensureWebKit })[name]();
}

export function ensureChromium(): string {
  if (!findChromium() && !installFromApt("chromium")) {
    say("Downloading Playwright's Chromium");
    const playwright = toolScript("@playwright/test", "playwright");
    attempt(process.execPath, [playwright, "install", "chromium"]);
  }
  return findChromium() ?? missing("Chromium or Chrome", "HEELSTRIKE_CHROMIUM");
}

function ensureFirefox(): string {
  if (!findFirefox()) installFromApt("firefox-esr");
  if (!hasDisplay()) ensureXvfb();
  return findFirefox() ?? missing("Firefox", "HEELSTRIKE_FIREFOX");
}

function ensureWebKit(): void {
  if (process.platform !== "linux") {
    throw new Error("The WebKit tests drive WebKitGTK, which needs Linux or a Linux container.");
  }
  const ready = () => findWebKitDriver() && findPulseAudio() && firstInstalled(["Xvfb"]);
  // The codecs are libraries, so only the package manager knows whether they are there.
  if (!output("dpkg-query", ["--status", ...WEBKIT_PACKAGES])) installFromApt(...WEBKIT_PACKAGES);
  if (!ready()) {
    throw new Error(
      "The WebKit tests need WebKitWebDriver, Xvfb, PulseAudio and GStreamer's codecs. On Debian " +
        `or Ubuntu, run "sudo apt-get install ${WEBKIT_PACKAGES.join(" ")}".`,
    );
  }
}

export function ensureXvfb(): void {
  const ready = () => firstInstalled(["xvfb-run"]) && firstInstalled(["xauth"]);
  if (!ready()) installFromApt("xvfb", "xauth");
  if (!ready()) throw new Error("There is no display. Install xvfb and xauth, or set DISPLAY.");
}

function missing(browser: string, variable: string): never {
  throw new Error(`Could not install ${browser}. Install it, or set ${variable} to its path.`);
}

/** Chromium as the tests, benchmarks and `verify` launch it: audio runs without a gesture. */
export function chromiumOptions(): { executablePath: string | undefined; args: string[] } {
  return {
    executablePath: findChromium(),
    args: ["--autoplay-policy=no-user-gesture-required", "--enable-unsafe-swiftshader"],
  };
}
