import type { AnimationCurve } from "./curve.js";
import { Definition, define } from "./definition.js";

export type AudioClip =
  | SampleAudioClip
  | SilenceAudioClip
  | SequenceContainerAudioClip
  | RandomContainerAudioClip
  | SwitchContainerAudioClip
  | BlendContainerAudioClip;

/** Gain and pitch add up down the tree, and are settled once, at the trigger. */
export interface ClipOptions {
  /** Decibels. */
  gain?: number;
  /** Cents. */
  pitch?: number;
  /** Each trigger adds up to this many decibels, either way. */
  gainRandom?: number;
  /** Each trigger adds up to this many cents, either way. */
  pitchRandom?: number;
}

/** Times are seconds in the file. */
export interface SampleOptions extends ClipOptions {
  start?: number;
  end?: number | null;
  /** Seconds of pre-roll between `start` and the attack, which `at` allows for. */
  attack?: number;
  loop?: boolean;
  loopStart?: number | null;
  loopEnd?: number | null;
  /** Plays through a media element instead of being decoded whole: for long music. */
  stream?: boolean;
}

export interface RandomOptions extends ClipOptions {
  /** One for each child. */
  weights?: readonly number[] | null;
  /** How many of the latest picks are ruled out. One child always remains. Default 0. */
  avoidRepeatingLast?: number;
}

export interface SwitchOptions extends ClipOptions {
  parameter: string;
}

export interface BlendOptions extends ClipOptions {
  parameter?: string | null;
  /** Each child's linear volume for the parameter's value. A child with no curve is fully on. */
  curves?: readonly (AnimationCurve | null | undefined)[];
  /** Follows the parameter while sounding, instead of reading it once at the trigger. */
  live?: boolean;
}

abstract class SoundingClip extends Definition {
  declare readonly gain: number;
  declare readonly pitch: number;
  declare readonly gainRandom: number;
  declare readonly pitchRandom: number;
}

abstract class ContainerClip extends SoundingClip {
  declare readonly children: readonly AudioClip[];
}

/** One audio file, or a region of one. */
export class SampleAudioClip extends SoundingClip {
  static readonly type = "SampleAudioClip";
  declare readonly type: "SampleAudioClip";
  declare readonly url: string;
  declare readonly fallbackUrls: readonly string[];
  declare readonly start: number;
  declare readonly end: number | null;
  declare readonly attack: number;
  declare readonly loop: boolean;
  declare readonly loopStart: number | null;
  declare readonly loopEnd: number | null;
  declare readonly stream: boolean;

  /** Given several URLs, it plays the first that loads and decodes. */
  static from(
    url: string | URL | readonly (string | URL)[],
    options?: SampleOptions,
  ): SampleAudioClip {
    const [first, ...fallbackUrls] = [url]
      .flat()
      .map((each) => (each instanceof URL ? each.href : each));
    const urls = Array.isArray(url) ? { url: first, fallbackUrls } : { url: first };
    return define(SampleAudioClip, { ...options, ...urls });
  }
}

/** Dead air, which pitch does not shorten. */
export class SilenceAudioClip extends Definition {
  static readonly type = "SilenceAudioClip";
  declare readonly type: "SilenceAudioClip";
  declare readonly duration: number;

  static from(duration: number): SilenceAudioClip {
    return define(SilenceAudioClip, { duration });
  }
}

/** Its children in order, with no gaps. It never gets past a child that loops. */
export class SequenceContainerAudioClip extends ContainerClip {
  static readonly type = "SequenceContainerAudioClip";
  declare readonly type: "SequenceContainerAudioClip";

  static from(children: readonly AudioClip[], options?: ClipOptions): SequenceContainerAudioClip {
    return define(SequenceContainerAudioClip, { ...options, children });
  }
}

/** One child for each trigger. */
export class RandomContainerAudioClip extends ContainerClip {
  static readonly type = "RandomContainerAudioClip";
  declare readonly type: "RandomContainerAudioClip";
  declare readonly weights: readonly number[] | null;
  declare readonly avoidRepeatingLast: number;

  static from(children: readonly AudioClip[], options?: RandomOptions): RandomContainerAudioClip {
    return define(RandomContainerAudioClip, { ...options, children });
  }
}

/** The child whose index is nearest to a parameter's value at the trigger. */
export class SwitchContainerAudioClip extends ContainerClip {
  static readonly type = "SwitchContainerAudioClip";
  declare readonly type: "SwitchContainerAudioClip";
  declare readonly parameter: string;

  static from(children: readonly AudioClip[], options: SwitchOptions): SwitchContainerAudioClip {
    return define(SwitchContainerAudioClip, { ...options, children });
  }
}

/** All of its children at once, each at the volume that its curve gives for a parameter. */
export class BlendContainerAudioClip extends ContainerClip {
  static readonly type = "BlendContainerAudioClip";
  declare readonly type: "BlendContainerAudioClip";
  declare readonly parameter: string | null;
  declare readonly curves: readonly (AnimationCurve | null)[];
  declare readonly live: boolean;

  static from(children: readonly AudioClip[], options?: BlendOptions): BlendContainerAudioClip {
    return define(BlendContainerAudioClip, { ...options, children });
  }
}
