import type { Json } from "../bank-urls.js";
import { SoundBank } from "../definitions/index.js";
import type { HeelstrikeError } from "../errors.js";
import { mistake } from "./settings.js";

/** With more events than a bank may hold, the runtime must see them all to say so. */
const MOST_EVENTS = 10_000;
/**
 * Where a build has put a sample, which is right by construction. So new audio alone needs no
 * check, and the runtime need not start.
 */
const PLACE =
  /"url":"[a-z\d.-]+","fallbackUrls":\["[a-z\d.-]+"\],"start":[\d.]+,"end":[\d.]+,(?=("attack":[\d.]+,)?("gain":[-\d.]+,)?"built")/g;

/**
 * Throws what the engine would, with an event's id in place of its number. It returns what has
 * passed. Given that next time, it checks only the events that have changed.
 */
export function checkBank(bank: Json, passed: readonly string[] = []): string[] {
  const buses = JSON.stringify([bank.buses].flat().map((bus) => bus?.id));
  const textOf = (part: Json) => JSON.stringify(part).replace(PLACE, "");
  const texts: string[] = bank.events.map(textOf);
  const rest = textOf({ ...bank, events: texts.length });
  const known = new Set(passed[0] === buses && texts.length <= MOST_EVENTS ? passed : []);
  const events = bank.events.filter((_: Json, at: number) => !known.has(texts[at] as string));
  try {
    if (events.length > 0 || !known.has(rest)) SoundBank.fromJSON({ ...bank, events });
  } catch (error) {
    const { code, message } = error as HeelstrikeError;
    const byId = (_: string, at: string) => `in the event "${events[at]?.id}", `;
    throw mistake(
      message.replace(/^SoundBank[^:]*: /, "").replace(/^events\[(\d+)\]\./, byId),
      code,
    );
  }
  return [buses, rest, ...texts];
}
