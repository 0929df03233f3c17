import { failure } from "../errors.js";
import type { SliceProgress, WorkOptions } from "./types.js";

type Stage = SliceProgress["stage"];

/** Roughly how the time of a whole run divides. */
const WEIGHTS: Record<Stage, number> = { decoding: 2, analysing: 1, cutting: 2, drawing: 5 };
const LONGEST_BUSY_MS = 25;

/**
 * Reports progress, and lets the event loop run now and then so that an abort can arrive.
 * @internal
 */
export class Pacer {
  readonly #stages: readonly Stage[];
  readonly #options: WorkOptions;
  #busySince = performance.now();

  constructor(stages: readonly Stage[], { onProgress, signal }: WorkOptions) {
    if (onProgress !== undefined && typeof onProgress !== "function") {
      throw failure("invalid-option", "settings: onProgress must be a function");
    }
    if (signal !== undefined && typeof signal?.throwIfAborted !== "function") {
      throw failure("invalid-option", "settings: signal must be an AbortSignal");
    }
    signal?.throwIfAborted();
    this.#stages = stages;
    this.#options = { onProgress, signal };
  }

  /** `done` is the share of `stage` that is finished. */
  async reach(stage: Stage, done: number): Promise<void> {
    const before = weigh(this.#stages.slice(0, this.#stages.indexOf(stage)));
    const fraction = (before + done * WEIGHTS[stage]) / weigh(this.#stages);
    this.#options.onProgress?.({ stage, fraction });
    if (performance.now() - this.#busySince > LONGEST_BUSY_MS) {
      await nextTask();
      this.#busySince = performance.now();
    }
    this.#options.signal?.throwIfAborted();
  }

  /** Calls `advance` until it gives no more shares. */
  async run(stage: Stage, advance: () => number | undefined): Promise<void> {
    for (let done: number | undefined = 0; done !== undefined; done = advance()) {
      await this.reach(stage, done);
    }
  }
}

function weigh(stages: readonly Stage[]): number {
  return stages.reduce((sum, stage) => sum + WEIGHTS[stage], 0);
}

/** A message, since a hidden tab holds timers back for a second. */
function nextTask(): Promise<void> {
  return new Promise((resume) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resume();
    };
    port2.postMessage(null);
  });
}
