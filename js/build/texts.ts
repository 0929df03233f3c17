// The two text files of a build.
import type { Json } from "../bank-urls.js";

export const TYPES_HEADING =
  "// Written by heelstrike, from a sound folder. Edits here are lost at the next build.";

/** One event to a line, so that a change makes a small diff. */
export function bankText(bank: Json): string {
  const list = (items: unknown[]) =>
    `[\n${items.map((item) => JSON.stringify(item)).join(",\n")}\n]`;
  const fields = Object.entries(bank).map(
    ([key, value]) =>
      `${JSON.stringify(key)}: ${Array.isArray(value) && value.length > 0 ? list(value) : JSON.stringify(value)}`,
  );
  return `{\n${fields.join(",\n")}\n}\n`;
}

/** `references` are further packages of types. */
export function typesText({ events, scores, snapshots }: Json, references: string[] = []): string {
  // Inside a string, TypeScript takes these two for the end of a line.
  const quoted = ({ id }: Json) =>
    JSON.stringify(id).replaceAll("\u2028", "\\u2028").replaceAll("\u2029", "\\u2029");
  const kinds = Object.entries<Json[] | undefined>({
    Event: events,
    Score: scores,
    Snapshot: snapshots,
  });
  return [
    TYPES_HEADING,
    ...references.map((name) => `/// <reference types="${name}" />`),
    'import "heelstrike";',
    "",
    ...kinds.map(
      ([kind, items]) =>
        `export type ${kind}Id =${items?.map((item) => `\n  | ${quoted(item)}`).join("") || " never"};`,
    ),
    "",
    'declare module "heelstrike" {',
    ...kinds.map(([kind]) => `  interface ${kind}Ids extends Record<${kind}Id, true> {}`),
    "}",
    "",
  ].join("\n");
}
