// The scene's music, in A minor: a calm mood, a chase, a bar that leads back, and a stinger.
import { AnimationCurve, BlendContainerAudioClip, SampleAudioClip, Score } from "heelstrike";
import { bass, brass, drums, flute, harp, type Instrument, pad } from "./instruments.js";
import { noise, type Sound } from "./synthesis.js";

/** `[beat, beats, note]` */
type Note = readonly [number, number, number];

const [CALM_BPM, CHASE_BPM] = [92, 138];
/** Seconds that a section may ring on for. */
const TAIL = 2.5;
/** Seconds of the stinger that come before its attack. */
export const SWELL = 0.3;

const Am = [0, 7, 12, 15];
const F = [-4, 3, 8, 12];
const C = [3, 7, 10, 15];
const G = [-2, 5, 10, 14];
const E = [-5, 2, 7, 11];
const [CALM, CHASE] = [
  [Am, F, C, G],
  [Am, Am, F, E],
];

// Each is a bar to a line, as `note:beats`.
const CALM_TUNE = `19:1.5 17:0.5 15:1 12:1
  15:1.5 17:0.5 20:2
  19:1.5 22:0.5 19:1 15:1
  17:2 14:1.5 17:0.5`;
const CHASE_TUNE = `12:0.75 12:0.75 15:0.5 19:1.5 17:0.5
  15:0.75 14:0.75 12:0.5 7:2
  12:0.75 12:0.75 15:0.5 20:1.5 19:0.5
  19:0.75 17:0.75 14:0.5 11:2`;

function tune(text: string): Note[] {
  let beat = 0;
  return text.split(/\s+/).map((word) => {
    const [note = 0, beats = 0] = word.split(":").map(Number);
    beat += beats;
    return [beat - beats, 0.9 * beats, note];
  });
}

/** Eight even notes to a bar, each a place in that bar's chord. */
function figure(chords: number[][], places: number[], shift = 0): Note[] {
  return chords.flatMap((chord, bar) =>
    places.map((place, at): Note => [4 * bar + at / 2, 0.35, (chord[place] ?? 0) + shift]),
  );
}

function sustained(chords: number[][]): Note[] {
  return chords.flatMap((chord, bar) => chord.map((note): Note => [4 * bar, 3.7, note]));
}

function stem(bpm: number, bars: number, ...parts: [Instrument, Note[]][]): Sound {
  const beat = 60 / bpm;
  return {
    seconds: 4 * bars * beat + TAIL,
    compose(add) {
      for (const [play, notes] of parts) {
        for (const [start, beats, note] of notes) play(add, start * beat, beats * beat, note);
      }
    },
  };
}

const kit = CHASE.map(() => [0, 1, 2]);

export const STEMS = {
  "calm harp": stem(CALM_BPM, 4, [harp, figure(CALM, [0, 1, 2, 3, 2, 3, 2, 1])]),
  "calm pad": stem(CALM_BPM, 4, [pad, sustained(CALM)]),
  "calm tune": stem(CALM_BPM, 4, [flute, tune(CALM_TUNE)]),
  "chase bass": stem(CHASE_BPM, 4, [bass, figure(CHASE, [0, 0, 2, 0, 0, 2, 0, 1], -12)]),
  "chase drums": stem(
    CHASE_BPM,
    4,
    [drums, figure(kit, [0, 2, 1, 0, 0, 2, 1, 2])],
    [drums, figure(kit, [2, 2, 2, 2, 2, 2, 2, 2])],
  ),
  "chase tune": stem(CHASE_BPM, 4, [brass, tune(CHASE_TUNE)]),
  turn: stem(CALM_BPM, 1, [pad, sustained([E])], [harp, figure([E], [3, 2, 1, 0, 1, 2, 3, 3])]),
  stinger: {
    seconds: SWELL + TAIL,
    compose(add) {
      const air = noise(6000);
      add(0, SWELL, (age) => 0.25 * air() * (age / SWELL) ** 3);
      drums(add, SWELL, 0, 0);
      // Open fifths, which clash with few of the chords.
      for (const note of [0, 7, 12]) brass(add, SWELL, 0.3, note);
      for (const note of [19, 24]) harp(add, SWELL, 0, note);
    },
  },
} satisfies Record<string, Sound>;

/** The first stem always plays, and the parameter `stems` brings in the other two in turn. */
function layered(...names: (keyof typeof STEMS)[]): BlendContainerAudioClip {
  const curves = names.map((_, at) => AnimationCurve.linear((at - 1) / 2, 0, at / 2, 1));
  const clips = names.map((name) => SampleAudioClip.from(name));
  return BlendContainerAudioClip.from(clips, { parameter: "stems", curves, live: true });
}

export const SCORE = Score.from("park", {
  bpm: CALM_BPM,
  sections: {
    calm: { clip: layered("calm harp", "calm pad", "calm tune"), bars: 4 },
    chase: { clip: layered("chase bass", "chase drums", "chase tune"), bars: 4, bpm: CHASE_BPM },
    turn: { clip: SampleAudioClip.from("turn"), bars: 1 },
  },
  transitions: [
    { to: "chase", on: "bar", fadeOut: 0.4 },
    { from: "chase", to: "calm", on: "bar", via: "turn", fadeOut: 0.3 },
  ],
});
