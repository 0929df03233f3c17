import { SoundBank } from "./bank.js";
import {
  type AudioClip,
  BlendContainerAudioClip,
  RandomContainerAudioClip,
  SampleAudioClip,
  SequenceContainerAudioClip,
  SilenceAudioClip,
  SwitchContainerAudioClip,
} from "./clips.js";
import { AnimationCurve } from "./curve.js";
import { make, readJSON, register } from "./definition.js";
import { type BusEffect, CompressorEffect, EqEffect, ReverbEffect } from "./effects.js";
import { AudioEmitter, AudioEventTrigger, EventDescription } from "./event.js";
import { BusDefinition, DuckingRule, MixerSnapshot } from "./mixer.js";

/** Any definition. Its `type` tells which. */
export type AnyDefinition =
  | AnimationCurve
  | AudioClip
  | AudioEmitter
  | AudioEventTrigger
  | BusDefinition
  | BusEffect
  | DuckingRule
  | EventDescription
  | MixerSnapshot
  | SoundBank;

register([
  AnimationCurve,
  AudioEmitter,
  AudioEventTrigger,
  BlendContainerAudioClip,
  BusDefinition,
  CompressorEffect,
  DuckingRule,
  EqEffect,
  EventDescription,
  MixerSnapshot,
  RandomContainerAudioClip,
  ReverbEffect,
  SampleAudioClip,
  SequenceContainerAudioClip,
  SilenceAudioClip,
  SoundBank,
  SwitchContainerAudioClip,
]);

/** Restores any definition from what its `toJSON()` gave, or from that as text or bytes. */
export function fromJSON(json: object | string): AnyDefinition {
  return make(readJSON(json, "definition")) as AnyDefinition;
}
