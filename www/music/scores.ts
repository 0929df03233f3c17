import { lengthOf } from "../audition/files.js";
import { expand, isEmpty } from "../clips/tree.js";
import { design } from "../design/design.js";
import { freeName, renameKey, renameUnder } from "../design/names.js";
import { optionalList, type Slot } from "../design/slot.js";
import type { Score, Section, StoredClip } from "../design/types.js";
import { fieldOf } from "../form/schema.js";

export const scores = optionalList(design.at("scores"));

/** JSON puts such a key before all others, and the first section is where a score starts. */
export const ONLY_DIGITS = /^\d+$/;

const SECTION_KEYS = ["from", "to", "via", "next"];

export function tempoOf(score: Score, section?: Section) {
  const bpm = section?.bpm ?? score.bpm;
  const usual = fieldOf("Score", "beatsPerBar").default as number;
  const beatsPerBar = section?.beatsPerBar ?? score.beatsPerBar ?? usual;
  return { bpm, beatsPerBar, barSeconds: (60 * beatsPerBar) / bpm };
}

/** With as many whole bars as the sound holds. The rest is taken for its tail. */
export async function addSoundSection(
  slot: Slot<Score>,
  sound: string,
): Promise<string | undefined> {
  const seconds = await lengthOf(sound);
  const score = slot.value;
  if (!score) return undefined;
  const bars = Math.max(1, Math.floor(seconds / tempoOf(score).barSeconds + 0.05));
  const name = freeName(
    sound.replace(/.*\//, "").replace(ONLY_DIGITS, "section-$&"),
    Object.keys(score.sections),
  );
  // A new score's placeholder gives way.
  const [only, second] = Object.entries(score.sections);
  const isNew = only && !second && isPlaceholder(only[1].clip) && !score.transitions;
  const sections = { ...(isNew ? {} : score.sections), [name]: { clip: sound, bars } };
  return slot.at("sections").set(sections, { label: "Add a section" }) ? name : undefined;
}

export function renameSection(slot: Slot<Score>, from: string, to: string): boolean {
  const score = renameUnder(slot.value as Score, SECTION_KEYS, from, to);
  const sections = renameKey(score.sections, from, to);
  return slot.set({ ...score, sections }, { label: `Rename the section ${from}` });
}

/** Its rules go with it, and what led to it no longer does. */
export function deleteSection(slot: Slot<Score>, name: string): void {
  const score = structuredClone(slot.value as Score);
  delete score.sections[name];
  for (const section of Object.values(score.sections))
    if (section.next === name) delete section.next;
  const rules = score.transitions?.filter(({ from, to }) => from !== name && to !== name);
  for (const rule of rules ?? []) if (rule.via === name) delete rule.via;
  score.transitions = rules?.length ? rules : undefined;
  slot.set(score, { label: `Delete the section ${name}` });
}

export function startWith(slot: Slot<Score>, name: string): void {
  const { sections } = slot.value as Score;
  slot
    .at("sections")
    .set({ [name]: sections[name] as Section, ...sections }, { label: `Start with ${name}` });
}

function isPlaceholder(clip: StoredClip): boolean {
  return isEmpty(expand(clip));
}
