import { freeName } from "../design/names.js";
import { Slot } from "../design/slot.js";
import type { Clip, StoredClip } from "../design/types.js";
import { definition, kindsOf } from "../form/schema.js";

/** The index of the child at each level, from the root. */
export type Path = readonly number[];

/** A child, with what its container holds for it in lists of its own, such as its weight. */
interface Member {
  clip: StoredClip;
  extras: Record<string, unknown>;
}

export const SILENCE = "SilenceAudioClip";
export const RANDOM = "RandomContainerAudioClip";
export const SWITCH = "SwitchContainerAudioClip";
export const BLEND = "BlendContainerAudioClip";
export const REPEAT = "RepeatContainerAudioClip";
export const CONTAINERS = kindsOf("Clip").filter((kind) => kind.includes("Container"));
/** What a new event holds until it is given a sound. */
export const EMPTY: Clip = { type: SILENCE, duration: 0 };

/** The lists that have an entry for each child, and the entry of a new child. */
export const PER_CHILD: Record<string, (clip: StoredClip, taken: unknown[]) => unknown> = {
  weights: () => 1,
  curves: () => null,
  names: (clip, taken) =>
    freeName(expand(clip).sound?.replace(/.*\//, "") ?? "case", taken as string[]),
};

export function expand(clip: StoredClip): Clip {
  return typeof clip === "string" ? { sound: clip } : clip;
}

export function shorten(clip: Clip): StoredClip {
  return clip.sound !== undefined && Object.keys(clip).length === 1 ? clip.sound : clip;
}

export function isEmpty(clip: Clip): boolean {
  return clip.type === SILENCE && clip.duration === 0;
}

export function childrenOf({ child, children }: Clip): Clip[] {
  return (children ?? (child === undefined ? [] : [child])).map(expand);
}

export function clipAt(root: Clip, path: Path): Clip | undefined {
  return path.reduce<Clip | undefined>((clip, at) => clip && childrenOf(clip)[at], root);
}

export function slotAt(root: Slot<StoredClip>, path: Path): Slot<Clip> {
  const expanded = (slot: Slot<StoredClip>) =>
    slot.through((clip) => (clip === undefined ? undefined : expand(clip)), shorten);
  return path.reduce(
    (parent, at) =>
      expanded(parent.value?.children ? parent.at("children").at(at) : parent.at("child")),
    expanded(root),
  );
}

/** A container of `type` around the clips. */
export function contain(type: string, clips: StoredClip[]): Clip {
  if (type === REPEAT) return { type, child: clips[0] };
  const own = {
    [SWITCH]: { parameter: "surface", names: [] },
    [RANDOM]: { avoidRepeatingLast: 1 },
  };
  const members = clips.map((clip) => ({ clip, extras: {} }));
  return withMembers({ type, ...own[type as keyof typeof own] }, members);
}

/** Keeps the children, and the options that both kinds have. */
export function changeKind(clip: Clip, type: string): Clip {
  const children = childrenOf(clip).map(shorten);
  const shared = Object.entries(clip).filter(([key]) => definition(type).properties?.[key]);
  const { children: _, ...options } = Object.fromEntries(shared);
  return { ...contain(type, children), ...options, type };
}

/** Into a container, or else beside the clip at `path`. Gives the new root and the clip's path. */
export function insert(root: Clip, path: Path, clip: StoredClip): [Clip, Path] {
  return place(root, path, { clip, extras: {} });
}

/** A container goes with its last child, and the root leaves an empty clip. */
export function remove(root: Clip, path: Path): Clip {
  const [above, at] = [path.slice(0, -1), path.at(-1)];
  if (at === undefined) return EMPTY;
  const parent = clipAt(root, above) as Clip;
  if (childrenOf(parent).length === 1) return remove(root, above);
  return replace(root, above, withMembers(parent, membersOf(parent).toSpliced(at, 1)));
}

/** To another place among its siblings. */
export function reorder(root: Clip, path: Path, to: number): Clip {
  const parent = clipAt(root, path.slice(0, -1)) as Clip;
  const members = membersOf(parent);
  members.splice(to, 0, ...members.splice(path.at(-1) as number, 1));
  return replace(root, path.slice(0, -1), withMembers(parent, members));
}

/** As `insert`, of a clip that is already in the tree. Nothing moves into itself. */
export function move(root: Clip, from: Path, to: Path): Clip {
  if (from.every((at, depth) => to[depth] === at)) return root;
  const parent = clipAt(root, from.slice(0, -1)) as Clip;
  const isSibling = `${from.slice(0, -1)}` === `${to.slice(0, -1)}` && to.length > 0;
  if (isSibling && !clipAt(root, to)?.children) return reorder(root, from, to.at(-1) as number);
  const clip = shorten(clipAt(root, from) as Clip);
  const extras = parent.children ? (membersOf(parent)[from.at(-1) as number]?.extras ?? {}) : {};
  // Inserting shifts paths, so the old place is found again by a marker.
  const marker: Clip = { type: SILENCE };
  const [grown] = place(replace(root, from, marker), to, { clip, extras });
  return remove(grown, rowsOf(grown).find((row) => row.clip === marker)?.path as Path);
}

/** Every clip, each before its children. */
export function rowsOf(clip: Clip, path: Path = []): { clip: Clip; path: Path }[] {
  return [{ clip, path }, ...childrenOf(clip).flatMap((child, at) => rowsOf(child, [...path, at]))];
}

function place(root: Clip, path: Path, member: Member): [Clip, Path] {
  const target = clipAt(root, path) as Clip;
  if (isEmpty(target)) return [replace(root, path, expand(member.clip)), path];
  if (target.child !== undefined) return place(root, [...path, 0], member);
  const above = target.children ? path : path.slice(0, -1);
  const parent = clipAt(root, above) as Clip;
  if (!parent.children) {
    return [replace(root, path, contain(RANDOM, [shorten(target), member.clip])), [...path, 1]];
  }
  const at = target.children?.length ?? (path.at(-1) as number) + 1;
  const grown = withMembers(parent, membersOf(parent).toSpliced(at, 0, member));
  return [replace(root, above, grown), [...above, at]];
}

function replace(root: Clip, [at, ...rest]: Path, clip: Clip): Clip {
  if (at === undefined) return clip;
  const child = shorten(replace(childrenOf(root)[at] as Clip, rest, clip));
  return root.children ? { ...root, children: root.children.with(at, child) } : { ...root, child };
}

function membersOf(container: Clip): Member[] {
  return (container.children ?? []).map((clip, at) => {
    const extras = Object.keys(PER_CHILD).map((key) => [key, (container[key] as unknown[])?.[at]]);
    return { clip, extras: Object.fromEntries(extras) };
  });
}

function withMembers(container: Clip, members: Member[]): Clip {
  const changed: Clip = { ...container, children: members.map(({ clip }) => clip) };
  for (const [key, initial] of Object.entries(PER_CHILD)) {
    if (!container[key]) continue;
    const list = members.map(({ extras }) => extras[key]);
    for (const [at, { clip }] of members.entries()) list[at] ??= initial(clip, list);
    changed[key] = list;
  }
  return changed;
}

/** What a container holds for one child, such as its weight. Its siblings get the usual entry. */
export function extraOf(parent: Slot<Clip>, key: string, at: number): Slot {
  return new Slot<unknown>(
    () => (parent.value?.[key] as unknown[] | undefined)?.[at] ?? undefined,
    (value, edit) => {
      const container = parent.value as Clip;
      const members = membersOf(container);
      (members[at] as Member).extras[key] = value;
      return parent.set(withMembers({ ...container, [key]: [] }, members), {
        label: `Change ${key}`,
        ...edit,
      });
    },
  );
}
