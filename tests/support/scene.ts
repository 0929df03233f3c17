// Runs in the page: what offline and live scenes have in common.
import * as heelstrike from "heelstrike";

/** The package's exports, with short ways to make sounds whose samples are known. */
export function sceneTools(audio) {
  const { context } = audio;
  const { sampleRate } = context;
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

  const sample = heelstrike.SampleAudioClip.from;
  const event = (clip, options) =>
    heelstrike.EventDescription.from(
      options?.id ?? "test",
      typeof clip === "string" ? sample(clip) : clip,
      options,
    );
  const loop = (url, options) => event(sample(url, { loop: true }), options);
  return { ...heelstrike, audio, context, asset, sample, event, loop };
}

/** A scene's result, as `readReport` takes it. A note that is a function or a promise is settled. */
export async function report(channels, sampleRate, notes) {
  for (const [key, value] of Object.entries(notes)) {
    notes[key] = await (typeof value === "function" ? value() : value);
  }
  return { channels: channels.map(toBase64), sampleRate, notes };
}

function toBase64(samples) {
  const bytes = new Uint8Array(samples.buffer);
  let text = "";
  for (let start = 0; start < bytes.length; start += 8192) {
    text += String.fromCharCode(...bytes.subarray(start, start + 8192));
  }
  return btoa(text);
}
