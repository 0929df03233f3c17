import { existsSync, lstatSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { failure, messageOf } from "../errors.js";
import { isFile, swap } from "./swap-files.js";
import { utf8Text } from "./utf8.js";

const MANIFEST = "manifest.json";
const PICTURE = /^((overview|clips)(-\d{2,})?|head|tail)\.png$/;
const CLIP = /\.(wav|ogg|mp3)$/;

interface EarlierRun {
  /** The name of its recording, if its manifest says. */
  take?: unknown;
  files: string[];
  /** A manifest that was typed from nothing does not say which clips were written. */
  listsClips: boolean;
}

/** Refuses a folder that cannot take the output, before any time is spent on the recording. */
export function checkOutput(folder: string): void {
  let existing = resolve(folder);
  while (!existsSync(existing) && existing !== dirname(existing)) existing = dirname(existing);
  if (!statSync(existing).isDirectory()) {
    throw failure("output-conflict", `${existing} is a file, so the clips cannot go into it`);
  }
  earlierRun(folder);
}

/**
 * Puts `files` in `folder` in place of what an earlier run left there, and touches nothing else.
 * Resolves to warnings.
 */
export async function replaceOutput(
  folder: string,
  files: Map<string, Uint8Array>,
  take: string,
): Promise<string[]> {
  const earlier = earlierRun(folder);
  const isTake = (path: string) =>
    isFile(join(folder, path)) && realpathSync(join(folder, path)) === realpathSync(take);
  const owned = new Set(earlier.files.map(folded));
  for (const [path, bytes] of files) {
    const target = join(folder, path);
    if (isTake(path)) throw failure("output-conflict", `${target} would replace the recording`);
    if (lstatSync(target, { throwIfNoEntry: false })?.isDirectory()) {
      throw failure("output-conflict", `${target} is a folder, so it cannot be written`);
    }
    const isForeign = earlier.listsClips && !owned.has(folded(path)) && existsSync(target);
    if (isForeign && !readFileSync(target).equals(bytes)) {
      const problem = "is in the way, and no manifest there lists it";
      throw failure("output-conflict", `${target} ${problem}; move it, or write to another folder`);
    }
  }

  const outgoing = [...new Set([...earlier.files, ...files.keys()])];
  await swap(
    folder,
    outgoing.filter((path) => !isTake(path)),
    files,
  );
  const isOtherTake = typeof earlier.take === "string" && earlier.take !== basename(take);
  return isOtherTake ? [`its clips replace those of ${earlier.take} in ${folder}`] : [];
}

/** What an earlier run wrote. Refuses a `manifest.json` that is somebody else's. */
function earlierRun(folder: string): EarlierRun {
  const file = join(folder, MANIFEST);
  if (!isFile(file)) return { files: [], listsClips: true };
  const bytes = readFileSync(file);
  let manifest: { source?: { name?: unknown }; clips?: unknown; files?: unknown } | null = null;
  try {
    manifest = JSON.parse(utf8Text(bytes));
  } catch (cause) {
    // What is not JSON is refused below, like any other file that is not a manifest of clips.
    if (!(cause instanceof SyntaxError)) {
      throw failure("output-conflict", `${file}: ${messageOf(cause)}`, cause);
    }
  }
  if (!Array.isArray(manifest?.clips)) {
    const problem = "is not a manifest of clips; mend it, move it, or write to another folder";
    throw failure("output-conflict", `${file} ${problem}`);
  }
  // Not the clips' own names: an edit may have deleted a clip, or named somebody else's file.
  const names = Array.isArray(manifest.files) ? manifest.files.map(String) : [];
  const proof = join(folder, "proof");
  const pictures = lstatSync(proof, { throwIfNoEntry: false }) ? readdirSync(proof) : [];
  const files = [
    MANIFEST,
    ...names.filter((name) => name === basename(name) && CLIP.test(name)),
    ...pictures.filter((name) => PICTURE.test(name)).map((name) => `proof/${name}`),
  ];
  return { take: manifest.source?.name, files, listsClips: Array.isArray(manifest.files) };
}

/** A path as the file systems of macOS and Windows compare it. */
function folded(path: string): string {
  return process.platform === "linux" ? path : path.normalize().toLowerCase();
}
