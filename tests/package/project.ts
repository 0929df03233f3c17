import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { characterGlb } from "../../scripts/examples/character.js";
import { footstepTake } from "../../scripts/examples/take.js";
import { root } from "../../scripts/lib/shell.js";

export const STEPS = 8;

/** Runs a command line as a user would type it, and returns what it printed. */
export function shell(command, cwd, extraEnv = {}) {
  return runLine(command, cwd, extraEnv).stdout;
}

function runLine(command, cwd, extraEnv) {
  // `npm test` exports its own project's settings, which must not leak into another project.
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^npm_(package|lifecycle|config_local_prefix)/.test(name),
  );
  const env = { ...Object.fromEntries(inherited), ...extraEnv };
  const result = spawnSync(command, {
    cwd,
    env,
    shell: true,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  if (result.status !== 0)
    throw new Error(`${command} failed:\n${result.stdout}\n${result.stderr}`);
  return result;
}

/**
 * Makes an empty project with a recording, a rig, three.js and heelstrike from `source`. Returns
 * npm's warnings.
 */
export async function createProject(folder, source, env?) {
  const { devDependencies } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  const three = ["three", "@types/three"].map((name) => `"${name}@${devDependencies[name]}"`);
  for (const part of ["public", "src"]) mkdirSync(join(folder, part), { recursive: true });
  writeFileSync(join(folder, "package.json"), '{ "private": true, "type": "module" }');
  for (const place of [folder, join(folder, "public")]) {
    writeFileSync(join(place, "walk.wav"), footstepTake({ steps: STEPS }).wav);
    writeFileSync(join(place, "hero.glb"), await characterGlb());
  }
  const flags = "--prefer-offline --no-audit --no-fund --loglevel=warn";
  return runLine(`npm install ${flags} "${source}" ${three.join(" ")}`, folder, env).stderr;
}
