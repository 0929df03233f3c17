import { join } from "node:path";
import type { Clip, Manifest, SliceProgress } from "../slice.js";

const MOST_ROWS = 40;
/** Work that ends sooner shows no progress. */
const QUIET_MS = 700;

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

/** Progress on standard error: one line that updates on a terminal, an occasional line elsewhere. */
export function progressLine(name: string) {
  const { stderr } = process;
  let due = performance.now() + (stderr.isTTY ? QUIET_MS : 3 * QUIET_MS);
  let isShown = false;
  const clear = () => {
    if (isShown && stderr.isTTY) stderr.write("\r\x1b[K");
  };
  const show = ({ stage, fraction }: SliceProgress) => {
    if (performance.now() < due) return;
    due = performance.now() + (stderr.isTTY ? 100 : 3 * QUIET_MS);
    clear();
    stderr.write(`${name}: ${stage}, ${Math.floor(fraction * 100)}%${stderr.isTTY ? "" : "\n"}`);
    isShown = true;
  };
  return { show, clear };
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

/** The first and last columns are words, and the others figures. */
function table(rows: string[][]): string[] {
  const width = (column: number) => Math.max(...rows.map((cells) => cells[column]?.length ?? 0));
  const pad = (cell: string, column: number, cells: string[]) =>
    column === 0 || column === cells.length - 1
      ? cell.padEnd(width(column))
      : cell.padStart(width(column));
  return rows.map((cells) => `  ${cells.map(pad).join("  ")}`.trimEnd());
}

function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
