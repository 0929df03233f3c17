import { wavFile } from "./take.js";

const SAMPLE_RATE = 22_050;

/** A mono WAV of a 440 Hz tone. */
export function toneWav(seconds: number, amplitude = 0.5): Uint8Array {
  const samples = Float32Array.from(
    { length: Math.round(seconds * SAMPLE_RATE) },
    (_, frame) => amplitude * Math.sin((2 * Math.PI * 440 * frame) / SAMPLE_RATE),
  );
  return Buffer.from(wavFile([samples], SAMPLE_RATE));
}
