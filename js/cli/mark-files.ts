import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { basename, dirname, extname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Markup } from "../contact/markup.js";
import { failure, messageOf } from "../errors.js";
import { nodeDracoLoader } from "../mark/draco.js";
import { unescaped } from "../mark/files.js";
import type { FormatOptions } from "../mark/format.js";
import type { Source } from "../mark/source.js";
import { missingThree, type ThreeKit } from "../mark/three-kit.js";
import { startTools, validateMarkup } from "../wasm/tools.js";
import { utf8Text } from "./utf8.js";

const FORMATS = new Map<string, FormatOptions["format"]>([
  [".js", "js"],
  [".mjs", "js"],
  [".ts", "ts"],
  [".mts", "ts"],
  [".json", "json"],
]);

/** TypeScript's `as const`, or else a string or a comment, in which those words mean nothing. */
const AS_CONST = /(?<kept>(["'`])(?:\\.|(?!\2)[^\\])*\2|\/\/[^\n]*|\/\*.*?\*\/)|\bas\s+const\b/gs;

/** The three.js of the project in this folder, or else the one beside this package. */
export function projectThree(project = process.cwd()): ThreeKit {
  for (const from of [join(project, "package.json"), import.meta.url]) {
    let folder: string;
    try {
      // Not "three" itself, which `require` finds only while there is a CommonJS build.
      folder = resolve(createRequire(from).resolve("three/src/Three.js"), "../..");
    } catch {
      continue;
    }
    const part = (path: string) => () => import(pathToFileURL(join(folder, path)).href);
    const core = part("build/three.module.js");
    return {
      core,
      draco: async () => nodeDracoLoader(await core()),
      gltf: part("examples/jsm/loaders/GLTFLoader.js"),
      fbx: part("examples/jsm/loaders/FBXLoader.js"),
      bvh: part("examples/jsm/loaders/BVHLoader.js"),
      meshopt: part("examples/jsm/libs/meshopt_decoder.module.js"),
    };
  }
  throw missingThree();
}

export async function readSource(path: string): Promise<Source> {
  const bytes = await readIfThere(path);
  if (!bytes) throw failure("missing-file", `there is no file ${path}`);
  const sibling = (uri: string) => readIfThere(resolve(dirname(path), unescaped(uri)));
  return { name: basename(path), bytes, sibling };
}

export function formatOf(path: string): FormatOptions["format"] {
  const format = FORMATS.get(extname(path).toLowerCase());
  if (format) return format;
  throw failure("invalid-option", `--out must end in .js, .ts or .json, and ${path} does not`);
}

/** Anything else at that path is refused, so that it is never overwritten. */
export async function readMarkup(path: string): Promise<Markup | undefined> {
  const bytes = await readIfThere(path);
  try {
    const text = utf8Text(bytes).trim();
    if (!text) return undefined;
    const markup = formatOf(path) === "json" ? JSON.parse(text) : await evaluate(text);
    startTools();
    validateMarkup(markup);
    return markup;
  } catch (cause) {
    const reason = messageOf(cause).split("\n")[0]?.slice(0, 300);
    throw failure(
      "invalid-markup",
      `${path} is there already, and is not valid markup: ${reason}`,
      cause,
    );
  }
}

/** A module may have been edited or reformatted, so only JavaScript itself can read it. */
async function evaluate(text: string): Promise<unknown> {
  if (!/\bcontacts["']?\s*:|\bclips["']?\s*:/.test(text)) throw new Error("it has no clips");
  const code = text.replace(AS_CONST, "$<kept>");
  return (await import(`data:text/javascript,${encodeURIComponent(code)}`)).default;
}

/** By way of a temporary file, so that an interrupted run loses no hand-written contacts. */
export async function save(path: string, content: string | Uint8Array): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  const temporary = `${path}.${process.pid}.tmp`;
  await writeFile(temporary, content);
  await rename(temporary, path);
}

async function readIfThere(path: string): Promise<Uint8Array | undefined> {
  try {
    return await readFile(path);
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw failure("unreadable-file", `cannot read ${path}: ${messageOf(cause)}`, cause);
  }
}
