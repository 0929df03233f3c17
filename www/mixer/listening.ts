import { effect, type Signal, signal } from "@preact/signals";
import type { PushedSnapshot } from "heelstrike";
import { silencedBySolo } from "../../js/solo.js";
import { audio, loadedBank } from "../audition/audition.js";
import { outputs } from "./buses.js";

// These are for listening only, so they are neither saved nor heard in the game.
export const muted = signal<string[]>([]);
export const soloed = signal<string[]>([]);
export const heardSnapshots = signal<string[]>([]);

const SNAPSHOT_FADE = { duration: 0.2 };

export function toggle(list: Signal<string[]>, id: string): void {
  const others = list.value.filter((other) => other !== id);
  list.value = list.value.includes(id) ? others : [...others, id];
}

export function isSilenced(id: string): boolean {
  return muted.value.includes(id) || silencedBySolo(outputs.value, soloed.value).has(id);
}

effect(() => {
  for (const { id } of loadedBank.value?.buses ?? []) audio.bus(id).muted = isSilenced(id);
});

/** A pushed snapshot keeps its levels, so an edited one is pushed afresh. */
const pushed = new Map<string, PushedSnapshot>();
effect(() => {
  const heard = loadedBank.value?.snapshots.filter(({ id }) => heardSnapshots.value.includes(id));
  const wanted = new Map(heard?.map((snapshot) => [JSON.stringify(snapshot), snapshot]));
  for (const [key, snapshot] of pushed) {
    if (wanted.has(key)) continue;
    snapshot.dispose(SNAPSHOT_FADE);
    pushed.delete(key);
  }
  for (const [key, snapshot] of wanted) {
    if (!pushed.has(key)) pushed.set(key, audio.pushSnapshot(snapshot, SNAPSHOT_FADE));
  }
});
