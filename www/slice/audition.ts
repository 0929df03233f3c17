import type { EventInstance } from "heelstrike";
import type { SliceResult } from "heelstrike/slice";
import { MemoryClips } from "../shared/pool.js";
import { newEngine } from "../shared/sound.js";

const STEP_SECONDS = 0.55;
const BOOK_AHEAD_SECONDS = 0.3;

/** Plays one clip, or the pool at walking pace. Each takes over from whatever was playing. */
export class Audition {
  readonly #audio = newEngine();
  readonly #clips = new MemoryClips(this.#audio, "audition");
  #sounding: EventInstance | undefined;
  #timer: number | undefined;
  #turn = 0;

  async play(result: SliceResult, index: number): Promise<void> {
    this.stop();
    const turn = this.#turn;
    const event = await this.#clips.loadClip(result, index);
    if (event && turn === this.#turn) this.#sounding = this.#audio.playEvent(event);
  }

  async walk(result: SliceResult): Promise<void> {
    this.stop();
    const turn = this.#turn;
    const event = await this.#clips.loadPool(result);
    if (!event || turn !== this.#turn) return;
    let when = 0;
    this.#timer = window.setInterval(() => {
      const now = this.#audio.context.currentTime;
      if (when > now + BOOK_AHEAD_SECONDS) return;
      when = Math.max(when, now + 0.02);
      this.#sounding = this.#audio.playEvent(event, { when });
      when += STEP_SECONDS;
    }, 50);
  }

  stop(): void {
    this.#turn++;
    clearInterval(this.#timer);
    this.#sounding?.stop();
  }
}
