import { BrowserPage } from "./drivers/browser-page.js";
import { startNullSink } from "./drivers/null-sink.js";
import { launchChromium, launchFirefox } from "./drivers/puppeteer.js";
import { launchWebKit } from "./drivers/webkit.js";
import { test as base } from "./fixtures.js";

export { expect } from "./fixtures.js";

const LAUNCHERS = { chromium: launchChromium, firefox: launchFirefox, webkit: launchWebKit };

/** For tests that run in each project's own browser, which `browserName` names. */
export const test = base.extend({
  /** With `test.use({ autoplay: false })`, audio waits for a click as it does for a player. */
  autoplay: [true, { scope: "worker", option: true }],

  browserPage: [
    async ({ browserName, autoplay }, use) => {
      const sink = await startNullSink();
      try {
        const driver = await LAUNCHERS[browserName]({ autoplay, sink });
        await use(new BrowserPage(driver));
        await driver.close();
      } finally {
        await sink?.stop();
      }
    },
    { scope: "worker" },
  ],

  /** A `BrowserPage` in place of Playwright's page. An uncaught error in it fails the test. */
  page: async ({ browserPage }, use) => {
    await use(browserPage);
    await browserPage.throwPageErrors();
    await browserPage.goto("about:blank");
  },
});
