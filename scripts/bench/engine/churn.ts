// Runs in the page: triggers, stops, steals and disposals, to see what stays behind.

const nodes = { live: 0, started: 0 };
const collected = new FinalizationRegistry(() => nodes.live--);
const seen = new WeakSet<AudioNode>();
// Every node that the engine makes is connected to something.
const { connect } = AudioNode.prototype;
AudioNode.prototype.connect = function (this: AudioNode, target: AudioNode) {
  if (!seen.has(this)) {
    seen.add(this);
    nodes.live++;
    if (this instanceof AudioBufferSourceNode) nodes.started++;
    collected.register(this, null);
  }
  return Reflect.apply(connect, this, [target]);
} as typeof connect;

let memory: WebAssembly.Memory | undefined;
WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
  construct(target, args) {
    const instance: WebAssembly.Instance = Reflect.construct(target, args);
    memory = instance.exports.memory as WebAssembly.Memory;
    return instance;
  },
});

const { AudioEngine, EventDescription, RepeatContainerAudioClip, SampleAudioClip } = await import(
  "heelstrike"
);
const audio = new AudioEngine();
const shot = SampleAudioClip.from("/shot.wav", { pitchRandom: 100 });
const flat = EventDescription.from("flat", shot);
const placed = EventDescription.from("placed", shot, { is3D: true });
const hum = SampleAudioClip.from("/hum.wav", { loop: true });
const limited = EventDescription.from("limited", hum, { is3D: true, maxInstances: 4 });
await audio.preload([flat, limited]);

const pause = (milliseconds: number) => new Promise((wake) => setTimeout(wake, milliseconds));
const TRIGGERS_A_LAP = 5;
let gun: ReturnType<typeof audio.playEvent> | undefined;

export async function churn(triggers: number) {
  for (let done = 0; done < triggers; done += TRIGGERS_A_LAP) {
    const position = { x: done % 30, y: 0, z: 1 };
    const emitter = audio.createEmitter({ position });
    emitter.play(placed, { signal: new AbortController().signal });
    emitter.play(limited);
    audio.playEvent(limited, { position });
    audio.playEvent(flat).stop({ fade: 0.02 });
    audio.playEvent(done % 100 === 0 ? EventDescription.from(`once ${done}`, shot) : flat);
    emitter.dispose();
    if (done % 100 === 0) {
      audio.update();
      await pause(4);
    }
  }
  return whatStays();
}

/** Ten rounds a second, run at 20 times the speed. It goes on firing while it is measured. */
export async function fire(seconds: number) {
  const rounds = RepeatContainerAudioClip.from(shot, { interval: 0.1 });
  audio.bus("music").rate = 20;
  gun ??= audio.playEvent(EventDescription.from("gun", rounds, { busId: "music" }));
  while (gun.time < seconds) await pause(50);
  return whatStays();
}

async function whatStays() {
  for (let round = 0; round < 5; round++) {
    await pause(200);
    globalThis.gc?.();
  }
  return {
    sourcesStarted: nodes.started,
    liveNodes: nodes.live,
    wasmBytes: memory?.buffer.byteLength ?? NaN,
  };
}
