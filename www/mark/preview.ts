import type { ContactEvent, Markup } from "heelstrike";
import type { ContactAnalysis, Rig } from "heelstrike/mark";
import { type ActionTracker, trackContacts } from "heelstrike/three";
import { Timer } from "three";
import { find } from "../shared/dom.js";
import { Gaits } from "../shared/gaits.js";
import { newEngine, showWhileLocked } from "../shared/sound.js";
import { Footsteps } from "./footsteps.js";
import { Showroom, type Up } from "./showroom.js";

/** A frame that comes this much before the cap allows is taken, or 30 fps would run at 20. */
const CAP_SLACK_MS = 3;

/** The rig, playing in a game loop of its own, with its footsteps. */
export class Preview {
  paused = false;
  readonly #audio = newEngine();
  readonly #footsteps = new Footsteps(this.#audio);
  readonly #showroom = new Showroom(find("mark-stage"));
  readonly #timer = new Timer();
  readonly #settings = { timeScale: 1, fade: 0.3, frameCap: Infinity, lookAhead: true };
  readonly #afterFrame: () => void;
  #gaits: Gaits | undefined;
  #contacts: ActionTracker | undefined;
  #lastFrame = 0;

  constructor(afterFrame: () => void) {
    this.#afterFrame = afterFrame;
    showWhileLocked(this.#audio, find("mark-locked"));
  }

  get phase(): number {
    const action = this.#gaits?.current;
    return (action && action.time / action.getClip().duration) || 0;
  }

  get timingError(): number | undefined {
    return this.#footsteps.timingError;
  }

  configure(settings: {
    timeScale?: number;
    fade?: number;
    frameCap?: number;
    lookAhead?: boolean;
  }) {
    Object.assign(this.#settings, settings);
    this.#footsteps.forgetErrors();
  }

  setShown(shown: boolean): void {
    this.#showroom.setLoop(shown ? (now) => this.#frame(now) : null);
    this.#timer.reset();
  }

  loadLatestPool(): void {
    this.#footsteps.loadLatestPool();
  }

  setRig({ root, clips }: Rig, markup: Markup, feet: ContactAnalysis["feet"], up: Up): void {
    this.#gaits = new Gaits(root, clips, markup);
    this.#showroom.exhibit(root, feet, up);
    this.setMarkup(markup);
  }

  setMarkup(markup: Markup): void {
    if (!this.#gaits) return;
    this.#gaits.markup = markup;
    this.#contacts?.dispose();
    this.#contacts = trackContacts(this.#gaits.actions, markup, {
      lookAhead: () => (this.#settings.lookAhead ? this.#audio.lookAhead : 0),
      onContact: (contact: ContactEvent) => {
        this.#footsteps.play(contact);
        this.#showroom.announce(contact);
      },
    });
  }

  play(clip: string): void {
    this.#gaits?.play(clip);
    this.#footsteps.forgetErrors();
    if (this.paused) this.seek(0);
  }

  seek(phase: number): void {
    this.#gaits?.seek(Math.min(phase, 0.9999));
    this.#contacts?.resync();
  }

  #frame(now: number): void {
    const { timeScale, fade, frameCap } = this.#settings;
    if (!this.#gaits || now - this.#lastFrame < 1000 / frameCap - CAP_SLACK_MS) return;
    this.#lastFrame = now;
    const elapsed = Math.max(0, Math.min(this.#timer.update(now).getDelta(), 0.5));
    const delta = this.paused ? 0 : elapsed * timeScale;
    this.#gaits.fade = fade;
    this.#gaits.update(delta);
    this.#contacts?.update(delta, now);
    this.#audio.update();
    this.#showroom.draw(now);
    this.#afterFrame();
  }
}
