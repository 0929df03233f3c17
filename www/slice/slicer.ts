import type { WorkOptions } from "heelstrike/slice";
import type { Call, Operations, Reply } from "./worker.js";

type Arguments<Name extends keyof Operations> =
  Parameters<Operations[Name]> extends [unknown, ...infer Rest] ? Rest : never;

interface Waiting extends WorkOptions {
  resolve(result: unknown): void;
  reject(reason: unknown): void;
}

const waiting = new Map<number, Waiting>();
let worker: Worker | undefined;
let calls = 0;

/** Runs an operation in the worker. Calls take turns there, so a long one holds up no other. */
export function ask<Name extends keyof Operations>(
  name: Name,
  work: WorkOptions,
  ...args: Arguments<Name>
): ReturnType<Operations[Name]> {
  const id = calls++;
  const answer = new Promise((resolve, reject) => {
    work.signal?.throwIfAborted();
    work.signal?.addEventListener("abort", () => {
      worker?.postMessage({ id } satisfies Call);
      reject(work.signal?.reason);
    });
    waiting.set(id, { ...work, resolve, reject });
    worker ??= startWorker();
    worker.postMessage({ id, name, args } satisfies Call);
  });
  return answer.finally(() => waiting.delete(id)) as ReturnType<Operations[Name]>;
}

function startWorker(): Worker {
  const started = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  started.onmessage = ({ data }: MessageEvent<Reply>) => {
    const call = waiting.get(data.id);
    if ("progress" in data) call?.onProgress?.(data.progress);
    else if ("error" in data) call?.reject(new Error(data.error));
    else call?.resolve(data.result);
  };
  started.onerror = () => {
    started.terminate();
    worker = undefined;
    for (const call of waiting.values()) call.reject(new Error("the slicer stopped unexpectedly"));
  };
  return started;
}
