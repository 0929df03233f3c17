import type { ContactEvent } from "./core.js";
import type { Contact, Markup } from "./markup.js";

/** Seconds of a clip within which two feet count as coming down together. */
const TOGETHER = 0.04;
/** Milliseconds within which the second of them is announced, if another clip has taken the lead. */
const SAME_LANDING_MS = 200;
/** Stairs measure lower than this, and must still be heard. */
const QUIETEST = 0.1;
const FOOT_NAME = /^((left|right)\d*|(front|hind)(Left|Right))$/;

/** What one contact sounds as. */
export interface Footfall {
  /** Its own contact first, and then those of the feet that come down with it. */
  contacts: Contact[];
  isFoot: boolean;
  /** Most of the feet come down together. */
  isLanding: boolean;
  strength: number;
  /** Decibels. */
  gain: number;
}

const feetOfMarkups = new WeakMap<object, Set<string>>();

/**
 * Tells feet from other contacts, and makes one step of feet that land together.
 * @internal
 */
export class Feet {
  readonly #markup: Markup;
  readonly #names: string[];
  #latest: { contacts: Contact[]; time: number; signal: AbortSignal } | undefined;

  /** A name in `events` is no foot, unless it sounds and is one that `mark` gives to feet. */
  constructor(markup: Markup, events: Readonly<Record<string, unknown>>) {
    this.#markup = markup;
    this.#names = [...feetOf(markup)].filter(
      (name) => !Object.hasOwn(events, name) || (events[name] && FOOT_NAME.test(name)),
    );
  }

  /** Gives nothing for a foot that has sounded with another. The rest is about its clip. */
  read(event: ContactEvent, duration: number, isLooping: boolean): Footfall | undefined {
    const { name, phase, time, signal } = event;
    const all = this.#markup.clips[event.clip]?.contacts ?? [];
    const contacts = [all.find((each) => each.name === name && each.phase === phase) ?? event];
    const isFoot = this.#names.includes(name);
    let { strength } = event;
    if (isFoot) {
      const latest = this.#latest;
      const second = latest?.contacts.find((each, index) => index > 0 && each.name === name);
      if (latest && second && !latest.signal.aborted) {
        if (second === contacts[0] || Math.abs(time - latest.time) < SAME_LANDING_MS)
          return undefined;
      }
      for (const other of all) {
        const apart = Math.abs(other.phase - phase);
        const isNew = !contacts.some((each) => each.name === other.name);
        if (isNew && this.#names.includes(other.name)) {
          if (Math.min(apart, isLooping ? 1 - apart : 1) * duration > TOGETHER) continue;
          contacts.push(other);
          strength = Math.max(strength, other.strength ?? 0);
        }
      }
      this.#latest = { contacts, time, signal };
    }
    const isLanding = contacts.length > Math.max(1, this.#names.length / 2);
    const gain = 20 * Math.log10(Math.max(strength, QUIETEST));
    return { contacts, isFoot, isLanding, strength, gain };
  }
}

/**
 * The names that were measured on a bone, or that `mark` gives to feet, since a corrected foot has
 * no bone. In markup that is all hand-written, every name.
 */
function feetOf({ clips }: Markup): Set<string> {
  let feet = feetOfMarkups.get(clips);
  if (!feet) {
    const all = Object.values(clips).flatMap((clip) => clip.contacts);
    const isMeasured = all.some(({ bone }) => bone);
    const found = all.filter(({ name, bone }) => bone || !isMeasured || FOOT_NAME.test(name));
    feet = new Set(found.map(({ name }) => name));
    feetOfMarkups.set(clips, feet);
  }
  return feet;
}
