import { builtOnce, knock, tone, wav, worstClick } from "../support/sound-folder.js";
import { test as base, expect } from "./fixture.js";

const HERTZ = 441;
const SEAM = -50;
const steady = (seconds, options?) => wav(seconds, tone(HERTZ), { rate: 44_100, ...options });

const test = base.extend({
  built: builtOnce(() => ({
    "a.wav": wav(0.3, knock(0.05)),
    "b.wav": wav(0.2, knock(0.02), { rate: 44_100 }),
    "c.wav": wav(0.25, knock(0), { rate: 22_050 }),
    // A whole number of cycles, and no whole number of frames at 48 kHz.
    "hum.loop.wav": steady(301 / HERTZ),
    "intro.wav": steady(2, { loop: [100 / HERTZ, 401 / HERTZ] }),
    "second.wav": steady(1),
    "long/tone.loop.wav": steady(2301 / HERTZ),
    // No whole number of frames at 44.1 kHz.
    "long/once.wav": wav(5 + 1 / 3, tone(HERTZ)),
    "bank.json": {
      settings: { long: { stream: true } },
      events: [
        {
          id: "chain",
          rootClip: {
            type: "SequenceContainerAudioClip",
            children: ["second", "long/once", "hum"],
          },
        },
      ],
      scores: [{ id: "score", bpm: 45, sections: { only: { clip: "long/once", bars: 1 } } }],
    },
  })),

  /** Plays one id at 0.1 s. `decoder` spoils the browser's: it lacks Opus, and may be late. */
  play: async ({ built, stageSite, render, browserPage }, use) => {
    stageSite.mount("/built/", built);
    await use(async (id, { seconds, sampleRate, decoder = null, options = {} }) => {
      // What a browser can decode is found once for each page.
      await browserPage.goto(stageSite.url);
      const scene = async ({ audio, context, notes, input: { id, decoder, options } }) => {
        const { prototype } = Object.getPrototypeOf(context.constructor);
        const { decodeAudioData } = prototype;
        prototype.decodeAudioData = async function (bytes) {
          if (decoder && new Uint8Array(bytes)[0] === 79) throw new Error("no Ogg");
          const buffer = await decodeAudioData.call(this, bytes);
          if (!decoder?.late) return buffer;
          const { length, sampleRate } = buffer;
          const frames = Math.round(decoder.late * sampleRate);
          const late = new AudioBuffer({ sampleRate, length: length + frames });
          late.copyToChannel(buffer.getChannelData(0), 0, frames);
          return late;
        };
        await audio.loadBank("/built/bank.json");
        await audio.preload([id].flat());
        if (id === "score") audio.playScore(id, { when: 0.1 });
        else
          for (const [index, each] of [id].flat().entries())
            audio.playEvent(each, { when: 0.1 + index / 2, ...options });
        audio.update();
        prototype.decodeAudioData = decodeAudioData;
        const urls = performance.getEntriesByType("resource").map(({ name }) => name);
        notes.formats = [...new Set(urls.flatMap((url) => /\.(ogg|mp3)$/.exec(url)?.[1] ?? []))];
      };
      return render(scene, { seconds, sampleRate, input: { id, decoder, options } });
    });
  },
});

const DECODERS = [
  ["Opus", null, [48_000, 44_100]],
  ["MP3", {}, [48_000, 44_100]],
  ["an MP3 decoder that trims nothing", { late: 2257 / 48_000 }, [48_000]],
];

for (const [name, decoder, rates] of DECODERS) {
  for (const sampleRate of rates) {
    test(`with ${name} at ${sampleRate} Hz, one format is fetched and attacks are on time`, async ({
      play,
    }) => {
      const { left, notes } = await play(["a", "b", "c"], { seconds: 1.5, sampleRate, decoder });
      expect(notes.formats).toEqual([decoder ? "mp3" : "ogg"]);
      for (const [start, attack] of [
        [0.1, 0.15],
        [0.6, 0.62],
        [1.1, 1.1],
      ]) {
        const frame = left.between(start - 0.05).findIndex((sample) => sample > 0.25);
        expect(Math.abs(start - 0.05 + frame / sampleRate - attack)).toBeLessThan(0.0001);
        expect(left.peak(start + 0.31, start + 0.49)).toBe(0);
      }
    });

    test(`with ${name} at ${sampleRate} Hz, loops and pieces have no seam`, async ({ play }) => {
      for (const [id, seconds] of [
        ["hum", 3],
        ["intro", 3],
        ["long/tone", 12],
        ["chain", 8],
        ["score", 11],
      ]) {
        const { left } = await play(id, { seconds, sampleRate, decoder });
        const click = worstClick(left, HERTZ, 0.12);
        expect.soft(click, id).toBeLessThan(SEAM);
        const starts = Array.from(
          { length: (seconds - 1) * 200 },
          (_, index) => 0.12 + index / 200,
        );
        const dips = starts.filter((from) => Math.abs(left.peak(from, from + 0.005) - 0.5) > 0.05);
        expect(dips, id).toEqual([]);
      }
    });
  }
}

test("a stream has no seam at another pitch, from an offset, at an odd context rate", async ({
  play,
}) => {
  const options = { pitch: 700, offset: 1.3 };
  const { left } = await play("long/tone", { seconds: 8, sampleRate: 32_000, options });
  const hertz = HERTZ * 2 ** (7 / 12);
  expect(left.frequency(0.2, 8)).toBeCloseTo(hertz, 1);
  expect(worstClick(left, hertz, 0.15)).toBeLessThan(SEAM);
});
