/** A 16-bit mono WAV of a 440 Hz tone. */
export function toneWav(seconds: number, amplitude = 0.5): Uint8Array {
  const rate = 22_050;
  const samples = Int16Array.from(
    { length: Math.round(seconds * rate) },
    (_, frame) => 32_767 * amplitude * Math.sin((2 * Math.PI * 440 * frame) / rate),
  );
  const words = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer);
  return Buffer.concat([
    Buffer.from("RIFF"),
    words(36 + samples.byteLength),
    Buffer.from("WAVEfmt "),
    words(16, 0x1_0001, rate, rate * 2, 0x10_0002),
    Buffer.from("data"),
    words(samples.byteLength),
    Buffer.from(samples.buffer),
  ]);
}
