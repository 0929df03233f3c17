// Runs in the page: renders a scene in a real OfflineAudioContext.
import * as heelstrike from "heelstrike";

export async function perform(scene, { seconds, sampleRate, engine, input }) {
  const context = new OfflineAudioContext(2, Math.round(seconds * sampleRate), sampleRate);
  const audio = new heelstrike.AudioEngine({ context, seed: 1, ...engine });
  const asset = (url, duration, sampleAt) => {
    const buffer = context.createBuffer(1, Math.round(duration * sampleRate), sampleRate);
    const data = buffer.getChannelData(0);
    for (let frame = 0; frame < data.length; frame++) data[frame] = sampleAt(frame / sampleRate);
    audio.setAsset(url, buffer);
  };
  // A constant shows gain, a ramp shows the place in a file, and an impulse shows timing.
  asset("one", 1, () => 1);
  asset("ramp", 1, (time) => time);
  asset("click", 0.1, (time) => Number(time === 0));
  asset("tone", 1, (time) => Math.sin(2 * Math.PI * 400 * time));
  asset("hush", 1, () => 0);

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
  const sample = heelstrike.SampleAudioClip.from;
  const event = (clip, options) =>
    heelstrike.EventDescription.from(
      options?.id ?? "test",
      typeof clip === "string" ? sample(clip) : clip,
      options,
    );
  const loop = (url, options) => event(sample(url, { loop: true }), options);
  const notes = {};
  const tools = { audio, context, asset, at, sample, event, loop, notes, made, input };
  await scene({ ...heelstrike, ...tools });

  const timed = [...steps].sort(([a], [b]) => a - b);
  const run = context.suspend ? renderWithPauses : renderAfterRehearsal;
  const buffer = await run(
    context,
    timed.map(([block, actions]) => [(block * 128) / sampleRate, actions]),
  );
  audio.update();
  for (const [key, value] of Object.entries(notes)) {
    notes[key] = await (typeof value === "function" ? value() : value);
  }
  const encode = (channel) => {
    const bytes = new Uint8Array(buffer.getChannelData(channel).buffer);
    return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  };
  return JSON.stringify({ channels: [encode(0), encode(1)], notes });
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
  const { disconnect } = AudioNode.prototype;
  const { cancelScheduledValues } = AudioParam.prototype;
  let now = 0;
  Object.defineProperty(context, "currentTime", { get: () => now, configurable: true });
  AudioNode.prototype.disconnect = () => {};
  AudioParam.prototype.cancelScheduledValues = function (time) {
    return cancelScheduledValues.call(this, Math.max(time, now));
  };
  try {
    for (const [time, actions] of steps) {
      now = time;
      for (const action of actions) await action();
    }
  } finally {
    AudioNode.prototype.disconnect = disconnect;
    AudioParam.prototype.cancelScheduledValues = cancelScheduledValues;
    delete context.currentTime;
  }
  return context.startRendering();
}
