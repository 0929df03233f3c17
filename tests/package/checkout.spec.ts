import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import semver from "semver";
import { root } from "../../scripts/lib/shell.js";
import { expect, test } from "../support/fixtures.js";
import { shell } from "./project.js";

test("a checkout with Windows' line-ending setting holds the committed bytes", ({ scratch }) => {
  test.skip(!existsSync(join(root, ".git")), "this is not a git checkout");
  shell(`git clone --quiet --config core.autocrlf=true "${root}" .`, scratch);
  const files = shell("git ls-files --eol", scratch).trim().split("\n");
  const unchanged = /^i\/(lf|-text|none) +w\/\1 /;
  expect(files.filter((line) => !unchanged.test(line))).toEqual([]);
});

test("`engines` admits no Node that Vite does not support", () => {
  const nodesOf = (folder) => JSON.parse(readFileSync(join(folder, "package.json"))).engines.node;
  expect(semver.subset(nodesOf(root), nodesOf(join(root, "node_modules/vite")))).toBe(true);
});
