/**
 * What a game has asked of its context. It fires "resume" when the game calls that.
 * @internal
 */
export interface GameControl extends EventTarget {
  hasSuspended: boolean;
}

/** @internal */
export const gameControls = new WeakMap<AudioContext, GameControl>();

/**
 * Wraps the context's `suspend` and `resume`, once. Its `state` cannot tell a game's suspension
 * from the browser's, and only the browser's may be undone by a click.
 * @internal
 */
export function followGame(context: AudioContext): GameControl {
  const known = gameControls.get(context);
  if (known) return known;
  const { suspend, resume } = context;
  // The calls so far went unseen. A context that has run and stopped is taken to be suspended.
  let isGuess = true;
  const hasSuspended = context.state === "suspended" && context.currentTime > 0;
  const control = Object.assign(new EventTarget(), { hasSuspended });
  context.addEventListener("statechange", () => {
    if (isGuess && context.state === "running") control.hasSuspended = false;
  });
  context.suspend = () => {
    isGuess = false;
    control.hasSuspended = true;
    return suspend.call(context);
  };
  context.resume = () => {
    control.hasSuspended = false;
    control.dispatchEvent(new Event("resume"));
    return resume.call(context);
  };
  gameControls.set(context, control);
  return control;
}
