import { decode, findHits, slice } from "heelstrike/slice";
import { footstepTake, seededRandom, wavFile } from "../../scripts/examples/take.js";
import { expect, test } from "../support/fixtures.js";
import { attackError, laid, RATE } from "../support/slice-sounds.js";

const take = footstepTake({ steps: 4 });

async function expectRefusal(work: Promise<unknown>, code: string, message: RegExp) {
  await expect(work).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
}

function patched(fields: Record<number, number>) {
  const file = take.wav.slice();
  const view = new DataView(file.buffer);
  for (const [at, value] of Object.entries(fields)) view.setUint32(Number(at), value, true);
  return file;
}

test("what is not audio is refused by name", async () => {
  const samples = (...channels) => ({ channels, sampleRate: RATE });
  for (const [input, code, message] of [
    [new Uint8Array(), "empty-audio", /file is empty/],
    [wavFile([new Float32Array()], RATE), "empty-audio", /no samples/],
    [new TextEncoder().encode("hello, ".repeat(99)), "not-audio", /not audio/],
    [take.wav.subarray(0, 30), "damaged-audio", /truncated/],
    ["walk.wav", "invalid-input", /bytes.*not String/],
    [samples([0, 1]), "invalid-input", /Float32Array/],
    [samples(new Float32Array(2), new Float32Array(3)), "invalid-input", /differ in length/],
    [{ ...samples(new Float32Array(9)), sampleRate: 48 }, "unsupported-audio", /48 Hz/],
  ] as const) {
    await expectRefusal(findHits(input), code, message);
  }
});

test("audio past the limit is refused before it is read", async () => {
  const onProgress = () => expect("progress").toBe("never reported");
  const long = { channels: [new Float32Array(61 * 60 * 4_000)], sampleRate: 4_000 };
  await expectRefusal(findHits(long, { onProgress }), "audio-too-long", /61 minutes.* is 60/);
  await expectRefusal(decode(wavFile(long.channels, 4_000)), "audio-too-long", /61 minutes/);
});

test("a bad setting or manifest is refused, with the path to the fault", async () => {
  const cut = { start: 0.3, end: 0.6 };
  for (const [settings, code, message] of [
    [{ sensitivty: 1 }, "invalid-option", /sensitivty is not a known key/],
    [{ preRoll: 10 }, "invalid-option", /preRoll \(seconds\) must be from 0 to 0.5, not 10/],
    [{ pool: 0 }, "invalid-option", /pool must be "auto", "all" or a whole number/],
    [{ format: "mp3", bitDepth: 24 }, "invalid-option", /only applies to the wav/],
    [{ count: 2, manifest: { clips: [] } }, "invalid-option", /count decides where cuts fall/],
    [{ manifest: { clips: [cut, { start: 1 }] } }, "invalid-manifest", /clips\[1\].end is missing/],
    [{ manifest: { clips: [{ ...cut, end: 0.1 }] } }, "invalid-manifest", /end must be after/],
    [{ manifest: { clips: [{ ...cut, end: 600 }] } }, "invalid-manifest", /outside the audio/],
    [{ manifest: { clips: [{ ...cut, inpool: true }] } }, "invalid-manifest", /inpool/],
    [{ manifest: { version: 2, cuts: [] } }, "newer-version", /version 2/],
  ] as const) {
    await expectRefusal(findHits(take.wav, settings), code, message);
  }
  const surround = { channels: Array(6).fill(take.samples), sampleRate: RATE };
  await expectRefusal(slice(surround, { format: "ogg" }), "unsupported-output", /6 channels/);
});

test("silence, noise and a single sample give no clips, and say so", async () => {
  for (const [audio, warning] of [
    [laid([], 1, 0), /silent/],
    [laid([], 3, 0.1), /no hits/],
    [{ channels: [Float32Array.of(0.5)], sampleRate: RATE }, /silent/],
  ] as const) {
    const { manifest, files } = await slice(audio);
    expect(manifest).toMatchObject({ clips: [], warnings: [expect.stringMatching(warning)] });
    expect(files.has("proof/overview.png")).toBe(true);
  }
});

test("NaN and truncation give a stated partial result", async () => {
  const broken = take.samples.with(100, Number.NaN).with(20_000, Number.POSITIVE_INFINITY);
  const mended = await findHits({ channels: [broken], sampleRate: RATE });
  expect(attackError(mended, take.attacks)).toBeLessThan(0.003);
  expect(mended.warnings).toEqual([expect.stringMatching(/^2 samples are NaN/)]);

  const short = await findHits(take.wav.subarray(0, 44 + 2 * 1.5 * RATE + 1));
  expect(attackError(short, take.attacks.slice(0, 2))).toBeLessThan(0.003);
  expect(short.warnings).toEqual([expect.stringMatching(/truncated.*first 1.50 s/)]);
});

test("a WAV that was piped or never closed is read whole", async () => {
  const whole = await findHits(take.wav);
  expect(await findHits(patched({ 4: 0xffffffff, 40: 0xffffffff }))).toEqual(whole);
  expect(await findHits(patched({ 4: 36, 40: 0 }))).toEqual(whole);
});

for (const format of ["ogg", "mp3"] as const) {
  test(`a damaged ${format} file gives audio or an error of ours`, async () => {
    const manifest = { clips: [{ start: 0, end: 3 }] };
    const file = (await slice(take.wav, { format, manifest })).files.get(`take-01.${format}`);
    const { warnings } = await decode(file.subarray(0, 0.8 * file.length));
    expect(warnings).toEqual([expect.stringMatching(/truncated/)]);

    const random = seededRandom(1);
    for (let round = 0; round < 40; round++) {
      const damaged = file.with(random() ** 3 * file.length, 256 * random());
      const outcome = await decode(damaged).then(
        () => "decoded",
        (error) => error.name,
      );
      expect(["decoded", "HeelstrikeError"]).toContain(outcome);
    }
  });
}
