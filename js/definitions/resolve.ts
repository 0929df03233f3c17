import { resolveEvent as resolve, startRuntime } from "../wasm/runtime.js";
import type { EventDescription } from "./event.js";

/** The latest picks of each random container. Plain data: store it as it is. */
export type PickHistory = Record<string, number[]>;

export interface ResolveOptions {
  /** Any safe integer. */
  seed: number;
  /** A parameter that is not listed reads 0. */
  parameters?: Readonly<Record<string, number | string>>;
  history?: Readonly<PickHistory>;
  /** How many laps of an endless repeat to give. Default 16. */
  laps?: number;
}

export interface ResolvedVoice {
  url: string;
  /** Decibels, with its clips' blends and bindings: `-Infinity` for a live layer that is silent for now. */
  gain: number;
  /** Cents. */
  pitch: number;
  loop: boolean;
  start: number;
  end: number | null;
  attack: number;
  /** It starts at the latest of these: `delay` seconds after a voice ends, or after the trigger. */
  startsAfter: { voice: number | null; delay: number }[];
}

export interface ResolvedEvent {
  voices: ResolvedVoice[];
  /** What to pass to the next call. */
  history: PickHistory;
}

/** What one trigger of an event plays. Pure, and the same in every browser and in Node. */
export function resolveEvent(event: EventDescription, options: ResolveOptions): ResolvedEvent {
  startRuntime();
  return resolve(event, options);
}
