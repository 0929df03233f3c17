import { AudioEmitter, AudioEventTrigger, DefaultBus, EventDescription } from "heelstrike";
import {
  convertLegacySoundComponents,
  SoundController,
  SoundEmitter,
  soundEmitterToEventDescription,
} from "heelstrike/legacy";
import { expect, test } from "../support/fixtures.js";
import { refusal } from "../support/refusal.js";

const knownBusIds = Object.values(DefaultBus);
const decibels = (volume) => 20 * Math.log10(volume);
const emitter = (fields = {}) => ({ tracks: [{ url: "a.ogg" }], ...fields });
const rule = (fields = {}) => ({ startEvent: "go", tracks: ["b.ogg"], ...fields });

function convert(entity, options = {}) {
  const warnings = [];
  const onWarning = (warning) => warnings.push(warning);
  const counts = convertLegacySoundComponents([entity], { onWarning, ...options });
  return { ...entity, counts, warnings, codes: warnings.map(({ code }) => code) };
}

test("components are replaced in place and counted, and a second pass changes nothing", () => {
  const dataset = [
    { name: "torch", SoundEmitter: SoundEmitter.fromJSON(emitter()) },
    { SoundEmitter: {}, SoundController: SoundController.fromJSON([rule()]) },
    { SoundController: [] },
    { Transform: {} },
  ];
  const once = convertLegacySoundComponents(new Set(dataset).values());
  expect(once).toEqual({ emitters: 1, triggers: 1, discarded: 2 });
  expect(dataset).toEqual([
    { name: "torch", AudioEmitter: expect.any(AudioEmitter) },
    { AudioEventTrigger: expect.any(AudioEventTrigger) },
    {},
    { Transform: {} },
  ]);
  const before = JSON.stringify(dataset);
  expect(convertLegacySoundComponents(dataset)).toEqual({ emitters: 0, triggers: 0, discarded: 0 });
  expect(JSON.stringify(dataset)).toBe(before);
});

test("an emitter autoplays from the start, with its track's volume in the clip", () => {
  const tracks = [{ url: "a.ogg", loop: true, volume: 0.5, time: 12 }];
  const fields = {
    tracks,
    volume: 0.8,
    channel: "music",
    isPositioned: true,
    panningModel: "EqualPower",
  };
  const { AudioEmitter: made, codes } = convert({ SoundEmitter: fields }, { knownBusIds });
  expect(made).toMatchObject({ autoplay: true, volume: 0.8 });
  expect(made.event).toMatchObject({ busId: "music", maxInstances: 256, panningModel: "HRTF" });
  expect(made.event.rootClip).toMatchObject({ url: "a.ogg", loop: true, start: 0 });
  expect(made.event.rootClip.gain).toBeCloseTo(decibels(0.5), 9);
  expect(codes).toEqual([]);
});

for (const [isPositioned, isAttenuated, is3D, panningModel, halfway] of [
  [true, true, true, "HRTF", 0.5],
  [true, false, true, "HRTF", 1],
  [false, true, true, "None", 0.5],
  [false, false, false, "None", undefined],
]) {
  test(`positioned ${isPositioned} and attenuated ${isAttenuated} reach emitter and rules`, () => {
    const fields = emitter({ isPositioned, isAttenuated, distanceMin: 2, distanceMax: 10 });
    const made = convert({ SoundEmitter: fields, SoundController: [rule()] });
    for (const { event } of [made.AudioEmitter, made.AudioEventTrigger.rules[0]]) {
      expect(event).toMatchObject({ is3D, panningModel });
      expect(event.attenuation?.evaluate(6)).toBe(halfway);
    }
  });
}

test("a rule collapses into one event, which is 2D when there is no emitter", () => {
  const fields = {
    tracks: ["a", "b"],
    stopEvent: "halt",
    loop: true,
    volume: 0.1,
    channel: "music",
  };
  const [made] = convert({ SoundController: [rule(fields)] }).AudioEventTrigger.rules;
  expect(made).toMatchObject({ startEvent: "go", stopEvent: "halt" });
  expect(made.event).toMatchObject({
    is3D: false,
    attenuation: null,
    busId: "music",
    maxInstances: 256,
  });
  expect(made.event.rootClip).toMatchObject({
    type: "RandomContainerAudioClip",
    avoidRepeatingLast: 0,
    gain: expect.closeTo(-20, 9),
    children: ["a", "b"].map((url) => ({ url, loop: true, gain: 0 })),
  });
});

test("a rule takes over the volume of its emitter only if that is discarded", () => {
  for (const [tracks, gain] of [
    [[], -20],
    [[{ url: "a.ogg" }], 0],
  ]) {
    const SoundEmitter = { tracks, volume: 0.1, channel: "ambient" };
    const { event } = convert({ SoundEmitter, SoundController: [rule()] }).AudioEventTrigger
      .rules[0];
    expect(event.rootClip.gain).toBeCloseTo(gain, 9);
    expect(event.busId).toBe("ambient");
  }
});

test("several tracks become a blend, and one that never started is kept", () => {
  const tracks = [{ url: "a" }, { url: "b", startWhenReady: false }, {}];
  const { AudioEmitter: made, codes } = convert({ SoundEmitter: { tracks } });
  expect(made.event.rootClip).toMatchObject({
    type: "BlendContainerAudioClip",
    curves: [],
    children: [{ url: "a" }, { url: "b" }],
  });
  expect(codes).toEqual(["track-autoplays", "unusable-track", "several-tracks"]);
});

test("a stale channel becomes effects with one warning, if the buses are known", () => {
  const entity = () => ({
    id: 9,
    SoundEmitter: emitter({ channel: "old" }),
    SoundController: [rule()],
  });
  const made = convert(entity(), { knownBusIds: new Set(knownBusIds) });
  expect(made.AudioEmitter.event.busId).toBe("effects");
  expect(made.AudioEventTrigger.rules[0].event.busId).toBe("effects");
  expect(made.warnings.map(({ message }) => message)).toEqual([
    'entity 9: SoundEmitter.channel "old" is not a known bus, and becomes "effects"',
  ]);
  expect(convert(entity()).AudioEmitter.event.busId).toBe("old");
});

test("unusable rules are dropped, and a controller with no other is discarded", () => {
  const unusable = [rule({ startEvent: null }), rule({ tracks: [null, ""] })];
  const some = convert({ SoundController: [...unusable, rule()] });
  expect(some.AudioEventTrigger.rules).toHaveLength(1);
  expect(some.codes).toEqual(["unusable-rule", "unusable-rule"]);
  expect(convert({ SoundController: unusable }).counts).toEqual({
    emitters: 0,
    triggers: 0,
    discarded: 1,
  });
});

test("an alias goes through resolveAlias, and warns when nothing resolves it", () => {
  const entity = () => ({ SoundEmitter: { tracks: [{ url: "birds", usingAssetAlias: true }] } });
  for (const [resolveAlias, url, codes] of [
    [(alias) => `amb/${alias}.ogg`, "amb/birds.ogg", []],
    [() => undefined, "birds", ["unresolved-alias"]],
    [undefined, "birds", ["unresolved-alias"]],
  ]) {
    const made = convert(entity(), { resolveAlias });
    expect([made.AudioEmitter.event.rootClip.url, made.codes]).toEqual([url, codes]);
  }
  expect(refusal(() => convert(entity(), { resolveAlias: async () => "a" }))).toMatch(
    /^invalid-option/,
  );
});

test("entities that play one file get events of their own, so none limits another", () => {
  const shared = emitter();
  const dataset = Array.from({ length: 300 }, () => ({ SoundEmitter: shared }));
  convertLegacySoundComponents(dataset);
  expect(new Set(dataset.map((entity) => entity.AudioEmitter.event.id)).size).toBe(300);
});

test("values that a definition would refuse keep their old meaning", () => {
  const made = (fields) => convert({ SoundEmitter: emitter(fields) });
  expect(
    made({ tracks: [{ url: "a", volume: 0, time: NaN }] }).AudioEmitter.event.rootClip.gain,
  ).toBe(-1000);
  expect(made({ volume: -0.5 })).toMatchObject({
    AudioEmitter: { volume: 0.5 },
    codes: ["negative-volume"],
  });
  expect(made({ distanceMax: Infinity }).AudioEmitter.event.attenuation.evaluate(1e9)).toBe(1);
  expect(made({ isAttenuated: false, distanceMin: NaN }).AudioEmitter.event.is3D).toBe(false);
  const cut = made({ distanceMin: 5, distanceMax: 3 });
  expect([5, 5.001].map((at) => cut.AudioEmitter.event.attenuation.evaluate(at))).toEqual([1, 0]);
  expect(cut.codes).toEqual(["no-range"]);
});

test("a failure names its cause and leaves every entity as it was", () => {
  const fail = () => {
    throw new Error("strict");
  };
  for (const [last, message, options] of [
    [{ SoundEmitter: emitter({ volume: NaN }) }, "entity 1: SoundEmitter.volume must be"],
    [{ SoundEmitter: emitter({ distanceMax: NaN }) }, "SoundEmitter.distanceMax must be"],
    [{ id: "door", SoundController: [{ loop: 3 }] }, "entity door: [0].loop must be"],
    [{ SoundEmitter: emitter(), AudioEmitter: {} }, "already has an AudioEmitter"],
    [Object.freeze({ SoundEmitter: {} }), "frozen"],
    [Object.preventExtensions({ SoundEmitter: emitter() }), "frozen"],
    [{ SoundController: Array(2001).fill(rule()) }, "SoundController has 2001 rules"],
    [{ SoundEmitter: { tracks: Array(2001).fill({}) } }, "SoundEmitter has 2001 tracks"],
    [["key", {}], "pass its values()"],
    [new Map([["SoundEmitter", emitter()]]), "item 1 of the dataset is not an entity"],
    [{ SoundController: [{}] }, "strict", { onWarning: fail }],
    [{}, "knownBuses is not a known key", { knownBuses: [] }],
    [{}, "knownBusIds must be an array", { knownBusIds: "effects" }],
  ]) {
    const dataset = [{ SoundEmitter: emitter(), SoundController: [rule()] }, last];
    const before = structuredClone(dataset);
    expect(refusal(() => convertLegacySoundComponents(dataset, options))).toContain(message);
    expect(dataset).toEqual(before);
  }
});

test("one emitter maps to an event, and warns on the console by default", () => {
  const [warn, lines] = [console.warn, []];
  console.warn = (line) => lines.push(line);
  try {
    const event = soundEmitterToEventDescription(emitter({ channel: "old" }), {
      id: "x",
      knownBusIds,
    });
    expect(event).toBeInstanceOf(EventDescription);
    expect(event).toMatchObject({ id: "x", busId: "effects" });
  } finally {
    console.warn = warn;
  }
  expect(lines).toEqual([expect.stringContaining('"old" is not a known bus')]);
  expect(soundEmitterToEventDescription(emitter()).id).toBe("legacy:a.ogg");
  expect(soundEmitterToEventDescription({})).toBeNull();
});
