import { buildPackage } from "./build/package.js";
import { ensureFirefox } from "./lib/browsers.js";
import { main, runTool, say } from "./lib/shell.js";

await main(async () => {
  await buildPackage();
  ensureFirefox();
  say("Running the rendering tests in Firefox");
  runTool("@playwright/test", "playwright", ["test", "--project=firefox"]);
});
