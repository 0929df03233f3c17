// Runs one browser's tests. Further arguments go to Playwright: `npm run test:webkit -- walk`.
import { buildPackage } from "./build/package.js";
import { BROWSERS, ensureBrowser } from "./lib/browsers.js";
import { main, runTool, say } from "./lib/shell.js";

await main(async () => {
  const [asked, ...rest] = process.argv.slice(2);
  const browser = BROWSERS.find((name) => name === asked);
  if (!browser) throw new Error(`Name a browser: ${BROWSERS.join(", ")}.`);
  ensureBrowser(browser);
  await buildPackage();
  say(`Testing in ${browser}`);
  runTool("@playwright/test", "playwright", ["test", `--project=${browser}`, ...rest]);
});
