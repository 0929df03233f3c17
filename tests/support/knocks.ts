/** The take that `tests/fixtures/v1/slices.json` describes: a knock every 0.75 s from 0.5 s. */
export function threeKnocks() {
  const sampleRate = 16_000;
  const samples = Float32Array.from({ length: 3 * sampleRate }, (_, frame) => {
    const time = frame / sampleRate - 0.5;
    const since = time % 0.75;
    return time < 0 || time >= 2.25 ? 0 : 0.5 * Math.sin(4000 * since) * Math.exp(-30 * since);
  });
  return { channels: [samples], sampleRate };
}
