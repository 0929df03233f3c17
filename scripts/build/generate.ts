import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { root, say } from "../lib/shell.js";
import type { Formats } from "./declarations.js";
import { schemaFiles } from "./schemas.js";
import { typeFiles } from "./types.js";

const TYPES = join(root, "js/generated");
const SCHEMAS = join(root, "target/schemas");

export function hasGenerated(): boolean {
  return existsSync(TYPES) && existsSync(SCHEMAS);
}

/** Writes the TypeScript types and the JSON Schemas of the types that the storage wasm declares. */
export async function generateFromDeclarations(): Promise<void> {
  say("Generating the types and the JSON Schemas");
  const wasm = join(root, "js/wasm/generated/storage");
  const storage = await import(pathToFileURL(`${wasm}.js`).href);
  storage.initSync({ module: readFileSync(`${wasm}_bg.wasm`) });
  const formats: Formats = storage.describeFormats();
  replaceFolder(TYPES, typeFiles(formats));
  replaceFolder(SCHEMAS, schemaFiles(formats));
}

/** Puts the schemas in `dist/`, as they were last generated. */
export function copySchemas(): void {
  cpSync(SCHEMAS, join(root, "dist/schemas"), { recursive: true });
}

function replaceFolder(folder: string, files: Map<string, string>): void {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  for (const [name, text] of files) writeFileSync(join(folder, name), text);
}
