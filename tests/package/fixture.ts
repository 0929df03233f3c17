import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { root } from "../../scripts/lib/shell.js";
import { test as base, expect } from "../support/any-browser.js";
import { codeBlocks } from "../support/docs.js";
import { COLLECT_ERRORS } from "../support/drivers/browser-page.js";
import { createProject, STEPS, shell } from "./project.js";

export { expect };

export const TOOLS_RESULT = { hits: STEPS, plants: 2, picked: "walk-01.ogg", converted: 1 };
export const PAGE = `<!doctype html><link rel="icon" href="data:,"><script>${COLLECT_ERRORS}</script>`;

/** The README's first example, word for word, between a scene and a use of the other entries. */
const MAIN = `
import { camera, hero, idle, mixer, renderer, run, scene, timer, walk } from "./scene.js";
import { useTools } from "./tools.js";
${codeBlocks("README.md", "js")[0]}
window.useTools = async () => {
  const read = async (url) => new Uint8Array(await (await fetch(url)).arrayBuffer());
  return useTools(await read("walk.wav"), await read("hero.glb"));
};`;

export const test = base.extend({
  autoplay: [false, { scope: "worker" }],

  project: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright requires a destructuring pattern.
    async ({}, use) => {
      const folder = mkdtempSync(join(tmpdir(), "heelstrike-game-"));
      const packed = shell(`npm pack --ignore-scripts --json --pack-destination "${folder}"`, root);
      const [{ filename, files }] = Object.values(JSON.parse(packed));
      const tarball = join(folder, filename);
      const warnings = await createProject(folder, tarball);
      const commands = codeBlocks("README.md", "sh").find((block) =>
        block.includes("heelstrike slice"),
      );
      for (const command of commands.trim().split("\n")) shell(command, folder);
      for (const name of ["scene", "tools"]) {
        copyFileSync(join(root, `tests/package/game/${name}.ts`), join(folder, `src/${name}.js`));
      }
      writeFileSync(join(folder, "src/main.js"), MAIN);
      writeFileSync(
        join(folder, "index.html"),
        `${PAGE}<script type="module" src="/src/main.js"></script>`,
      );
      await use({ folder, tarball, warnings, files: files.map(({ path }) => path) });
      rmSync(folder, { recursive: true, force: true });
    },
    { scope: "worker", timeout: 600_000 },
  ],
});

/** Opens the game as a player would, with a click to start its sound. */
export async function expectWorkingGame(page, url) {
  const waitFor = async (condition) => {
    const failedOrMet = () => page.throwPageErrors().then(condition);
    await expect.poll(failedOrMet, { timeout: 60_000 }).toBe(true);
  };
  await page.goto(url);
  await waitFor(() => page.evaluate(() => "useTools" in window));
  const playbacks = await page.recordPlaybacks();
  await page.click();
  const heard = async () => (await playbacks.read()).filter(({ cancelled }) => !cancelled);
  await waitFor(async () => (await heard()).length >= 4);
  const buffers = (await heard()).map(({ buffer }) => buffer);
  expect(buffers.filter((buffer, index) => buffer === buffers[index - 1])).toEqual([]);
  expect(await page.evaluate(() => useTools())).toEqual(TOOLS_RESULT);
}
