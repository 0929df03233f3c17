import { computed, signal } from "@preact/signals";
import type { AudioEngine, ContactEvent, EventDescription, SampleAudioClip } from "heelstrike";
import type { Clip } from "heelstrike/slice";
import { counted } from "../shared/dom.js";
import { median } from "../shared/median.js";
import { reportError } from "../shell/notices.js";
import { loadClips } from "../slice/pool.js";
import type { Take } from "../slice/take.js";
import { startTimeOf } from "./start-time.js";

const EXAMPLE_POOL = "steps/stone/manifest.json";
const [FEWEST_ERRORS, MOST_ERRORS] = [3, 9];

interface Pool {
  event: EventDescription;
  /** Seconds from a clip's start to its attack. */
  preRoll: number;
  isExample: boolean;
  description: string;
}

/** Plays a step for each contact, and measures how far from the contact it is heard. */
export class Footsteps {
  readonly pool = signal<Pool | undefined>();
  readonly #audio: AudioEngine;
  readonly #errors = signal<number[]>([]);
  #loads = 0;

  constructor(audio: AudioEngine) {
    this.#audio = audio;
  }

  /** Milliseconds: the median of the latest steps. */
  readonly timingError = computed(() =>
    this.#errors.value.length < FEWEST_ERRORS ? undefined : median(this.#errors.value),
  );

  forgetErrors(): void {
    this.#errors.value = [];
  }

  /** With no clips, it is the example's steps. */
  async load(take: Take | undefined, clips: Clip[] = []): Promise<void> {
    const load = ++this.#loads;
    const isExample = !take || clips.length === 0;
    if (isExample && this.pool.value?.isExample) return;
    try {
      const event = await (isExample
        ? this.#audio.loadPool(EXAMPLE_POOL)
        : loadClips(this.#audio, take, clips));
      const unwanted = load === this.#loads ? this.pool.value : { event, isExample };
      if (unwanted && !unwanted.isExample) this.#audio.unload(unwanted.event);
      if (load !== this.#loads) return;
      const samples = (event.rootClip as { children?: unknown }).children as SampleAudioClip[];
      const description = isExample
        ? "Playing example steps, until you slice your own."
        : `Playing ${counted(clips.length, "clip")} from ${take.name}.`;
      const preRoll = median(samples.map(({ attack }) => attack));
      this.pool.value = { event, preRoll, isExample, description };
    } catch (error) {
      reportError(error, "The footsteps");
    }
  }

  async playStep(contact: ContactEvent): Promise<void> {
    const pool = this.pool.value;
    if (!pool) return;
    const when = await startTimeOf(() => this.#audio.playEvent(pool.event, playOptions(contact)));
    // The browser's own account of when a sample leaves the speakers, not the engine's.
    const { contextTime, performanceTime } = (
      this.#audio.context as AudioContext
    ).getOutputTimestamp();
    if (when === undefined || !contextTime || !performanceTime) return;
    const heardAt = performanceTime + 1000 * (when + pool.preRoll - contextTime);
    const error = Math.abs(heardAt - contact.time);
    this.#errors.value = [...this.#errors.value, error].slice(-MOST_ERRORS);
  }
}

/** As `attachFootsteps` plays it. */
export function playOptions({ strength, time, signal }: ContactEvent) {
  return { at: time, signal, gain: 20 * Math.log10(Math.max(strength, 0.1)) };
}
