import { expect, test } from "./fixture.js";

/** Plays `url` through one insert. */
function through({ audio, context, asset, event, sample, fromJSON, BusDefinition, input }) {
  // Unit energy, and none at half the sample rate, which WebKitGTK's convolver passes unfiltered.
  asset("pulse", 2 / context.sampleRate, () => Math.SQRT1_2);
  audio.setBuses([BusDefinition.from("effects", { effects: [fromJSON(input.effect)] })]);
  audio.playEvent(event(sample(input.url, { gain: input.gain ?? 0 })), { when: input.when ?? 0 });
}

// Decibels at 400 Hz, from the Audio EQ Cookbook's formulas.
for (const [settings, decibels] of [
  [{ filterType: "lowpass", frequency: 400 }, -3.01],
  [{ filterType: "lowpass", frequency: 100 }, -24.1],
  [{ filterType: "lowpass", frequency: 400, q: 4 }, 12.04],
  [{ filterType: "highpass", frequency: 400 }, -3.01],
  [{ filterType: "highpass", frequency: 1600 }, -24.3],
  [{ filterType: "bandpass", frequency: 800, q: 2 }, -10.04],
  [{ filterType: "lowshelf", frequency: 4000, gainDb: -9 }, -9],
  [{ filterType: "highshelf", frequency: 40, gainDb: 5 }, 5],
  [{ filterType: "peaking", frequency: 400, gainDb: 7 }, 7],
  [{ filterType: "notch", frequency: 800, q: 0.5 }, -4.42],
  [{ filterType: "allpass", frequency: 400 }, 0],
]) {
  test(`an EQ of ${JSON.stringify(settings)} gives ${decibels} dB`, async ({ render }) => {
    const input = { effect: { type: "EqEffect", ...settings }, url: "tone" };
    const { left } = await render(through, { input });
    expect(left.decibels(0.5, 0.9) + 3.01).toBeCloseTo(decibels, 1);
    if (settings.filterType === "allpass") expect(left.at(0.5 + 1 / 1600)).toBeCloseTo(-1, 2);
  });
}

for (const settings of [
  { threshold: -18, ratio: 4 },
  { threshold: -30, ratio: 12, knee: 0 },
  { threshold: -24, ratio: 12, knee: 30 },
  { threshold: -18, ratio: 2, makeupDb: 4 },
]) {
  test(`a compressor of ${JSON.stringify(settings)} leaves quiet sound at its level`, async ({
    render,
  }) => {
    const input = { effect: { type: "CompressorEffect", ...settings }, url: "tone", gain: -50 };
    const { left } = await render(through, { input });
    expect(left.decibels(0.7, 0.9) + 3.01).toBeCloseTo(-50 + (settings.makeupDb ?? 0), 1);
  });
}

test("a compressor turns loud sound down by its ratio", async ({ render }) => {
  const effect = { type: "CompressorEffect", threshold: -20, ratio: 4, knee: 0 };
  const { left } = await render(through, { input: { effect, url: "one" } });
  expect(left.decibels(0.7, 0.9)).toBeCloseTo(-15, 0);
});

for (const decaySeconds of [0.4, 2]) {
  test(`a reverb falls 60 dB in ${decaySeconds} s, at unit energy, in stereo`, async ({
    render,
  }) => {
    const input = { effect: { type: "ReverbEffect", decaySeconds }, url: "pulse" };
    const { left, right } = await render(through, { input, seconds: 3 });
    const level = (part) => left.decibels(part * decaySeconds, (part + 0.15) * decaySeconds);
    expect(Math.abs((level(0) - level(0.75)) / 0.75 - 60)).toBeLessThan(2);
    const energy = (a, b) =>
      a.samples.reduce((sum, each, index) => sum + each * b.samples[index], 0);
    expect(Math.abs(energy(left, left) - 1)).toBeLessThan(0.15);
    expect(Math.abs(energy(left, right))).toBeLessThan(0.15);
  });
}

test("a reverb's seed decides its tail, after its pre-delay and beside its dry share", async ({
  render,
}) => {
  const tail = async (seed) => {
    const effect = { type: "ReverbEffect", seed, preDelay: 0.1, mix: 0.25 };
    return (await render(through, { input: { effect, url: "pulse" } })).left;
  };
  const [first, again, other] = [await tail(5), await tail(5), await tail(6)];
  expect(first.at(0)).toBeCloseTo(0.75 * Math.SQRT1_2, 4);
  expect(first.peak(0.001, 0.099)).toBeLessThan(1e-5);
  expect(first.peak(0.1, 0.11)).toBeGreaterThan(1e-3);
  expect(again.levels([0.11, 0.2, 0.3], 6)).toEqual(first.levels([0.11, 0.2, 0.3], 6));
  expect(other.levels([0.11, 0.2, 0.3], 6)).not.toEqual(first.levels([0.11, 0.2, 0.3], 6));
});
