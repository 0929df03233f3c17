import { MixerSnapshotFields } from "../generated/snapshot.js";
import { define } from "./definition.js";

/** A state of the mix. Buses that it does not name stay as they are. */
export class MixerSnapshot extends MixerSnapshotFields {
  /** `gains` are decibels by bus id, on top of each bus's own gain. */
  static from(id: string, gains: Readonly<Record<string, number>>): MixerSnapshot {
    return define(MixerSnapshot, { id, gains });
  }
}
