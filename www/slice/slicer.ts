import type { SliceProgress } from "heelstrike/slice";
import type { Job, Outcome, Reply } from "./worker.js";

/** The page's side of the worker. It runs one job at a time. */
export class Slicer {
  #worker: Worker | undefined;

  /** Aborting ends the worker, which stops it at once and frees its memory. */
  run(job: Job, signal: AbortSignal, onProgress: (progress: SliceProgress) => void) {
    signal.throwIfAborted();
    this.#worker ??= new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    const worker = this.#worker;
    return new Promise<Outcome>((resolve, reject) => {
      const abandon = (reason: unknown) => {
        worker.terminate();
        this.#worker = undefined;
        reject(reason);
      };
      signal.onabort = () => abandon(signal.reason);
      worker.onerror = () => abandon(new Error("the slicer stopped unexpectedly"));
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if ("progress" in data) return onProgress(data.progress);
        signal.onabort = null;
        if ("error" in data) reject(new Error(data.error));
        else resolve(data);
      };
      worker.postMessage(job);
    });
  }
}
