import { isSource } from "../../js/folder/sounds.js";
import { baseName, safeName } from "../shared/names.js";

const KINDRED: Record<string, string> = { mov: "mp4", m4v: "mp4", mkv: "mka" };
const TAKE = /\.take\.(?!json$)[^./]+$/i;

export function isTake(path: string): boolean {
  return TAKE.test(path) && isSource(path);
}

/** Audio is recognised by its content, but the build looks only at files with its extensions. */
export function takeExtension(name: string): string {
  const given = /\.(\w+)$/.exec(name)?.[1] ?? "";
  return isTake(`a.take.${given}`) ? given : (KINDRED[given.toLowerCase()] ?? "wav");
}

export function cutsPathOf(take: string): string {
  return take.replace(/[^.]*$/, "cuts.json");
}

/** "steps/stone.wav" for "steps/stone.take.wav". */
export function shownName(take: string): string {
  return take.replace(/\.take(?=\.[^./]+$)/i, "");
}

/** What a recording, its take and its cuts have in common: "stone". */
export function takeStem(path: string): string {
  return safeName(baseName(path).replace(/(\.take)?(\.cuts)?\.[^.]*$/i, "")) || "take";
}
