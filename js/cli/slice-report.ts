import { join } from "node:path";
import type { Clip, Manifest } from "../slice.js";
import { counted, table } from "./terminal.js";

const MOST_ROWS = 40;

/** The survey, a row for each clip, and where to look next. */
export function report({ source, clips, excluded }: Manifest, folder: string): string {
  const channels = ["mono", "stereo"][source.channels - 1] ?? `${source.channels} channels`;
  const survey = [
    `${source.name}: ${source.duration.toFixed(2)} s`,
    `${source.sampleRate} Hz ${channels}`,
    `peak ${source.peakDb.toFixed(1)} dB`,
    `floor ${source.floorDb.toFixed(1)} dB`,
    ...(source.cadence === null ? [] : [`a hit every ${source.cadence.toFixed(2)} s`]),
  ];
  const heading = ["clip", "attack s", "length s", "peak dB", "gain dB", "pool", "flags"];
  const hidden = clips.length - MOST_ROWS;
  const pool = clips.filter((clip) => clip.inPool).length;
  return [
    survey.join(", "),
    "",
    ...table([heading, ...clips.slice(0, MOST_ROWS).map(row)]),
    ...(hidden > 0 ? [`  and ${hidden} more`] : []),
    "",
    `${counted(clips.length, "clip")}, ${pool} in the pool, ` +
      `${counted(excluded.length, "other sound")} left out: ${join(folder, "manifest.json")}`,
    `Check the cuts in the pictures in ${join(folder, "proof")}`,
    "",
  ].join("\n");
}

function row(clip: Clip): string[] {
  return [
    clip.file,
    clip.attack.toFixed(3),
    clip.duration.toFixed(3),
    clip.peakDb.toFixed(1),
    clip.gainDb.toFixed(1),
    clip.inPool ? "yes" : "no",
    clip.flags.join(", "),
  ];
}
