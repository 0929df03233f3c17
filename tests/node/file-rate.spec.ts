import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { slice } from "heelstrike/slice";
import { createMp3Encoder, createOggEncoder } from "wasm-media-encoders";
import { fileRate } from "../../js/engine/file-rate.js";
import { wavFile } from "../../scripts/examples/take.js";
import { expect, test } from "../support/fixtures.js";

const rateOf = (...parts) => fileRate(Uint8Array.from(Buffer.concat(parts)).buffer);
const SILENCE = [new Float32Array(4000)];

function encode(encoder, settings) {
  encoder.configure({ channels: 1, ...settings });
  return Buffer.concat([Buffer.from(encoder.encode(SILENCE)), encoder.finalize()]);
}

test("the rate is read from WAV, Vorbis and each version of MP3, with or without a tag", async () => {
  const [ogg, mp3] = [await createOggEncoder(), await createMp3Encoder()];
  // Its size is in 7-bit digits: 200 bytes.
  const tag = Buffer.concat([Buffer.from("ID3\x04\0\0\0\0\x01\x48"), Buffer.alloc(200, 255)]);
  for (const sampleRate of [11_025, 22_050, 32_000, 44_100, 48_000]) {
    const frames = encode(mp3, { sampleRate, outputSampleRate: sampleRate });
    const files = [
      [wavFile(SILENCE, sampleRate)],
      [encode(ogg, { sampleRate })],
      [frames],
      [tag, frames],
    ];
    expect(files.map((parts) => rateOf(...parts))).toEqual(Array(4).fill(sampleRate));
  }
});

test("what is not audio, or is cut short, has no rate", () => {
  const cut = wavFile(SILENCE, 44_100).subarray(0, 20);
  for (const bytes of ["", "ID3", "<!doctype html>", cut]) {
    expect(rateOf(Buffer.from(bytes))).toBeUndefined();
  }
});

test("real files have the rate that the slicer's decoders find", async ({ corpus }) => {
  const files = readdirSync(corpus, { recursive: true });
  for (const extension of ["flac", "m4a", "mp3", "ogg", "opus", "webm"]) {
    const bytes = readFileSync(
      join(
        corpus,
        files.find((file) => file.endsWith(`.${extension}`)),
      ),
    );
    const { manifest } = await slice(bytes);
    expect(rateOf(bytes), extension).toBe(manifest.source.sampleRate);
  }
});
