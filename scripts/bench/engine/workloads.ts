// Runs in the page.
import { CONTENDERS, type Contender, type ContenderName } from "./contenders.js";

const sources = { started: 0, stopped: 0 };
const { start } = AudioBufferSourceNode.prototype;
const { stop } = AudioScheduledSourceNode.prototype;
AudioBufferSourceNode.prototype.start = function (...args) {
  sources.started++;
  start.apply(this, args);
};
AudioScheduledSourceNode.prototype.stop = function (...args) {
  sources.stopped++;
  stop.apply(this, args);
};

const nextFrame = () => new Promise(requestAnimationFrame);

/** Runs after every promise job of the frame, which is where heelstrike makes its nodes. */
async function afterPromiseJobs(): Promise<void> {
  for (let turn = 0; turn < 16; turn++) await undefined;
}

async function ready(name: ContenderName, maxVoices: number): Promise<Contender> {
  const contender = await CONTENDERS[name](maxVoices);
  while (contender.context.currentTime < 0.1) await nextFrame();
  return contender;
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;
}

let shooter: Contender | undefined;

/** With no `name`, it runs empty frames, whose cost is the baseline. */
export async function oneShots(
  name: ContenderName | null,
  spatial: boolean,
  frames: number,
  perFrame: number,
) {
  // A budget that is never reached, so that every trigger must start a source.
  if (name) shooter ??= await ready(name, 1024);
  const costs: number[] = [];
  sources.started = 0;
  for (let frame = 0; frame < frames; frame++) {
    await nextFrame();
    if (!name || !shooter) continue;
    const before = performance.now();
    for (let shot = 0; shot < perFrame; shot++) {
      const wobble = Math.sin(frame * perFrame + shot);
      shooter.shoot(0.05 + 0.02 * wobble, 1 + 0.05 * wobble, spatial ? 5 * wobble : undefined);
    }
    shooter.endFrame();
    await afterPromiseJobs();
    costs.push(performance.now() - before);
  }
  return {
    inCalls: (1000 * median(costs)) / perFrame,
    startsForEach: sources.started / (frames * perFrame),
  };
}

const CROWD_VOICES = 32;
const CROWD_SECONDS = 3;

/** Walkers stroll at 1.5 m/s on circles of 5 m, spread evenly within 80 m of the listener. */
export async function crowd(name: ContenderName, size: number) {
  const contender = await ready(name, CROWD_VOICES);
  const walkers = Array.from({ length: size }, (_, index) => {
    const [radius, angle] = [80 * Math.sqrt((index + 0.5) / size), index * 2.399_963];
    const home = { x: radius * Math.cos(angle), z: radius * Math.sin(angle) };
    const [x, z] = [home.x + 5 * Math.cos(index), home.z + 5 * Math.sin(index)];
    return { index, home, x, z, move: contender.addLoop(x, z) };
  });

  const began = performance.now();
  const runUntil = async (seconds: number) => {
    const costs: number[] = [];
    while (performance.now() < began + seconds * 1000 || costs.length < 5) {
      await nextFrame();
      const turn = (0.3 * (performance.now() - began)) / 1000;
      for (const walker of walkers) {
        walker.x = walker.home.x + 5 * Math.cos(walker.index + turn);
        walker.z = walker.home.z + 5 * Math.sin(walker.index + turn);
      }
      const before = performance.now();
      for (const walker of walkers) walker.move(walker.x, walker.z);
      contender.endFrame();
      await afterPromiseJobs();
      costs.push(performance.now() - before);
    }
    return costs;
  };
  await runUntil(1.5);
  const [wall, audio] = [performance.now(), contender.context.currentTime];
  const asked = contender.asked?.() ?? 0;
  const costs = await runUntil(1.5 + CROWD_SECONDS);

  const nearestFirst = walkers.toSorted((a, b) => Math.hypot(a.x, a.z) - Math.hypot(b.x, b.z));
  const nearest = nearestFirst.slice(0, CROWD_VOICES);
  return {
    milliseconds: median(costs),
    clockSpeed: (1000 * (contender.context.currentTime - audio)) / (performance.now() - wall),
    askedEachFrame: ((contender.asked?.() ?? 0) - asked) / costs.length,
    liveSources: sources.started - sources.stopped,
    nearestSounding: nearest.filter(({ index }) => contender.isSounding?.(index) ?? true).length,
  };
}
