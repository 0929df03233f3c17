import { firstFreeName } from "../shared/names.js";
import type { Options } from "./types.js";

export function freeName(name: string, taken: readonly string[]): string {
  return firstFreeName(name, (free) => taken.includes(free));
}

/** A `check` for a text field that names something. */
export function checkName(taken: readonly string[]) {
  return (name: string) => {
    if (name.trim() === "") return "It needs a name.";
    return taken.includes(name) ? `The name "${name}" is taken.` : undefined;
  };
}

/** The object with one key renamed, in its place. */
export function renameKey<Value>(object: Record<string, Value>, from: string, to: string) {
  const entries = Object.entries(object);
  return Object.fromEntries(entries.map(([key, value]) => [key === from ? to : key, value]));
}

/** A deep copy in which `from` has become `to` under each of `keys`, alone or in a list. */
export function renameUnder<Json>(json: Json, keys: string[], from: string, to: string): Json {
  const renamed = (value: unknown) => (value === from ? to : value);
  return JSON.parse(JSON.stringify(json), (key, value) => {
    if (!keys.includes(key)) return value;
    return Array.isArray(value) ? value.map(renamed) : renamed(value);
  });
}

/** Every object inside some JSON, and itself. */
export function objectsIn(json: unknown, found: Options[] = []): Options[] {
  if (typeof json !== "object" || json === null) return found;
  if (!Array.isArray(json)) found.push(json as Options);
  for (const member of Object.values(json)) objectsIn(member, found);
  return found;
}
