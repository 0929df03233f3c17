import { baseName, safeName } from "../shared/names.js";
import type { Character } from "./character.js";
import { EXAMPLE, readCharacters, shownCharacter } from "./characters.js";
import { clipOf } from "./markup-edits.js";
import { areClipsFor, fitsOn, type RigFile } from "./rig-files.js";
import { type Arrival, type DroppedMarkup, type DroppedRig, isMarkupOf } from "./sort-drop.js";

export interface Host {
  character: Character;
  files: RigFile[];
}

/** The character of the project that dropped files belong to. No rig replaces one of `added`. */
export async function findHost(arrival: Arrival, added: string[]): Promise<Host | undefined> {
  const all: Host[] = await readCharacters();
  const shown = all.find(({ character }) => character.path === shownCharacter.value?.path);
  const [rig] = arrival.rigs;
  if (!rig) return arrival.markup ? hostOfMarkup(arrival.markup, all, shown) : shown;

  const hosts = all.filter(({ character }) => !added.includes(character.path));
  const hasIt = ({ files }: Host) => files.some((file) => isVersionOf(rig, file));
  const isWaiting = ({ files }: Host) => files.every(({ summary }) => !summary?.moved.length);
  // Many characters have a "Walking.fbx", so the one on show comes first.
  return (
    hosts.find((host) => host === shown && hasIt(host)) ??
    hosts.find((host) => rig.summary.hasMesh && hasIt(host)) ??
    hosts.find((host) => host === shown && belongTogether(rig, host)) ??
    hosts.find(hasIt) ??
    [...hosts.filter((host) => host === shown), ...hosts].find(
      (host) => isWaiting(host) && areClipsFor(rig.summary, host.files[0]?.summary),
    )
  );
}

function hostOfMarkup(dropped: DroppedMarkup, all: Host[], shown?: Host): Host | undefined {
  const example = { character: EXAMPLE, files: [{ path: EXAMPLE.path }] };
  const onShow = shown ?? example;
  const { clips, source } = dropped.markup;
  const fits = Object.keys(clips).some((name) => clipOf(shownCharacter.value?.markup.value, name));
  return (
    [onShow, ...all, example].find(({ character }) => isMarkupOf(dropped, character.path)) ??
    (fits && !source ? onShow : undefined)
  );
}

/** The same name and mostly the same bones, as when a file has been exported again. */
function isVersionOf({ file, summary }: DroppedRig, { path, summary: old }: RigFile): boolean {
  if (safeName(file.name).toLowerCase() !== baseName(path).toLowerCase()) return false;
  if (!old) return true;
  const sharesBones = fitsOn([...summary.nodes], old) || fitsOn([...old.nodes], summary);
  return old.hasMesh === summary.hasMesh && sharesBones;
}

/** Clips for a character, or the character for clips that came first. */
function belongTogether({ summary }: DroppedRig, { files }: Host): boolean {
  const own = files[0]?.summary;
  const [clips, character] = summary.hasMesh ? [own, summary] : [summary, own];
  // Another format may use the same bone names in other units. Clips are retargeted to a VRM.
  const hasSameUnits = character?.format === "vrm" || clips?.format === character?.format;
  return hasSameUnits && areClipsFor(clips, character);
}
