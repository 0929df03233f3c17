import { folderNames } from "heelstrike/slice";
import { sliced } from "../shared/pool.js";

/** The lines of a game that do what the preview does. */
export function snippet(markupFile: string, clip: string, lookAhead: boolean): string {
  const path = JSON.stringify(`./${markupFile}`);
  const attributes = markupFile.endsWith(".json") ? ' with { type: "json" }' : "";
  return `import { AudioEngine } from "heelstrike";
import { attachFootsteps } from "heelstrike/three";
import markup from ${path}${attributes};
const audio = new AudioEngine();
const pool = await audio.loadPool( // the unpacked zip
  ${JSON.stringify(`${poolFolder()}manifest.json`)});
const feet = attachFootsteps(audio, hero, {
  actions: { ${JSON.stringify(clip)}: action }, // and so on
  markup,
  event: pool,
${lookAhead ? "" : "  lookAhead: 0,\n"}});
// On every frame, after mixer.update(delta):
feet.update(delta, now);
audio.update();`;
}

/** A zip of several takes has a folder for each. */
function poolFolder(): string {
  const folder = sliced.takes.length > 1 && folderNames(sliced.takes)[sliced.index];
  return folder ? `steps/${encodeURIComponent(folder)}/` : "steps/";
}
