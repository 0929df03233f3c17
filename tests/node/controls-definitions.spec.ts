import { expect, test } from "@playwright/test";
import * as h from "heelstrike";
import { fromBinary, toBinary } from "heelstrike/binary";

const curve = h.AnimationCurve.linear(0, 0, 1, 1);
const sample = (options?) => h.SampleAudioClip.from("a.ogg", options);
const event = (options) => h.EventDescription.from("e", sample(), options);
const repeat = (options, child = sample()) => h.RepeatContainerAudioClip.from(child, options);
const bus = (id, options?) => h.BusDefinition.from(id, options);
const bind = (rest) => [{ parameter: "p", curve, ...rest }];
const effects = [
  h.EqEffect.from({ id: "eq" }),
  h.DelayEffect.from({ id: "echo", time: 0.4 }),
  h.ReverbEffect.from({ id: "hall", url: "hall.wav" }),
  h.LimiterEffect.from({ ceilingDb: -3 }),
];
const buses = [
  bus("master", { coversSends: true }),
  bus("effects", { parentId: "master", effects }),
];
const bank = (binding) =>
  h.SoundBank.from({ buses, bindings: bind({ busId: "effects", ...binding }) });

test("repeats, cues, bindings and effects come back whole from JSON and from binary", () => {
  const line = sample({
    cues: [{ time: 1, name: "line", text: "Épée" }],
    bindings: bind({ target: "pitch" }),
  });
  const child = h.SwitchContainerAudioClip.from({ line, other: sample() }, { parameter: "s" });
  const laps = repeat(
    { count: 3, interval: 1, intervalRandom: 0.5, scatter: { min: 1, max: 2 } },
    child,
  );
  const options = { fadeIn: 1, fadeOut: 2, cooldown: 3, release: sample() };
  const whole = h.SoundBank.from({
    buses,
    events: [
      h.EventDescription.from("e", laps, {
        ...options,
        bindings: bind({ target: "send", busId: "master" }),
      }),
    ],
    bindings: bind({ busId: "effects", effectId: "echo", target: "feedback" }),
  });
  expect(whole.events[0]).toMatchObject({
    ...options,
    rootClip: { child: { names: ["line", "other"] } },
  });
  for (const copy of [h.fromJSON(JSON.stringify(whole)), fromBinary(toBinary(whole))]) {
    expect(copy).toStrictEqual(whole);
  }
});

for (const [make, message] of [
  [() => repeat({ interval: 0 }), "interval must be a number from 0.005"],
  [() => repeat({ intervalRandom: 1 }), "intervalRandom needs an interval"],
  [() => repeat({ scatter: { min: 2, max: 1 } }), "scatter.max must not be less than min"],
  [() => repeat({ interval: 1 }, sample({ loop: true })), "child never ends"],
  [() => repeat({}, sample({ stream: true })), "child.stream cannot be timed"],
  [() => sample({ end: 1, cues: [{ time: 2, name: "x" }] }), "cues[0].time must lie in"],
  [() => sample({ bindings: bind({ target: "pan" }) }), "bindings[0].target must be"],
  [
    () => event({ bindings: bind({ parameter: "$distnace" }) }),
    "bindings[0].parameter is not built in",
  ],
  [() => event({ bindings: bind({ target: "send" }) }), "bindings[0].busId must be given"],
  [() => event({ is3D: true, bindings: bind({ target: "pan" }) }), "pans by its position"],
  [() => event({ release: repeat({}) }), "release must end by itself"],
  [() => bus("b", { effects: [effects[0], effects[0]] }), "effects[1].id is also"],
  [() => bank({ effectId: "none", target: "q" }), "bindings[0].effectId names no effect"],
  [() => bank({ effectId: "eq", target: "filterType" }), "bindings[0].target must be a numeric"],
  [() => bank({ effectId: "hall", target: "decaySeconds" }), "of a reverb only"],
  [() => bank({ busId: "master", target: "send", targetBusId: "effects" }), "would close a cycle"],
]) {
  test(`a mistake is refused with its path: ${message}`, () => {
    expect(make).toThrow(message);
  });
}
