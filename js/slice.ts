import { refuseUnknownKeys } from "./errors.js";
import { clipEncoder } from "./slice/encoders.js";
import { decodeFile, nameOf } from "./slice/input.js";
import { Pacer } from "./slice/pacer.js";
import { withPlan } from "./slice/plan.js";
import type {
  AudioInput,
  DecodedAudio,
  Manifest,
  SliceResult,
  SliceSettings,
  WorkOptions,
} from "./slice/types.js";
import { safeStem, startTools } from "./wasm/tools.js";

export type { HeelstrikeError } from "./errors.js";
export type * from "./slice/types.js";

/**
 * Cuts a recording into one-shots, with a manifest and proof pictures.
 *
 * ```js
 * const { manifest, files } = await slice(file, { format: "ogg" });
 * manifest.clips[2].end = 2.9;
 * const corrected = await slice(file, { manifest });
 * ```
 */
export function slice(input: AudioInput, settings: SliceSettings = {}): Promise<SliceResult> {
  return withPlan(input, settings, ["cutting", "drawing"], async (plan, pacer) => {
    const files = new Map<string, Uint8Array>();
    const planned: Manifest = plan.manifest();
    const encode = await clipEncoder(plan, planned);
    for (const [index, { file }] of planned.clips.entries()) {
      await pacer.reach("cutting", index / planned.clips.length);
      files.set(file, encode(index));
    }
    const pictures = plan.pictureFiles();
    for (const [index, file] of pictures.entries()) {
      await pacer.reach("drawing", index / pictures.length);
      files.set(file, plan.picture(index));
    }
    await pacer.reach("drawing", 1);

    // Encoding may have added to it.
    const manifest: Manifest = plan.manifest();
    files.set("manifest.json", new TextEncoder().encode(`${JSON.stringify(manifest, null, 2)}\n`));
    return { manifest, files } as SliceResult;
  });
}

/** The manifest that `slice` would give, without making any file. */
export function findHits(input: AudioInput, settings: SliceSettings = {}): Promise<Manifest> {
  return withPlan(input, settings, [], async (plan, pacer) => {
    await pacer.reach("analysing", 1);
    return plan.manifest();
  });
}

/** A file's samples at its own rate and with its own channels, exactly as `slice` hears them. */
export async function decode(
  file: ArrayBuffer | Uint8Array | Blob,
  options: WorkOptions = {},
): Promise<DecodedAudio> {
  refuseUnknownKeys(options, ["onProgress", "signal"], "decode");
  const pacer = new Pacer(["decoding"], options);
  startTools();
  const decoded = await decodeFile(file, pacer);
  await pacer.reach("decoding", 1);
  const name = nameOf(file);
  return name === undefined ? decoded : { ...decoded, name };
}

/** The subfolder that each of several takes goes into: safe names, no two alike in any case. */
export function folderNames(takes: readonly string[]): string[] {
  startTools();
  const taken = new Set<string>();
  return takes.map((take) => {
    const stem = safeStem(take);
    let folder = stem;
    for (let copy = 2; taken.has(folder.toLowerCase()); copy++) folder = `${stem}-${copy}`;
    taken.add(folder.toLowerCase());
    return folder;
  });
}
