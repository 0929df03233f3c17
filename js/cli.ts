#!/usr/bin/env node
import { createRequire } from "node:module";
import { Command } from "commander";
import { buildCommand } from "./cli/build.js";
import { markCommand } from "./cli/mark.js";
import { sliceCommand } from "./cli/slice.js";
import { studioCommand } from "./cli/studio.js";
import { messageOf } from "./errors.js";

const { version } = createRequire(import.meta.url)("../package.json") as { version: string };

try {
  await new Command("heelstrike")
    .description(
      "Build a folder of sounds for a game, cut a recording into one-shots, and mark where an animation's feet land.",
    )
    .version(version)
    .addCommand(buildCommand())
    .addCommand(sliceCommand())
    .addCommand(markCommand())
    .addCommand(studioCommand())
    .parseAsync();
} catch (error) {
  console.error(`heelstrike: ${messageOf(error)}`);
  process.exitCode = 1;
}
