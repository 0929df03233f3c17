import type { Contact, Markup } from "../contact/markup.js";
import { startTools, validateMarkup } from "../wasm/tools.js";
import { isHandWritten } from "./analyze.js";

/** Seconds by which two measurements of one contact may differ. */
const TOLERANCE = 0.005;

/**
 * How `stored` differs from markup that has just been measured: one line for each clip that no
 * longer matches, and none when all do. Measure with `keep: stored`, so that hand-written
 * contacts are no difference.
 */
export function compareMarkup(stored: Markup, measured: Markup): string[] {
  startTools();
  validateMarkup(stored);
  validateMarkup(measured);
  const before = new Map(Object.entries(stored.clips));
  const after = new Map(Object.entries(measured.clips));
  const differences: string[] = [];
  for (const name of new Set([...after.keys(), ...before.keys()])) {
    const [old, fresh] = [before.get(name), after.get(name)];
    const note = (problem: string) => differences.push(`clip "${name}" ${problem}`);
    if (!old) {
      note("is not in the markup");
    } else if (!fresh) {
      note("is no longer in the rig");
    } else if (old.fingerprint && old.fingerprint !== fresh.fingerprint) {
      note("has changed since it was marked");
    } else if (!agree(old.contacts, fresh.contacts, fresh.duration ?? 1)) {
      note(`has ${listed(fresh.contacts)}, but the markup has ${listed(old.contacts)}`);
    }
  }
  return differences;
}

function agree(old: readonly Contact[], fresh: readonly Contact[], duration: number): boolean {
  const matches = (a: Contact) => (b: Contact) => {
    const apart = Math.abs(a.phase - b.phase);
    return a.name === b.name && Math.min(apart, 1 - apart) * duration <= TOLERANCE;
  };
  return old.length === fresh.length && fresh.every((contact) => old.some(matches(contact)));
}

/** @internal */
export function listed(contacts: readonly Contact[]): string {
  const each = contacts.map(
    (contact) =>
      `${contact.name} ${contact.phase.toFixed(3)}${isHandWritten(contact) ? " (by hand)" : ""}`,
  );
  return each.join(", ") || "no contacts";
}
