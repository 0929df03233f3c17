import type { Core } from "../engine/core.js";
import type { EndReason, Instance } from "../engine/instance.js";

const KEPT = 8;

const NEVER_HEARD: Partial<Record<EndReason, string>> = {
  limit: "Its event was at maxInstances",
  cooldown: "It came within its event's cooldown",
  locked: "The browser held audio back until a click or a key",
  paused: "Its bus was paused",
  late: "It could not start within maxLate. Is it preloaded?",
  missing: "Its file could not be loaded",
  unavailable: "There is no WebAudio here",
};
/** With these, a sound runs its course and never has a voice. */
const UNVOICED = ["out-of-range", "max-voices"];

/** @internal */
export interface LogEntry {
  id: string;
  /** Why it was dropped. */
  why: string;
  count: number;
  /** Of the latest, on the `performance.now()` clock. */
  time: number;
}

/**
 * The latest plays and drops, the newest first. Repeats of one are counted, so that footsteps do
 * not push all else out.
 * @internal
 */
export class PlayLog {
  plays: LogEntry[] = [];
  drops: LogEntry[] = [];
  readonly #core: Core;

  constructor(core: Core) {
    this.#core = core;
    core.playWatchers.push(this.#notePlay);
  }

  dispose(): void {
    this.#core.playWatchers = this.#core.playWatchers.filter((each) => each !== this.#notePlay);
  }

  readonly #notePlay = (instance: Instance): void => {
    const { id } = instance.event;
    if (!instance.reason) this.plays = withEntry(this.plays, id, "");
    instance.ended.then((reason) => {
      const unvoiced = () => instance.explain().causes.find(({ code }) => UNVOICED.includes(code));
      const why = reason === "finished" ? unvoiced()?.message : NEVER_HEARD[reason];
      if (why) this.drops = withEntry(this.drops, id, why);
    });
  };
}

function withEntry(entries: LogEntry[], id: string, why: string): LogEntry[] {
  const same = entries.find((each) => each.id === id && each.why === why);
  const entry = { id, why, count: (same?.count ?? 0) + 1, time: performance.now() };
  return [entry, ...entries.filter((each) => each !== same)].slice(0, KEPT);
}
