import { decode, findHits, folderNames, slice } from "heelstrike/slice";
import { footstepTake, wavFile } from "../../scripts/examples/take.js";
import { expect, test } from "../support/fixtures.js";
import { laid, peakOf, RATE, row } from "../support/slice-sounds.js";

const take = footstepTake({ steps: 4 });

test("the files are the clips, the pictures and the manifest", async () => {
  const { manifest, files } = await slice(new File([take.wav], "../My walk #1.WAV"));
  expect([...files.keys()]).toEqual([
    ...[1, 2, 3, 4].map((number) => `My-walk-1-0${number}.wav`),
    ...["overview", "clips", "head", "tail"].map((name) => `proof/${name}.png`),
    "manifest.json",
  ]);
  expect(JSON.parse(new TextDecoder().decode(files.get("manifest.json")))).toEqual(manifest);
  expect(await findHits(take.wav, { name: "../My walk #1.WAV" })).toEqual(manifest);
  expect(String.fromCharCode(...files.get("proof/head.png").subarray(1, 4))).toBe("PNG");
  expect(folderNames(["a/x.wav", "b/X.flac", "x-2.ogg"])).toEqual(["x", "X-2", "x-2-2"]);
});

test("a long take is drawn in pages", async () => {
  const { files } = await slice(footstepTake({ steps: 56, sampleRate: 8_000 }).wav);
  const pages = [...files.keys()].filter((file) => /-0\d\.png/.test(file));
  expect(pages).toEqual(
    ["overview-01", "overview-02", "clips-01", "clips-02"].map((name) => `proof/${name}.png`),
  );
});

test("a clip is the take's own samples, faded to zero at both ends", async () => {
  const [source] = (await decode(take.wav)).channels;
  const { manifest, files } = await slice(take.wav, { preRoll: 0.02, fadeOut: 0.01 });
  for (const { file, start, attack, end } of manifest.clips) {
    const [samples] = (await decode(files.get(file))).channels;
    const original = source.subarray(Math.round(start * RATE), Math.round(end * RATE));
    expect(attack - start).toBeCloseTo(0.02, 5);
    expect(samples.length).toBe(original.length);
    expect([samples[0], samples.at(-1)]).toEqual([0, 0]);
    expect(samples.subarray(192, -480).join()).toBe(original.subarray(192, -480).join());
  }
});

test("highPass takes rumble out of the clips", async () => {
  const audio = laid(row(4, 0.3, 0.6, { level: 0.1 }), 3);
  audio.channels[0] = audio.channels[0].map((each, n) => each + 0.3 + 0.2 * Math.sin(n / 700));
  const peak = async (settings) => {
    const { files } = await slice(audio, settings);
    return peakOf((await decode(files.get("take-02.wav"))).channels[0]);
  };
  expect(await peak({})).toBeGreaterThan(0.2);
  expect(await peak({ highPass: 60 })).toBeLessThan(0.11);
});

test("WAV has the depth asked for, and floats rather than clip", async () => {
  const bits = async (level, bitDepth) => {
    const { files } = await slice(laid([{ at: 0.1, level }], 0.5), { bitDepth });
    const file = files.get("take-01.wav");
    expect(peakOf((await decode(file)).channels[0]) / level).toBeCloseTo(1, 1);
    return file[34];
  };
  expect([await bits(0.5, null), await bits(0.5, 24), await bits(2, 16)]).toEqual([16, 24, 32]);
});

for (const format of ["ogg", "mp3"] as const) {
  test(`${format} clips decode on time and at their length, at any rate`, async () => {
    for (const [sampleRate, count] of [
      [8_000, 1],
      [22_050, 2],
      [44_100, 1],
      [96_000, 2],
    ]) {
      const { samples } = footstepTake({ steps: 2, sampleRate });
      const wav = wavFile(Array(count).fill(samples), sampleRate);
      const { manifest, files } = await slice(wav, { format });
      const isResampled = format === "mp3" && sampleRate > 48_000;
      expect(manifest.warnings).toHaveLength(isResampled ? 1 : 0);
      expect(manifest.clips).toHaveLength(2);
      for (const clip of manifest.clips) {
        const decoded = await decode(files.get(clip.file));
        const [channel] = decoded.channels;
        const loud = peakOf(channel) / 4;
        const attack = channel.findIndex((sample) => Math.abs(sample) > loud) / decoded.sampleRate;
        expect(clip.padding).toBeUndefined();
        expect(decoded.channels).toHaveLength(count);
        expect(decoded.sampleRate).toBe(isResampled ? 48_000 : sampleRate);
        expect(Math.abs(attack - (clip.attack - clip.start))).toBeLessThan(0.003);
        expect(channel.length / decoded.sampleRate).toBeCloseTo(clip.duration, 3);
      }
    }
  });
}

test("an unedited manifest gives the same files again", async () => {
  const first = await slice(take.wav, { name: "walk.wav", format: "ogg", highPass: 50, pool: 2 });
  const again = await slice(take.wav, { manifest: first.manifest });
  expect(again.manifest).toEqual(first.manifest);
  for (const [file, bytes] of first.files) {
    expect(Buffer.from(bytes).equals(again.files.get(file)), file).toBe(true);
  }
});

test("cuts can be merged, split, deleted and added, and the pool chosen", async () => {
  const found = await findHits(take.wav, { name: "walk.wav" });
  const [first, second, , fourth] = found.clips;
  const clips = [
    { ...fourth, end: fourth.start + 0.05, inPool: false },
    { ...fourth, start: fourth.start + 0.05 },
    { ...first, end: second.end, file: "../both.wav" },
  ];
  const edited = await findHits(take.wav, { manifest: { ...found, clips } });
  expect(edited.clips).toMatchObject([
    { file: "both.wav", attack: first.attack, flags: ["double-hit"], inPool: true },
    { file: "walk-04.wav", duration: 0.05, inPool: false, reason: "left out by choice" },
    { file: "walk-03.wav", inPool: true },
  ]);
  expect(edited.clips[2].attack).toBeGreaterThanOrEqual(edited.clips[2].start);
  expect(edited.excluded).toContainEqual({
    start: expect.closeTo(take.attacks[2], 1),
    end: expect.any(Number),
    reason: "outside the edited cuts",
  });
  const afresh = await findHits(take.wav, { manifest: edited, pool: "all" });
  expect(afresh.clips.map((clip) => clip.inPool)).toEqual([true, true, true]);
  const unpooled = await findHits(take.wav, { manifest: { clips: [{ ...first, inPool: false }] } });
  expect(unpooled.warnings).toEqual([expect.stringContaining("no clip is in the pool")]);

  const bare = await findHits(take.wav, { manifest: { clips: [{ start: 0.8, end: 1.3 }] } });
  expect(bare.clips[0].attack).toBeCloseTo(take.attacks[1], 2);
});

test("progress rises to 1, and an abort from another task stops the work", async () => {
  const seen = [];
  await slice(take.wav, { onProgress: (progress) => seen.push(progress) });
  const fractions = seen.map(({ fraction }) => fraction);
  expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
  expect(fractions.at(-1)).toBe(1);
  const stages = ["decoding", "analysing", "cutting", "drawing"];
  expect([...new Set(seen.map(({ stage }) => stage))]).toEqual(stages);

  const controller = new AbortController();
  setTimeout(() => controller.abort(new Error("enough")));
  const long = { channels: [new Float32Array(300 * RATE)], sampleRate: RATE };
  await expect(slice(long, { signal: controller.signal })).rejects.toThrow("enough");
});
