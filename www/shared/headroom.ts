const MOST_SECONDS = 0.4;
/** The share of a long frame that is still allowed for a second later. */
const MEMORY = 0.9;
/** Frames this short need nothing on top of the engine's own look-ahead. */
const SMOOTH_SECONDS = 0.025;

/**
 * Seconds to add to the look-ahead when frames are long and uneven, as they are without a GPU. A
 * sound can only be booked during a frame, so the look-ahead must span the longest wait for one.
 */
export class Headroom {
  seconds = 0;
  #previous = Infinity;

  /** Call it at the start of each frame, with the frame's timestamp. */
  update(now: number): void {
    const wait = Math.max(0, performance.now() - this.#previous) / 1000;
    const needed = Math.min(1.5 * (wait - SMOOTH_SECONDS), MOST_SECONDS);
    this.seconds = Math.max(needed, this.seconds * MEMORY ** wait);
    this.#previous = now;
  }
}
