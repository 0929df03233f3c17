import { failure, messageOf } from "../errors.js";

export interface DownloadOptions {
  /** Seconds without a byte after which it gives up. */
  timeout: number;
  signal?: AbortSignal;
  cache?: RequestCache;
}

/** Fetches a file. It always settles, and a failure names the file. */
export async function download(url: string, options: DownloadOptions): Promise<ArrayBuffer> {
  const { timeout, signal, cache } = options;
  const request = new AbortController();
  const abort = () => request.abort(new Error(`nothing arrived for ${timeout} s`));
  let stall: ReturnType<typeof setTimeout> | undefined;
  const noteProgress = () => {
    clearTimeout(stall);
    // A longer delay would overflow, and fire at once.
    stall = setTimeout(abort, Math.min(timeout * 1000, 2 ** 31 - 1));
  };
  signal?.addEventListener("abort", abort);
  try {
    noteProgress();
    const response = await fetch(url, { signal: request.signal, cache });
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    const watched = new TransformStream({
      transform(chunk, controller) {
        noteProgress();
        controller.enqueue(chunk);
      },
    });
    return await new Response(response.body?.pipeThrough(watched)).arrayBuffer();
  } catch (thrown) {
    const cause = request.signal.reason ?? thrown;
    throw failure("load-failed", `Could not load ${url}: ${messageOf(cause)}`, cause);
  } finally {
    clearTimeout(stall);
    signal?.removeEventListener("abort", abort);
  }
}

/** A URL that has no base to resolve against is left for `fetch` to refuse. */
export function resolveUrl(url: string, baseUrl = ""): string {
  const page = globalThis.document?.baseURI ?? globalThis.location?.href;
  try {
    return new URL(url, baseUrl ? new URL(baseUrl, page) : page).href;
  } catch {
    return url;
  }
}
