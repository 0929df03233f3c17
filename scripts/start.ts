// Sets up, builds, and serves the page from its source.
import { join } from "node:path";
import { createServer } from "vite";
import { buildPackage } from "./build/package.js";
import { hasDisplay } from "./lib/display.js";
import { main, root, say } from "./lib/shell.js";

await main(async () => {
  await buildPackage();
  const server = await createServer({
    configFile: join(root, "vite.config.ts"),
    clearScreen: false,
    server: { open: hasDisplay() && !process.env.CI },
  });
  await server.listen();
  say("The studio is ready. Ctrl+C stops it.");
  server.printUrls();
});
