import {
  AnimationCurve,
  type AudioEngine,
  BlendContainerAudioClip,
  BusDefinition,
  DuckingRule,
  EventDescription,
  LimiterEffect,
  MixerSnapshot,
  ReverbEffect,
  SampleAudioClip,
  SoundBank,
  SwitchContainerAudioClip,
} from "heelstrike";
import { SCORE, STEMS, SWELL } from "./score.js";
import { SOUNDS } from "./sounds.js";
import { synthesise } from "./synthesis.js";
import { SURFACES } from "./world.js";

export const BUS_IDS = ["effects", "crowd", "van", "ambient", "music", "bell", "reverb", "master"];

/** Everything that the scene can play, and the mixer that it plays through, as one bank. */
export async function loadSoundDesign(audio: AudioEngine): Promise<void> {
  for (const [name, sound] of Object.entries({ ...SOUNDS, ...STEMS })) {
    audio.setAsset(name, synthesise(sound));
  }
  const pools = SURFACES.map(async (surface) => {
    const pool = await audio.loadPool(`steps/${surface.toLowerCase()}/manifest.json`);
    return [surface, pool.rootClip] as const;
  });
  const steps = SwitchContainerAudioClip.from(Object.fromEntries(await Promise.all(pools)), {
    parameter: "surface",
  });
  const inCave = (outside: number, inside: number) => ({
    parameter: "cave",
    curve: AnimationCurve.linear(0, outside, 1, inside),
  });
  const ringing = { ...inCave(0.1, 1), target: "send", busId: "reverb" } as const;
  const weather = BlendContainerAudioClip.from([loop("birds"), loop("rain")], {
    parameter: "rain",
    curves: [AnimationCurve.linear(0, 1, 0.8, 0), AnimationCurve.linear(0, 0, 1, 1)],
    live: true,
  });
  const events = [
    EventDescription.from("steps", steps, {
      is3D: true,
      distanceMin: 5,
      spread: 6,
      priority: 2,
      bindings: [ringing],
    }),
    EventDescription.from("crowd steps", steps, {
      busId: "crowd",
      is3D: true,
      distanceMin: 2,
      distanceMax: 18,
    }),
    EventDescription.from("weather", weather, {
      busId: "ambient",
      priority: 1,
      bindings: [inCave(1, 0.1)],
    }),
    EventDescription.from("drips", loop("drips"), {
      busId: "ambient",
      priority: 1,
      bindings: [inCave(0, 1), ringing],
    }),
    EventDescription.from("van", loop("van"), {
      busId: "van",
      is3D: true,
      distanceMin: 5,
      // More than life, since the park is small.
      doppler: 2,
      cone: { inner: 120, outer: 300, outerGainDb: -6 },
      priority: 1,
    }),
    EventDescription.from("fire", loop("fire", 300), {
      busId: "ambient",
      is3D: true,
      distanceMax: 8,
      priority: 1,
    }),
    EventDescription.from("stinger", SampleAudioClip.from("stinger", { attack: SWELL }), {
      busId: "music",
      priority: 2,
    }),
    EventDescription.from("bell", SampleAudioClip.from("bell"), {
      busId: "bell",
      maxInstances: 3,
      priority: 2,
    }),
  ];

  const toReverb = [{ targetBusId: "reverb", levelDb: -12 }];
  const buses = [
    BusDefinition.from("master", { effects: [LimiterEffect.from({ ceilingDb: -1 })] }),
    BusDefinition.from("effects", { parentId: "master" }),
    BusDefinition.from("van", { parentId: "master", gainDb: -4 }),
    BusDefinition.from("crowd", { parentId: "master", gainDb: -3, sends: toReverb }),
    BusDefinition.from("ambient", { parentId: "master", gainDb: -6 }),
    BusDefinition.from("music", { parentId: "master", gainDb: -12 }),
    BusDefinition.from("bell", { parentId: "master", gainDb: -4, sends: toReverb }),
    BusDefinition.from("reverb", {
      parentId: "master",
      effects: [ReverbEffect.from({ decaySeconds: 2.2, preDelay: 0.02 })],
    }),
  ];
  const snapshots = [
    MixerSnapshot.from("open", { crowd: 0, van: 0, ambient: 0, music: 0 }),
    MixerSnapshot.from("focus", { crowd: -18, van: -18, ambient: -18, music: -24 }),
  ];
  const duckers = ["music", "ambient"].map((targetBusId) =>
    DuckingRule.from({ triggerBusId: "bell", targetBusId, duckDb: -18, release: 0.8 }),
  );
  await audio.loadBank(SoundBank.from({ events, scores: [SCORE], buses, snapshots, duckers }));
}

function loop(name: keyof typeof SOUNDS, pitchRandom = 0): SampleAudioClip {
  return SampleAudioClip.from(name, { loop: true, pitchRandom });
}
