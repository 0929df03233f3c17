import { failure, type HeelstrikeError, messageOf } from "../errors.js";
import { type Download, download } from "./download.js";
import type { EngineOptions } from "./options.js";
import { resolveUrl, shortUrl } from "./urls.js";

/** Many servers answer a wrong path with their front page, and call that a success. */
export const SENT_HTML = "the server sent an HTML page, so the URL is probably wrong";

export function isHtml(bytes: ArrayBuffer): boolean {
  return /^\s*<[!a-z]/i.test(new TextDecoder().decode(bytes.slice(0, 256)));
}

/**
 * How one engine finds and fetches files.
 * @internal
 */
export class Network {
  /** Seconds without a byte after which a download or a stream fails. */
  readonly timeout: number;
  /** The game's own, if it gave one. */
  readonly fetch: EngineOptions["fetch"];
  readonly #baseUrl: string | undefined;
  readonly #rename: EngineOptions["resolveUrl"];
  readonly #warn: (message: string) => void;

  constructor(
    { baseUrl, loadTimeout = 30, fetch, resolveUrl }: EngineOptions,
    warn: (message: string) => void,
  ) {
    this.fetch = fetch;
    this.#rename = resolveUrl;
    this.#warn = warn;
    this.timeout = loadTimeout;
    this.#baseUrl = baseUrl?.toString();
  }

  resolve(name: string): string {
    const rename = this.#rename;
    let renamed = name;
    try {
      renamed = `${rename?.(name) ?? name}`;
    } catch (error) {
      // Rust may be the caller, and must not be unwound.
      this.#warn(`resolveUrl threw for ${shortUrl(name)}: ${messageOf(error)}`);
    }
    return resolveUrl(renamed, this.#baseUrl);
  }

  download(url: string, cache?: RequestCache): Download {
    return download(url, { timeout: this.timeout, cache, fetch: this.fetch });
  }

  /** Fetches a bank or a manifest and reads it. Every failure names the file. */
  async read<T>(
    name: string,
    parse: (bytes: ArrayBuffer, url: string) => T,
    cache?: RequestCache,
  ): Promise<T> {
    const url = this.resolve(name);
    const request = this.download(url, cache);
    // The files that it names cannot begin to load without it.
    request.hurry();
    const bytes = await request.bytes;
    try {
      return parse(bytes, url);
    } catch (thrown) {
      const { code, message } = thrown as HeelstrikeError;
      throw failure(code, `${shortUrl(url)}: ${isHtml(bytes) ? SENT_HTML : message}`, thrown);
    }
  }
}
