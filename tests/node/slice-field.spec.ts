// What recordings hold besides a tidy row of hits.
import { findHits } from "heelstrike/slice";
import { seededRandom } from "../../scripts/examples/take.js";
import { expect, test } from "../support/fixtures.js";
import { attackError, laid, RATE, row } from "../support/slice-sounds.js";

const times = (sounds) => sounds.map(({ at }) => at);
const PITCHES = [120, 700, 260, 1500];

test("a blast whose rumble pulses is one hit, and the pump in its tail is two more", async () => {
  const pumps = [0.55, 0.87].map((at) => ({ at, level: 0.15, decay: 0.025 }));
  const audio = laid([{ at: 0.02, level: 0.3, decay: 0.07 }, ...pumps], 1.3);
  audio.channels[0] = audio.channels[0].map((sample, frame) => {
    const age = Math.max(0, frame / RATE - 0.02);
    const tones = [110, 190, 300, 450].map((hz) => Math.sin(2 * Math.PI * hz * age));
    const pulse = Math.exp(-(age % 0.05) / 0.02);
    return sample + 0.2 * pulse * Math.exp(-age / 0.25) * tones.reduce((a, b) => a + b);
  });
  expect(attackError(await findHits(audio), [0.02, ...times(pumps)])).toBeLessThan(0.005);
});

test("a soft step that swells twice is one hit", async () => {
  const steps = row(9, 0.3, 0.85, { level: 0.2, hold: 0.15, decay: 0.05 });
  const swells = [2, 5].map((step) => ({ ...steps[step], at: steps[step].at + 0.36, hold: 0.1 }));
  const manifest = await findHits(laid([...steps, ...swells], 8.2, 0.03));
  expect(attackError(manifest, times(steps))).toBeLessThan(0.01);
});

test("a word starts after the clicks before it, and keeps its last consonant", async () => {
  const clicks = [0.4, 0.9].map((at) => ({ at, level: 0.2, decay: 0.001 }));
  const vowel = { at: 1, level: 0.3, hold: 0.2, decay: 0.01, hz: 180 };
  for (const level of [0.15, 0.005]) {
    const consonant = { at: 1.4, level, hold: 0.06, decay: 0.01 };
    const manifest = await findHits(laid([...clicks, vowel, consonant], 2.2, 1e-4));
    expect(attackError(manifest, [1])).toBeLessThan(0.005);
    expect(manifest.clips[0].end).toBeGreaterThan(1.45);
  }
});

test("a file that is one brief or trimmed sound gives it from its start", async () => {
  const brief = await findHits(laid([{ at: 0, decay: 0.015 }], 0.07));
  expect(attackError(brief, [0])).toBeLessThan(0.003);
  const scuffed = [
    { at: 0, level: 0.08, hold: 0.07, hz: 150 },
    { at: 0.07, decay: 0.05 },
  ];
  const { clips } = await findHits(laid(scuffed, 0.8));
  expect(clips.map(({ start }) => start)).toEqual([0]);
});

test("sentences bring a hint of the phrases mode, and words and steps do not", async () => {
  const random = seededRandom(5);
  const syllable = (at, index) => ({ at, hold: 0.16, decay: 0.008, hz: PITCHES[index % 4] });
  const sentence = (from) =>
    row(9, from, 0.3).map(({ at }, index) => syllable(at + 0.04 * random(), index));
  const sentences = laid([0.3, 3.8].flatMap(sentence), 7);
  expect((await findHits(sentences)).warnings).toEqual([expect.stringContaining("--mode phrases")]);
  const phrases = await findHits(sentences, { mode: "phrases" });
  expect([phrases.clips.length, phrases.warnings]).toEqual([2, []]);

  const words = times(row(6, 0.3, 1.1)).map(syllable);
  for (const sounds of [words, row(18, 0.3, 0.35, { hold: 0.16 })]) {
    expect((await findHits(laid(sounds, 7))).warnings).toEqual([]);
  }
});

test("a fragment stays out of the pool, though every whole step is cut off", async () => {
  const steps = row(5, 0.3, 0.45, { decay: 0.2 });
  const scraps = row(3, 5, 0.5, { decay: 0.02 });
  const clips = [
    ...steps.map(({ at }) => ({ start: at - 0.01, end: at + 0.43 })),
    ...scraps.map(({ at }) => ({ start: at - 0.01, end: at + 0.14 })),
  ];
  const audio = laid([...steps, ...scraps], 7);
  const pooled = async (pool) => {
    const manifest = await findHits(audio, { manifest: { clips }, pool });
    return { ...manifest, members: manifest.clips.map(({ inPool }) => Number(inPool)).join("") };
  };
  const auto = await pooled("auto");
  expect(auto.members).toBe("11111000");
  expect(auto.clips[0].flags).toEqual(["cut-off"]);
  expect(auto.clips[7].reason).toContain("fragment");
  expect(await pooled(7)).toMatchObject({
    members: "11111000",
    warnings: [expect.stringContaining("5 whole")],
  });
  expect((await pooled("all")).members).toBe("11111111");
});
