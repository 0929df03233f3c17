import {
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { failure } from "../errors.js";

const MANIFEST = "manifest.json";
const PICTURE = /^((overview|clips)(-\d{2,})?|head|tail)\.png$/;
const CLIP = /\.(wav|ogg|mp3)$/;

/**
 * Puts `files` in `folder` in place of what an earlier run left there, and touches nothing else.
 * Everything is written aside first and then moved, so a failure leaves the earlier run whole.
 */
export function replaceOutput(folder: string, files: Map<string, Uint8Array>, take: string): void {
  const earlier = earlierFiles(folder);
  const isTake = (path: string) =>
    isFile(join(folder, path)) && realpathSync(join(folder, path)) === realpathSync(take);
  for (const path of files.keys()) {
    const target = join(folder, path);
    if (isTake(path)) throw failure("output-conflict", `${target} would replace the recording`);
    if (lstatSync(target, { throwIfNoEntry: false })?.isDirectory()) {
      throw failure("output-conflict", `${target} is a folder, so it cannot be written`);
    }
  }

  mkdirSync(join(folder, "proof"), { recursive: true });
  const aside = mkdtempSync(join(folder, ".heelstrike-"));
  const moves: [from: string, to: string][] = [];
  const move = (from: string, to: string) => {
    mkdirSync(dirname(to), { recursive: true });
    renameSync(from, to);
    moves.push([from, to]);
  };
  try {
    mkdirSync(join(aside, "new/proof"), { recursive: true });
    for (const [path, bytes] of files) writeFileSync(join(aside, "new", path), bytes);
    for (const path of new Set([...earlier, ...files.keys()])) {
      if (isFile(join(folder, path)) && !isTake(path)) {
        move(join(folder, path), join(aside, "old", path));
      }
    }
    for (const path of files.keys()) move(join(aside, "new", path), join(folder, path));
  } catch (error) {
    for (const [from, to] of moves.reverse()) renameSync(to, from);
    rmSync(aside, { recursive: true });
    throw error;
  }
  rmSync(aside, { recursive: true });
}

/** What an earlier run wrote. Refuses a `manifest.json` that is somebody else's. */
function earlierFiles(folder: string): string[] {
  const file = join(folder, MANIFEST);
  if (!isFile(file)) return [];
  const text = new TextDecoder().decode(readFileSync(file));
  let manifest: { clips?: unknown; files?: unknown } | null = null;
  try {
    manifest = JSON.parse(text);
  } catch {
    // Refused below, like any other file that is not a manifest of clips.
  }
  if (!Array.isArray(manifest?.clips)) {
    const problem = "is not a manifest of clips; mend it, move it, or write to another folder";
    throw failure("output-conflict", `${file} ${problem}`);
  }
  // Not the clips' own names: an edit may have deleted a clip, or named somebody else's file.
  const names = Array.isArray(manifest.files) ? manifest.files.map(String) : [];
  const proof = join(folder, "proof");
  const pictures = lstatSync(proof, { throwIfNoEntry: false }) ? readdirSync(proof) : [];
  return [
    ...names.filter((name) => name === basename(name) && CLIP.test(name)),
    ...pictures.filter((name) => PICTURE.test(name)).map((name) => `proof/${name}`),
  ];
}

function isFile(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false })?.isDirectory() === false;
}
