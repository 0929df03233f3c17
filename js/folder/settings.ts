import type { Json } from "../bank-urls.js";
import { failure } from "../errors.js";
import { DESIGN_FILE, plainName } from "./sounds.js";

/** How the sounds of a folder are built. */
export interface FolderSettings {
  /** Of the Opus files, in kilobits a second. The MP3s follow it. Default: 96, and 64 for mono. */
  bitrate?: number;
  /** Whether MP3s are written too, for browsers that lack Ogg Opus. Default true. */
  fallback?: boolean;
  /** Default: true for a sound that is only used in 3D. */
  mono?: boolean;
  /** Default: true for a sound that is over 20 seconds long. */
  stream?: boolean;
  /** Short sounds with the same name here share files. With false, each has its own. */
  pack?: string | false;
  /** For each of its sounds' events, as in an entry of `events`. */
  options?: Json;
}

const isFlag = (value: unknown) => typeof value === "boolean";

const RULES: Record<keyof FolderSettings, [wanted: string, holds: (value: unknown) => boolean]> = {
  bitrate: [
    "kilobits a second, from 16 to 320",
    (it) => typeof it === "number" && it >= 16 && it <= 320,
  ],
  fallback: ["true or false", isFlag],
  mono: ["true or false", isFlag],
  stream: ["true or false", isFlag],
  pack: ["a name, or false", (it) => it === false || (typeof it === "string" && it !== "")],
  options: [
    "an object with no id or rootClip",
    (it) => isObject(it) && !("id" in it || "rootClip" in it),
  ],
};

/** Gives the settings of a sound by its id: those of each folder above it, the nearest winning. */
export function readSettings(
  given: unknown,
  ids: Iterable<string>,
): (id: string) => FolderSettings {
  if (!isObject(given)) throw mistake("settings must be an object, by folder");
  const known = new Set([".", ...[...ids].flatMap(scopesOf)]);
  const byScope = new Map<string, FolderSettings>();
  for (const [key, settings] of Object.entries(given)) {
    const [scope, where] = [
      plainName(key).replace(/(\.pool)?\/?$/i, "") || ".",
      `settings["${key}"]`,
    ];
    if (!known.has(scope))
      throw mistake(`${where} matches no folder of sounds, and no sound`, "unknown-sound");
    if (byScope.has(scope)) throw mistake(`${where} is given twice`);
    if (!isObject(settings)) throw mistake(`${where} must be an object`);
    for (const [name, value] of Object.entries(settings)) {
      const rule = Object.hasOwn(RULES, name) && RULES[name as keyof FolderSettings];
      if (!rule)
        throw mistake(
          `${where}.${name} is not a known key (known: ${Object.keys(RULES).join(", ")})`,
        );
      if (!rule[1](value)) throw mistake(`${where}.${name} must be ${rule[0]}`);
    }
    byScope.set(scope, settings);
  }
  return (id) => {
    const all = scopesOf(id).flatMap((scope) => byScope.get(scope) ?? []);
    return Object.assign({}, ...all, {
      options: Object.assign({}, ...all.map((each) => each.options)),
    });
  };
}

export function isObject(value: unknown): value is Json {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function mistake(problem: string, code = "invalid-definition"): Error {
  return failure(code, `${DESIGN_FILE}: ${problem}`);
}

/** From the outside in. */
function scopesOf(id: string): string[] {
  return [".", ...id.split("/").map((_, index, parts) => parts.slice(0, index + 1).join("/"))];
}
