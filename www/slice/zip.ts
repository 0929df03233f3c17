import { zipSync } from "fflate";
import { download } from "../shared/files.js";
import type { Take } from "./takes.js";

/** Saves what `heelstrike slice` would write: with several takes, a folder for each. */
export async function downloadZip(takes: Take[]): Promise<void> {
  const { folderNames } = await import("heelstrike/slice");
  const folders = folderNames(takes.map(({ file }) => file.name));
  const entries = takes.flatMap(({ result }, index) => {
    const prefix = takes.length > 1 ? `${folders[index]}/` : "";
    return [...result.files].map(([path, bytes]) => [prefix + path, bytes]);
  });
  const zip = zipSync(Object.fromEntries(entries), { level: 0 }) as Uint8Array<ArrayBuffer>;
  download(`${takes.length > 1 ? "slices" : folders[0]}.zip`, zip);
  for (const take of takes) take.saved = take.result;
}
