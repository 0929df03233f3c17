import { computed, effect, signal } from "@preact/signals";
import { project } from "../project/project.js";
import { baseName } from "../shared/names.js";
import { isTake, shownName } from "./names.js";
import { Recording } from "./recording.js";
import { Take } from "./take.js";

const byRevision = new Map<number | undefined, Take>();
const chosenPath = signal<string>();

export const takes = computed(() => project.paths.value.filter(isTake).map((path) => takeAt(path)));

/** The take that Slice shows, and that Mark and hear walks with. */
export const shownTake = computed<Take | undefined>(
  () => takes.value.find(({ path }) => path === chosenPath.value) ?? takes.value[0],
);

// Or a take that arrives from outside would take over the view, if its name comes first.
effect(() => {
  chosenPath.value ??= shownTake.value?.path;
});

export function showTake(path: string): void {
  chosenPath.value = path;
}

/** A recording that has just been added brings along what is known of it. */
export function takeAt(path: string, recording?: Recording): Take {
  const revision = project.revision(path);
  const unread = () => new Recording(baseName(shownName(path)), () => project.blob(path));
  const take = byRevision.get(revision) ?? new Take(path, recording ?? unread());
  byRevision.set(revision, take);
  return take;
}
