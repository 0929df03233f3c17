import { zipSync } from "fflate";
import { decode, slice } from "heelstrike/slice";
import { footstepTake } from "../../scripts/examples/take.js";
import { aacPacket, adts, mp4, opusInCaf } from "../support/containers.js";
import { expect, test } from "../support/fixtures.js";

/** Three seconds at 8 kHz, in which each sample is its own number. */
const counting = { rate: 8_000, samples: Int16Array.from({ length: 24_000 }, (_, frame) => frame) };

/** The first and last frame of each run of `counting` that is played, and any warnings. */
async function played(options) {
  const { channels, warnings } = await decode(mp4({ ...counting, ...options }));
  const frames = [...channels[0]].map((sample) => sample * 32_768);
  const isEdge = (frame, at) => frames[at - 1] !== frame - 1 || frames[at + 1] !== frame + 1;
  return [...frames.filter(isEdge), ...warnings];
}

test("an MP4 gives what its edit list plays", async () => {
  expect(await played({})).toEqual([0, 23_999]);
  expect(await played({ edits: [[16_000, 1000]] })).toEqual([16_000, 23_999]);
  expect(await played({ edits: [[100, 500]] })).toEqual([100, 4_099]);
  const [gap, early, late] = [
    [-1, 300],
    [0, 100],
    [8_000, 100],
  ];
  expect(await played({ edits: [gap, early, late] })).toEqual([0, 799, 8_000, 8_799]);
  const reordered = await played({ edits: [late, early] });
  expect(reordered).toEqual([0, 23_999, expect.stringContaining("edit list")]);
});

test("Apple's tag gives the priming, unless an edit already does", async () => {
  const gapless = [2_112, 20_000];
  expect(await played({ gapless })).toEqual([2_112, 22_111]);
  expect(await played({ gapless, edits: [[0, 3000]] })).toEqual([2_112, 22_111]);
  expect(await played({ gapless, edits: [[2_112, 2500]] })).toEqual([2_112, 22_111]);
});

test("AAC loses its priming at a rate that the header cannot hold", async () => {
  const { channels, sampleRate, warnings } = await decode(
    mp4({ rate: 96_000, edits: [[1024, 0]] }),
  );
  expect([channels[0].length, sampleRate, warnings]).toEqual([99 * 1024, 96_000, []]);
});

test("HE-AAC is read without its top band and says so, whether or not its header does", async () => {
  const lost = [expect.stringMatching(/HE-AAC.*under 12000 Hz/)];
  expect((await decode(adts(aacPacket(true), 40, 24_000))).warnings).toEqual(lost);
  expect((await decode(mp4({ rate: 24_000, hasTopBand: true }))).warnings).toEqual(lost);
  expect((await decode(adts(aacPacket(), 40, 24_000))).warnings).toEqual([]);
});

test("Opus in CAF is read, without its priming", async () => {
  const { channels, warnings } = await decode(opusInCaf(2, 312));
  expect([channels.length, channels[0].length, warnings]).toEqual([2, 48_000 - 312, []]);
});

test("what cannot be read is refused for its true cause", async () => {
  const zip = zipSync({ "a.wav": footstepTake({ steps: 1 }).wav }, { level: 0 });
  for (const [file, code, cause] of [
    [zip, "not-audio", "zip"],
    [adts(aacPacket(), 40, 48_000, 6), "unsupported-audio", "AAC with 6 channels"],
    [opusInCaf(6, 0), "unsupported-audio", "Opus with 6 channels"],
  ] as const) {
    await expect(decode(file)).rejects.toMatchObject({
      code,
      message: expect.stringContaining(cause),
    });
  }
});

test("any one damaged byte gives audio or an error with a code, and the next file is read", async () => {
  for (const file of [opusInCaf(1, 0), mp4({ rate: 48_000, edits: [[1024, 2000]] })]) {
    for (let at = 0; at < file.length; at++) {
      const outcome = await decode(new Uint8Array(file).with(at, 255)).then(
        () => "audio",
        (error) => error.code,
      );
      if (!/audio/.test(outcome)) throw new Error(`byte ${at} gave the code ${outcome}`);
    }
    expect((await decode(file)).warnings).toEqual([]);
  }
});

test("a mono clip of any depth belongs to the middle speaker", async () => {
  for (const bitDepth of [24, 32] as const) {
    const { files } = await slice(footstepTake({ steps: 1 }).wav, { bitDepth });
    expect(Buffer.from(files.get("take-01.wav")).readUint32LE(40)).toBe(4);
  }
});
