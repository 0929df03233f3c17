import { followGame, gameControls } from "./game-control.js";
import { keepPlayersReady } from "./media-players.js";
import type { EngineOptions } from "./options.js";

/** Whether the browser lets the context run. "opening" means that it is about to. */
export type Gate = "open" | "opening" | "locked";

// Browsers differ on which of these counts as a gesture, so all of them are tried.
const GESTURES = ["pointerdown", "pointerup", "touchend", "click", "keydown"];
/** How long one-shots are held for a context that should be starting, before they are dropped. */
const OPENING_MS = 1000;

/**
 * Resumes a context at the first gesture, and again after every interruption, unless the game has
 * suspended it. It watches until `signal` aborts. Call what it returns before a play: a context's
 * `state` changes a little before its event comes.
 * @internal
 */
export function watchLock(
  context: AudioContext,
  { autoUnlock = true, session }: EngineOptions,
  signal: AbortSignal,
  onChange: (gate: Gate) => void,
): () => void {
  const page: (Navigator & { audioSession?: { type: string } }) | undefined = globalThis.navigator;
  if (session && page?.audioSession) page.audioSession.type = session;
  const game = autoUnlock ? gameControls.get(context) : followGame(context);
  let gate: Gate | undefined;
  let openedByGesture = false;
  let deadline: ReturnType<typeof setTimeout> | undefined;

  const set = (next: Gate) => {
    if (next === gate) return;
    gate = next;
    clearTimeout(deadline);
    if (next === "opening") deadline = setTimeout(look, OPENING_MS);
    onChange(next);
  };
  const look = () => set(context.state === "running" ? "open" : "locked");
  const isAsleep = () => context.state !== "running" && context.state !== "closed";
  const couldWake = () => isAsleep() && page?.userActivation?.hasBeenActive !== false;
  const resume = () => {
    if (!autoUnlock || game?.hasSuspended) return;
    set("opening");
    context.resume().catch(() => {});
  };

  const onGesture = () => {
    if (!couldWake()) return;
    // What was asked for before the gesture must not boom now.
    if (!openedByGesture) set("locked");
    openedByGesture = true;
    resume();
  };
  for (const type of GESTURES) {
    globalThis.addEventListener?.(type, onGesture, { capture: true, passive: true, signal });
  }
  // iOS leaves a context "interrupted" after a call or a locked screen.
  const onVisible = () =>
    !document.hidden && (context.state as string) === "interrupted" && resume();
  globalThis.document?.addEventListener("visibilitychange", onVisible, { signal });
  // The event of a suspension can come after the gesture that is already undoing it.
  const onStateChange = () => (gate === "opening" && isAsleep()) || look();
  context.addEventListener("statechange", onStateChange, { signal });
  signal.addEventListener("abort", () => clearTimeout(deadline));
  // A sound played straight after the game's own `resume()` is kept for when the context runs.
  game?.addEventListener("resume", () => couldWake() && set("opening"), { signal });
  keepPlayersReady(context, signal);

  if (isAsleep() && context.currentTime === 0 && !game?.hasSuspended) {
    // A new context takes a moment to start, even where it is allowed to.
    set("opening");
    if (page?.userActivation?.isActive) resume();
  } else {
    look();
  }
  return () => gate !== "open" && context.state === "running" && look();
}
