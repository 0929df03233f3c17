// Each edit turns markup into other markup, and touches only the clip and the name that it is for.
import type { ClipMarkup, Contact, Markup } from "heelstrike/mark";

export function contactsOf(markup: Markup | undefined, clip: string): readonly Contact[] {
  return clipOf(markup, clip)?.contacts ?? [];
}

/**
 * Replaces the marks of one name. They lose their `bone`, and a measured name that is left with
 * none is omitted, so that `heelstrike mark` neither moves them nor brings one back.
 */
export function withMarks(markup: Markup, clip: string, lane: Lane, marks: Contact[]): Markup {
  const { omit = [], contacts = [] } = clipOf(markup, clip) ?? {};
  const { name } = lane;
  const isMeasured = lane.bone || contacts.some((each) => each.name === name && each.bone);
  const others = omit.filter((other) => other !== name);
  return withClip(markup, clip, {
    omit: marks.length === 0 && isMeasured ? [...others, name] : others,
    contacts: [
      ...contacts.filter((contact) => contact.name !== name),
      ...marks.map(({ bone: _, ...handWritten }) => handWritten),
    ],
  });
}

export interface Lane {
  name: string;
  /** Only a foot has one. */
  bone?: string;
}

/** The feet as they were measured. Marks of other names stay. */
export function restored(markup: Markup, clip: string, measured: Markup, feet: string[]): Markup {
  return withClip(markup, clip, {
    omit: clipOf(markup, clip)?.omit?.filter((name) => !feet.includes(name)),
    contacts: [
      ...contactsOf(measured, clip),
      ...contactsOf(markup, clip).filter(({ name }) => !feet.includes(name)),
    ],
  });
}

export function isCorrected(markup: Markup | undefined, clip: string, feet: string[]): boolean {
  const { omit = [], contacts = [] } = clipOf(markup, clip) ?? {};
  const names = [...omit, ...contacts.flatMap(({ name, bone }) => (bone ? [] : name))];
  return names.some((name) => feet.includes(name));
}

/**
 * A new measurement under the corrections of earlier markup, as `heelstrike mark` has it. Marks on
 * a bone that is none of the `feet`, such as strikes, stay too, since they are not measured here.
 */
export function remeasured(measured: Markup, earlier: Markup | undefined, feet: string[]): Markup {
  let markup = { ...earlier, ...measured };
  for (const [name, clip] of Object.entries(earlier?.clips ?? {})) {
    const { omit = [] } = clip;
    const kept = clip.contacts.filter(({ name, bone }) => !bone || !feet.includes(name));
    if (omit.length + kept.length === 0) continue;
    const corrected = [...omit, ...kept.map((contact) => contact.name)];
    const fresh = contactsOf(measured, name).filter(({ name }) => !corrected.includes(name));
    const base = clipOf(measured, name) ?? clip;
    markup = withClip(markup, name, { ...base, omit, contacts: [...fresh, ...kept] });
  }
  return markup;
}

/** Stored markup as it is, with the clips that it lacks. */
export function completed(stored: Markup | undefined, measured: Markup): Markup {
  return { ...measured, ...stored, clips: { ...measured.clips, ...stored?.clips } };
}

/** The object with one entry set or removed, or nothing if that leaves it empty. */
export function withEntry(
  object: Readonly<Record<string, string>> | undefined,
  key: string,
  value: string | undefined,
): Record<string, string> | undefined {
  const entries = Object.entries({ ...object, [key]: value }).filter(([, each]) => each);
  return entries.length > 0 ? (Object.fromEntries(entries) as Record<string, string>) : undefined;
}

export function clipOf(markup: Markup | undefined, clip: string): ClipMarkup | undefined {
  return markup && Object.hasOwn(markup.clips, clip) ? markup.clips[clip] : undefined;
}

function withClip(markup: Markup, name: string, { omit, contacts, ...rest }: ClipMarkup): Markup {
  const clip = {
    ...clipOf(markup, name),
    ...rest,
    omit: omit?.length ? omit : undefined,
    contacts: contacts.toSorted((a, b) => a.phase - b.phase),
  };
  return { ...markup, clips: { ...markup.clips, [name]: clip } };
}
