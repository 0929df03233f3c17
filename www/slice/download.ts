import { zipSync } from "fflate";
import type { EditedManifest, SliceSettings } from "heelstrike/slice";
import { download } from "../shared/files.js";
import { isCancelled } from "../shared/tasks.js";
import { reportError } from "../shell/notices.js";
import { settingsSettled } from "./settings.js";
import { ask } from "./slicer.js";
import type { Take } from "./take.js";

/** Saves what `heelstrike slice` would write: with several takes, a folder for each. */
export async function downloadZip(takes: Take[]): Promise<void> {
  let culprit = "The zip";
  try {
    await settingsSettled();
    const files = takes.map(({ file }) => file.value);
    const names = takes.map(({ fileName }) => fileName);
    const folders = await ask("folderNames", {}, names);
    const entries: Record<string, Uint8Array> = {};
    for (const [index, take] of takes.entries()) {
      culprit = take.name;
      const file = files[index];
      if (!file) throw new Error(`${take.cutsPath} cannot be read`);
      const settings: SliceSettings = file.clips
        ? { manifest: file as EditedManifest }
        : { ...file.settings };
      const prefix = takes.length > 1 ? `${folders[index]}/` : "";
      const sliced = await take.recording.slice({ ...settings, name: take.fileName });
      for (const [path, bytes] of sliced.files) entries[prefix + path] = bytes;
    }
    const zip = zipSync(entries, { level: 0 }) as Uint8Array<ArrayBuffer>;
    download(`${takes.length > 1 ? "slices" : folders[0]}.zip`, zip);
  } catch (error) {
    if (!isCancelled(error)) reportError(error, `${culprit} could not be downloaded`);
  }
}
