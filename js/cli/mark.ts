import { Command, InvalidArgumentError, Option } from "commander";
import type { MarkOptions, Pair } from "./mark-run.js";

export function markCommand(): Command {
  return new Command("mark")
    .summary("find the phases at which a rig's feet land")
    .description(
      "Plays each clip of a rig through your project's three.js, finds the phases at which its " +
        "feet land, and writes them as a data module with a proof picture for each clip.",
    )
    .argument("<rig>", "a .glb, .gltf, .vrm, .vrma, .fbx or .bvh file")
    .argument("[clip-files...]", "more files, whose clips play on that rig")
    .option(
      "-o, --out <file>",
      "a .js, .ts or .json file; without it, the contacts are only listed",
    )
    .option("--clip <name>", "mark only this clip; repeatable", (name, names: string[] = []) => [
      ...names,
      name,
    ])
    .option(
      "--bone <name=bone>",
      "a foot, as left=LeftFoot, in place of those found; repeatable",
      pairs,
    )
    .addOption(
      new Option("--up <axis>", "the rig's up axis (default: the one in --out, or else y)").choices(
        ["x", "y", "z", "-x", "-y", "-z"],
      ),
    )
    .addOption(
      new Option(
        "--method <name>",
        "sole: it touches the floor and grips; band: the bone enters its lowest 5%",
      )
        .choices(["sole", "band"])
        .default("sole"),
    )
    .option("--expect <count>", "fail unless each foot has this many plants in each clip", count)
    .option("--strike <[clip:]name=bone>", "mark the bone's peak speed; repeatable", pairs)
    .option("--reach <[clip:]name=bone>", "mark the bone's full reach; repeatable", pairs)
    .option(
      "--event <clip:name=phase>",
      "add a hand-written contact, or with =none leave that name out; survives re-runs; repeatable",
      pairs,
    )
    .option("--proof <folder>", "where the pictures go (default: beside --out, ending in .proof)")
    .option("--no-proof", "draw no pictures")
    .option("--check", "write nothing, and fail if --out no longer matches the rig")
    .action(async (rig: string, clipFiles: string[], options: MarkOptions) => {
      const { mark } = await import("./mark-run.js");
      await mark([rig, ...clipFiles], options);
    });
}

function pairs(text: string, earlier: Pair[] = []): Pair[] {
  const [, key, value] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
  if (!key || !value) throw new InvalidArgumentError("It needs something on both sides of an =.");
  return [...earlier, [key, value]];
}

function count(text: string): number {
  if (!/^\d{1,6}$/.test(text)) throw new InvalidArgumentError("It must be a whole number.");
  return Number(text);
}
