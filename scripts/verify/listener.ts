// Runs in the page before its own scripts. It notes how loud each real playback comes out.

/** What is known of one `start()`, in the order of the calls. */
export interface Heard {
  /** Decibels from its file to the speakers, over its opening. NaN until that has been played. */
  gainDb: number;
  /** What the page said was underfoot at the call. */
  surface: string;
}

declare global {
  /** The game's own account, which must not come from the engine. */
  var surfaceUnderfoot: (() => string) | undefined;
  var readHeard: () => Heard[];
}

const OPENING_SECONDS = 0.12;
const BLOCK = 128;
const METER = `registerProcessor("meter", class extends AudioWorkletProcessor {
  blocks = [];
  process([channels]) {
    let energy = 0;
    for (const channel of channels) for (const sample of channel) energy += sample * sample;
    if (this.blocks.push([currentFrame, energy]) === 32) this.port.postMessage(this.blocks.splice(0));
    return true;
  }
})`;

const energies = new Map<number, number>();
const taps = new WeakMap<BaseAudioContext, GainNode>();
const starts: { source: AudioBufferSourceNode; when: number; offset: number; surface: string }[] =
  [];
const connect = AudioNode.prototype.connect as (this: AudioNode, ...args: unknown[]) => AudioNode;
const { start } = AudioBufferSourceNode.prototype;

AudioNode.prototype.connect = function (this: AudioNode, ...args: unknown[]) {
  if (args[0] === this.context.destination) connect.call(this, tapOf(this.context));
  return connect.apply(this, args);
};

AudioBufferSourceNode.prototype.start = function (when = 0, offset = 0, ...rest) {
  start.call(this, when, offset, ...rest);
  const surface = globalThis.surfaceUnderfoot?.() ?? "";
  starts.push({ source: this, when: Math.max(when, this.context.currentTime), offset, surface });
};

globalThis.readHeard = () =>
  starts.map(({ source: { buffer, context }, when, offset, surface }) => {
    if (!buffer) return { gainDb: NaN, surface };
    const frames = [offset, offset + OPENING_SECONDS].map((time) => time * buffer.sampleRate);
    const opening = buffer.getChannelData(0).subarray(...frames);
    const own = opening.reduce((sum, sample) => sum + sample * sample, 0) / buffer.sampleRate;
    const blockAt = (time: number) => Math.floor((time * context.sampleRate) / BLOCK);
    let heard = 0;
    for (let block = blockAt(when); block <= blockAt(when + OPENING_SECONDS); block++) {
      heard += (energies.get(block) ?? NaN) / context.sampleRate;
    }
    return { gainDb: 10 * Math.log10(heard / own), surface };
  });

function tapOf(context: BaseAudioContext): GainNode {
  const known = taps.get(context);
  if (known) return known;
  const tap = new GainNode(context);
  taps.set(context, tap);
  const url = URL.createObjectURL(new Blob([METER], { type: "text/javascript" }));
  context.audioWorklet.addModule(url).then(() => {
    const meter = new AudioWorkletNode(context, "meter");
    meter.port.onmessage = ({ data }: MessageEvent<[number, number][]>) => {
      for (const [frame, energy] of data) energies.set(frame / BLOCK, energy);
    };
    connect.call(connect.call(tap, meter), context.destination);
  });
  return tap;
}
