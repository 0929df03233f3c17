import { computed } from "@preact/signals";
import { DefaultBus } from "heelstrike";
import { isObject } from "../../js/folder/settings.js";
import { compare, DESIGN_FILE, type Folder, findSounds, isDesign } from "../../js/folder/sounds.js";
import { formatJson } from "../project/json.js";
import { project } from "../project/project.js";
import type { Changes } from "../project/store.js";
import { messageOf } from "../shared/dom.js";
import { reportError } from "../shell/notices.js";
import { objectsIn } from "./names.js";
import { check, type Outline, outline } from "./outline.js";
import { type Edit, Slot } from "./slot.js";
import type { Bus, Design } from "./types.js";

export const BUS_KEYS = ["busId", "parentId", "targetBusId", "triggerBusId"];
const LISTS = ["events", "buses", "bindings", "snapshots", "duckers", "scores"];

interface Verdict {
  text: string | undefined;
  sounds: Folder;
  bank: Outline | undefined;
  error: string | undefined;
}

let latest: Verdict | undefined;

const path = computed(() => project.paths.value.find(isDesign) ?? DESIGN_FILE);
const parsed = computed(() => attempt(() => parse(project.text(path.value))));
const found = computed(() => attempt(() => findSounds(project.paths.value)));
const judged = computed(() => judge(project.text(path.value), folder.value));

/** What the files' names say. While two clash, the later one is left out. */
export const folder = computed(
  () => found.value.result ?? findSounds(withoutClashes([], project.paths.value)),
);
export const bank = computed(() => judged.value.bank);
/** Why bank.json cannot be shown at all. */
export const unreadable = computed(() => parsed.value.error);
/** Why the folder would not build. */
export const problem = computed(() => found.value.error ?? judged.value.error);

/** bank.json, which every view of events, the mix and music reads and writes. */
export const design = new Slot<Design>(
  () => parsed.value.result ?? {},
  (next = {}, edit) => commit(next, edit),
);

export const eventIds = computed(() => {
  const named = (bank.value ?? design.value)?.events?.map(({ id }) => `${id}`) ?? [];
  return [...new Set([...named, ...(bank.value ? [] : folder.value.sounds.keys())])].sort(compare);
});

/** Until bank.json has buses: the engine's own, and any other that it names. */
const usualBuses = computed((): Bus[] => {
  const named = objectsIn(design.value).flatMap((holder) => [
    ...BUS_KEYS.map((key) => holder[key]),
    ...Object.keys(holder.gains ?? {}),
  ]);
  const ids = new Set([
    ...Object.values(DefaultBus),
    ...named.filter((id) => typeof id === "string"),
  ]);
  return [...ids].map((id) =>
    id === DefaultBus.Master ? { id } : { id, parentId: DefaultBus.Master },
  );
});

export const buses = design.at("buses").through(
  (stored) => stored ?? usualBuses.value,
  (edited) => edited,
);
export const busIds = computed(() => buses.value?.map(({ id }) => id) ?? []);

/**
 * Saves a design, and any other files, as one step. An edit that would break the build is refused,
 * so a running game always has a bank to load.
 */
export function commit(
  next: Design,
  { label = "Edit", merge }: Edit,
  files: Changes = {},
): boolean {
  const before = project.text(path.value);
  const text = formatJson(next, before, { reorder: true });
  const { result: sounds, error: clash } = attempt(() => folderWith(files));
  const error = sounds ? judge(text, sounds).error : clash;
  // One that is broken already may take several edits to mend.
  const refusal = unreadable.value ?? (problem.value ? undefined : error);
  if (refusal) {
    reportError(`That was not changed. ${refusal}`);
    return false;
  }
  const isNeeded = before !== undefined || text !== formatJson({});
  project.edit(label, isNeeded ? { ...files, [path.value]: text } : files, { merge });
  return true;
}

/** The latest verdict is kept, because an edit is judged before it is made and again after. */
function judge(text: string | undefined, sounds: Folder): Verdict {
  if (latest && latest.text === text && latest.sounds === sounds) return latest;
  const { result: bank, error } = attempt(() => outline(parse(text), sounds));
  latest = { text, sounds, bank, error: bank ? attempt(() => check(bank)).error : error };
  return latest;
}

function folderWith(changes: Changes): Folder {
  if (Object.keys(changes).length === 0) return folder.value;
  const paths = new Set([...project.paths.value, ...Object.keys(changes)]);
  return findSounds([...paths].filter((file) => changes[file] !== null));
}

function parse(text: string | undefined): Design {
  try {
    const json = text?.trim() ? JSON.parse(text) : {};
    if (!isObject(json)) throw new Error("it must hold an object");
    const isList = (value: unknown) => Array.isArray(value) && value.every(isObject);
    const misshapen = LISTS.find((key) => !isList(json[key] ?? []));
    if (misshapen) throw new Error(`${misshapen} must be a list of objects`);
    return json;
  } catch (error) {
    throw new Error(`${DESIGN_FILE} cannot be read: ${messageOf(error)}`);
  }
}

/** Halves the files until it has found those that clash, since only `findSounds` knows the rule. */
function withoutClashes(kept: string[], rest: readonly string[]): string[] {
  if (attempt(() => findSounds([...kept, ...rest])).result) return [...kept, ...rest];
  if (rest.length === 1) return kept;
  const half = rest.length >> 1;
  return withoutClashes(withoutClashes(kept, rest.slice(0, half)), rest.slice(half));
}

function attempt<Result>(work: () => Result): { result?: Result; error?: string } {
  try {
    return { result: work() };
  } catch (error) {
    return { error: messageOf(error) };
  }
}
