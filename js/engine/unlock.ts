/** Whether the browser lets the context run. "opening" means that it is about to. */
export type Gate = "open" | "opening" | "locked";

// Browsers differ on which of these counts as a gesture, so all of them are tried.
const GESTURES = ["pointerdown", "pointerup", "touchend", "click", "keydown"];
/** How long one-shots are held for a context that should be starting, before they are dropped. */
const OPENING_MS = 1000;

/**
 * Resumes a context at the first gesture, and again after every interruption. Returns a function
 * that stops watching.
 */
export function watchLock(context: AudioContext, onChange: (gate: Gate) => void): () => void {
  const watching = new AbortController();
  const { signal } = watching;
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
  const resume = () => void context.resume().catch(() => {});

  const onGesture = () => {
    if (!isAsleep() || navigator.userActivation?.hasBeenActive === false) return;
    // What was asked for before the gesture must not boom now.
    if (!openedByGesture) set("locked");
    openedByGesture = true;
    set("opening");
    resume();
  };
  for (const type of GESTURES) {
    globalThis.addEventListener?.(type, onGesture, { capture: true, passive: true, signal });
  }
  // iOS leaves a context "interrupted" after a call or a locked screen.
  const onVisible = () =>
    !document.hidden && (context.state as string) === "interrupted" && resume();
  globalThis.document?.addEventListener("visibilitychange", onVisible, { signal });
  context.addEventListener("statechange", look, { signal });

  if (isAsleep() && context.currentTime === 0) {
    // A new context takes a moment to start, even where it is allowed to.
    set("opening");
    if (globalThis.navigator?.userActivation?.isActive) resume();
  } else {
    look();
  }
  return () => {
    watching.abort();
    clearTimeout(deadline);
  };
}
