import { readFileSync } from "node:fs";
import * as h from "heelstrike";
import { expect, test } from "../support/fixtures.js";

const step = h.SampleAudioClip.from("step.ogg");
const event = h.EventDescription.from("step", step);
const nested = (depth) =>
  depth > 1 ? h.SequenceContainerAudioClip.from([nested(depth - 1)]) : step;
const play = (options) => new h.AudioEngine().playEvent(event, options);

const MISTAKES = [
  [() => h.EventDescription.from("roar", step, { is3d: true }), /"roar": is3d is not a known key/],
  [() => h.EventDescription.from("roar", step, { distanceMax: 0.5 }), /"roar": distanceMax/],
  [() => h.EventDescription.from("roar", step, { maxInstances: 0 }), /"roar": maxInstances/],
  [
    () => h.EventDescription.from("roar", step, { panningModel: "3d" }),
    /panningModel must be one of/,
  ],
  [() => h.EventDescription.from("roar"), /rootClip is missing/],
  [() => h.SampleAudioClip.from("a.ogg", { gain: NaN }), /"a.ogg": gain .* not NaN/],
  [() => h.SampleAudioClip.from("a.ogg", { loop: true, loopStart: 2, loopEnd: 1 }), /loopEnd/],
  [() => h.SampleAudioClip.from("a.ogg", { loopStart: 1 }), /loop must be true/],
  [() => h.SampleAudioClip.from([]), /url is missing/],
  [() => h.SilenceAudioClip.from(-1), /duration must not be negative/],
  [() => h.RandomContainerAudioClip.from([step, step], { weights: [1] }), /weights must hold one/],
  [() => h.RandomContainerAudioClip.from([step], { weights: [0] }), /weights must add up/],
  [() => h.RandomContainerAudioClip.from([]), /children must not be empty/],
  [() => h.RandomContainerAudioClip.from([step, event]), /children\[1\]\.type must be one of/],
  [() => h.SwitchContainerAudioClip.from([step]), /parameter is missing/],
  [() => h.BlendContainerAudioClip.from([step], { live: true }), /parameter must be named/],
  [
    () => h.SequenceContainerAudioClip.from([h.SampleAudioClip.from("a", { stream: true })]),
    /stream/,
  ],
  [() => nested(33), /33 clips deep.*limits are 32/],
  [() => h.BlendContainerAudioClip.from(Array(2048).fill(step)), /holds 2049/],
  [
    () => h.BusDefinition.from("sfx", { sends: [{ target: "a" }] }),
    /"sfx": sends\[0\]\.target is not/,
  ],
  [() => h.EqEffect.from({ filterType: "lowpass", gainDb: 3 }), /gainDb applies only/],
  [() => h.EqEffect.from({ type: "lowpass" }), /filterType/],
  [() => h.CompressorEffect.from({ ratio: 50 }), /ratio must be a number from 1 to 20/],
  [() => h.MixerSnapshot.from("calm", { music: NaN }), /"calm": gains.music/],
  [
    () => h.MixerSnapshot.from("calm", JSON.parse('{ "__proto__": 1 }')),
    /gains has a name that must not be __proto__/,
  ],
  [
    () => h.BusDefinition.from("sfx", { sends: Array(257).fill({ targetBusId: "a" }) }),
    /over 256 sends/,
  ],
  [() => h.MixerSnapshot.from("calm", { music: -Infinity }), /not -Infinity/],
  [() => h.EqEffect.from(null), /EqEffect: expected an object/],
  [() => h.ReverbEffect.from(new Map()), /not Map/],
  [() => new h.AudioEngine().loadBank(Promise.resolve({})), /not Promise/],
  [() => new h.AudioEngine().loadBank(new Blob(["{}"])), /not Blob/],
  [() => new h.AudioEngine().setListener({ position: [1, 2, 3] }), /must be { x, y, z }/],
  [
    (effects = Array(17).fill(h.ReverbEffect.from())) =>
      h.SoundBank.from({ buses: ["a", "b"].map((id) => ({ id, effects })) }),
    /over 32 reverbs/,
  ],
  [() => h.poolEvent("steps", { clips: [] }, String), /clips has none with inPool set/],
  [() => h.poolEvent("steps", { clips: [] }, "steps/"), /urlOf must be a function/],
  [() => h.AudioEmitter.from({ autoplay: true }), /event is missing/],
  [() => h.EventDescription.fromJSON(step.toJSON()), /SampleAudioClip/],
  [() => new h.SampleAudioClip(), /from\(\)/],
  [() => h.resolveEvent(event, { seed: 0.5 }), /seed must be a whole number/],
  [() => new h.AudioEngine({ maxVoice: 3 }), /maxVoice is not a known key/],
  [() => new h.AudioEngine({ maxVoices: 0 }), /maxVoices must be/],
  [() => new h.AudioEngine().playEvent("roar"), /event "roar"/],
  [() => new h.AudioEngine().playEvent(undefined), /event: must be an object/],
  [
    () => new h.AudioEngine().playEvent(h.EventDescription.from("roar", step, { busId: "sfx" })),
    /"roar": unknown bus "sfx"/,
  ],
  [() => new h.AudioEngine().bus("sfx"), /^unknown bus "sfx"/],
  [() => new h.AudioEngine().bus(7), /string/],
  [() => Object.assign(new h.AudioEngine().bus("music"), { volume: NaN }), /"music": volume/],
  [() => new h.AudioEngine().setParameter("speed", NaN), /speed must be a finite number/],
  [() => new h.AudioEngine().createEmitter({ postion: {} }), /postion is not a known key/],
  [() => new h.AudioEngine().captureSnapshot("s", ["sfx"]), /"s": unknown bus "sfx"/],
  [() => play({ volume: 1 }), /volume is not a known key/],
  [() => play({ gain: NaN }), /gain/],
  [() => play({ seed: 2 ** 53 }), /seed must be a safe integer/],
  [() => play({ when: 1, at: 1 }), /at must not be given with when/],
];

for (const [mistake, message] of MISTAKES) {
  test(`a mistake is named: ${message.source}`, async () => {
    const error = await Promise.resolve()
      .then(mistake)
      .catch((thrown) => thrown);
    expect(error).toBeInstanceOf(Error);
    expect(error).toMatchObject({ name: "HeelstrikeError", code: expect.any(String) });
    expect(error.message).toMatch(message);
  });
}

test("the deepest tree allowed fits in a bank", () => {
  const bank = h.SoundBank.from({ events: [h.EventDescription.from("deep", nested(32))] });
  expect(h.resolveEvent(bank.events[0], { seed: 0 }).voices).toHaveLength(1);
});

test("definitions are frozen throughout, and keep the parts that they were made from", () => {
  const weights = [1, 2];
  const random = h.RandomContainerAudioClip.from([step, step], { weights });
  weights[0] = 99;
  expect(random.weights).toEqual([1, 2]);
  expect([random, random.weights, random.children].map(Object.isFrozen)).toEqual([
    true,
    true,
    true,
  ]);
  expect(random.children[0]).toBe(step);
  expect(random).toBeInstanceOf(h.RandomContainerAudioClip);
});

test("a sample takes URL objects, which is how bundlers name files", () => {
  const urls = ["a.opus", "a.mp3"].map((file) => new URL(file, import.meta.url));
  expect(h.SampleAudioClip.from(urls[0]).url).toBe(urls[0].href);
  expect(h.SampleAudioClip.from(urls).fallbackUrls).toEqual([urls[1].href]);
});

test("with no WebAudio, preload checks its events and loads nothing", async () => {
  const audio = new h.AudioEngine();
  await audio.preload(event);
  expect(audio.stats().decodedBytes).toBe(0);
  await expect(audio.preload("roar")).rejects.toHaveProperty("code", "unknown-event");
});

test("a pool's event holds the clips that are in the pool, levelled and past their padding", () => {
  const clip = (file, inPool) => ({
    file,
    inPool,
    start: 2,
    attack: 2.25,
    gainDb: -3,
    padding: 0.5,
  });
  const manifest = { clips: [..."abcdefghi"].map((file) => clip(file, file !== "b")) };
  const made = h.poolEvent("steps", manifest, (file) => `cdn/${file}`, { is3D: true });
  const samples = [..."acdefghi"].map((file) =>
    h.SampleAudioClip.from(`cdn/${file}`, { gain: -3, start: 0.5, attack: 0.25 }),
  );
  const pool = h.RandomContainerAudioClip.from(samples, { pitchRandom: 50, avoidRepeatingLast: 3 });
  expect(made).toEqual(h.EventDescription.from("steps", pool, { is3D: true }));
});

test("a curve can be read", () => {
  expect(h.AnimationCurve.linear(0, 10, 2, 20).evaluate(0.5)).toBe(12.5);
});

test("an engine with no WebAudio makes the pinned picks, and hears none of them", async () => {
  const pinned = JSON.parse(readFileSync(new URL("../render/picks.json", import.meta.url), "utf8"));
  const variants = [..."abcde"].map((url) => h.SampleAudioClip.from(url, { pitchRandom: 100 }));
  const options = { weights: [3, 1, 1, 2, 1], avoidRepeatingLast: 2 };
  const steps = h.EventDescription.from(
    "steps",
    h.RandomContainerAudioClip.from(variants, options),
  );
  const audio = new h.AudioEngine();
  const emitter = audio.createEmitter();
  for (const seed of [0, 1, 2, 3, -1, 2 ** 53 - 1, 31, 32]) {
    expect(await emitter.play(steps, { seed }).ended).toBe("unavailable");
  }
  audio.update();
  expect(emitter.history).toEqual(pinned.history);
  expect(audio.stats().dropped.unavailable).toBe(8);
});
