import { expect, test } from "./fixture.js";

const CLICKS = 24;

/** A game's frames, each asking for the clicks that fall within the look-ahead. */
async function askAhead({ audio, context, event, reach, notes, input }) {
  if (input.device) {
    // The same device with more latency, which each kind of timestamp reports in its own way.
    const { latency, timestamp } = input.device;
    Object.defineProperty(context, "outputLatency", { value: latency });
    context.getOutputTimestamp = () => {
      const [audio, page] = [context.currentTime - context.baseLatency / 2, performance.now()];
      const [contextTime, performanceTime] = {
        withLatency: [audio - latency, page],
        cancelling: [audio - latency, page - 1000 * latency],
        dividedTwice: [audio / context.sampleRate, page],
      }[timestamp];
      return { contextTime, performanceTime };
    };
  }
  const frame = async () => {
    await new Promise(requestAnimationFrame);
    audio.update();
  };
  while (context.currentTime < 1.5) await frame();
  const first = performance.now() + 700;
  const endings = [];
  notes.asked = Array.from({ length: input.clicks }, (_, index) => first + index * 103.7);
  for (const at of notes.asked) {
    while (at > performance.now() + 1000 * audio.lookAhead) await frame();
    endings.push(audio.playEvent(event("click"), { at, maxLate: 60 }).ended);
  }
  await Promise.all(endings);
  await reach(context.currentTime + 0.3);
  notes.latency = (context.outputLatency ?? 0) + context.baseLatency / 2;
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** By how many milliseconds the audio thread's clock slipped against the page's. */
function slip({ left, renderedAt }) {
  if (left.onsets().length !== CLICKS) return Number.MAX_VALUE;
  const times = left.onsets().flatMap((time) => [time - 0.7, time]);
  const offsets = times.map((time) => renderedAt(time) - 1000 * time);
  return Math.max(...offsets) - Math.min(...offsets);
}

/**
 * In milliseconds, for each click: when it was heard, less when it was asked for. Nothing can be
 * on time through a drop-out, so on a busy machine it judges the steadiest of a few takes.
 */
async function errors(tape, device) {
  const takes = [];
  while (takes.length < 5 && !takes.some((take) => slip(take) < 10)) {
    takes.push(await tape(askAhead, { input: { clicks: CLICKS, device } }));
  }
  const [{ left, notes, renderedAt }] = takes.sort((a, b) => slip(a) - slip(b));
  const heard = left.onsets().map((time) => renderedAt(time) + 1000 * notes.latency);
  expect(heard).toHaveLength(CLICKS);
  return heard.map((time, index) => time - notes.asked[index]);
}

test("`at` is met, by the audio thread's own clock and the latency reported", async ({
  tape,
  browserName,
}) => {
  const all = await errors(tape);
  // Playing on the frame would be late by the latency and half a frame, and scatter by 4 ms.
  // In Chromium the engine goes by the timestamp, which strays from the rounded `outputLatency`.
  expect(Math.abs(median(all))).toBeLessThan(browserName === "chromium" ? 12 : 5);
  expect(median(all.map((each) => Math.abs(each - median(all))))).toBeLessThan(2);
});

for (const timestamp of ["withLatency", "cancelling", "dividedTwice"]) {
  test(`\`at\` allows for Bluetooth's latency with timestamps of the kind ${timestamp}`, async ({
    tape,
  }) => {
    expect(Math.abs(median(await errors(tape, { latency: 0.29, timestamp })))).toBeLessThan(15);
  });
}

test("with Bluetooth's latency, a sound for this very moment is still played", async ({ tape }) => {
  const { left, notes } = await tape(async ({ audio, context, event, reach, notes }) => {
    Object.defineProperty(context, "outputLatency", { value: 0.29 });
    context.getOutputTimestamp = () => ({
      contextTime: context.currentTime - 0.29,
      performanceTime: performance.now(),
    });
    await reach(0.5);
    const click = event("click");
    await audio.preload(click);
    notes.ended = await audio.playEvent(click, { at: performance.now() }).ended;
  });
  expect([notes.ended, left.onsets().length]).toEqual(["finished", 1]);
});
