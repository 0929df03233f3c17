// Runs in the page: characters that walk at a steady speed, each with a sound of its own.
import { AudioEngine, EventDescription, SampleAudioClip } from "heelstrike";
import { trackContacts } from "heelstrike/three";
import { AnimationClip, AnimationMixer, MathUtils, Object3D } from "three";

export type Pacing = "60 fps" | "30 fps" | "jittered";

export interface Walker {
  lookAhead: boolean;
  /** Its buffer's duration, which tells its playbacks from the others'. */
  sound: number;
  /** Milliseconds: when its pose first lands, and between landings. */
  firstStep: number;
  gap: number;
}

export interface Walk {
  walkers: Walker[];
  /** `getOutputTimestamp()` on each frame: context seconds, and page milliseconds. */
  stamps: [number, number][];
  frames: number;
  /** Seconds. */
  attack: number;
  lookAhead: number;
}

const ATTACK = 0.01;
const PHASES = [0.25, 0.75];
/** Cycles that keep no step with any frame rate. */
const CYCLES = [0.613, 0.787, 0.941, 1.069];

export async function walk(pacing: Pacing, seconds: number): Promise<Walk> {
  const audio = new AudioEngine();
  const context = audio.context as AudioContext;
  const markup = {
    clips: { Walk: { contacts: PHASES.map((phase) => ({ name: `${phase}`, phase })) } },
  };
  const crew = [...CYCLES, ...CYCLES].map((cycle, index) => {
    const lookAhead = index < CYCLES.length;
    const buffer = context.createBuffer(1, 2000 + 100 * index, context.sampleRate);
    buffer.getChannelData(0)[Math.round(ATTACK * context.sampleRate)] = 0.1;
    audio.setAsset(`${index}`, buffer);
    const step = EventDescription.from(
      `${index}`,
      SampleAudioClip.from(`${index}`, { attack: ATTACK }),
    );
    const mixer = new AnimationMixer(new Object3D());
    const tracker = trackContacts(
      [mixer.clipAction(new AnimationClip("Walk", cycle, [])).play()],
      markup,
      {
        lookAhead: lookAhead ? () => audio.lookAhead : 0,
        onContact: ({ time, signal }) =>
          audio.playEvent(step, lookAhead ? { at: time, signal } : {}),
      },
    );
    return { lookAhead, cycle, step, mixer, tracker, sound: buffer.duration };
  });
  await audio.preload(crew.map(({ step }) => step));
  await context.resume();

  // A game's audio has been running for a moment before anyone walks.
  const nextFrame = pacer(pacing);
  let last = await nextFrame();
  for (const until = last + 1000; last < until; last = await nextFrame()) audio.update();

  const start = last;
  const stamps: Walk["stamps"] = [];
  while (last < start + seconds * 1000) {
    const now = await nextFrame();
    const delta = (now - last) / 1000;
    last = now;
    for (const { mixer, tracker } of crew) {
      mixer.update(delta);
      tracker.update(delta, now);
    }
    audio.update();
    const { contextTime = 0, performanceTime = 0 } = context.getOutputTimestamp();
    stamps.push([contextTime, performanceTime]);
  }

  const { lookAhead } = audio;
  audio.dispose();
  const walkers = crew.map(({ lookAhead, cycle, sound }) => ({
    lookAhead,
    sound,
    firstStep: start + 250 * cycle,
    gap: 500 * cycle,
  }));
  return { walkers, stamps, frames: stamps.length, attack: ATTACK, lookAhead };
}

function pacer(pacing: Pacing): () => Promise<number> {
  const frame = () => new Promise<number>(requestAnimationFrame);
  if (pacing === "60 fps") return frame;
  if (pacing === "30 fps") return () => frame().then(frame);
  MathUtils.seededRandom(1);
  return async () => {
    await new Promise((done) => setTimeout(done, 5 + 40 * MathUtils.seededRandom()));
    return performance.now();
  };
}
