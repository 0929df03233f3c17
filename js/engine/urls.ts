const LONGEST_SHOWN = 120;

/** A URL that has no base to resolve against is left for `fetch` to refuse. */
export function resolveUrl(url: string, baseUrl = ""): string {
  const page = globalThis.document?.baseURI ?? globalThis.location?.href;
  try {
    return new URL(url, baseUrl ? new URL(baseUrl, page) : page).href;
  } catch {
    return url;
  }
}

/** A URL for a message. A long one keeps its start and its file's name, but not its query. */
export function shortUrl(url: string): string {
  if (url.length <= LONGEST_SHOWN) return url;
  const path = url.replace(/\?.*/s, "?…");
  const half = LONGEST_SHOWN / 2;
  return path.length <= LONGEST_SHOWN ? path : `${path.slice(0, half)}…${path.slice(-half)}`;
}
