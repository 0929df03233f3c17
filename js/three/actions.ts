import type { AnimationAction } from "three";
import { type ContactOptions, checkDelta, TrackerCore } from "../contact/core.js";
import type { Markup } from "../contact/markup.js";
import { failure } from "../errors.js";
import { ActionPlayhead } from "./playhead.js";

export interface TrackOptions extends ContactOptions {
  /**
   * For games that set `action.time` or call `mixer.setTime` on every frame: such a change is
   * then playback, and `resync()` marks the real seeks. Default false.
   */
  driven?: boolean;
}

export interface ActionTracker {
  /**
   * Call it once a frame, after `mixer.update`.
   *
   * @param delta What `mixer.update` was given.
   * @param now The frame's timestamp, as `requestAnimationFrame` gives it.
   */
  update(delta: number, now?: number): void;
  /** Tracks one more action, under its clip's name unless `name` is given. */
  add(action: AnimationAction, name?: string): void;
  /** Says that the playheads have jumped: nothing between the old and the new is reported. */
  resync(): void;
  /** Withdraws what was announced early. Later calls do nothing. */
  dispose(): void;
}

export type TrackedActions =
  readonly AnimationAction[] | Readonly<Record<string, AnimationAction | null>>;

/** @internal */
export class Actions implements ActionTracker {
  /** By their names in the markup. */
  readonly named = new Map<string, AnimationAction>();
  readonly #subject: string;
  readonly #newCore: () => TrackerCore;
  #core: TrackerCore;
  readonly #driven: boolean;
  /** With the names that they were given. */
  readonly #actions = new Map<AnimationAction, string | undefined>();
  readonly #tracked = new Map<AnimationAction, ActionPlayhead>();

  /** `subject` names the call, in errors. */
  constructor(actions: TrackedActions, markup: Markup, subject: string, options: TrackOptions) {
    this.#subject = subject;
    this.#newCore = () => new TrackerCore(markup, options, subject, ["driven"]);
    this.#core = this.#newCore();
    this.#driven = options.driven ?? false;
    if (typeof this.#driven !== "boolean") throw this.#refusal("driven must be true or false");
    if (Array.isArray(actions)) {
      for (const action of actions) this.add(action);
    } else if (
      actions &&
      typeof actions === "object" &&
      !("getClip" in actions || Symbol.iterator in actions)
    ) {
      // react-three-fiber's `useAnimations` gives null for an action that has no object yet.
      for (const [name, action] of Object.entries(actions)) if (action) this.add(action, name);
    } else {
      throw this.#refusal(
        "actions must be an array of AnimationActions, or an object of them by name",
      );
    }
  }

  update(delta: number, now?: number): void {
    checkDelta(delta);
    if (this.#core.isOutdated) this.#restart();
    const lookAhead = this.#core.begin();
    for (const playhead of this.#tracked.values()) playhead.report(this.#core, delta, this.#driven);
    this.#core.finish(delta, now, lookAhead);
  }

  add(action: AnimationAction, name?: string): void {
    if (typeof action?.getClip !== "function") {
      throw this.#refusal(
        `${name ?? "each action"} must be an AnimationAction, from mixer.clipAction()`,
      );
    }
    if (this.#tracked.has(action)) return;
    this.#actions.set(action, name);
    const clip = action.getClip();
    const lane = this.#core.addLane(name ?? clip.name);
    if (lane === undefined) return;
    this.named.set(name ?? clip.name, action);
    this.#tracked.set(action, new ActionPlayhead(action, lane));
  }

  resync(): void {
    for (const playhead of this.#tracked.values()) playhead.forget();
    this.#core.resync();
  }

  dispose(): void {
    this.#actions.clear();
    for (const playhead of this.#tracked.values()) playhead.dispose();
    this.#tracked.clear();
    this.#core.dispose();
  }

  warn(message: string): void {
    this.#core.warn(message);
  }

  #restart(): void {
    const [actions, core] = [[...this.#actions], this.#newCore()];
    this.dispose();
    this.#core = core;
    for (const [action, name] of actions) this.add(action, name);
  }

  #refusal(problem: string): Error {
    return failure("invalid-option", `${this.#subject}: ${problem}`);
  }
}
