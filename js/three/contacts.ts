import type { Markup } from "../contact/markup.js";
import { Actions, type ActionTracker, type TrackedActions, type TrackOptions } from "./actions.js";

export type { ActionTracker, TrackOptions };

/**
 * Calls `onContact` once for each contact that the actions play through.
 *
 * ```ts
 * const contacts = trackContacts([idle, walk, run], markup, {
 *   lookAhead: () => audio.lookAhead,
 *   onContact: ({ time, signal }) => feet.play(steps, { at: time, signal }),
 * });
 * // on every frame, after mixer.update(delta):
 * contacts.update(delta, now);
 * ```
 *
 * @param actions An array, matched to the markup by clip name, or `{ Walk: action }`.
 */
export function trackContacts(
  actions: TrackedActions,
  markup: Markup,
  options: TrackOptions,
): ActionTracker {
  return new Actions(actions, markup, "trackContacts", options);
}
