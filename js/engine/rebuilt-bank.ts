// What a running game does when the Vite plugin has built its bank again, besides loading that.
import { DefaultBus, type SoundBank } from "../definitions/index.js";
import { keyOf, type Playable } from "./assets.js";
import type { Core } from "./core.js";
import { LiveMusic } from "./music.js";

/**
 * Loads all that is new, preloaded or playing, so that no play is late. Gives what frees the old.
 * @internal
 */
export async function preloadInPlaceOf(
  core: Core,
  old: SoundBank,
  next: SoundBank,
): Promise<() => void> {
  const { assets } = core;
  const playing = new Set([...core.instances].map(({ event }) => event?.id));
  const isInUse = (each: Playable) => assets.isPreloaded(each) || playing.has(each.id);
  const inUse = playablesOf(old).filter(isInUse);
  const idle = new Set(playablesOf(old).flatMap((each) => (isInUse(each) ? [] : keyOf(each))));
  await assets.preload(
    core.prepare(playablesOf(next).filter((each) => !idle.has(keyOf(each)))),
    {},
  );
  return () => assets.unload(core.prepare(inUse));
}

/** @internal */
export function playablesOf({ events, scores = [] }: SoundBank): Playable[] {
  return [...events, ...scores];
}

/**
 * Changes what a reload leaves alone, since a designer is listening for it.
 * @internal
 */
export function followRebuild(core: Core, old: SoundBank, next: SoundBank): void {
  if (old.buses && !next.buses) {
    const parentOf = (id: string) => (id === DefaultBus.Master ? null : DefaultBus.Master);
    core.raw?.setBuses(Object.values(DefaultBus).map((id) => ({ id, parentId: parentOf(id) })));
  }
  const playing = [...core.instances].filter((each) => each instanceof LiveMusic);
  for (const score of changed(old.scores, next.scores)) {
    for (const music of playing) if (music.score.id === score.id) music.goOverTo(score);
  }
  for (const snapshot of changed(old.snapshots, next.snapshots)) {
    if (core.appliedSnapshot === snapshot.id) core.raw?.applySnapshot(snapshot, 0);
    for (const replace of core.pushedSnapshots) replace(snapshot);
  }
}

function changed<T extends { id: string }>(old: readonly T[] = [], next: readonly T[] = []): T[] {
  const texts = new Map(old.map((each) => [each.id, JSON.stringify(each)]));
  return next.filter((each) => texts.has(each.id) && texts.get(each.id) !== JSON.stringify(each));
}
