import { renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";

const TEMPORARY = /^\..+\.\d+\.heelstrike-tmp$/;

/** By way of a temporary file, so that no reader and no interruption finds half of it. */
export function writeWhole(path: string, content: string | Uint8Array): void {
  const temporary = join(dirname(path), `.${basename(path)}.${process.pid}.heelstrike-tmp`);
  try {
    writeFileSync(temporary, content);
    renameSync(temporary, path);
  } finally {
    rmSync(temporary, { force: true });
  }
}

/** Whether it is what a killed `writeWhole` leaves. */
export function isTemporary(name: string): boolean {
  return TEMPORARY.test(name);
}
