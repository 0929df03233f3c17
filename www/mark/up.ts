import type { MarkSettings } from "heelstrike/mark";
import { formatJson } from "../project/json.js";

export type Up = NonNullable<MarkSettings["up"]>;

export const UP_AXES: Up[] = ["y", "z", "x", "-y", "-z", "-x"];

/** Reads a character's `.rig.json`. */
export function readUp(text = "{}"): Up {
  const { up = "y" } = JSON.parse(text) ?? {};
  if (!UP_AXES.includes(up)) throw new Error(`up must be one of ${UP_AXES.join(", ")}`);
  return up;
}

/** The usual axis needs no file. */
export function upText(up: Up): string | null {
  return up === "y" ? null : formatJson({ up });
}
