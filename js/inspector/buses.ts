import { MixerSnapshot } from "../definitions/index.js";
import type { AudioEngine } from "../engine/engine.js";
import type { PushedSnapshot } from "../engine/snapshot.js";
import { silencedBySolo } from "../solo.js";
import { Meter } from "./meter.js";

const SILENT_DB = -200;

/** @internal */
export interface BusReading {
  id: string;
  /** How many buses lie above it. */
  depth: number;
  rms: number;
  peak: number;
  /** The highest peak over full scale since this was last cleared, or 0. */
  clipped: number;
  isMuted: boolean;
  isSolo: boolean;
  /** By its own mute, or another's solo. */
  isSilenced: boolean;
}

/**
 * Meters, mutes and solos. They lie on top of the mix as a snapshot, so the game's own settings are
 * never touched.
 * @internal
 */
export class Buses {
  readonly muted = new Set<string>();
  readonly solo = new Set<string>();
  readonly clipped = new Map<string, number>();
  readonly #audio: AudioEngine;
  readonly #meters = new Map<string, Meter>();
  #pushed: { key: string; snapshot?: PushedSnapshot } = { key: "[]" };

  constructor(audio: AudioEngine) {
    this.#audio = audio;
  }

  /** Each bus comes after its parent. */
  read(isMetered: boolean): BusReading[] {
    const { raw } = this.#audio.core;
    const isNeeded = isMetered || this.muted.size + this.solo.size > 0;
    const ids = isNeeded ? Object.keys(this.#audio.captureSnapshot("inspector").gains) : [];
    const targets = new Map<string, string[]>(ids.map((id) => [id, raw?.busTargets(id) ?? []]));
    const below = (path: string[]): string[][] =>
      ids
        .filter((id) => targets.get(id)?.[0] === path.at(-1))
        .flatMap((id) => [[...path, id], ...below([...path, id])]);
    const [paths, bySolo] = [below([]), silencedBySolo(targets, this.solo)];
    const isSilenced = (id: string) => this.muted.has(id) || bySolo.has(id);
    this.#silence(ids.filter(isSilenced));
    this.#meter(isMetered ? ids : []);
    return paths.map((path) => {
      const id = path.at(-1) as string;
      const { rms = 0, peak = 0 } = this.#meters.get(id)?.read() ?? {};
      if (peak > Math.max(1, this.clipped.get(id) ?? 0)) this.clipped.set(id, peak);
      const marks = {
        isMuted: this.muted.has(id),
        isSolo: this.solo.has(id),
        isSilenced: isSilenced(id),
      };
      return {
        id,
        depth: path.length - 1,
        rms,
        peak,
        clipped: this.clipped.get(id) ?? 0,
        ...marks,
      };
    });
  }

  dispose(): void {
    this.#silence([]);
    this.#meter([]);
  }

  #silence(ids: string[]): void {
    const key = JSON.stringify(ids);
    if (key === this.#pushed.key) return;
    this.#pushed.snapshot?.dispose();
    const gains = Object.fromEntries(ids.map((id) => [id, SILENT_DB]));
    const snapshot =
      ids.length > 0 ? this.#audio.pushSnapshot(MixerSnapshot.from("inspector", gains)) : undefined;
    this.#pushed = { key, snapshot };
  }

  #meter(ids: string[]): void {
    const outputs = new Map(ids.map((id) => [id, this.#audio.core.raw?.busOutput(id)]));
    for (const [id, meter] of this.#meters) {
      if (outputs.get(id) === meter.source) continue;
      meter.dispose();
      this.#meters.delete(id);
    }
    for (const [id, output] of outputs)
      if (output && !this.#meters.has(id)) this.#meters.set(id, new Meter(output));
  }
}
