/** Any rate will do for the context, with the cutoff scaled to match: it refuses the extreme ones. */
const RATE = 48_000;

/** A take without its rumble, to draw. The clips themselves are filtered by the slicer. */
export async function highPassed(
  samples: Float32Array,
  sampleRate: number,
  cutoff: number,
): Promise<Float32Array> {
  const context = new OfflineAudioContext(1, samples.length, RATE);
  const buffer = context.createBuffer(1, samples.length, RATE);
  buffer.getChannelData(0).set(samples);
  const source = new AudioBufferSourceNode(context, { buffer });
  const frequency = (cutoff * RATE) / sampleRate;
  const filter = () => new BiquadFilterNode(context, { type: "highpass", frequency, Q: -3 });
  source.connect(filter()).connect(filter()).connect(context.destination);
  source.start();
  return (await context.startRendering()).getChannelData(0);
}
