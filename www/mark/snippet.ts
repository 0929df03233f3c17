import { folderNames } from "heelstrike/slice";
import { project } from "../project/project.js";
import { shownTake, takes } from "../slice/takes.js";

interface Game {
  markupFile: string;
  clip: string;
  lookAhead: boolean;
  /** Marks that have sounds of their own name events, which are in the sound folder's bank. */
  usesBank: boolean;
}

/** The lines of a game that do what the preview does. */
export function snippet({ markupFile, clip, lookAhead, usesBank }: Game): string {
  const text = (value: string) => JSON.stringify(value);
  const attributes = markupFile.endsWith(".json") ? ' with { type: "json" }' : "";
  const take = shownTake.value;
  const fromBank = usesBank && take && text(take.path.replace(/\.take\.[^.]*$/i, ""));
  const lines = [
    'import { AudioEngine } from "heelstrike";',
    'import { attachFootsteps } from "heelstrike/three";',
    usesBank && `import bank from ${text(`./${project.folder ?? "sound"}?bank`)};`,
    `import markup from ${text(`./${markupFile}`)}${attributes};`,
    "const audio = new AudioEngine();",
    usesBank && "await audio.preload(await audio.loadBank(bank));",
    !fromBank && "const pool = await audio.loadPool( // the unpacked zip",
    !fromBank && `  ${text(`${poolFolder()}manifest.json`)});`,
    "const feet = attachFootsteps(audio, hero, {",
    `  actions: { ${text(clip)}: action }, // and so on`,
    "  markup,",
    `  event: ${fromBank || "pool"},`,
    !lookAhead && "  lookAhead: 0,",
    "});",
    "// On every frame, after mixer.update(delta):",
    "feet.update(delta, now);",
    "audio.update();",
  ];
  return lines.filter(Boolean).join("\n");
}

/** A zip of several takes has a folder for each. */
function poolFolder(): string {
  const all = takes.value;
  const shown = shownTake.value;
  const names = all.length > 1 ? folderNames(all.map(({ fileName }) => fileName)) : [];
  const folder = shown && names[all.indexOf(shown)];
  return folder ? `steps/${encodeURIComponent(folder)}/` : "steps/";
}
