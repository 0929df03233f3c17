import { type Signal, signal } from "@preact/signals";

interface Progress {
  stage: string;
  fraction: number;
}

export interface Job {
  name: string;
  progress: Signal<Progress>;
  cancel(): void;
}

export interface JobOptions {
  signal: AbortSignal;
  onProgress(progress: Progress): void;
}

/** The slow work under way. Each job is cancelled by itself. */
export const jobs = signal<Job[]>([]);

export async function asJob<Result>(
  name: string,
  work: (options: JobOptions) => Promise<Result>,
  outer?: AbortSignal,
): Promise<Result> {
  outer?.throwIfAborted();
  const running = new AbortController();
  const progress = signal({ stage: "opening", fraction: 0 });
  const job = { name, progress, cancel: () => running.abort() };
  outer?.addEventListener("abort", job.cancel);
  jobs.value = [...jobs.peek(), job];
  try {
    return await work({
      signal: running.signal,
      onProgress(now) {
        progress.value = now;
      },
    });
  } finally {
    jobs.value = jobs.peek().filter((other) => other !== job);
  }
}
