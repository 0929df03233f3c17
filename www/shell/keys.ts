import { project } from "../project/project.js";
import { dismiss, inform, type Message } from "./notices.js";

const TYPED =
  "textarea, [contenteditable], input:is([type=text], [type=search], [type=number], :not([type]))";

/** Whether a key belongs to the field that has the focus, and so is no shortcut. */
export function isTyping({ target }: KeyboardEvent): boolean {
  return target instanceof Element && target.matches(`select, ${TYPED}`);
}

export function listenForUndo(): void {
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(key)) return;
    // Text that is not in the project yet has the browser's own undo.
    if ((event.target as Element).matches?.(`:is(${TYPED}):not([data-committed], [readonly])`)) {
      return;
    }
    event.preventDefault();
    takeStep(key === "y" || event.shiftKey ? "redo" : "undo");
  });
}

let lastSaid: Message | undefined;

/** It says which step, since that may be in another view, or be somebody else's change. */
export function takeStep(way: "undo" | "redo"): void {
  const label = project.history[`${way}Label`].value;
  project[way]();
  if (lastSaid) dismiss(lastSaid);
  if (label) lastSaid = inform(`${way === "undo" ? "Undone" : "Redone"}: ${label}`);
}
