// Runs in the page: renders a scene in a real OfflineAudioContext.
import { AudioEngine } from "heelstrike";
import { report, sceneTools } from "../support/scene.js";
import { timeConnections } from "./timed-connections.js";

export async function perform(scene, { seconds, sampleRate, engine, input }) {
  const context = new OfflineAudioContext(2, Math.round(seconds * sampleRate), sampleRate);
  if (!context.suspend) timeConnections(context);
  const audio = new AudioEngine({ context, seed: 1, ...engine });

  const made = {};
  for (const method of ["createBufferSource", "createGain", "createPanner"]) {
    const create = context[method].bind(context);
    made[method] = 0;
    context[method] = () => {
      made[method]++;
      return create();
    };
  }

  const steps = new Map();
  const at = (time, step) => {
    const block = Math.round((time * sampleRate) / 128);
    steps.set(block, [...(steps.get(block) ?? []), step]);
  };
  const notes = {};
  await scene({ ...sceneTools(audio), at, notes, made, input });

  const timed = [...steps].sort(([a], [b]) => a - b);
  const run = context.suspend ? renderWithPauses : renderAfterRehearsal;
  const buffer = await run(
    context,
    timed.map(([block, actions]) => [(block * 128) / sampleRate, actions]),
  );
  audio.update();
  return report([buffer.getChannelData(0), buffer.getChannelData(1)], sampleRate, notes);
}

async function renderWithPauses(context, steps) {
  const pauses = steps.map(async ([time, actions]) => {
    await context.suspend(time);
    try {
      for (const action of actions) await action();
    } finally {
      context.resume();
    }
  });
  const [buffer] = await Promise.all([context.startRendering(), ...pauses]);
  return buffer;
}

/**
 * Firefox cannot pause an offline context. So the steps run beforehand against a pretend clock,
 * with the calls that would erase the past held back, and Firefox renders what they scheduled.
 */
async function renderAfterRehearsal(context, steps) {
  const { cancelScheduledValues } = AudioParam.prototype;
  let now = 0;
  Object.defineProperty(context, "currentTime", { get: () => now, configurable: true });
  AudioParam.prototype.cancelScheduledValues = function (time) {
    return cancelScheduledValues.call(this, Math.max(time, now));
  };
  try {
    for (const [time, actions] of steps) {
      now = time;
      for (const action of actions) await action();
    }
  } finally {
    AudioParam.prototype.cancelScheduledValues = cancelScheduledValues;
    delete context.currentTime;
  }
  return context.startRendering();
}

const hrtfHolders = new Map();

/**
 * Chromium's offline renderer waits for the HRTF loader's thread while it holds a lock that the
 * thread needs, so it hangs if that thread is slow to start. A real-time context never waits, and
 * all contexts of one rate share what it loads, for as long as it lives.
 */
export async function loadHrtf(sampleRate) {
  if (hrtfHolders.has(sampleRate)) return;
  const context = new AudioContext({ sampleRate });
  const source = new OscillatorNode(context);
  const panner = new PannerNode(context, { panningModel: "HRTF", positionX: 1 });
  const analyser = new AnalyserNode(context);
  // Until it has loaded, both ears are the same.
  const ears = source.connect(panner).connect(context.createChannelSplitter());
  ears.connect(analyser);
  ears.connect(new GainNode(context, { gain: -1 }), 1).connect(analyser);
  source.start();
  const heard = new Float32Array(analyser.fftSize);
  while (!heard.some((sample) => sample > 0.001)) {
    await new Promise((wake) => setTimeout(wake, 10));
    analyser.getFloatTimeDomainData(heard);
  }
  await context.suspend();
  hrtfHolders.set(sampleRate, panner);
}
