import { readFile, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import { Command, InvalidArgumentError, Option } from "commander";
import { failure, messageOf } from "../errors.js";
import { refuseHugeFile } from "../slice/input.js";
import type { EditedManifest, Manifest, RecordedSettings, SliceSettings } from "../slice.js";
import { checkOutput, replaceOutput } from "./slice-output.js";
import { report } from "./slice-report.js";
import { recover } from "./swap-files.js";
import { progressLine } from "./terminal.js";
import { utf8Text } from "./utf8.js";

interface Flags extends Partial<RecordedSettings> {
  out: string;
  manifest?: string;
  json?: boolean;
}

const EXAMPLES = `
Reads WAV, AIFF, CAF, FLAC, MP3, Ogg Vorbis, Opus, M4A and WebM, up to 60 minutes.
Writes the clips, manifest.json and proof/*.png. Look at the pictures.

Examples:
  heelstrike slice walk.wav --out public/steps
  heelstrike slice grass.flac stone.flac --out public/steps --format ogg --high-pass 60
  heelstrike slice kit.wav --out drums --mode dense --pool all
  heelstrike slice walk.wav --out public/steps --manifest public/steps/manifest.json`;

export function sliceCommand(): Command {
  const choice = (flags: string, help: string, choices: string[]) =>
    new Option(flags, help).choices(choices);
  return new Command("slice")
    .summary("cut a recording into one-shots")
    .description("Cut a recording of steps, shots, impacts or words into one clip for each hit.")
    .argument("<file...>", "recordings; with several, each gets a subfolder")
    .requiredOption("-o, --out <folder>", "where to write; a rerun replaces only its own files")
    .option("--json", "print the manifest instead of a table (an array, for several files)")
    .optionsGroup("Finding hits:")
    .addOption(
      choice("--mode <mode>", "hits by default; dense for a drum kit; phrases keeps speech whole", [
        "hits",
        "dense",
        "phrases",
      ]),
    )
    .option("--sensitivity <0..1>", "higher finds more hits (default: 0.5)", number)
    .option(
      "--min-gap <seconds>",
      "least time between attacks (default: 0.04), or pause between phrases (0.35)",
      number,
    )
    .option("--count <n>", "keep the n clearest hits", number)
    .option("--manifest <file>", "cut where an edited manifest says, instead of finding hits")
    .optionsGroup("Cutting:")
    .option("--pre-roll <seconds>", "kept before each attack (default: 0.01)", number)
    .option("--tail-db <dB>", "end a tail this far from its top (default: -42)", number)
    .option("--fade-in <seconds>", "(default: 0.004)", number)
    .option("--fade-out <seconds>", "(default: 0.04)", number)
    .option("--high-pass <Hz>", "remove rumble and DC under this frequency; try 60", number)
    .optionsGroup("Writing:")
    .option("--pool <n|all|auto>", "clips in the pool (default: auto, the cleanest 6 to 8)", pool)
    .addOption(choice("--format <format>", "wav by default", ["wav", "ogg", "mp3"]))
    .option("--bit-depth <16|24|32>", "for wav; 32 is floating point (default: 16)", number)
    .addHelpText("after", EXAMPLES)
    .action(run);
}

/** One bad take does not stop the others. */
async function run(files: string[], { out, json, manifest, ...choices }: Flags): Promise<void> {
  if (manifest !== undefined && files.length > 1) {
    throw failure("invalid-option", "--manifest describes one recording, but several were given");
  }
  // An unset shell variable must not mean the current folder.
  if (out === "") throw failure("invalid-option", "--out must name a folder");
  const { folderNames } = await import("../slice.js");
  const folders = files.length > 1 ? folderNames(files).map((name) => join(out, name)) : [out];
  // First, since the edited manifest may be among the files that a killed run had moved aside.
  for (const folder of folders) recover(folder);
  const edited = manifest === undefined ? undefined : await readManifest(manifest);

  const manifests: Manifest[] = [];
  for (const [index, file] of files.entries()) {
    const folder = folders[index] ?? out;
    try {
      const made = await sliceFile(file, folder, { ...choices, manifest: edited });
      manifests.push(made);
      if (!json) console.log(report(made, folder));
    } catch (error) {
      const { code } = error as { code?: string };
      if (code === "invalid-option") throw inTermsOfFlags(error, choices);
      console.error(`heelstrike: ${file}: ${messageOf(error)}`);
      process.exitCode = 1;
    }
  }
  const printed = files.length > 1 ? manifests : manifests[0];
  if (json && printed) console.log(JSON.stringify(printed, null, 2));
}

/** The library knows `--tail-db` as `tailDb`. */
function inTermsOfFlags(error: unknown, given: object): unknown {
  const [, key = "", problem] = /^settings: (\w+)(.*)/s.exec(messageOf(error)) ?? [];
  const flag = `--${key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
  return key in given ? failure("invalid-option", `${flag}${problem}`, error) : error;
}

async function sliceFile(file: string, folder: string, settings: SliceSettings): Promise<Manifest> {
  checkOutput(folder);
  const { slice } = await import("../slice.js");
  const name = basename(file);
  const progress = progressLine(name);
  const { manifest, files } = await slice(await read(file), {
    ...settings,
    name,
    onProgress: progress.show,
  }).finally(progress.clear);
  if (manifest.clips.length === 0) {
    const why = manifest.warnings.join("; ") || "the manifest has no clips";
    throw failure("no-hits", `nothing was written: ${why}`);
  }
  for (const warning of [...manifest.warnings, ...(await replaceOutput(folder, files, file))]) {
    console.error(`heelstrike: ${file}: warning: ${warning}`);
  }
  return manifest;
}

async function read(file: string): Promise<Uint8Array> {
  try {
    refuseHugeFile((await stat(file)).size);
    return await readFile(file);
  } catch (error) {
    const plain = {
      ENOENT: "no such file",
      EISDIR: "this is a folder, not a file; for one of sounds, use heelstrike build",
    };
    const problem = plain[(error as { code?: string }).code as keyof typeof plain];
    throw problem ? failure("unreadable-file", problem, error) : error;
  }
}

async function readManifest(file: string): Promise<EditedManifest> {
  try {
    return JSON.parse(utf8Text(await read(file)));
  } catch (error) {
    const problem = messageOf(error).replace(/\s+/g, " ");
    const kind = error instanceof SyntaxError ? "not JSON: " : "";
    throw failure("invalid-manifest", `${file}: ${kind}${problem}`, error);
  }
}

function number(text: string): number {
  const value = text.trim() === "" ? Number.NaN : Number(text);
  if (!Number.isFinite(value)) throw new InvalidArgumentError("It must be a number.");
  return value;
}

function pool(text: string): RecordedSettings["pool"] {
  if (text === "all" || text === "auto") return text;
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("It must be a number, all or auto.");
  return Number(text);
}
