import type { AnimationClip } from "three";

/**
 * A digest of a clip's keyframes, whatever the order of its tracks. Values are rounded, because
 * loaders' trigonometry differs in its last bit from one JavaScript engine to the next.
 * @internal
 */
export function fingerprint(clip: AnimationClip): string {
  let total = 0;
  for (const { name, times, values } of clip.tracks) {
    let hash = 0x811c9dc5;
    const mix = (value: number) => {
      hash = Math.imul(hash ^ value, 0x01000193);
      hash ^= hash >>> 15;
    };
    // A node with no name is known by a uuid, which is new on every load.
    for (const letter of name.replace(/^[\da-f-]{36}/i, "")) mix(letter.codePointAt(0) ?? 0);
    for (const time of times) mix(Math.round(time * 1e4));
    for (const value of values) mix(Math.round(value * 1e4));
    total = (total + hash) >>> 0;
  }
  return total.toString(16).padStart(8, "0");
}
