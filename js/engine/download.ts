import { failure, messageOf } from "../errors.js";
import type { EngineOptions } from "./options.js";
import { joinQueue, type Turn } from "./request-queue.js";
import { shortUrl } from "./urls.js";

export interface DownloadOptions {
  /** Seconds without a byte after which it gives up, counted from when the request begins. */
  timeout: number;
  cache?: RequestCache;
  fetch?: EngineOptions["fetch"];
}

/** One file on its way. */
export interface Download {
  /** It always settles, and a failure names the file. */
  readonly bytes: Promise<ArrayBuffer>;
  /** Goes ahead of the downloads that nobody is waiting for. */
  hurry(): void;
  abort(): void;
}

export function download(url: string, options: DownloadOptions): Download {
  const turn = joinQueue(url);
  const request = new AbortController();
  return {
    bytes: turn.granted
      .then((isHopeless) => {
        if (isHopeless) request.abort(new Error("its server has stopped answering"));
        return fetchBytes(url, options, request, turn);
      })
      .finally(turn.leave),
    hurry: turn.hurry,
    abort() {
      request.abort();
      turn.leave();
    },
  };
}

/** `setTimeout` in seconds. A longer delay than this limit would overflow, and fire at once. */
export function after(seconds: number, callback: () => void): ReturnType<typeof setTimeout> {
  return setTimeout(callback, Math.min(seconds * 1000, 2 ** 31 - 1));
}

async function fetchBytes(
  url: string,
  { timeout, cache, fetch = globalThis.fetch }: DownloadOptions,
  request: AbortController,
  turn: Turn,
): Promise<ArrayBuffer> {
  let stall: ReturnType<typeof setTimeout> | undefined;
  const { signal } = request;
  const wait = () => {
    clearTimeout(stall);
    stall = after(timeout, () => {
      turn.note(false);
      request.abort(new Error(`nothing arrived for ${timeout} s`));
    });
  };
  const noteProgress = () => {
    turn.note(true);
    wait();
  };
  // A game's own `fetch` may not pass the signal on.
  const aborted = new Promise<never>((_, reject) => signal.addEventListener("abort", reject));
  aborted.catch(() => {});
  try {
    signal.throwIfAborted();
    wait();
    const response = await Promise.race([fetch(url, { signal, cache }), aborted]);
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    noteProgress();
    const watched = new TransformStream({
      transform(chunk, controller) {
        noteProgress();
        controller.enqueue(chunk);
      },
    });
    return await new Response(response.body?.pipeThrough(watched, { signal })).arrayBuffer();
  } catch (thrown) {
    const cause = request.signal.reason ?? thrown;
    // An error page's body would otherwise go on holding a connection.
    request.abort();
    // Some of the browser's own messages quote the URL.
    const problem = messageOf(cause).replace(url, "it");
    throw failure("load-failed", `Could not load ${shortUrl(url)}: ${problem}`, cause);
  } finally {
    clearTimeout(stall);
  }
}
