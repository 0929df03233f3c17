import {
  AnimationCurve,
  type AudioEngine,
  BlendContainerAudioClip,
  BusDefinition,
  CompressorEffect,
  DuckingRule,
  EventDescription,
  MixerSnapshot,
  ReverbEffect,
  SampleAudioClip,
  SoundBank,
  SwitchContainerAudioClip,
} from "heelstrike";
import { SOUNDS, synthesise } from "./synthesis.js";
import { SURFACES } from "./world.js";

export const BUS_IDS = ["effects", "crowd", "ambient", "music", "bell", "reverb", "master"];

/** Everything that the scene can play, and the mixer that it plays through, as one bank. */
export async function loadSoundDesign(audio: AudioEngine): Promise<void> {
  for (const [name, sound] of Object.entries(SOUNDS)) audio.setAsset(name, synthesise(sound));
  const pools = await Promise.all(
    SURFACES.map((surface) => audio.loadPool(`steps/${surface.toLowerCase()}/manifest.json`)),
  );
  const steps = SwitchContainerAudioClip.from(
    pools.map((pool) => pool.rootClip),
    { parameter: "surface" },
  );
  const weather = BlendContainerAudioClip.from([loop("birds"), loop("rain")], {
    parameter: "rain",
    curves: [AnimationCurve.linear(0, 1, 0.8, 0), AnimationCurve.linear(0, 0, 1, 1)],
    live: true,
  });
  const events = [
    EventDescription.from("steps", steps, { is3D: true, distanceMin: 5, priority: 2 }),
    EventDescription.from("crowd steps", steps, { busId: "crowd", is3D: true, distanceMax: 18 }),
    EventDescription.from("weather", weather, { busId: "ambient", priority: 1 }),
    EventDescription.from("fire", loop("fire", 300), {
      busId: "ambient",
      is3D: true,
      distanceMax: 8,
      priority: 1,
    }),
    EventDescription.from("music", loop("music"), { busId: "music", priority: 1 }),
    EventDescription.from("bell", SampleAudioClip.from("bell"), {
      busId: "bell",
      maxInstances: 3,
      priority: 2,
    }),
  ];

  const toReverb = [{ targetBusId: "reverb", levelDb: -3 }];
  const buses = [
    BusDefinition.from("master", { effects: [CompressorEffect.from({ threshold: -8, ratio: 8 })] }),
    BusDefinition.from("effects", { parentId: "master", sends: toReverb }),
    BusDefinition.from("crowd", { parentId: "master", gainDb: -3, sends: toReverb }),
    BusDefinition.from("ambient", { parentId: "master", gainDb: -6 }),
    BusDefinition.from("music", { parentId: "master", gainDb: -12 }),
    BusDefinition.from("bell", { parentId: "master", gainDb: -4, sends: toReverb }),
    BusDefinition.from("reverb", {
      parentId: "master",
      effects: [ReverbEffect.from({ decaySeconds: 1.8, preDelay: 0.02 })],
    }),
  ];
  const snapshots = [
    MixerSnapshot.from("open", { crowd: 0, ambient: 0, music: 0 }),
    MixerSnapshot.from("focus", { crowd: -18, ambient: -18, music: -24 }),
  ];
  const duckers = ["music", "ambient"].map((targetBusId) =>
    DuckingRule.from({ triggerBusId: "bell", targetBusId, duckDb: -18, release: 0.8 }),
  );
  await audio.loadBank(SoundBank.from({ events, buses, snapshots, duckers }));
}

function loop(name: keyof typeof SOUNDS, pitchRandom = 0): SampleAudioClip {
  return SampleAudioClip.from(name, { loop: true, pitchRandom });
}
