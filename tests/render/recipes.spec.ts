// Whole set-ups as a game would write them, with every option left at its default.
import { expect, test } from "./fixture.js";

test("a capped 3D creature call", async ({ render }) => {
  const { right, notes } = await render(({ audio, notes, EventDescription, SampleAudioClip }) => {
    const settings = {
      busId: "effects",
      is3D: true,
      distanceMin: 2,
      distanceMax: 60,
      maxInstances: 8,
    };
    const howl = EventDescription.from("wolf.howl", SampleAudioClip.from("one"), settings);
    for (let wolf = 0; wolf < 12; wolf++) audio.playEvent(howl, { position: { x: 2, y: 0, z: 0 } });
    notes.stolen = audio.stats().stolen;
  });
  expect([right.at(0.5), notes.stolen]).toEqual([8, 4]);
});

test("a varied blast, then dead air, then weighted steps chosen by surface and seed", async ({
  render,
}) => {
  const { left, notes } = await render(({ audio, notes, sample, event, ...h }) => {
    const blast = h.SampleAudioClip.from("hush", { gain: -3, pitchRandom: 50, gainRandom: 2 });
    const takes = [0, -6, -12].map((gain) => sample("click", { gain }));
    const stone = h.RandomContainerAudioClip.from(takes, {
      avoidRepeatingLast: 1,
      weights: [3, 1, 1],
    });
    const ground = h.SwitchContainerAudioClip.from([blast, stone, blast], { parameter: "surface" });
    const walk = event(h.SequenceContainerAudioClip.from([h.SilenceAudioClip.from(0.5), ground]));
    audio.defineParameter("surface", 0);
    audio.playEvent(walk);
    audio.setParameter("surface", 1);
    const seed = 17 * 31 + 240;
    audio.playEvent(walk, { seed });
    notes.gain = h.resolveEvent(walk, { seed, parameters: { surface: 1 } }).voices[0].gain;
  });
  expect(left.impulses()).toEqual([0.5]);
  expect(left.at(0.5)).toBeCloseTo(10 ** (notes.gain / 20), 5);
});

test("compressed music beside effects that share a reverb", async ({ render }) => {
  const { left } = await render(
    ({ audio, event, BusDefinition, CompressorEffect, ReverbEffect }) => {
      const squeeze = CompressorEffect.from({ threshold: -18, ratio: 4 });
      audio.setBuses([
        BusDefinition.from("master", { gainDb: 0 }),
        BusDefinition.from("hall", {
          parentId: "master",
          effects: [ReverbEffect.from({ decaySeconds: 2 })],
        }),
        BusDefinition.from("foley", {
          parentId: "master",
          sends: [{ targetBusId: "hall", levelDb: -9 }],
        }),
        BusDefinition.from("music", { parentId: "master", gainDb: -6, effects: [squeeze] }),
      ]);
      audio.playEvent(event("click", { busId: "foley" }));
      audio.playEvent(event("one", { busId: "music" }), { when: 2.5, gain: -40 });
    },
    { seconds: 3.5 },
  );
  const tailEnergy = left.between(0.001, 2.4).reduce((sum, sample) => sum + sample ** 2, 0);
  expect(Math.abs(10 * Math.log10(tailEnergy) + 9)).toBeLessThan(0.5);
  expect(left.decibels(3.2, 3.4)).toBeCloseTo(-46, 1);
});

test("music under a binding, a snapshot captured before it bites, and a ducker", async ({
  render,
}) => {
  const { left } = await render(
    ({ audio, at, loop, AnimationCurve, DuckingRule, MixerSnapshot }) => {
      audio.bindParameterToBusVolume("tension", "music", AnimationCurve.linear(0, 0.2, 1, 1));
      audio.setParameter("tension", 0.8);
      audio.playEvent(loop("one", { busId: "music" }));
      audio.applySnapshot(MixerSnapshot.from("battle", { music: -20, ambient: -6 }), {
        duration: 1.5,
      });
      const calm = audio.captureSnapshot("calm", ["music", "ambient"]);
      const timing = { duckDb: -8, attack: 0.1, release: 0.4 };
      audio.addDucker(
        DuckingRule.from({ triggerBusId: "effects", targetBusId: "music", ...timing }),
      );
      at(1.6, () => audio.applySnapshot(calm));
      at(1.8, () => audio.playEvent(loop("hush")));
    },
    { seconds: 2 },
  );
  expect(left.levels([0, 1.5, 1.7, 1.95])).toEqual([0.84, 0.084, 0.84, 0.334]);
});
