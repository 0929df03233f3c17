/** A bank, or a part of one, as it is stored. */
// biome-ignore lint/suspicious/noExplicitAny: the runtime checks it once it has been put together.
export type Json = Record<string, any>;

/** Visits each sample and each recorded reverb, which are all that has a URL. */
export function eachWithUrl(json: unknown, visit: (holder: Json) => void): void {
  if (typeof json !== "object" || !json) return;
  const { type, url } = json as Json;
  if (typeof url === "string" && (type === "SampleAudioClip" || type === "ReverbEffect")) {
    visit(json);
  } else {
    for (const inner of Object.values(json)) eachWithUrl(inner, visit);
  }
}

/** A built sample's URL is that of its piece 0. */
export function pieceUrl(url: string, index: number): string {
  return url.replace(/\.0(?=\.\w+($|[?#]))/, `.${index}`);
}
