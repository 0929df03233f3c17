import { createOggEncoder } from "wasm-media-encoders";
import { wavFile } from "../../scripts/examples/take.js";
import { expect, test } from "./fixture.js";

const RATE = 48_000;
/** A prime, so that at no other rate is the file a whole number of frames long. */
const FRAMES = 10_007;
const QUIET_DB = -50;

/** A tone that makes `cycles` whole cycles in `FRAMES`, and is far from 0 where it joins. */
function tone(cycles, length = FRAMES) {
  const at = (frame) => 0.5 * Math.cos((2 * Math.PI * cycles * frame) / FRAMES + 0.7);
  return Float32Array.from({ length }, (_, frame) => at(frame));
}

/** The worst miss, in dBFS, of each sample from what the two before it foretell of a pure tone. */
function clickDb(signal, hertz, to = 0.9) {
  const samples = signal.between(0.02, to);
  const twiceCosine = 2 * Math.cos((2 * Math.PI * hertz) / RATE);
  const misses = samples.subarray(2).map((next, at) => {
    return Math.abs(next - twiceCosine * samples[at + 1] + samples[at]);
  });
  expect(signal.decibels(0.02, to)).toBeCloseTo(-9.03, 0);
  return 20 * Math.log10(misses.reduce((most, miss) => Math.max(most, miss)));
}

async function play({ audio, event, sample, SequenceContainerAudioClip, input }) {
  const samples = input.map(([url, options]) => sample(url, options));
  const sound = event(samples.length > 1 ? SequenceContainerAudioClip.from(samples) : samples[0]);
  await audio.preload(sound);
  audio.playEvent(sound);
}

for (const [fileRate, cycles] of [
  [44_100, 100],
  [44_100, 1135],
  [22_050, 200],
  [96_000, 100],
]) {
  const hertz = (cycles * fileRate) / FRAMES;
  const name = `${Math.round(hertz)} Hz in a ${fileRate} Hz file`;

  test(`a seamless loop does not click: ${name}`, async ({ render, stageSite }) => {
    const url = `/loop-${fileRate}-${cycles}.wav`;
    const left = tone(cycles);
    stageSite.serve(url, Buffer.from(wavFile([left, left.toReversed()], fileRate)));
    const heard = await render(play, { sampleRate: RATE, input: [[url, { loop: true }]] });
    expect(clickDb(heard.left, hertz)).toBeLessThan(QUIET_DB);
    expect(clickDb(heard.right, hertz)).toBeLessThan(QUIET_DB);
  });
}

const HERTZ = (227 * 44_100) / FRAMES;

test("nor does a sequence of files that were cut from one recording", async ({
  render,
  stageSite,
}) => {
  const whole = tone(227, 44_100);
  const cuts = [0, 7001, 15_013, 15_313, 30_011, 44_100];
  const input = cuts.slice(1).map((end, part) => {
    const file = wavFile([whole.slice(cuts[part], end)], 44_100);
    stageSite.serve(`/part-${part}.wav`, Buffer.from(file));
    return [`/part-${part}.wav`, {}];
  });
  const { left } = await render(play, { sampleRate: RATE, input });
  expect(clickDb(left, HERTZ)).toBeLessThan(QUIET_DB);
});

test("nor do loop points and regions inside a file", async ({ render, stageSite }) => {
  stageSite.serve("/inside.wav", Buffer.from(wavFile([tone(227, 30_000)], 44_100)));
  const [start, end] = [3001 / 44_100, (3001 + FRAMES) / 44_100];
  for (const input of [
    [["/inside.wav", { loop: true, loopStart: start, loopEnd: end }]],
    Array(5).fill(["/inside.wav", { start, end }]),
  ]) {
    const { left } = await render(play, { sampleRate: RATE, input });
    expect(clickDb(left, HERTZ)).toBeLessThan(QUIET_DB);
  }
});

test("nor does a loop whose file was first loaded for a one-shot", async ({
  render,
  stageSite,
}) => {
  stageSite.serve("/shared.wav", Buffer.from(wavFile([tone(227)], 44_100)));
  const { left } = await render(
    async ({ audio, event, loop }) => {
      await audio.preload(event("/shared.wav"));
      const bed = loop("/shared.wav", { id: "bed" });
      await audio.preload(bed);
      audio.playEvent(bed);
    },
    { sampleRate: RATE },
  );
  expect(clickDb(left, HERTZ)).toBeLessThan(QUIET_DB);
});

test("nor do the loop points of a compressed file", async ({ render, stageSite }) => {
  const encoder = await createOggEncoder();
  encoder.configure({ channels: 1, sampleRate: 44_100, vbrQuality: 10 });
  const body = Buffer.from(encoder.encode([tone(227, 30_000)]));
  stageSite.serve("/inside.ogg", Buffer.concat([body, encoder.finalize()]));
  const points = { loop: true, loopStart: 5001 / 44_100, loopEnd: (5001 + FRAMES) / 44_100 };
  const { left } = await render(play, { sampleRate: RATE, input: [["/inside.ogg", points]] });
  expect(clickDb(left, HERTZ)).toBeLessThan(QUIET_DB);
});
