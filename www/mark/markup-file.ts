import type { Markup } from "heelstrike";
import { type FormatOptions, formatMarkup } from "heelstrike/mark";
import { isRig } from "../shared/drops.js";
import { download, stem } from "../shared/files.js";

export type Format = NonNullable<FormatOptions["format"]>;

/** A name that the browser saves unchanged, and that means the same in an `import`. */
export function markupFileName({ source }: Markup, format: Format): string {
  const name = stem(source?.name ?? "").replace(/^[. -]+|[^\p{L}\p{M}\p{N}. -]+/gu, "_");
  return `${name || "rig"}.contacts.${format}`;
}

/** A module's header has the command that measures it again, from the same files. */
export function downloadMarkup(markup: Markup, format: Format, files: File[], up: string): void {
  const name = markupFileName(markup, format);
  const rigs = files.filter(isRig).map((file) => file.name.replace(/^-/, "./-"));
  const flags = ["--out", name, ...(up === "y" ? [] : ["--up", up])];
  const command = ["npx", "heelstrike", "mark", ...rigs, ...flags];
  download(name, formatMarkup(markup, { format, command }));
}
