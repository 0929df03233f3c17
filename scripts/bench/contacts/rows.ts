// The rows of the benchmark: each way in which a labelled clip is delivered again.
import { feetUnderRoot, skimming } from "./loose-feet.js";
import type { LabelledClip, LabelledRig } from "./truth.js";
import * as made from "./variants.js";

/** Leaves out those that make no sense for this clip. */
export function rowsFor(rig: LabelledRig, clip: LabelledClip): [string, made.Variant[]][] {
  const meshed = !rig.file.endsWith(".bvh");
  // The labelled loops of the other folder travel, or have no closing key as it is.
  const closed = clip.loop && rig.file.startsWith("rigs");
  const rows: Record<string, made.Variant[] | false> = {
    "each clip alone on its rig": [],
    "keys from frame 1": [made.fromFrameOne],
    "no closing key": closed && [made.unclosed],
    "no closing key, and keys from frame 1": closed && [made.unclosed, made.fromFrameOne],
    "a lowered swing": !clip.name.includes("stairs") && [skimming(rig.hipHeight)],
    "feet under the root": [feetUnderRoot],
    "misleading names": [made.misnamed],
    "feet under the root, and misleading names": [feetUnderRoot, made.misnamed],
    "bones renamed to numbers": [made.anonymous],
    "a hundredth of the size": [made.scaled(0.01)],
    "at half speed": [made.retimed(2)],
    "three strides": closed && [made.repeated(3)],
    "turned by 130°": [made.rotated(0, 130, 0)],
    "tilted forwards by 5°": [made.rotated(5, 0, 0)],
    "tilted backwards by 10°": [made.rotated(-10, 0, 0)],
    "tilted sideways by 8°": [made.rotated(0, 0, 8)],
    "Z up": [made.zUp],
    "raised off the origin's floor": [made.raised(3)],
    "0.3° of jitter in every joint": [made.jittered(0.3)],
    "stepped keys, 30 a second": [made.stepped(30)],
    "captures with all travel removed": !meshed && [made.travelRemoved],
    "mesh removed": meshed && [made.meshless],
    "resting in the clip's first pose": [made.posed],
    "that, and mesh removed": meshed && [made.meshless, made.posed],
    "the mannequin, written out as BVH": rig.id === "mannequin" && [made.throughBvh],
  };
  return Object.entries(rows).flatMap(([row, variants]) => (variants ? [[row, variants]] : []));
}
