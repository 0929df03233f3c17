// Runs in every browser. `tarball.spec.ts` tries the other bundlers, in Chromium.
import { join } from "node:path";
import * as vite from "vite";
import { expectWorkingGame, test } from "./fixture.js";

test("the main job runs from Vite's build", async ({ page, project, site }) => {
  await vite.build({ root: project.folder, base: "./", configFile: false, logLevel: "error" });
  site.mount("/game/", join(project.folder, "dist"));
  await expectWorkingGame(page, `${site.url}game/`);
});
