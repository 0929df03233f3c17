/** Longer than the time between two looks, so that no peak slips by. */
const FRAMES = 16_384;
const RECENT_FRAMES = 4096;

/**
 * Listens to a node, with each side apart, since a mix of the two would hide one's clipping.
 * @internal
 */
export class Meter {
  readonly source: AudioNode;
  readonly #splitter: ChannelSplitterNode;
  readonly #sides: AnalyserNode[];
  readonly #samples = new Float32Array(FRAMES);

  constructor(source: AudioNode) {
    const { context } = source;
    this.source = source;
    this.#splitter = context.createChannelSplitter(2);
    this.#sides = [0, 1].map(() => new AnalyserNode(context, { fftSize: FRAMES }));
    for (const [side, analyser] of this.#sides.entries()) this.#splitter.connect(analyser, side);
    source.connect(this.#splitter);
  }

  /** Linear, and of the louder side. */
  read(): { rms: number; peak: number } {
    let [rms, peak] = [0, 0];
    for (const side of this.#sides) {
      side.getFloatTimeDomainData(this.#samples);
      let energy = 0;
      for (const sample of this.#samples) peak = Math.max(peak, Math.abs(sample));
      for (const sample of this.#samples.subarray(-RECENT_FRAMES)) energy += sample * sample;
      rms = Math.max(rms, Math.sqrt(energy / RECENT_FRAMES));
    }
    return { rms, peak };
  }

  dispose(): void {
    try {
      this.source.disconnect(this.#splitter);
    } catch {
      // Its bus has gone, and was disconnected from everything.
    }
    this.#splitter.disconnect();
  }
}
