import { Command, Option } from "commander";
import type { BuildFlags } from "./build-run.js";

const EXAMPLES = `
In the folder:
  door.wav          the event "door"
  ui/click.mp3      "ui/click"
  grass.pool/       ready-made variants: the pool "grass", trimmed and levelled
  stone.take.wav    a take, sliced into the pool "stone"
  wind.loop.flac    "wind", which loops
  music/theme.wav   on the music bus; ambient/ likewise
  bank.json         optional: the mix, options for those events, and events made of them

Examples:
  heelstrike build sound --out public/sound
  heelstrike build sound --out public/sound --watch
  heelstrike build sound --out public/sound --check`;

export function buildCommand(): Command {
  return new Command("build")
    .summary("turn a folder of sounds into a bank that a game loads")
    .description(
      "Encode a folder of sounds for every browser, and write a bank that plays them by name.",
    )
    .argument("<folder>", "the sounds; nothing in it is changed")
    .option("-o, --out <folder>", "where bank.json, bank.d.ts and the audio go")
    .addOption(
      new Option("--watch", "build again after each change, until you press Ctrl+C").conflicts(
        "check",
      ),
    )
    .option(
      "--check",
      "write nothing, and fail if the folder has a mistake or --out is not up to date",
    )
    .option("--json", "print the report as JSON")
    .option(
      "--cache <folder>",
      "where encoded audio is kept (default: node_modules/.cache/heelstrike)",
    )
    .addHelpText("after", EXAMPLES)
    .action(async (folder: string, flags: BuildFlags) => {
      const { build } = await import("./build-run.js");
      await build(folder, flags);
    });
}
