import { expect, SMOOTH, test } from "./fixture.js";

const CEILING = 10 ** (-1 / 20);

for (const sampleRate of [44_100, 48_000]) {
  test(`at ${sampleRate} Hz a limiter holds its ceiling, cleanly, and spares what is under it`, async ({
    render,
  }) => {
    const { left, right } = await render(
      ({ audio, asset, event, sample, BusDefinition, LimiterEffect }) => {
        audio.setBuses([BusDefinition.from("effects", { effects: [LimiterEffect.from()] })]);
        asset("noise", 0.1, () => Math.random() * 2 - 1);
        const tone = event(sample("tone", { end: 0.3, gain: 20 * Math.log10(0.5) }));
        audio.playEvent(tone);
        for (let play = 0; play < 30; play++) audio.playEvent(tone, { when: 0.4 });
        audio.playEvent(event("noise"), { when: 0.8, gain: 20, pan: 1 });
        audio.playEvent(event("click"), { when: 1, gain: 40, pan: -1 });
        audio.playEvent(tone, { when: 1.6 });
      },
      { sampleRate, seconds: 2 },
    );
    expect(Math.max(left.peak(), right.peak())).toBeLessThanOrEqual(CEILING);
    expect([left.peak(0, 0.02), left.peak(1.7, 1.9)]).toEqual([
      expect.closeTo(0.5, 3),
      expect.closeTo(0.5, 3),
    ]);
    expect(left.peak(0, 0.0049)).toBeLessThan(1e-4);
    // Still a sine at the ceiling, where a clipped one would be 3 dB louder.
    expect(left.rms(0.5, 0.7)).toBeCloseTo(CEILING * Math.SQRT1_2, 1);
    expect(left.largestStep(0.5, 0.7)).toBeLessThan((CEILING * 2 * Math.PI * 404) / sampleRate);
  });
}

test("a delay's echoes are evenly spaced, to the sample", async ({ render }) => {
  const { left } = await render(({ audio, event, BusDefinition, DelayEffect }) => {
    const effects = [DelayEffect.from({ time: 0.25, feedback: 0.5, mix: 0.4 })];
    audio.setBuses([BusDefinition.from("effects", { effects })]);
    audio.playEvent(event("click"), { when: 0.1 });
  });
  expect(left.levels([0.1, 0.35, 0.6, 0.85], 2)).toEqual([0.6, 0.4, 0.2, 0.1]);
});

test("a reverb plays a recorded response, at unit energy", async ({ render }) => {
  const { left } = await render(({ audio, asset, event, BusDefinition, ReverbEffect }) => {
    asset("hall", 0.3, (time) => ({ 0.1: 0.3, 0.2: 0.4 })[time] ?? 0);
    const effects = [ReverbEffect.from({ url: "hall", preDelay: 0.05, mix: 0.5 })];
    audio.setBuses([BusDefinition.from("effects", { effects })]);
    audio.playEvent(event("click"), { when: 0.1 });
  });
  expect(left.samples.filter((sample) => Math.abs(sample) > 0.02)).toHaveLength(3);
  expect(left.levels([0.1, 0.25, 0.35], 2)).toEqual([0.5, 0.3, 0.4]);
});

test("a game's own node goes through a bus, whose changes then ramp", async ({ render }) => {
  const { left } = await render(({ audio, context, at }) => {
    const voice = new ConstantSourceNode(context);
    voice.connect(audio.bus("music").input);
    voice.start();
    at(0.3, () => Object.assign(audio.bus("master"), { volume: 0.25 }));
  });
  expect(left.levels([0.1, 0.5])).toEqual([1, 0.25]);
  expect(left.largestStep()).toBeLessThan(SMOOTH);
});
