// The two games that the gait checks drive.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { recordPlaybacks } from "heelstrike/playwright";
import { root, run } from "../lib/shell.js";
import type { Site } from "../lib/site.js";
import type { Game } from "./gaits.js";

/** The studio's own scene, by its own controls, with every sound but the hiker's steps off. */
export async function openDemo(page: Page, studioUrl: string): Promise<Game> {
  const playbacks = await recordPlaybacks(page);
  // Software WebGL pays for every pixel.
  await page.setViewportSize({ width: 420, height: 400 });
  await page.goto(`${studioUrl}#play`);
  await page.getByRole("slider", { name: "Crowd" }).fill("0");
  for (const name of ["Ambience", "Music"]) await page.getByRole("checkbox", { name }).uncheck();
  return {
    name: "The demo's hiker",
    playbacks,
    markup: await (await page.request.get(`${studioUrl}hiker.contacts.json`)).json(),
    gaits: ["Idle", "Sneak", "Walk", "Sprint"],
    setGait: (name) => page.getByRole("radio", { name }).check(),
  };
}

/** The corpus's robot and its walk on concrete, put through the command line into `scratch`. */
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
  heelstrike("slice", join(corpus, "recordings/walk-concrete.flac"), "--out", "steps");
  heelstrike("mark", rig, "--out", "robot.json", ...gaits.flatMap((gait) => ["--clip", gait]));
  const markup = JSON.parse(readFileSync(join(scratch, "robot.json"), "utf8"));
  site.mount("/steps/", join(scratch, "steps"));
  site.serve("/robot.glb", readFileSync(rig));

  const playbacks = await recordPlaybacks(page);
  await page.goto(site.url);
  const game = await page.evaluateHandle<{ setGait(name: string): void }>(
    `import("/scripts/verify/plain-game.js").then(({ start }) =>
      start("/robot.glb", "/steps/manifest.json", ...${JSON.stringify([markup, speeds])}))`,
  );
  return {
    name: "RobotExpressive on walk-concrete",
    playbacks,
    markup,
    gaits,
    speeds,
    setGait: (name) => game.evaluate((running, gait) => running.setGait(gait), name),
  };
}
