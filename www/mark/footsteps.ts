import type { AudioEngine, ContactEvent, EventDescription, SampleAudioClip } from "heelstrike";
import type { SliceResult } from "heelstrike/slice";
import { counted, find } from "../shared/dom.js";
import { explain } from "../shared/files.js";
import { median } from "../shared/median.js";
import { MemoryClips, sliced } from "../shared/pool.js";

const EXAMPLE_POOL = "steps/stone/manifest.json";
const [FEWEST_ERRORS, MOST_ERRORS] = [3, 9];

/** Plays a step for each contact, and measures how far from the contact it is heard. */
export class Footsteps {
  readonly #audio: AudioEngine;
  readonly #clips: MemoryClips;
  #pool: EventDescription | undefined;
  #source: SliceResult | undefined;
  /** Seconds from a clip's start to its attack. */
  #preRoll = 0;
  #errors: number[] = [];

  constructor(audio: AudioEngine) {
    this.#audio = audio;
    this.#clips = new MemoryClips(audio, "steps");
  }

  /** Milliseconds: the median of the latest steps. */
  get timingError(): number | undefined {
    return this.#errors.length < FEWEST_ERRORS ? undefined : median(this.#errors);
  }

  forgetErrors(): void {
    this.#errors = [];
  }

  async loadLatestPool(): Promise<void> {
    const { result } = sliced;
    if (this.#pool && result === this.#source) return;
    this.#source = result;
    this.#pool = undefined;
    try {
      const own = result && (await this.#clips.loadPool(result));
      const pool = own ?? (await this.#audio.loadPool(EXAMPLE_POOL));
      if (result !== this.#source) return;
      const samples = (pool.rootClip as { children?: unknown }).children as SampleAudioClip[];
      this.#pool = pool;
      this.#preRoll = median(samples.map(({ attack }) => attack));
      find("mark-pool").textContent = own
        ? `Playing ${counted(samples.length, "clip")} from ${result.manifest.source.name}.`
        : "Playing example steps, until you slice your own.";
    } catch (error) {
      explain("mark-notices", "The footsteps", error);
    }
  }

  async play({ strength, time, signal }: ContactEvent): Promise<void> {
    const pool = this.#pool;
    if (!pool) return;
    // As `attachFootsteps` does. The preview plays every name, so that any mark can be checked.
    const gain = 20 * Math.log10(Math.max(strength, 0.1));
    const when = await startTimeOf(() => this.#audio.playEvent(pool, { at: time, signal, gain }));
    // The browser's own account of when a sample leaves the speakers, not the engine's.
    const { contextTime, performanceTime } = (
      this.#audio.context as AudioContext
    ).getOutputTimestamp();
    if (when === undefined || !contextTime || !performanceTime) return;
    const heardAt = performanceTime + 1000 * (when + this.#preRoll - contextTime);
    this.#errors = [...this.#errors, Math.abs(heardAt - time)].slice(-MOST_ERRORS);
  }
}

const waitingForStarts = new Set<(when: number) => void>();
const { start } = AudioBufferSourceNode.prototype;
AudioBufferSourceNode.prototype.start = function (...args) {
  const [first] = waitingForStarts;
  first?.(Math.max(args[0] ?? 0, this.context.currentTime));
  start.apply(this, args);
};

/** The context time of the real `start()` that `play` brings about by the end of its task, if any. */
function startTimeOf(play: () => void): Promise<number | undefined> {
  return new Promise((resolve) => {
    const settle = (when?: number) => {
      waitingForStarts.delete(settle);
      resolve(when);
    };
    waitingForStarts.add(settle);
    setTimeout(settle);
    play();
  });
}
