import { expect, test } from "@playwright/test";
import * as h from "heelstrike";
import { fromBinary, toBinary } from "heelstrike/binary";

const clip = h.SampleAudioClip.from("a.ogg");
const section = (options?) => ({ clip, bars: 4, ...options });
const sections = { a: section(), b: section(), c: section(), d: section() };
const score = (options) => h.Score.from("s", { bpm: 120, sections, ...options });
const event = (options) => h.EventDescription.from("e", clip, { is3D: true, ...options });

test("scores and the options for space come back whole from JSON and from binary", () => {
  const space = {
    doppler: 0.5,
    spread: 2,
    cone: { inner: 90, outer: 180, outerGainDb: -20 },
    occlusion: { gainDb: -6, lowpass: 500 },
  };
  const music = {
    beatsPerBar: 7,
    sections: {
      z: section({ bpm: 90, beatsPerBar: 3, pickup: 0.4, next: "a" }),
      a: section(),
      end: section({ next: null }),
    },
    transitions: [
      { from: "a", to: "end", on: "end", via: "z", fadeOut: 1 },
      { on: 2, fadeIn: 0.5, keepPosition: true },
    ],
  };
  const whole = h.SoundBank.from({ events: [event(space)], scores: [score(music)] });
  expect(whole).toMatchObject({ events: [space], scores: [music] });
  for (const copy of [h.fromJSON(JSON.stringify(whole)), fromBinary(toBinary(whole))]) {
    expect(copy).toStrictEqual(whole);
    expect(Object.keys(copy.scores[0].sections)).toEqual(["z", "a", "end"]);
  }
});

const circle = [
  { from: "a", to: "b", via: "c" },
  { from: "a", to: "c", via: "d" },
  { from: "a", to: "d", via: "c" },
];

for (const [make, message] of [
  [() => score({ bpm: 0 }), "bpm must be a number from 10 to 1000"],
  [() => score({ sections: {} }), "sections must hold from 1 to 256"],
  [() => score({ sections: { a: section({ bpm: NaN }) } }), "sections.a.bpm must be"],
  [() => score({ sections: { a: section({ bars: 1.5 }) } }), "sections.a.bars must be"],
  [() => score({ sections: { a: section({ next: "x" }) } }), "sections.a.next names unknown"],
  [() => score({ transitions: [{}, { to: "x" }] }), 'transitions[1].to names unknown section "x"'],
  [() => score({ transitions: [{ on: "measure" }] }), "transitions[0].on must be"],
  [() => score({ transitions: circle }), "via leads round a circle of bridges"],
  [() => event({ cone: { inner: 90, outer: 45 } }), "cone.outer must not be less than inner"],
  [() => event({ doppler: -1 }), "doppler must be"],
  [() => event({ occlusion: { lowpass: 0 } }), "occlusion.lowpass must be"],
]) {
  test(`a mistake is refused with its path: ${message}`, () => {
    expect(make).toThrow(message);
  });
}
