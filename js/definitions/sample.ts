import { SampleAudioClipFields, type SampleAudioClipInput } from "../generated/sample.js";
import { define } from "./definition.js";

export type { BuiltFile, Cue } from "../generated/sample.js";

/** Times are seconds in the file. */
export interface SampleOptions extends Omit<SampleAudioClipInput, "url" | "fallbackUrls"> {}

/** One audio file, or a region of one. */
export class SampleAudioClip extends SampleAudioClipFields {
  /** Given several URLs, it plays the first that loads and decodes. */
  static from(
    url: string | URL | readonly (string | URL)[],
    options?: SampleOptions,
  ): SampleAudioClip {
    const [first, ...fallbackUrls] = [url]
      .flat()
      .map((each) => (each instanceof URL ? each.href : each));
    const urls = Array.isArray(url) ? { url: first, fallbackUrls } : { url: first };
    return define(SampleAudioClip, { ...options, ...urls });
  }
}
