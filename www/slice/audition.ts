import type { EventDescription, EventInstance, PoolEventOptions } from "heelstrike";
import type { Clip } from "heelstrike/slice";
import { newEngine } from "../shared/sound.js";
import { reportError } from "../shell/notices.js";
import { loadClips } from "./pool.js";
import type { Take } from "./take.js";

const STEP_SECONDS = 0.55;
const BOOK_AHEAD_SECONDS = 0.3;

/** Plays one clip, or the pool at walking pace. Each takes over from whatever was playing. */
export class Audition {
  readonly #audio = newEngine();
  #event: EventDescription | undefined;
  #sounding: EventInstance | undefined;
  #timer: number | undefined;
  #turn = 0;

  async play(take: Take, clip: Clip): Promise<void> {
    const event = await this.#load(take, [clip], { pitchRandom: 0 });
    if (event) this.#sounding = this.#audio.playEvent(event);
  }

  async walk(take: Take, pool: Clip[]): Promise<void> {
    const event = await this.#load(take, pool);
    if (!event) return;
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

  /** Gives nothing if it has been overtaken. */
  async #load(take: Take, clips: Clip[], options?: PoolEventOptions) {
    this.stop();
    const turn = this.#turn;
    const event = await loadClips(this.#audio, take, clips, options).catch((error) =>
      reportError(error, take.name),
    );
    if (!event) return undefined;
    const unwanted = turn === this.#turn ? this.#event : event;
    if (unwanted) this.#audio.unload(unwanted);
    if (turn !== this.#turn) return undefined;
    this.#event = event;
    return event;
  }
}
