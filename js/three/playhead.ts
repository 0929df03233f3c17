import {
  type AnimationAction,
  type AnimationClip,
  type AnimationMixer,
  type AnimationMixerEventMap,
  LoopOnce,
  LoopPingPong,
} from "three";
import type { TrackerCore } from "../contact/core.js";

/** Seconds or laps of rounding error. */
const EPSILON = 1e-6;
/** Seeks on this many frames in a row are more likely a mistake in the wiring. */
const SUSPECT_FRAMES = 30;

/** Seconds. A driven playhead that rests for longer has paused, and is not merely set in steps. */
const LONGEST_HOLD = 0.15;

const ALWAYS_SEEKING =
  "trackContacts sees a seek on every frame, so nothing fires. Call update after mixer.update, " +
  "with the same delta. If the game sets the time itself, pass driven: true.";

/** three has no public way to tell which lap an action is on, or that it is waiting to start. */
type Action = AnimationAction & { _loopCount: number; _startTime: number | null };

/**
 * Works out how far an action really played on each frame. three tells only where it is, so the
 * playhead is compared with where the mixer's step should have put it: any other place is a seek.
 * @internal
 */
export class ActionPlayhead {
  readonly #action: Action;
  readonly #mixer: AnimationMixer;
  readonly #clip: AnimationClip;
  readonly #lane: number;
  // As they were on the last frame. The phase is NaN when the action was not playing.
  #phase = Number.NaN;
  #loopCount = -1;
  #weight = 0;
  #timeScale = 0;
  #mixerTime: number;
  #mixerScale: number;
  #waiting = false;
  #sought = false;
  #unexplained = 0;
  /** Seconds for which a driven playhead has not moved. */
  #held = 0;
  /** The way it was going if it has finished since the last frame, or else 0. */
  #finished = 0;
  readonly #onFinished = ({ action, direction }: AnimationMixerEventMap["finished"]) => {
    if (action === this.#action) this.#finished = direction;
  };

  constructor(action: AnimationAction, lane: number) {
    this.#action = action as Action;
    this.#mixer = action.getMixer();
    this.#clip = action.getClip();
    this.#lane = lane;
    this.#mixerTime = this.#mixer.time;
    this.#mixerScale = this.#mixer.timeScale;
    this.#mixer.addEventListener("finished", this.#onFinished);
  }

  dispose(): void {
    this.#mixer.removeEventListener("finished", this.#onFinished);
  }

  forget(): void {
    this.#phase = Number.NaN;
    this.#sought = false;
  }

  report(core: TrackerCore, delta: number, driven: boolean): void {
    const action = this.#action;
    const mixer = this.#mixer;
    const step = mixer.time - this.#mixerTime;
    // The caller may have changed a time scale since the mixer ran, so the last one counts too.
    const stepped =
      Math.abs(step - delta * mixer.timeScale) < EPSILON ||
      Math.abs(step - delta * this.#mixerScale) < EPSILON;
    this.#mixerTime = mixer.time;
    this.#mixerScale = mixer.timeScale;
    if (this.#finished !== 0 && this.#reportCutShort(core, stepped ? step : 0)) return;
    if (!action.isScheduled()) {
      this.forget();
      return;
    }

    const { duration } = this.#clip;
    const phase = action.time / duration;
    const timeScale = action.getEffectiveTimeScale();
    const lapsPerScale = step / duration;
    let speed = lapsPerScale * timeScale;
    let weight = action.getEffectiveWeight();
    let travel = 0;

    const moved = phase !== this.#phase;
    const played = this.#played(phase, speed, lapsPerScale * this.#timeScale);
    if (stepped && played !== undefined && moved) {
      this.#unexplained = 0;
    } else if (!driven && Math.abs(phase - this.#phase) > 0) {
      if (++this.#unexplained === SUSPECT_FRAMES) core.warn(ALWAYS_SEEKING);
    }

    if (driven) {
      travel = this.#drivenTravel(phase, speed, delta / duration);
      // A playhead that is set in steps has taken all the frames since the last to come this far.
      const held = this.#held < LONGEST_HOLD ? this.#held : 0;
      speed = held > 0 ? (travel * Math.abs(delta)) / (Math.abs(delta) + held) : travel;
      this.#held = travel === 0 ? this.#held + Math.abs(delta) : 0;
      if (!action.enabled && phase === 1 && travel > 0) weight = this.#weight;
    } else if (this.#isUnstarted(phase, speed, played)) {
      this.#phase = phase;
      this.#loopCount = -1;
      this.#weight = action.weight;
      this.#sought = false;
      this.#waiting = action._startTime !== null;
      return;
    } else if (!stepped || (!moved && action._loopCount === this.#loopCount)) {
      speed = 0;
      this.#sought = false;
    } else if (phase === (speed > 0 ? 1 : 0) && (action.paused || !action.enabled)) {
      // It finished during this frame, which has already taken its weight away.
      const left = this.#remaining(this.#phase, this.#loopCount, speed);
      const reach = left <= Math.abs(speed) + EPSILON ? left : Math.min(Math.abs(speed), 1);
      travel = Math.sign(speed) * reach;
      if (!action.enabled) weight = Number.isNaN(this.#phase) ? action.weight : this.#weight;
    } else if (!action.enabled || action._startTime !== null) {
      speed = 0;
    } else if (played !== undefined) {
      travel = speed = played;
      this.#sought = false;
    } else if (this.#waiting && speed > phase) {
      travel = phase;
    } else {
      // What played since one seek counts. Seeks on frame after frame are scrubbing.
      if (this.#sought) speed = 0;
      travel = speed;
      this.#sought = !Number.isNaN(this.#phase);
    }

    const loopCount = action._loopCount;
    const pingPong = action.loop === LoopPingPong;
    const mirrored = pingPong && isMirrored(loopCount, speed);
    const ended = phase === (speed > 0 ? 1 : 0) && !driven && (action.paused || !action.enabled);
    const remaining = ended ? 0 : this.#remaining(phase, loopCount, speed);
    core.put(this.#lane, mirrored ? phase + 1 : phase, weight, travel, speed, remaining, pingPong);

    this.#phase = phase;
    this.#loopCount = loopCount;
    this.#weight = weight;
    this.#timeScale = timeScale;
    this.#waiting = false;
  }

  /**
   * A listener for `finished` often stops or restarts the action, before it can be seen at its
   * end. Its last stretch has played all the same.
   */
  #reportCutShort(core: TrackerCore, step: number): boolean {
    const action = this.#action;
    const direction = this.#finished;
    this.#finished = 0;
    const end = direction > 0 ? 1 : 0;
    const { duration } = this.#clip;
    const atEnd = action.time === end * duration && (action.paused || !action.enabled);
    const speed = (step / duration) * this.#timeScale;
    const travel = end - this.#phase;
    const reached = speed * direction > 0 && Math.abs(travel) <= Math.abs(speed) + EPSILON;
    if ((atEnd && action.isScheduled()) || !reached) return false;

    const pingPong = action.loop === LoopPingPong;
    const mirrored = pingPong && isMirrored(this.#loopCount, speed);
    core.put(this.#lane, mirrored ? end + 1 : end, this.#weight, travel, speed, 0, pingPong);
    this.forget();
    return true;
  }

  /** Whichever of this frame's speed and the last one's brings the playhead to `phase`. */
  #played(phase: number, speed: number, lastSpeed: number): number | undefined {
    if (this.#explains(phase, speed)) return speed;
    return this.#explains(phase, lastSpeed) ? lastSpeed : undefined;
  }

  /**
   * Whether it has been played or reset, and not yet advanced. Older releases of three leave a
   * loop's count at -1 for the whole first lap, so the playhead has to bear that out.
   */
  #isUnstarted(phase: number, speed: number, played: number | undefined): boolean {
    const { _loopCount, _startTime } = this.#action;
    if (_loopCount !== -1 || (speed < 0 && phase !== 0)) return false;
    if (_startTime !== null || phase === 0) return true;
    return played === undefined && !this.#waiting && Math.abs(phase - speed) >= EPSILON;
  }

  /** Whether playing `travel` laps from the last frame's phase ends at `phase`. */
  #explains(phase: number, travel: number): boolean {
    const laps = this.#phase + travel - phase;
    return Math.abs(laps - Math.round(laps)) < EPSILON;
  }

  /** The way from the last phase to this one that is nearest to what the mixer did. */
  #drivenTravel(phase: number, expected: number, frame: number): number {
    // With no last phase, only a playhead within a frame of the start is known to come from there.
    if (Number.isNaN(this.#phase)) return phase <= frame + EPSILON ? phase : 0;
    const moved = phase - this.#phase;
    return this.#action.loop === LoopOnce ? moved : moved + Math.round(expected - moved);
  }

  /** Laps until the action finishes. */
  #remaining(phase: number, loopCount: number, speed: number): number {
    const { loop, repetitions } = this.#action;
    const inLap = speed < 0 ? phase : 1 - phase;
    if (loop === LoopOnce) return inLap;
    return inLap + Math.max(0, repetitions - 1 - (speed < 0 ? loopCount : Math.max(0, loopCount)));
  }
}

/** Whether a ping-pong is on its way back. */
function isMirrored(loopCount: number, speed: number): boolean {
  return (loopCount & 1) === 1 && (loopCount > 0 || speed < 0);
}
