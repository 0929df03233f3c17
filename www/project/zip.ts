import { unzipSync, zipSync } from "fflate";
import { download } from "../shared/files.js";
import { project } from "./project.js";

/** The whole project, as the sound folder that `heelstrike build` takes. */
export async function exportZip(): Promise<void> {
  // Its bank.json is how a dropped zip is known to be a project.
  const design = { "bank.json": new TextEncoder().encode("{}\n") };
  download("sound.zip", await zipOf(project.paths.value, design));
}

export async function zipOf(paths: readonly string[], defaults = {}): Promise<BlobPart> {
  const files: Record<string, Uint8Array> = { ...defaults };
  for (const path of paths) {
    files[path] = new Uint8Array(await (await project.blob(path)).arrayBuffer());
  }
  return zipSync(files, { level: 0 });
}

export async function unzip(zip: Blob): Promise<[path: string, content: Blob][]> {
  const entries = Object.entries(unzipSync(new Uint8Array(await zip.arrayBuffer())));
  return entries.map(([path, bytes]) => [path.replaceAll("\\", "/"), new Blob([bytes])]);
}
