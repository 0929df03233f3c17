import { type Signal, signal } from "@preact/signals";
import { eachWithUrl } from "../../js/bank-urls.js";
import { requestOf } from "../../js/build/recipes.js";
import type { Use } from "../../js/folder/compose.js";
import { bank } from "../design/design.js";
import { useBehind } from "../design/outline.js";
import { project } from "../project/project.js";
import { messageOf } from "../shared/dom.js";
import type { ReadClip, Recipe, Tasks } from "./worker.js";

export type Clip = ReadClip & { url: string };

let worker: { thread: Worker; failure: Promise<never> } | undefined;
const reads = new Map<string, { clips: Promise<Clip[]>; done: Signal<Clip[] | undefined> }>();

export function inWorker<Name extends keyof Tasks>(name: Name, ...args: Parameters<Tasks[Name]>) {
  worker ??= startWorker();
  const { port1, port2 } = new MessageChannel();
  worker.thread.postMessage({ name, args }, [port2]);
  const answer = new Promise((resolve, reject) => {
    port1.onmessage = ({ data }) =>
      "error" in data ? reject(new Error(data.error)) : resolve(data.result);
  });
  return Promise.race([answer, worker.failure]).finally(() => port1.close()) as ReturnType<
    Tasks[Name]
  >;
}

/** The same for two uses that need the same audio. It follows the files. */
function keyOf(use: Use): string {
  return JSON.stringify([project.revision(use.file.path), recipeOf(use)]);
}

export function clipsFor(use: Use): Promise<Clip[]> {
  return reading(use).clips;
}

/** Frees the audio of every other use. */
export function keepOnly(uses: Use[]): void {
  const keys = new Set(uses.map(keyOf));
  for (const [key, { done }] of reads) {
    if (keys.has(key) || !done.peek()) continue;
    for (const { url } of done.peek() ?? []) URL.revokeObjectURL(url);
    reads.delete(key);
  }
}

/** Of the first file that an event plays. */
export async function lengthOf(id: string): Promise<number> {
  const use = firstUseIn(id);
  return use ? ((await clipsFor(use))[0]?.seconds ?? 0) : 0;
}

/** The first file that an event plays, once it has been read. */
export function outlineOf(id: string): Clip | undefined {
  const use = firstUseIn(id);
  return use && reading(use).done.value?.[0];
}

export function usesIn(definitions: unknown): Use[] {
  const uses: Use[] = [];
  eachWithUrl(definitions, (sample) => uses.push(...[useBehind(sample) ?? []].flat()));
  return uses;
}

function firstUseIn(id: string): Use | undefined {
  return usesIn(bank.value?.events.find((event) => event.id === id)?.rootClip)[0];
}

function reading(use: Use) {
  const key = keyOf(use);
  const known = reads.get(key);
  if (known) return known;
  const started = { clips: read(use.file.path, recipeOf(use)), done: signal<Clip[]>() };
  reads.set(key, started);
  started.clips.then(
    (clips) => {
      started.done.value = clips;
    },
    // Whoever plays it is told, and the next play tries again.
    () => reads.delete(key),
  );
  return started;
}

async function read(path: string, recipe: Recipe): Promise<Clip[]> {
  try {
    const clips = await inWorker("read", await project.blob(path), recipe);
    return clips.map((clip) => ({ ...clip, url: URL.createObjectURL(clip.wav) }));
  } catch (error) {
    throw new Error(`${path}: ${messageOf(error)}`);
  }
}

function recipeOf(use: Use): Recipe {
  const { kind, region } = requestOf(use);
  const { cutsPath } = use.file;
  return {
    kind,
    region,
    mono: use.settings.mono ?? false,
    cuts: cutsPath && project.text(cutsPath),
  };
}

function startWorker() {
  const thread = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  const failure = new Promise<never>((_, reject) => {
    thread.onerror = () => {
      worker = undefined;
      reject(new Error("the decoder stopped unexpectedly"));
    };
  });
  return { thread, failure };
}
