// Adds dropped rigs and markup to the project, once they are known to load and measure.
import { batch } from "@preact/signals";
import type { Markup } from "heelstrike/mark";
import { project } from "../project/project.js";
import type { Changes } from "../project/store.js";
import { stem } from "../shared/files.js";
import { baseName, folderOf, freePathStem, safeName } from "../shared/names.js";
import type { Dropped } from "../shell/drops.js";
import { inform, reportError } from "../shell/notices.js";
import { Character, namesOfFeet } from "./character.js";
import { characterOf, EXAMPLE, showCharacter } from "./characters.js";
import { findHost, type Host } from "./hosts.js";
import { clipOf, completed, remeasured } from "./markup-edits.js";
import { markupText } from "./markup-file.js";
import { inTurn } from "./measuring.js";
import { type Arrival, sortDrop, waitingMarkup } from "./sort-drop.js";
import { withUp } from "./up.js";

let trials = 0;

export function openRigs(files: Dropped[]): Promise<void> {
  return inTurn(async () => {
    const added: string[] = [];
    for (const arrival of await sortDrop(files)) {
      const name = (arrival.rigs[0] ?? arrival.markup ?? arrival.supports[0])?.file.name;
      await open(arrival, added).catch((error) => reportError(error, name));
    }
  });
}

/** `added` has the characters that the same drop has brought. */
async function open(arrival: Arrival, added: string[]): Promise<void> {
  const host = await findHost(arrival, added);
  const dropped = arrival.markup;
  if (!host && arrival.rigs.length === 0) {
    if (!dropped) throw new Error("it belongs to a rig: drop that first");
    waitingMarkup.unshift(dropped);
    throw new Error(
      `it holds the marks of ${dropped.markup.source?.name ?? "a rig"}: drop that too`,
    );
  }
  const earlier = host?.character;
  const { rigs, supports, blobs } = await place(arrival, host);
  const read = async (path: string) => blobs.get(path) ?? project.blob(path);
  const isSameRig = earlier && blobs.size === 0;
  const trial = isSameRig ? earlier : new Character({ rigs, supports, read, key: `#${trials++}` });
  const settings = {
    up: dropped?.up ?? earlier?.stored.value.up ?? "y",
    bones: (dropped?.markup ?? earlier?.stored.value.markup)?.bones,
  };
  const analysis = await trial.measure("run", settings).done;

  const { markup: stored, error, path } = earlier?.stored.value ?? {};
  if (error && !dropped)
    throw new Error(`${path} must be put right first, since it cannot be read`);
  const feet = namesOfFeet(analysis);
  const markup = dropped
    ? completed(dropped.markup, analysis.markup)
    : remeasured(analysis.markup, stored, feet);
  const changes: Changes = {
    ...(earlier && { [earlier.markupPath]: null }),
    ...Object.fromEntries(blobs),
    [trial.markupPath]: markupText(withUp(markup, settings.up)),
  };
  const replaced = [...blobs.keys(), ...(dropped ? [trial.markupPath] : [])].filter(
    (each) => project.has(each) && project.text(each) !== changes[each],
  );
  batch(() => {
    project.edit(`Add ${baseName([...blobs.keys(), trial.markupPath][0] ?? "")}`, changes);
    if (earlier !== EXAMPLE) characterOf(rigs).measure("run", settings, analysis);
    if (added.length === 0) showCharacter(trial.path);
  });
  added.push(trial.path);
  if (replaced.length > 0) inform(`Replaced ${replaced.join(", ")}. Undo takes that back.`);
  if (!dropped) warnOfChangedClips(stored, markup);
}

/** The paths of all the character's files, and the contents of those that are new. */
async function place({ rigs, supports }: Arrival, host: Host | undefined) {
  const name = safeName(stem(rigs[0]?.file.name ?? "")) || "rig";
  const folder = host
    ? folderOf(host.character.path)
    : `${freePathStem(`characters/${name}`, "/", [...project.paths.value, EXAMPLE.path])}/`;
  const blobs = new Map<string, Blob>();
  const members = [...(host?.files ?? [])];
  // A copy, because a File can no longer be read once its original has changed.
  const copy = async (file: File) => new Blob([await file.arrayBuffer()]);

  for (const { file, summary } of rigs) {
    const wanted = folder + safeName(file.name);
    const twin = host?.files.find(({ path }) => path.toLowerCase() === wanted.toLowerCase());
    const isNewVersion = twin && (twin.summary?.hasMesh ?? summary.hasMesh) === summary.hasMesh;
    const free = freePathStem(stem(wanted), ".", [...project.paths.value, ...blobs.keys()]);
    const path = isNewVersion ? twin.path : free + wanted.slice(stem(wanted).length);
    blobs.set(path, await copy(file));
    if (!isNewVersion) members.push({ path, summary });
  }
  const supportPaths = new Set(host?.character.files.supports);
  for (const { file } of supports) {
    const path = folder + safeName(file.name);
    if (!blobs.has(path)) blobs.set(path, await copy(file));
    supportPaths.add(path);
  }
  const main = (members.find(({ summary }) => summary?.hasMesh) ?? members[0])?.path ?? "";
  const clips = members.flatMap(({ path }) => (path === main ? [] : path)).sort();
  return { rigs: [main, ...clips] as [string, ...string[]], supports: [...supportPaths], blobs };
}

function warnOfChangedClips(earlier: Markup | undefined, markup: Markup): void {
  const changed = Object.entries(earlier?.clips ?? {}).filter(
    ([name, { fingerprint, omit, contacts }]) =>
      fingerprint &&
      fingerprint !== clipOf(markup, name)?.fingerprint &&
      (omit?.length || contacts.some(({ bone }) => !bone)),
  );
  if (changed.length === 0) return;
  const names = changed.map(([name]) => `"${name}"`).join(", ");
  reportError(`The keyframes of ${names} have changed. Your marks there are kept: check them.`);
}
