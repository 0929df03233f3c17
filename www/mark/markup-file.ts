import { type FormatOptions, formatMarkup, type Markup } from "heelstrike/mark";
import { type ParseError, parse } from "jsonc-parser";
import { download, stem } from "../shared/files.js";

export type Format = NonNullable<FormatOptions["format"]>;

/** A string or a comment, and otherwise a key without quotes. */
const TOKEN =
  /"(?:\\.|[^"\\])*"|\/\/.*|\/\*[\s\S]*?\*\/|'((?:\\.|[^'\\])*)'|([\p{L}\p{N}_$]+)(?=\s*:)/gu;

/** In the order of the command line, so that a re-run makes no diff. */
export function markupText(markup: Markup, options: FormatOptions = { format: "json" }): string {
  const { $schema, format, version, source, up, bones, events, ...rest } = markup;
  const head = Object.entries({ $schema, format, version, source, up, bones, events });
  const given = Object.fromEntries(head.filter(([, value]) => value !== undefined));
  return formatMarkup({ ...given, ...rest }, options);
}

/** Throws the reason, if it is not markup. */
export function readMarkup(text: string): Markup {
  const markup = JSON.parse(text);
  formatMarkup(markup);
  return markup;
}

/** A module is read as data and never run, because this page may write to the user's files. */
export function readMarkupModule(text: string): Markup {
  const literal = /^\s*export\s+default\s*(\{[\s\S]*\})/m.exec(text)?.[1] ?? "";
  const quoted = literal.replace(TOKEN, (token, inSingleQuotes?: string, key?: string) => {
    const inner = inSingleQuotes?.replace(/\\.|"/g, (it) => ({ "\\'": "'", '"': '\\"' })[it] ?? it);
    return (inner ?? key) === undefined ? token : `"${inner ?? key}"`;
  });
  const errors: ParseError[] = [];
  const markup = parse(quoted, errors, { allowTrailingComma: true });
  if (errors.length > 0) throw new Error("it must export its markup as plain data, by default");
  return readMarkup(JSON.stringify(markup));
}

/** A name that the browser saves unchanged, and that means the same in an `import`. */
export function markupFileName(rig: string, format: Format): string {
  const name = stem(rig).replace(/^[. -]+|[^\p{L}\p{M}\p{N}. -]+/gu, "_");
  return `${name || "rig"}.contacts.${format}`;
}

/** A module's header has the command that measures it again, from the same files. */
export function downloadMarkup(markup: Markup, format: Format, rigs: string[], up: string): void {
  const name = markupFileName(rigs[0] ?? "", format);
  const files = rigs.map((rig) => rig.replace(/^-/, "./-"));
  const flags = ["--out", name, ...(up === "y" ? [] : ["--up", up])];
  const command = ["npx", "heelstrike", "mark", ...files, ...flags];
  download(name, markupText(markup, { format, command }));
}
