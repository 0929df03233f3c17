// A user's file, checked under `strict` against the installed types.
import {
  AudioEngine,
  type EndReason,
  EventDescription,
  fromJSON,
  type Markup,
  PanningModel,
  SampleAudioClip,
} from "heelstrike";
import { fromBinary, toBinary } from "heelstrike/binary";
import { convertLegacySoundComponents } from "heelstrike/legacy";
import { measureContacts } from "heelstrike/mark";
import type { Playback } from "heelstrike/playwright";
import { findHits } from "heelstrike/slice";
import { attachEmitter, trackContacts } from "heelstrike/three";
import type { AnimationAction, Object3D } from "three";
import generated from "./hero.contacts.js";

export async function game(hero: Object3D, walk: AnimationAction, take: Blob, heard: Playback[]) {
  const audio = new AudioEngine({ maxVoices: 16 });
  const clip = SampleAudioClip.from("step.ogg");
  const step = EventDescription.from("step", clip, { panningModel: PanningModel.HRTF });
  const restored: EventDescription = EventDescription.fromJSON(step.toJSON());
  const feet = attachEmitter(audio, hero);
  const measured: Markup = await measureContacts(hero, [walk.getClip()]);
  for (const markup of [measured, generated]) {
    trackContacts([walk], markup, {
      onContact: ({ time, signal }) => feet.play(step, { at: time, signal }),
    });
  }
  const stored = fromBinary(toBinary(fromJSON(restored)));
  if (stored.type === "EventDescription") audio.playEvent(stored);
  const reason: EndReason = await audio.playEvent("step").ended;
  const { emitters } = convertLegacySoundComponents([]);
  const { clips } = await findHits(take);

  // @ts-expect-error: a misspelt option.
  audio.playEvent(step, { volume: 1 });
  // @ts-expect-error: definitions are frozen.
  step.busId = "music";
  return [reason, emitters + clips.length, heard[0]?.when];
}
