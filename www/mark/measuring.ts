import { signal } from "@preact/signals";
import { reportError } from "../shell/notices.js";
import type { Character, Measuring } from "./character.js";

/** How much work on rigs is under way or waiting. */
export const unfinished = signal(0);
let queue = Promise.resolve();

/** Work on rigs takes turns, since clips may be for the character of the drop before. */
export function inTurn(work: () => Promise<void>, name?: string): Promise<void> {
  unfinished.value++;
  queue = queue
    .then(work)
    .catch((error) => reportError(error, name))
    .finally(() => unfinished.value--);
  return queue;
}

/** `changes` may be worked out when its turn has come, from what the work before has left. */
export function measureAgain(
  character: Character,
  label: string,
  changes: Partial<Measuring> | (() => Partial<Measuring>) = {},
): void {
  const now = () => (typeof changes === "function" ? changes() : changes);
  inTurn(() => character.measureAgain(label, now()), character.name);
}
