import { readFileSync } from "node:fs";
import { join } from "node:path";
import { builtOnce, tone, wav, worstClick } from "../support/sound-folder.js";
import { test as base, expect } from "./fixture.js";

const STEMS = ["high", "opposite", "low", "also low"].map((name) => `music/${name}`);
const stem = (hertz, level) => wav(24, [tone(hertz, level), tone(hertz, level / 2)]);

// The first two cancel, but only while they are in step to the sample.
const test = base.extend({
  built: builtOnce(() => ({
    [`${STEMS[0]}.wav`]: stem(3001, 0.2),
    [`${STEMS[1]}.wav`]: stem(3001, -0.2),
    [`${STEMS[2]}.wav`]: stem(441, 0.2),
    [`${STEMS[3]}.wav`]: stem(441, 0.3),
    "bank.json": {
      settings: { music: { fallback: false } },
      scores: [
        {
          id: "s",
          bpm: 120,
          sections: {
            all: { bars: 12, clip: { type: "BlendContainerAudioClip", children: STEMS } },
          },
        },
      ],
    },
  })),
});

test("four stems start on their first pieces, stay in 24 MB, and wait out a failing network in step", async ({
  built,
  site,
  tape,
}) => {
  site.mount("/built/", built);
  const { events } = JSON.parse(readFileSync(join(built, "bank.json"), "utf8"));
  const third = events[0].rootClip.url.replace(".0.", ".2.");
  let isDown = true;
  site.serve("/mend", (_, response) => {
    isDown = false;
    response.end();
  });
  site.serve(`/built/${third}`, (_, response) =>
    isDown ? response.writeHead(503).end() : response.end(readFileSync(join(built, third))),
  );
  const { left, notes } = await tape(async ({ audio, context, reach, notes }) => {
    document.createElement = globalThis.Audio = () => {
      throw new Error("a media element was made");
    };
    const others = audio.stats().decodedBytes;
    const decoded = () => audio.stats().decodedBytes - others;
    await audio.loadBank("/built/bank.json");
    await audio.preload("s");
    notes.preloaded = decoded();
    notes.most = 0;
    const meter = setInterval(() => {
      notes.most = Math.max(notes.most, decoded());
    }, 10);
    notes.start = context.currentTime + 0.3;
    const music = audio.playScore("s", { when: notes.start });
    await reach(notes.start + 10.5);
    notes.held = [music.state, music.position.bar, music.explain().causes[0]?.code];
    await fetch("/mend");
    await until(() => music.state === "playing");
    notes.resumed = context.currentTime;
    await reach(notes.resumed + 5.5);
    notes.time = music.time - (context.currentTime - notes.resumed);
    music.stop();
    await until(() => decoded() === notes.preloaded);
    clearInterval(meter);
  });
  expect(notes.preloaded).toBeLessThan(8e6);
  expect(notes.most).toBeLessThan(24e6);
  expect(notes.held).toEqual(["waiting", 4, "loading"]);
  expect(left.peak(notes.start + 9.7, notes.start + 10.5)).toBe(0);
  expect(notes.time).toBeCloseTo(9.55, 0);
  for (const [from, to] of [
    [notes.start + 0.05, notes.start + 9.4],
    [notes.resumed + 0.3, notes.resumed + 5.4],
  ]) {
    expect(left.rms(from, to)).toBeCloseTo(0.5 / Math.SQRT2, 2);
    expect(worstClick(left, 441, from, to)).toBeLessThan(-50);
  }
});

test("a stream that was not preloaded starts, seeks and changes pitch with no click", async ({
  built,
  site,
  tape,
}) => {
  site.mount("/built/", built);
  const { left, notes } = await tape(
    async ({ audio, context, reach, notes }) => {
      await audio.loadBank("/built/bank.json");
      const theme = audio.playEvent("music/also low", { offset: 9 });
      await until(() => theme.state === "playing");
      await reach(context.currentTime + 0.2);
      theme.seek(17.7);
      await until(() => theme.time > 17.8);
      theme.pitch = 1200;
      notes.from = context.currentTime + 0.2;
      notes.reason = await theme.ended;
      notes.to = context.currentTime;
    },
    { sampleRate: 44_100 },
  );
  expect(notes.reason).toBe("finished");
  expect(notes.to - notes.from).toBeCloseTo(2.9, 0);
  expect(left.frequency(notes.from, notes.from + 2.4)).toBeCloseTo(882, 0);
  expect(worstClick(left, 882, notes.from, notes.from + 2.4)).toBeLessThan(-50);
  // Firefox steps by itself when a rate first leaves 1.
  expect(left.largestStep(0, notes.from - 0.2)).toBeLessThan(0.02);
});

test("long sounds that are played together start in step, though one's first piece fails at first", async ({
  built,
  site,
  tape,
}) => {
  site.mount("/built/", built);
  const { events } = JSON.parse(readFileSync(join(built, "bank.json"), "utf8"));
  const { url } = events.find(({ id }) => id === STEMS[1]).rootClip;
  let failures = 2;
  site.serve(`/built/${url}`, (_, response) =>
    failures-- > 0 ? response.writeHead(503).end() : response.end(readFileSync(join(built, url))),
  );
  const { left, notes } = await tape(
    async ({ audio, context, reach, notes, input }) => {
      await audio.loadBank("/built/bank.json");
      await audio.preload(input[0]);
      const stems = input.map((id) => audio.playEvent(id));
      await until(() => stems.every(({ time }) => time > 0.1));
      notes.from = context.currentTime;
      await reach(notes.from + 0.5);
    },
    { input: STEMS.slice(0, 3) },
  );
  expect(failures).toBeLessThan(0);
  expect(left.rms(notes.from, notes.from + 0.4)).toBeCloseTo(0.2 / Math.SQRT2, 2);
  expect(left.peak()).toBeLessThan(0.23);
});
