import { failure, type HeelstrikeError } from "../errors.js";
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
  readonly #baseUrl: string | undefined;

  constructor({ baseUrl, loadTimeout = 30 }: EngineOptions) {
    this.timeout = loadTimeout;
    this.#baseUrl = baseUrl?.toString();
  }

  resolve(name: string): string {
    return resolveUrl(name, this.#baseUrl);
  }

  download(url: string, cache?: RequestCache): Download {
    return download(url, { timeout: this.timeout, cache });
  }

  /** Fetches a bank or a manifest and reads it. Every failure names the file. */
  async read<T>(name: string, parse: (bytes: ArrayBuffer) => T, cache?: RequestCache): Promise<T> {
    const url = this.resolve(name);
    const request = this.download(url, cache);
    // The files that it names cannot begin to load without it.
    request.hurry();
    const bytes = await request.bytes;
    try {
      return parse(bytes);
    } catch (thrown) {
      const { code, message } = thrown as HeelstrikeError;
      throw failure(code, `${shortUrl(url)}: ${isHtml(bytes) ? SENT_HTML : message}`, thrown);
    }
  }
}
