import { computed, effect, signal } from "@preact/signals";
import { project } from "../project/project.js";
import { exampleFile, stem } from "../shared/files.js";
import { baseName, folderOf } from "../shared/names.js";
import { type Task, Tasks } from "../shared/tasks.js";
import { isRig } from "../shell/drops.js";
import { Character } from "./character.js";
import { groupRigs, isSupport, type Summary, summarise, supportsOf } from "./rig-files.js";

/** Its rig comes with the page, so only edits to it are ever in the project. */
export const EXAMPLE = new Character({
  rigs: ["characters/example/hiker.glb"],
  supports: [],
  key: "example",
  read: (path) => exampleFile(baseName(path)),
});

const summaries = new Tasks<Summary>();
const chosenPath = signal<string>();
const rigPaths = computed(() => project.paths.value.filter(isRig));
const supportPaths = computed(() => project.paths.value.filter(isSupport));

/** The rig files of each folder, sorted into characters. None until they have been read. */
export const characters = computed(() => {
  const paths = rigPaths.value;
  const folders = [...new Set(paths.map(folderOf))].map((folder) => {
    const together = paths.filter((path) => folderOf(path) === folder);
    return together.map((path) => {
      const task = together.length > 1 ? summaryOf(path) : undefined;
      const isRead = !task || task.value.value || task.error.value;
      const hasMarkup = project.paths.value.includes(`${stem(path)}.contacts.json`);
      return { path, summary: task?.value.value, hasMarkup, isRead };
    });
  });
  if (!folders.flat().every(({ isRead }) => isRead)) return undefined;
  return folders
    .flatMap(groupRigs)
    .map(([main, ...clips]) => characterOf([main.path, ...clips.map(({ path }) => path).sort()]));
});

let lastShown: Character | undefined;

export const shownCharacter = computed(() => {
  if (!characters.value) return undefined;
  const all = [...characters.value, EXAMPLE];
  const chosen = all.find(({ path }) => path === chosenPath.value) ?? all[0];
  // The same files stay the same object, so that nothing is set up again.
  if (chosen?.files.key !== lastShown?.files.key) lastShown = chosen;
  return lastShown;
});

// Or a rig that arrives from outside would take over the view, if its name comes first.
effect(() => {
  chosenPath.value ??= characters.value?.[0]?.path;
});

export function showCharacter(path: string): void {
  chosenPath.value = path;
}

export function characterOf(rigs: [string, ...string[]]): Character {
  const supports = supportsOf(rigs[0], supportPaths.value, String);
  const key = [...rigs, ...supports].map((path) => project.revision(path)).join();
  return new Character({ rigs, supports, key, read: (path) => project.blob(path) });
}

export function summaryOf(rig: string): Task<Summary> {
  const buffers = supportsOf(rig, supportPaths.value, String).filter((it) => /\.bin$/i.test(it));
  const fileAt = async (path: string) => new File([await project.blob(path)], baseName(path));
  return summaries.follow(
    [rig, ...buffers].map((path) => project.revision(path)),
    async () => summarise(await fileAt(rig), await Promise.all(buffers.map(fileAt))),
  );
}

/** Each character of the project with the summary of each of its files, once all are read. */
export async function readCharacters() {
  const paths = rigPaths.value;
  await Promise.allSettled(paths.map((path) => summaryOf(path).done));
  return (characters.value ?? []).map((character) => ({
    character,
    files: character.files.rigs.map((path) => ({ path, summary: summaryOf(path).value.value })),
  }));
}
