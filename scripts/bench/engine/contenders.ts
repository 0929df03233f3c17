// Runs in the page: the same two jobs, done the way each library's own docs show.
import type * as Howler from "howler";

export interface Contender {
  context: BaseAudioContext;
  /** Plays the short sound with its own linear gain and rate; in 3D if `x` is given. */
  shoot(gain: number, rate: number, x?: number): void;
  /** Starts a 3D loop, and returns what moves it. */
  addLoop(x: number, z: number): (x: number, z: number) => void;
  endFrame(): void;
  /** Whether the loop added at `index` has a source, for a library that may withhold one. */
  isSounding?(index: number): boolean;
  /** How often its occluder has been asked. */
  asked?(): number;
}

async function decode(context: BaseAudioContext, url: string): Promise<AudioBuffer> {
  return context.decodeAudioData(await (await fetch(url)).arrayBuffer());
}

interface Extras {
  /** A loop's x is set as a parameter that its volume and pitch follow. */
  isBound?: boolean;
  /** Loops have a cone, Doppler and occlusion, and their volume follows this many zones. */
  zones?: number;
}

async function heelstrike(
  maxVoices: number,
  { isBound, zones = 0 }: Extras = {},
): Promise<Contender> {
  const { AnimationCurve, AudioEngine, EventDescription, SampleAudioClip } = await import(
    "heelstrike"
  );
  const audio = new AudioEngine({ maxVoices });
  const shot = SampleAudioClip.from("/shot.wav");
  const flat = EventDescription.from("flat", shot);
  const placed = EventDescription.from("placed", shot, { is3D: true });
  const hum = SampleAudioClip.from("/hum.wav", { loop: true });
  const bindings = [
    { parameter: "x", target: "volume", curve: AnimationCurve.linear(-90, 0.5, 90, 1) },
    { parameter: "x", target: "pitch", curve: AnimationCurve.linear(-90, -300, 90, 300) },
  ] as const;
  const inSpace = {
    doppler: 1,
    cone: { inner: 90, outer: 270, outerGainDb: -6 },
    bindings: [{ parameter: "indoors", curve: AnimationCurve.linear(0, 1, 1, 0.5) }],
  };
  const loop = EventDescription.from("loop", hum, {
    is3D: true,
    ...(isBound && { bindings }),
    ...(zones > 0 && inSpace),
  });
  for (let zone = 0; zone < zones; zone++) {
    const [radius, angle] = [80 * Math.sqrt((zone + 0.5) / zones), zone * 2.399_963];
    const center = { x: radius * Math.cos(angle), y: 0, z: radius * Math.sin(angle) };
    audio.addZone({ parameter: "indoors", sphere: { center, radius: 4 }, fade: 2 });
  }
  let asked = 0;
  if (zones > 0) audio.setOccluder((_, { x, z }) => ++asked > 0 && Math.sin(x) * Math.sin(z) > 0);
  await audio.preload([flat, placed, loop]);
  const instances: { state: string }[] = [];
  return {
    context: audio.context,
    shoot(volume, rate, x) {
      const [gain, pitch] = [20 * Math.log10(volume), 1200 * Math.log2(rate)];
      if (x === undefined) audio.playEvent(flat, { gain, pitch });
      else audio.playEvent(placed, { gain, pitch, position: { x, y: 0, z: -2 } });
    },
    addLoop(x, z) {
      const emitter = audio.createEmitter({ position: { x, y: 0, z } });
      instances.push(emitter.play(loop));
      if (zones > 0) {
        return (x, z) => {
          emitter.setPosition(x, 0, z);
          emitter.setDirection(z, 0, x);
        };
      }
      return isBound ? (x) => emitter.setParameter("x", x) : (x, z) => emitter.setPosition(x, 0, z);
    },
    endFrame: () => audio.update(),
    isSounding: (index) => instances[index]?.state === "playing",
    asked: () => asked,
  };
}

async function handWritten(): Promise<Contender> {
  const context = new AudioContext();
  const [shot, hum] = [await decode(context, "/shot.wav"), await decode(context, "/hum.wav")];
  const play = (buffer: AudioBuffer, volume: number, rate: number, output: AudioNode) => {
    const [source, gain] = [context.createBufferSource(), context.createGain()];
    source.buffer = buffer;
    source.playbackRate.value = rate;
    gain.gain.value = volume;
    source.connect(gain).connect(output);
    source.start();
    return source;
  };
  const pannerAt = (x: number, z: number) => {
    const panner = context.createPanner();
    panner.positionX.value = x;
    panner.positionZ.value = z;
    panner.connect(context.destination);
    return panner;
  };
  return {
    context,
    shoot: (gain, rate, x) =>
      play(shot, gain, rate, x === undefined ? context.destination : pannerAt(x, -2)),
    addLoop(x, z) {
      const panner = pannerAt(x, z);
      play(hum, 1, 1, panner).loop = true;
      return (x, z) => {
        panner.positionX.value = x;
        panner.positionZ.value = z;
      };
    },
    endFrame() {},
  };
}

async function howler(): Promise<Contender> {
  const library = globalThis as unknown as typeof Howler;
  const load = (url: string, loop: boolean) =>
    new Promise<Howler.Howl>((resolve) => {
      const howl: Howler.Howl = new library.Howl({
        src: [url],
        loop,
        pool: 256,
        // Its default is HRTF, which would be an unfair cost.
        ...{ panningModel: "equalpower" },
        onload: () => resolve(howl),
      });
    });
  const [flat, placed, hum] = [
    await load("/shot.wav", false),
    await load("/shot.wav", false),
    await load("/hum.wav", true),
  ];
  return {
    context: library.Howler.ctx,
    shoot(gain, rate, x) {
      const howl = x === undefined ? flat : placed;
      const id = howl.play();
      howl.volume(gain, id);
      howl.rate(rate, id);
      if (x !== undefined) howl.pos(x, 0, -2, id);
    },
    addLoop(x, z) {
      const id = hum.play();
      hum.pos(x, 0, z, id);
      return (x, z) => hum.pos(x, 0, z, id);
    },
    endFrame() {},
  };
}

async function three(): Promise<Contender> {
  const { Audio, AudioListener, PositionalAudio } = await import("three");
  const listener = new AudioListener();
  const { context } = listener;
  const [shot, hum] = [await decode(context, "/shot.wav"), await decode(context, "/hum.wav")];
  const positional = (x: number, z: number) => {
    const sound = new PositionalAudio(listener);
    sound.panner.panningModel = "equalpower";
    sound.position.set(x, 0, z);
    return sound;
  };
  return {
    context,
    shoot(gain, rate, x) {
      const sound = x === undefined ? new Audio(listener) : positional(x, -2);
      sound.setBuffer(shot);
      sound.setVolume(gain);
      sound.setPlaybackRate(rate);
      sound.play();
      if (x !== undefined) sound.updateMatrixWorld();
    },
    addLoop(x, z) {
      const sound = positional(x, z);
      sound.setBuffer(hum);
      sound.setLoop(true);
      sound.play();
      return (x, z) => {
        sound.position.set(x, 0, z);
        sound.updateMatrixWorld();
      };
    },
    endFrame: () => listener.updateMatrixWorld(),
  };
}

/** Each takes a voice budget, which only heelstrike has. */
export const CONTENDERS = {
  heelstrike,
  "heelstrike, bound": (maxVoices: number) => heelstrike(maxVoices, { isBound: true }),
  "heelstrike, 50 zones": (maxVoices: number) => heelstrike(maxVoices, { zones: 50 }),
  "heelstrike, 500 zones": (maxVoices: number) => heelstrike(maxVoices, { zones: 500 }),
  "hand-written": handWritten,
  howler,
  three,
};
export type ContenderName = keyof typeof CONTENDERS;
