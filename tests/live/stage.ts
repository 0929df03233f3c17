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
    const notes = {};
    await scene({ ...sceneTools(audio), destination: tape.node, reach, notes, input });
    const result = await report(await tape.stop(), sampleRate, notes);
    audio.dispose();
    return result;
  } finally {
    await context.close();
  }
}
