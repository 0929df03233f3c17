import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { root } from "../../scripts/lib/shell.js";
import { expect, test } from "../support/fixtures.js";
import { createProject, STEPS, shell } from "./project.js";

test("the last commit installs from a git URL, building itself", async ({ scratch }) => {
  test.skip(!existsSync(join(root, ".git")), "this is not a git checkout");
  test.setTimeout(30 * 60_000);
  const commit = shell("git rev-parse HEAD", root).trim();
  // Sharing the compiled dependencies saves several minutes.
  const env = { CARGO_TARGET_DIR: resolve(root, process.env.CARGO_TARGET_DIR ?? "target") };
  await createProject(scratch, `git+${pathToFileURL(resolve(root))}#${commit}`, env);
  const printed = shell("npx heelstrike slice walk.wav --out steps --json", scratch);
  expect(JSON.parse(printed).clips).toHaveLength(STEPS);
});
