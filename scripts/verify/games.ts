// The two games that the gait checks drive.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { root, run } from "../lib/shell.js";
import type { Site } from "../lib/site.js";
import type { Game } from "./gaits.js";
import { type Pools, recordSteps } from "./steps.js";

/** The studio's own scene, by its own controls, with every sound but the hiker's steps off. */
export async function openDemo(page: Page, studioUrl: string): Promise<Game> {
  const read = await recordSteps(page);
  // Software WebGL pays for every pixel.
  await page.setViewportSize({ width: 420, height: 400 });
  await page.goto(`${studioUrl}#play`);
  for (const name of ["Crowd", "Reverb"]) await page.getByRole("slider", { name }).fill("0");
  for (const name of ["Ambience", "Van", "Music"]) {
    await page.getByRole("checkbox", { name }).uncheck();
  }
  await page.evaluate(`globalThis.surfaceUnderfoot = () =>
    document.querySelector("#play-surface :checked").parentElement.textContent; undefined`);
  const json = async (file: string) => (await page.request.get(studioUrl + file)).json();
  const pools: Pools = {};
  for (const name of await page.locator("#play-surface label").allTextContents()) {
    pools[name] = (await json(`steps/${name.toLowerCase()}/manifest.json`)).clips;
  }
  return {
    name: "The demo's hiker",
    read: () => read(pools),
    markup: await json("hiker.contacts.json"),
    gaits: ["Idle", "Sneak", "Walk", "Sprint"],
    setGait: (name) => page.getByRole("radio", { name }).check(),
  };
}

/** The corpus's robot and its walks on two surfaces, put through the command line into `scratch`. */
export async function openRobot(
  page: Page,
  { site, corpus, scratch }: { site: Site; corpus: string; scratch: string },
): Promise<Game> {
  const heelstrike = (...args: string[]) =>
    run(process.execPath, [join(root, "dist/cli.js"), ...args], {
      cwd: scratch,
      stdio: ["ignore", "ignore", "inherit"],
    });
  const rig = join(corpus, "rigs/RobotExpressive.glb");
  const gaits = ["Idle", "Walking", "Running"];
  // Its run is exactly as long as its walk, so a game has to speed it up.
  const speeds = { Running: 1.5 };
  const json = (file: string) => JSON.parse(readFileSync(join(scratch, file), "utf8"));
  const pools: Pools = {};
  for (const name of ["concrete", "sand"]) {
    heelstrike("slice", join(corpus, `recordings/walk-${name}.flac`), "--out", `steps/${name}`);
    pools[name] = json(`steps/${name}/manifest.json`).clips;
  }
  heelstrike("mark", rig, "--out", "robot.json", ...gaits.flatMap((gait) => ["--clip", gait]));
  const markup = json("robot.json");
  site.mount("/steps/", join(scratch, "steps"));
  site.serve("/robot.glb", readFileSync(rig));

  const read = await recordSteps(page);
  await page.goto(site.url);
  const game = await page.evaluateHandle<{ setGait(name: string): void }>(
    `import("/scripts/verify/plain-game.js").then(({ start }) =>
      start("/robot.glb", ...${JSON.stringify([Object.keys(pools), markup, speeds])}))`,
  );
  return {
    name: "RobotExpressive on concrete and sand",
    read: () => read(pools),
    markup,
    gaits,
    speeds,
    setGait: (name) => game.evaluate((running, gait) => running.setGait(gait), name),
  };
}
