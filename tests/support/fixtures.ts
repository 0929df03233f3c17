import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test as base } from "@playwright/test";
import { root } from "../../scripts/lib/shell.js";
import { type Site, startSite } from "../../scripts/lib/site.js";

export { expect } from "@playwright/test";

export const test = base.extend<{ site: Site; scratch: string; corpus: string }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright requires a destructuring pattern.
  site: async ({}, use) => {
    const site = await startSite();
    await use(site);
    await site.close();
  },

  /** An empty folder outside the checkout. */
  // biome-ignore lint/correctness/noEmptyPattern: as above.
  scratch: async ({}, use) => {
    const folder = mkdtempSync(join(tmpdir(), "heelstrike-"));
    await use(folder);
    rmSync(folder, { recursive: true, force: true });
  },

  /** The corpus folder. A test that asks for it is skipped when there is none. */
  // biome-ignore lint/correctness/noEmptyPattern: as above.
  corpus: async ({}, use) => {
    const folder = process.env.HEELSTRIKE_CORPUS;
    base.skip(!folder, "HEELSTRIKE_CORPUS is not set");
    await use(resolve(folder ?? ""));
  },
});

/** Runs the built command line. */
export function heelstrike(args: string[], cwd = root) {
  const cli = join(root, "dist/cli.js");
  return spawnSync(process.execPath, [cli, ...args], { cwd, encoding: "utf8", maxBuffer: 2 ** 28 });
}
