// Runs in the page: plays a scene on a running AudioContext, and records the engine's output.
import { AudioEngine } from "heelstrike";
import { report, sceneTools } from "../support/scene.js";
import { startTape } from "./tape.js";

export async function perform(scene, { sampleRate, engine, input }) {
  const context = new AudioContext({ sampleRate });
  try {
    const tape = await startTape(context);
    const audio = new AudioEngine({ context, destination: tape.node, seed: 1, ...engine });
    /** Waits until the context's clock has passed `time`. */
    const reach = (time) => until(() => context.currentTime > time);
    /** Keeps the page busy, as a long frame does. */
    const busy = (seconds) => {
      for (const end = performance.now() + 1000 * seconds; performance.now() < end; );
    };
    const notes = {};
    await scene({ ...sceneTools(audio), destination: tape.node, reach, busy, notes, input });
    const { channels, firstFrame, wallTimes } = await tape.stop();
    const result = await report(channels, sampleRate, notes);
    audio.dispose();
    const pageOrigin = Date.now() - performance.now();
    return { ...result, firstFrame, blockTimes: wallTimes.map((time) => time - pageOrigin) };
  } finally {
    await context.close();
  }
}
