import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { wavFile } from "../../scripts/examples/take.js";
import { expect, test } from "./fixture.js";

const RATE = 22_050;

/** 300 Hz for its first 20 s and 600 Hz for the next 20, so that what is heard tells the place. */
const SONG = Buffer.from(
  wavFile(
    [
      Float32Array.from({ length: 40 * RATE }, (_, frame) => {
        const hertz = frame < 20 * RATE ? 300 : 600;
        return 0.5 * Math.sin((2 * Math.PI * hertz * frame) / RATE);
      }),
    ],
    RATE,
  ),
);

test.beforeEach(async ({ page, site, scratch }) => {
  writeFileSync(join(scratch, "song.wav"), SONG);
  site.mount("/ranges/", scratch);
  site.serve("/plain/song.wav", SONG);
  await page.evaluate(() => {
    window.warnings = [];
    console.warn = (message) => warnings.push(message);
  });
});

async function playStream({ audio, context, event, sample, reach, notes, input }) {
  const song = event(sample(input.url, { stream: true, loop: input.loop }));
  audio.playEvent(song, input.options);
  await until(() => audio.bus("master").level() > 0.1);
  await reach(context.currentTime + 1);
  notes.warnings = warnings;
}

/** The tones in a recording, to the nearest 100 Hz. A dropout spoils a cycle, so rare ones are left out. */
function tonesIn({ samples, sampleRate }) {
  const rises = [...samples.keys()].filter((at) => samples[at - 1] < 0 && samples[at] >= 0);
  const counts = new Map();
  for (const [index, at] of rises.slice(1).entries()) {
    const loud = samples.subarray(rises[index], at).some((sample) => sample > 0.2);
    const hertz = 100 * Math.round(sampleRate / (at - rises[index]) / 100);
    if (loud) counts.set(hertz, (counts.get(hertz) ?? 0) + 1);
  }
  return [...counts].filter(([, count]) => count > 10).map(([hertz]) => hertz);
}

for (const server of ["ranges", "plain"]) {
  test(`only what follows the offset is heard, from a ${server} server`, async ({ tape }) => {
    const url = `/${server}/song.wav`;
    for (const input of [
      { url, loop: false, options: { offset: 21 } },
      { url, loop: true, options: { offset: 61 } },
    ]) {
      const { left, notes } = await tape(playStream, { input });
      expect(tonesIn(left)).toEqual([600]);
      if (server === "ranges") expect(notes.warnings).toEqual([]);
    }
  });
}

test("a stream that loops goes on playing from a server without ranges", async ({ page }) => {
  const states = await page.evaluate(async () => {
    const audio = new h.AudioEngine();
    const song = audio.playEvent(sound("long.wav", { stream: true, loop: true }));
    await sleep(4);
    await until(() => song.state === "ended" || audio.bus("master").level() > 0.1);
    return [song.state, audio.dispose()];
  });
  expect(states[0]).toBe("playing");
});

test("a server without ranges is warned of", async ({ tape, browserName }) => {
  test.skip(browserName !== "chromium", "The others can seek in what they have buffered");
  const input = { url: "/plain/song.wav", options: { offset: 21 } };
  const { notes } = await tape(playStream, { input });
  expect(notes.warnings).toEqual([expect.stringMatching(/plain\/song.wav .* no range requests/)]);
});

test("an offset past the end finishes at once", async ({ page }) => {
  const reason = await page.evaluate(async () => {
    const audio = await running();
    return audio.playEvent(sound("plain/song.wav", { stream: true }), { offset: 50 }).ended;
  });
  expect(reason).toBe("finished");
});

test("a stream follows its pitch, or else says that it may not", async ({ tape, browserName }) => {
  const input = { url: "/ranges/song.wav", options: { pitch: 1200 } };
  const { left, notes } = await tape(playStream, { input });
  if (browserName === "webkit") {
    expect(notes.warnings).toEqual([expect.stringMatching(/song.wav may not follow its pitch/)]);
  } else {
    expect([tonesIn(left), notes.warnings]).toEqual([[600], []]);
  }
});
