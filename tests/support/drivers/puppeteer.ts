// Playwright cannot drive a stock Firefox. Both libraries count their own `evaluate` as a gesture,
// so scripts go by the protocol underneath.
import puppeteer, { type Browser, type Page } from "puppeteer-core";
import { findChromium, findFirefox } from "../../../scripts/lib/browsers.js";
import { hasDisplay } from "../../../scripts/lib/display.js";
import type { Driver, LaunchOptions } from "./driver.js";
import { startXvfb } from "./xvfb.js";

export async function launchChromium({ autoplay, sink }: LaunchOptions): Promise<Driver> {
  const policy = autoplay ? "no-user-gesture-required" : "document-user-activation-required";
  const browser = await puppeteer.launch({
    executablePath: findChromium(),
    args: [
      `--autoplay-policy=${policy}`,
      "--enable-unsafe-swiftshader",
      "--disable-component-update",
      // Chromium refuses to start as root with its sandbox.
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ],
    // A muted Chromium runs on a timer instead of the device's clock.
    ignoreDefaultArgs: sink ? ["--mute-audio"] : [],
    env: { ...process.env, ...sink?.env },
  });
  const page = await browser.newPage();
  const session = await page.createCDPSession();
  return driverOf(browser, page, async (expression) => {
    const call = { expression, awaitPromise: true };
    const { result, exceptionDetails } = await session.send("Runtime.evaluate", call);
    if (exceptionDetails) throw new Error(result.description);
    return result.value;
  });
}

export async function launchFirefox({ autoplay, sink }: LaunchOptions): Promise<Driver> {
  // Even when headless, Firefox gets WebGL only through a display.
  const display = hasDisplay() ? undefined : await startXvfb();
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: findFirefox(),
    extraPrefsFirefox: {
      "media.autoplay.default": autoplay ? 0 : 1,
      "media.volume_scale": sink ? "1.0" : "0.0",
      "webgl.force-enabled": true,
      // On PulseAudio, a page's first read of `outputLatency` can deadlock Firefox. With these it
      // is a fixed 25 ms, and the device is not asked.
      "privacy.fingerprintingProtection": true,
      "privacy.fingerprintingProtection.overrides": "-AllTargets,+AudioContext",
    },
    env: { ...process.env, ...sink?.env, ...display?.env },
  });
  const page = await browser.newPage();
  const target = { context: page.mainFrame()._id };
  const driver = driverOf(browser, page, async (expression) => {
    const call = { expression, target, awaitPromise: true };
    const { result: outcome } = await browser.connection.send("script.evaluate", call);
    if (outcome.type === "exception") throw new Error(outcome.exceptionDetails.text);
    return outcome.result.value;
  });
  return { ...driver, close: () => driver.close().finally(display?.stop) };
}

function driverOf(browser: Browser, page: Page, evaluate: Driver["evaluate"]): Driver {
  return {
    evaluate,
    goto: (url) => page.goto(url),
    click: (x, y) => page.mouse.click(x, y),
    close: () => browser.close(),
  };
}
