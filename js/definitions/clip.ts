import {
  type AudioClip,
  BlendContainerAudioClipFields,
  type BlendContainerAudioClipInput,
  RandomContainerAudioClipFields,
  type RandomContainerAudioClipInput,
  RepeatContainerAudioClipFields,
  type RepeatContainerAudioClipInput,
  SequenceContainerAudioClipFields,
  type SequenceContainerAudioClipInput,
  SilenceAudioClipFields,
  SwitchContainerAudioClipFields,
  type SwitchContainerAudioClipInput,
} from "../generated/clip.js";
import { kindOf } from "../stored-bytes.js";
import { Definition, define } from "./definition.js";

export type { Scatter } from "../generated/scatter.js";
export type { AudioClip };

/** Gain and pitch add up down the tree, and are settled once, at the trigger. */
export interface ClipOptions extends Omit<SequenceContainerAudioClipInput, "children"> {}
export interface RandomOptions extends Omit<RandomContainerAudioClipInput, "children"> {}
export interface SwitchOptions extends Omit<SwitchContainerAudioClipInput, "children"> {}
export interface BlendOptions extends Omit<BlendContainerAudioClipInput, "children"> {}
export interface RepeatOptions extends Omit<RepeatContainerAudioClipInput, "child"> {}

/** Dead air, which pitch does not shorten. */
export class SilenceAudioClip extends SilenceAudioClipFields {
  static from(duration: number): SilenceAudioClip {
    return define(SilenceAudioClip, { duration });
  }
}

/** Its children in order, with no gaps. It never gets past a child that loops. */
export class SequenceContainerAudioClip extends SequenceContainerAudioClipFields {
  static from(children: readonly AudioClip[], options?: ClipOptions): SequenceContainerAudioClip {
    return define(SequenceContainerAudioClip, { ...options, children });
  }
}

/** One child for each trigger. */
export class RandomContainerAudioClip extends RandomContainerAudioClipFields {
  static from(children: readonly AudioClip[], options?: RandomOptions): RandomContainerAudioClip {
    return define(RandomContainerAudioClip, { ...options, children });
  }
}

/** The child that a parameter names at the trigger, or whose index is nearest to its value. */
export class SwitchContainerAudioClip extends SwitchContainerAudioClipFields {
  static from(
    children: readonly AudioClip[] | Readonly<Record<string, AudioClip>>,
    options: SwitchOptions,
  ): SwitchContainerAudioClip {
    const isByName = kindOf(children) === "Object" && !(children instanceof Definition);
    const named = isByName && { children: Object.values(children), names: Object.keys(children) };
    return define(SwitchContainerAudioClip, { ...options, children, ...named });
  }
}

/** All of its children at once, each at the volume that its curve gives for a parameter. */
export class BlendContainerAudioClip extends BlendContainerAudioClipFields {
  static from(children: readonly AudioClip[], options?: BlendOptions): BlendContainerAudioClip {
    return define(BlendContainerAudioClip, { ...options, children });
  }
}

/** Its child again and again, resolved afresh for each lap. */
export class RepeatContainerAudioClip extends RepeatContainerAudioClipFields {
  static from(child: AudioClip, options?: RepeatOptions): RepeatContainerAudioClip {
    return define(RepeatContainerAudioClip, { ...options, child });
  }
}
