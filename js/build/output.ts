// Audio is named by its content, so new files go in beside the old, and then one rename of
// bank.json changes over. A build that is stopped at any point leaves a bank that plays.
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
} from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { eachWithUrl, type Json, pieceUrl } from "../bank-urls.js";
import { failure } from "../errors.js";
import type { Built } from "./assemble.js";
import { isHashedName } from "./hash.js";
import { bankText, TYPES_HEADING, typesText } from "./texts.js";
import { isTemporary, writeWhole } from "./write-whole.js";

const BANK = "bank.json";
const TYPES = "bank.d.ts";
/** While a build writes, this lists the audio that bank.json may not, for the next to remove. */
const UNFINISHED = ".heelstrike-unfinished";

/** Refuses a place in which a build would spoil something that is not its own. */
export function checkOutput(source: string, out: string): void {
  const way = relative(realPlace(resolve(source)), realPlace(resolve(out)));
  if (way.split(sep)[0] !== ".." && !isAbsolute(way)) {
    throw failure(
      "invalid-option",
      `--out must lie outside ${source}, or its files would become sources`,
    );
  }
  if (statSync(out, { throwIfNoEntry: false })?.isDirectory() === false) {
    throw failure("invalid-option", `--out must be a folder, and ${out} is a file`);
  }
  builtEarlier(out);
  checkTypesFile(join(out, TYPES));
}

export function checkTypesFile(path: string): void {
  if (textOf(path)?.startsWith(TYPES_HEADING) === false) throw notOurs(path);
}

/** Writes a text file only if it differs, so that no watcher is woken for nothing. */
export function writeIfChanged(path: string, text: string): void {
  if (textOf(path) !== text) writeWhole(path, text);
}

export function writeOutput({ bank, files }: Built, out: string): void {
  mkdirSync(out, { recursive: true });
  const earlier = builtEarlier(out);
  const builtAt = statSync(join(out, BANK), { throwIfNoEntry: false })?.ctimeMs ?? 0;
  const missing = [...files].filter(([name, path]) => !holds(join(out, name), path, builtAt));
  const stale = [...earlier].filter((name) => !files.has(name));
  const changing = [...stale, ...missing.map(([name]) => name)];
  if (changing.length > 0)
    writeWhole(join(out, UNFINISHED), [...new Set([...earlier, ...changing])].join("\n"));
  for (const [name, path] of missing) writeWhole(join(out, name), readFileSync(path));
  writeIfChanged(join(out, BANK), bankText(bank));
  writeIfChanged(join(out, TYPES), typesText(bank));
  for (const name of [...stale, ...readdirSync(out).filter(isTemporary), UNFINISHED]) {
    rmSync(join(out, name), { force: true });
  }
}

/** The names of the files that a build would change. */
export function outdatedFiles({ bank, files }: Built, out: string): string[] {
  const texts = Object.entries({ [BANK]: bankText(bank), [TYPES]: typesText(bank) });
  return [
    ...texts.filter(([name, text]) => textOf(join(out, name)) !== text),
    ...[...files].filter(([name, path]) => !holds(join(out, name), path, 0)),
  ].map(([name]) => name as string);
}

/** One that has not been touched since `trustedUntil` is as a build left it. */
function holds(target: string, source: string, trustedUntil: number): boolean {
  const found = statSync(target, { throwIfNoEntry: false });
  if (found?.size !== statSync(source).size) return false;
  return found.ctimeMs < trustedUntil || readFileSync(target).equals(readFileSync(source));
}

/** The audio that earlier builds have written there. */
function builtEarlier(out: string): Set<string> {
  const names = textOf(join(out, UNFINISHED))?.split("\n") ?? [];
  const text = textOf(join(out, BANK));
  let bank: Json | undefined;
  try {
    bank = JSON.parse(text ?? "");
  } catch {}
  if (text !== undefined && bank?.relativeUrls !== true) throw notOurs(join(out, BANK));
  eachWithUrl(bank, ({ url, fallbackUrls = [], built, end }) => {
    if (!/^([a-z]+:|\/)/i.test(url) && !isHashedName(url)) throw notOurs(join(out, BANK));
    for (const first of [url, ...fallbackUrls]) {
      const pieces = built?.pieceLength >= 0.5 ? Math.min(end, 86_400) / built.pieceLength : 1;
      for (let index = 0; index < pieces; index++) names.push(pieceUrl(first, index));
    }
  });
  return new Set(names.filter(isHashedName));
}

/** As it was written, though git has changed its line endings. */
function textOf(path: string): string | undefined {
  return existsSync(path) ? readFileSync(path, "utf8").replaceAll("\r\n", "\n") : undefined;
}

function notOurs(path: string): Error {
  return failure(
    "output-in-the-way",
    `${path} was not written by a build, so it is not replaced. Move it, or write elsewhere`,
  );
}

/** With links followed, as far as it exists. */
function realPlace(path: string): string {
  if (existsSync(path)) return realpathSync.native(path);
  return dirname(path) === path ? path : join(realPlace(dirname(path)), basename(path));
}
