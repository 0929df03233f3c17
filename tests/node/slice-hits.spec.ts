import { findHits } from "heelstrike/slice";
import { footstepTake } from "../../scripts/examples/take.js";
import { expect, test } from "../support/fixtures.js";
import { attackError, laid, RATE, row } from "../support/slice-sounds.js";

const times = (sounds) => sounds.map(({ at }) => at);

for (const surface of ["stone", "wood", "gravel", "grass"] as const) {
  test(`every step on ${surface} is found at its heel, walking and running`, async () => {
    for (const [cadence, sampleRate, seed] of [
      [0.6, 48_000, 1],
      [0.33, 44_100, 2],
      [1.1, 22_050, 3],
    ]) {
      const { wav, attacks } = footstepTake({ surface, cadence, sampleRate, seed });
      const manifest = await findHits(wav);
      expect(attackError(manifest, attacks)).toBeLessThan(0.005);
      expect(manifest.source.cadence).toBeCloseTo(cadence, 1);
    }
  });
}

test("every round of a burst is a hit, and ends before the next", async () => {
  const rounds = [...row(5, 0.3, 0.08), ...row(3, 1.5, 0.08), ...row(2, 2.6, 0.08)];
  const manifest = await findHits(laid(rounds, 3.5));
  expect(attackError(manifest, times(rounds))).toBeLessThan(0.003);
  for (const [index, { at }] of rounds.slice(1).entries()) {
    expect(manifest.clips[index].end).toBeLessThan(at);
  }
});

test("a short burst is split on its own, and far into a take of other hits", async () => {
  const burst = row(3, 0.3, 0.09);
  expect(attackError(await findHits(laid(burst, 1)), times(burst))).toBeLessThan(0.003);
  const mixed = [...row(20, 0.3, 0.6), ...row(4, 18, 0.09), ...row(4, 19.5, 0.09)];
  expect(attackError(await findHits(laid(mixed, 21)), times(mixed))).toBeLessThan(0.003);
});

test("a heel and a toe are one hit, flagged, and two hits in the dense mode", async () => {
  const heels = row(6, 0.3, 0.6);
  const audio = laid([...heels, { at: 0.39, level: 0.7 }, { at: 1.58 }], 4);
  const manifest = await findHits(audio);
  expect(attackError(manifest, times(heels))).toBeLessThan(0.003);
  const doubles = manifest.clips.map(({ flags }) => flags.includes("double-hit"));
  expect(doubles).toEqual([true, false, true, false, false, false]);

  const strokes = [...times(heels), 0.39, 1.58].sort();
  expect(attackError(await findHits(audio, { mode: "dense" }), strokes)).toBeLessThan(0.003);
  expect((await findHits(audio, { mode: "dense", minGap: 0.2 })).clips).toHaveLength(6);
});

test("a word is one hit from its first syllable to its last, and barks stay apart", async () => {
  const starts = [0.4, 2, 3.5, 5.2, 6.7];
  const calls = (pitch) =>
    starts.flatMap((at, word) =>
      [0.1, 0.5, 0.4].map((level, syllable) => {
        return {
          at: at + 0.34 * syllable,
          level,
          hold: 0.17,
          decay: 0.008,
          hz: pitch(word, syllable),
        };
      }),
    );
  const spoken = calls((word, syllable) => [120, 700, 260, 1500][(word + syllable) % 4]);
  for (const floor of [1e-5, 0.01]) {
    const manifest = await findHits(laid(spoken, 8.2, floor));
    expect(attackError(manifest, starts)).toBeLessThan(0.005);
    for (const { duration } of manifest.clips) expect(duration).toBeGreaterThan(0.85);
  }
  const barks = calls(() => 400).map((bark) => ({ ...bark, level: 0.5 }));
  expect(attackError(await findHits(laid(barks, 8.2)), times(barks))).toBeLessThan(0.005);
});

test("a quiet hit soon after a long tail is found, and a stray sound is not", async () => {
  const loud = [0.3, 0.95, 2.1, 3.4, 4.05, 4.8, 6.1, 6.7].map((at) => ({ at, decay: 0.09 }));
  const shots = [...loud, { at: 2.48, level: 0.08, decay: 0.09 }];
  const stray = { at: 5.3, level: 0.03, decay: 0.004, hz: 3000 };
  const manifest = await findHits(laid([...shots, stray], 8));
  expect(attackError(manifest, times(shots).sort())).toBeLessThan(0.005);
});

test("crackles that keep time are no burst, nor is a crack between two rounds a round", async () => {
  const steps = row(6, 0.3, 0.8);
  const crackles = steps.flatMap(({ at }) => [
    { at: at + 0.08, hz: 900 },
    { at: at + 0.16, hz: 2500 },
  ]);
  const walk = await findHits(laid([...steps, ...crackles], 5.2));
  expect(attackError(walk, times(steps))).toBeLessThan(0.003);

  const rounds = [...row(5, 0.3, 0.1, { decay: 0.04 }), ...row(4, 1.6, 0.1, { decay: 0.04 })];
  const cracks = rounds.map(({ at }) => ({ at: at + 0.05, level: 0.3 }));
  const fire = await findHits(laid([...rounds, ...cracks], 2.6));
  expect(attackError(fire, times(rounds))).toBeLessThan(0.003);
});

test("a faint hit under a tail counts where the pace skips a beat, and only there", async () => {
  const drums = row(9, 0.3, 0.45, { decay: 0.12 });
  const faint = { level: 0.25, decay: 0.05, hz: 1200 };
  const skipped = drums.with(4, { ...faint, at: drums[4].at - 0.15 });
  expect(attackError(await findHits(laid(skipped, 5)), times(skipped))).toBeLessThan(0.005);
  const extra = [...drums, { ...faint, at: drums[4].at - 0.15 }];
  expect(attackError(await findHits(laid(extra, 5)), times(drums))).toBeLessThan(0.005);
});

test("a round is placed on its beat, and the last round's crackle is no round", async () => {
  const rounds = [0.3, 1.6, 2.9].flatMap((from) => row(6, from, 0.1, { decay: 0.05 }));
  const dull = rounds.with(3, { ...rounds[3], level: 0.3, hz: 200 });
  const crack = { at: rounds[3].at + 0.016, level: 0.7 };
  expect(attackError(await findHits(laid([...dull, crack], 4.2)), times(rounds))).toBeLessThan(
    0.005,
  );

  const ringing = rounds.with(5, { ...rounds[5], decay: 0.13 });
  const crackle = { at: rounds[5].at + 0.1, level: 0.3, decay: 0.01 };
  const fire = await findHits(laid([...ringing, crackle], 4.2));
  expect(attackError(fire, times(rounds))).toBeLessThan(0.005);
});

test("hiss that opens before each word is no hit", async () => {
  const starts = [0.8, 2.4, 3.9, 5.6, 7.1];
  const words = starts.flatMap((at, word) => [
    ...(word % 2 ? [{ at: at - 0.45, level: 0.012, hold: 0.45 }] : []),
    { at, level: 0.3, hold: 0.17, hz: [120, 700, 260, 1500][word % 4] },
    { at: at + 0.2, hold: 0.17, hz: [700, 260, 1500, 120][word % 4] },
  ]);
  expect(attackError(await findHits(laid(words, 8.2)), starts)).toBeLessThan(0.005);
});

test("the phrases mode keeps words together, down to the longest pauses", async () => {
  const word = { hz: 140, hold: 0.25 };
  const words = [...row(3, 0.3, 0.5, word), ...row(2, 2.4, 0.5, word), ...row(2, 4.6, 0.5, word)];
  const audio = laid(words, 6);
  expect((await findHits(audio)).clips).toHaveLength(7);

  const phrases = await findHits(audio, { mode: "phrases" });
  expect(attackError(phrases, [0.3, 2.4, 4.6])).toBeLessThan(0.005);
  expect(phrases.clips[0].end).toBeGreaterThan(1.55);
  const two = await findHits(audio, { mode: "phrases", count: 2 });
  expect(attackError(two, [0.3, 4.6])).toBeLessThan(0.005);
  expect((await findHits(audio, { mode: "phrases", minGap: 0.1 })).clips).toHaveLength(7);
});

test("sensitivity and count decide about faint hits, and the rest is accounted for", async () => {
  const steps = row(6, 0.3, 0.8);
  const audio = laid([...steps, { at: 1.45, level: 0.012 }], 5.2, 1e-3);
  const usual = await findHits(audio);
  expect(attackError(usual, times(steps))).toBeLessThan(0.003);
  expect(usual.excluded).toEqual([
    { start: expect.closeTo(1.43, 1), end: expect.closeTo(1.5, 1), reason: expect.any(String) },
  ]);
  expect((await findHits(audio, { sensitivity: 1 })).clips).toHaveLength(7);
  expect((await findHits(audio, { count: 7 })).clips).toHaveLength(7);

  const fewer = await findHits(audio, { count: 4 });
  expect(fewer.clips).toHaveLength(4);
  expect(fewer.excluded.filter(({ reason }) => reason.includes("count"))).toHaveLength(2);
  expect((await findHits(audio, { count: 9 })).warnings).toEqual([
    "9 hits were asked for, but only 7 found",
  ]);
});

test("a count changes no cadence, and each hit that it leaves out has an entry", async () => {
  const { source, excluded } = await findHits(laid(row(9, 0.3, 0.3, { decay: 0.04 }), 3.4), {
    count: 2,
  });
  expect(source.cadence).toBeCloseTo(0.3, 2);
  expect(excluded.filter(({ reason }) => reason.includes("count"))).toHaveLength(7);
});

test("a tail ends at its own level, or at the noise, or before the next hit", async () => {
  const tail = async (sounds, floor, settings = {}) => {
    const [clip] = (await findHits(laid(sounds, 5, floor), settings)).clips;
    return { length: clip.end - clip.attack, flags: clip.flags };
  };
  // It falls 87 dB a second.
  const slow = row(4, 0.3, 1.2, { decay: 0.1 });
  expect(await tail(slow, 1e-5)).toEqual({ length: expect.closeTo(42 / 87, 1), flags: [] });
  expect(await tail(slow, 1e-5, { tailDb: -20 })).toEqual({
    length: expect.closeTo(20 / 87, 1),
    flags: [],
  });
  expect(await tail(slow, 0.05)).toEqual({ length: expect.closeTo(0.25, 1), flags: [] });
  expect(await tail(row(9, 0.3, 0.4, { decay: 0.15 }), 1e-5)).toEqual({
    length: expect.closeTo(0.385, 2),
    flags: ["cut-off"],
  });
});

test("a quiet lead-in does not lower the floor between the hits", async () => {
  const audio = laid(row(8, 1.2, 0.7), 7, 0.01);
  audio.channels[0].fill(0, 0, RATE);
  const { clips } = await findHits(audio, { count: 8 });
  expect(Math.max(...clips.map((clip) => clip.duration))).toBeLessThan(0.15);
});

test("deleting clips from a manifest does not make the others cut off", async () => {
  const rustle = { at: 0.8, level: 0.04, hold: 6 };
  const audio = laid([rustle, ...row(8, 0.8, 0.7)], 6.4, 1e-4);
  const manifest = await findHits(audio);
  const { clips } = await findHits(audio, { manifest: { clips: manifest.clips.slice(2, 4) } });
  expect(clips.map(({ flags }) => flags)).toEqual([[], []]);
});

test("rumble, DC and opposite polarity change no cut and no figure", async () => {
  const clean = laid(row(6, 0, 0.6, { level: 0.1 }), 4, 1e-4);
  const [samples] = clean.channels;
  const rumbling = samples.map((sample, frame) => sample + 0.2 + 0.1 * Math.sin(frame / 2000));
  const expected = await findHits(clean);
  expect(expected.clips[0].start).toBe(0);
  expect(expected.warnings).toEqual([]);

  for (const channels of [[rumbling], [samples, samples.map((sample) => -sample)]]) {
    const { clips, warnings } = await findHits({ channels, sampleRate: RATE });
    expect(warnings.join().includes("rumble")).toBe(channels.length === 1);
    expect(clips).toHaveLength(6);
    for (const [index, clip] of clips.entries()) {
      expect(clip.attack).toBeCloseTo(expected.clips[index].attack, 3);
      expect(clip.end).toBeCloseTo(expected.clips[index].end, 1);
      expect(clip.peakDb).toBeCloseTo(expected.clips[index].peakDb, 0);
    }
  }
});

test("the figures of a steady tone are its own", async () => {
  const tone = Float32Array.from({ length: RATE }, (_, n) => 0.5 * Math.sin((n * Math.PI) / 16));
  const manifest = { clips: [{ start: 0.2, end: 0.7 }] };
  const { clips } = await findHits({ channels: [tone], sampleRate: RATE }, { manifest });
  expect(clips[0]).toMatchObject({ duration: 0.5, peakDb: -6, rmsDb: -9, centroidHz: 1500 });
});

test("the pool takes the cleanest clips, levels them, and explains the rest", async () => {
  const levels = [0.3, 0.2, 3, 0.4, 0.03, 0.25, 0.3, 0.5, 0.35, 0.2, 0.3];
  const audio = laid(
    levels.map((level, index) => ({ at: 0.3 + 0.6 * index, level })),
    7,
  );
  audio.channels[0] = audio.channels[0].map((sample) => Math.max(-1, Math.min(1, sample)));
  const { clips } = await findHits(audio);
  expect(clips.filter((clip) => clip.inPool)).toHaveLength(8);
  expect(clips[2]).toMatchObject({ flags: ["clipping"], reason: expect.stringMatching(/clip/) });
  expect(clips[4].reason).toBe("much quieter than the rest");
  expect(clips.every((clip) => clip.inPool === (clip.reason === null))).toBe(true);

  for (const [pool, size] of [
    ["all", 11],
    [3, 3],
  ] as const) {
    const members = (await findHits(audio, { pool })).clips.filter((clip) => clip.inPool);
    const heard = members.map((clip) => clip.peakDb + clip.gainDb);
    expect(members).toHaveLength(size);
    expect(Math.max(...heard) - Math.min(...heard)).toBeLessThan(4);
  }
});

test("the pool prefers a burst's last round, which has its tail", async () => {
  const rounds = [0.3, 1.8].flatMap((from) => row(5, from, 0.08, { decay: 0.07 }));
  const { clips } = await findHits(laid(rounds, 3.3), { pool: 2 });
  expect(clips.filter((clip) => clip.inPool)).toEqual([clips[4], clips[9]]);
});

test("clipping shows in a take that was turned down, and rounding is no clipping", async () => {
  const clipped = async (change, sounds) => {
    const { channels, sampleRate } = laid(sounds, 3);
    const { clips } = await findHits({ channels: [channels[0].map(change)], sampleRate });
    return clips.map(({ flags }) => flags.includes("clipping"));
  };
  const steps = row(4, 0.3, 0.6).with(2, { at: 1.5, level: 4 });
  const turnedDown = (sample) => 0.4 * Math.max(-1, Math.min(1, sample));
  expect(await clipped(turnedDown, steps)).toEqual([false, false, true, false]);

  const thumpsIn8Bits = (_, frame) => {
    const age = (frame / RATE + 0.7) % 1;
    return Math.round(age < 0.2 ? 60 * Math.sin(2 * Math.PI * 100 * age) : 0) / 128;
  };
  expect(await clipped(thumpsIn8Bits, [])).toEqual([false, false, false]);
});

test("a take too quiet for 16 bits says so", async () => {
  const faint = laid(row(3, 0.3, 0.6, { level: 1e-3 }), 2.2, 0);
  expect((await findHits(faint)).warnings).toEqual([expect.stringContaining("16-bit")]);
  expect((await findHits(faint, { bitDepth: 32 })).warnings).toEqual([]);
});
