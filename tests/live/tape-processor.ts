// Runs on the audio thread: keeps every block of its input, and hands them over when asked.
const BLOCK = 128;

class Tape extends AudioWorkletProcessor {
  blocks = [];
  /** For each block, the wall clock's milliseconds when it was rendered. */
  wallTimes = [];
  firstFrame = 0;
  stopped = false;

  constructor() {
    super();
    this.port.onmessage = () => {
      this.stopped = true;
      this.port.postMessage({
        channels: [this.channel(0), this.channel(1)],
        firstFrame: this.firstFrame,
        wallTimes: this.wallTimes,
      });
    };
  }

  process([input]) {
    if (this.blocks.length === 0) this.port.postMessage("running");
    // Chromium's `currentFrame` stays behind for a block when the main thread holds the graph.
    this.firstFrame = Math.max(this.firstFrame, currentFrame - this.blocks.length * BLOCK);
    this.blocks.push(input.map((samples) => samples.slice()));
    this.wallTimes.push(Date.now());
    return !this.stopped;
  }

  channel(index) {
    const samples = new Float32Array(this.firstFrame + this.blocks.length * BLOCK);
    for (const [count, block] of this.blocks.entries()) {
      samples.set(block[index] ?? [], this.firstFrame + count * BLOCK);
    }
    return samples;
  }
}

registerProcessor("tape", Tape);
