import { failure, refuseUnknownKeys } from "../errors.js";
import type { RawEngine } from "../wasm/runtime.js";
import type { Emitter } from "./emitter.js";
import type { OcclusionQuestion, Position } from "./instance.js";

/**
 * How much is in the way from the listener to a sound: from 0 for nothing, to 1. `emitter` is the
 * sound's, if it has one.
 */
export type Occluder = (from: Position, to: Position, emitter?: Emitter) => number | boolean;

export interface OccluderOptions {
  /** How many sounds it is asked about for each `update()`. Default 8. */
  perUpdate?: number;
}

/**
 * Puts Rust's questions to the game's occluder, once Rust has returned.
 * @internal
 */
export class Occlusion {
  readonly questions: OcclusionQuestion[] = [];
  readonly #host: { readonly raw: RawEngine | undefined };
  readonly #occluder: Occluder;
  readonly #perUpdate: number;
  #isAsking = false;
  #hasFailed = false;

  constructor(host: { raw: RawEngine | undefined }, occluder: Occluder, options: OccluderOptions) {
    refuseUnknownKeys(options, ["perUpdate"], "setOccluder");
    const { perUpdate = 8 } = options;
    if (typeof occluder !== "function") {
      throw failure("invalid-option", "setOccluder needs a function, or null");
    }
    if (!(perUpdate >= 1 && Math.floor(perUpdate) === perUpdate)) {
      throw failure("invalid-option", "setOccluder: perUpdate must be a whole number, 1 or more");
    }
    this.#host = host;
    this.#occluder = occluder;
    this.#perUpdate = Math.min(perUpdate, 1e6);
  }

  /** Outside an update, only new sounds are asked about. */
  ask(isUpdate = false): void {
    // The occluder may itself play something.
    if (this.#isAsking) return;
    this.#isAsking = true;
    this.#host.raw?.listOccluded(isUpdate ? this.#perUpdate : 0);
    for (const question of this.questions.splice(0)) {
      const amount = this.#answer(question);
      this.#host.raw?.setOccluded(question.id, amount);
    }
    this.#isAsking = false;
  }

  #answer({ from, to, emitter }: OcclusionQuestion): number {
    try {
      const answer = this.#occluder(from, to, emitter as Emitter | undefined);
      const amount = typeof answer === "boolean" ? Number(answer) : answer;
      if (typeof amount === "number" && !Number.isNaN(amount)) return amount;
      throw failure("invalid-option", `The occluder must give a number, not ${answer}`);
    } catch (error) {
      if (!this.#hasFailed) console.error(error);
      this.#hasFailed = true;
      return NaN;
    }
  }
}
