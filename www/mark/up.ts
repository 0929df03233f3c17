import type { MarkSettings, Markup } from "heelstrike/mark";

export type Up = NonNullable<MarkSettings["up"]>;

export const UP_AXES: Up[] = ["y", "z", "x", "-y", "-z", "-x"];

export function upOf(markup: Markup | undefined): Up {
  const up = UP_AXES.find((axis) => axis === (markup?.up ?? "y"));
  if (!up) throw new Error(`up must be one of ${UP_AXES.join(", ")}`);
  return up;
}

/** The usual axis is left out. */
export function withUp(markup: Markup, up: Up): Markup {
  return { ...markup, up: up === "y" ? undefined : up };
}
