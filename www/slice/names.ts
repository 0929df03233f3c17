import { isSource } from "../../js/folder/sounds.js";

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

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** With its last slash, and empty at the top. */
export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}

/** A file's name, as every file system and the studio's server will take it. */
export function safeName(name: string): string {
  return name.replace(/^[. ]+|[. ]+$|[\\/:*?"<>|\p{Cc}]/gu, "_");
}

/** What a recording, its take and its cuts have in common: "stone". */
export function takeStem(path: string): string {
  return safeName(baseName(path).replace(/(\.take)?(\.cuts)?\.[^.]*$/i, "")) || "take";
}

/** `name`, or else "name-2" and so on, such that no path begins with it and then `next`. */
export function freeName(name: string, next: string, paths: readonly string[]): string {
  const isTaken = (free: string) =>
    paths.some((path) => path.toLowerCase().startsWith((free + next).toLowerCase()));
  let free = name;
  for (let count = 2; isTaken(free); count++) free = `${name}-${count}`;
  return free;
}
