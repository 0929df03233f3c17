import { plainName, type SoundFile } from "../../js/folder/sounds.js";
import { project } from "../project/project.js";
import type { Changes } from "../project/store.js";
import { counted } from "../shared/dom.js";
import { inform, reportError } from "../shell/notices.js";
import { commit, design, folder } from "./design.js";
import { marksRenamed, markupsPlaying } from "./marks.js";
import { renameKey, renameUnder } from "./names.js";
import type { Design } from "./types.js";

const CLIP_KEYS = ["rootClip", "release", "children", "child", "clip", "sound", "url"];
const UNUSABLE = /(^|\/)(\.|\/|$)|[\\:*?"<>|\p{Cc}]/u;

/** A sound's files are renamed with it, and whatever names it follows. */
export async function renameEvent(from: string, to: string): Promise<boolean> {
  const paths = pathsOf(from);
  if (paths.length > 0 && UNUSABLE.test(to)) throw new Error(`"${to}" cannot be a file's name.`);
  const moves = paths.map((path) => [path, to + plainName(path).slice(from.length)] as const);
  const files = await moved(moves);
  const next = renamed([[from, to], ...moves]);
  for (const entry of next.events ?? []) if (plainName(entry.id) === from) entry.id = to;
  if (next.settings) next.settings = renameKey(next.settings, from, to);
  return commit(next, { label: `Rename ${from}` }, { ...files, ...marksRenamed(from, to) });
}

/** Makes a lone file one sound, a loop or a take, which its name says. */
export async function treatAs(id: string, kind: SoundFile["kind"]): Promise<void> {
  const [path = ""] = pathsOf(id);
  const to = `${id}${kind === "plain" ? "" : `.${kind}`}${path.slice(path.lastIndexOf("."))}`;
  const files = await moved([[path, to]]);
  commit(renamed([[path, to]]), { label: `Rename ${path}` }, files);
}

/** With its files. It is refused while another event, a score or a mark plays it. */
export function deleteEvent(id: string): void {
  const [paths, [[markup] = []]] = [pathsOf(id), markupsPlaying(id)];
  if (markup) return void reportError(`That was not changed. A mark in ${markup} plays "${id}".`);
  const next = structuredClone(design.value ?? {});
  const others = next.events?.filter((entry) => plainName(entry.id) !== id);
  next.events = others?.length ? others : undefined;
  delete next.settings?.[id];
  const files = Object.fromEntries(paths.map((path) => [path, null]));
  if (commit(next, { label: `Delete ${id}` }, files) && paths.length > 0) {
    inform(`Deleted ${id}, with ${counted(paths.length, "file")}. Undo takes that back.`);
  }
}

/** A sound goes with its last file. It is refused if anything would be left playing one of them. */
export function deleteFiles(paths: readonly string[], label: string): void {
  const isWhole = (id: string) => pathsOf(id).every((path) => paths.includes(path));
  const sound = [...folder.value.sounds.keys()].find(isWhole);
  if (sound !== undefined) deleteEvent(sound);
  else commit(design.value ?? {}, { label }, Object.fromEntries(paths.map((path) => [path, null])));
}

export function pathsOf(id: string): string[] {
  const files = folder.value.sounds.get(id)?.files ?? [];
  return files.flatMap(({ path, cutsPath }) => (cutsPath ? [path, cutsPath] : [path]));
}

function renamed(names: (readonly [from: string, to: string])[]): Design {
  return names.reduce(
    (json, [from, to]) => renameUnder(json, CLIP_KEYS, from, to),
    design.value ?? {},
  );
}

async function moved(moves: (readonly [from: string, to: string])[]): Promise<Changes> {
  const changes: Changes = {};
  for (const [from, to] of moves) {
    // Some file systems ignore case, so there the new file would be the old one.
    if (project.freePath(to) !== to)
      throw new Error(
        `There is already a file called ${to}, or one that differs only in its capitals.`,
      );
    changes[to] = project.text(from) ?? (await project.blob(from));
    changes[from] = null;
  }
  return changes;
}
