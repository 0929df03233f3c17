// Runs every `bench/*.bench.ts`, or those named: `npm run bench -- slicing`.
import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { buildPackage } from "./build/package.js";
import { ensureChromium } from "./lib/browsers.js";
import { main, root, runTool, say } from "./lib/shell.js";

const SUFFIX = ".bench.ts";

await main(async () => {
  const folder = join(root, "scripts/bench");
  const known = readdirSync(folder)
    .filter((file) => file.endsWith(SUFFIX))
    .map((file) => file.slice(0, -SUFFIX.length));
  const asked = process.argv.slice(2);
  const unknown = asked.find((name) => !known.includes(name));
  if (unknown)
    throw new Error(`No benchmark is named ${unknown}. Choose from ${known.join(", ")}.`);

  await buildPackage();
  ensureChromium();
  say(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}`);
  for (const name of asked.length > 0 ? asked : known) {
    say(`Benchmark: ${name}`);
    runTool("tsx", "tsx", [join(folder, name + SUFFIX)]);
  }
});
