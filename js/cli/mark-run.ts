import { join } from "node:path";
import type { Markup } from "../contact/markup.js";
import { failure } from "../errors.js";
import { analyze } from "../mark/analyze.js";
import { compareMarkup, listed } from "../mark/compare.js";
import { formatMarkup } from "../mark/format.js";
import { load } from "../mark/load.js";
import { drawContactProofs } from "../mark/proof.js";
import type { ContactAnalysis, MarkSettings, Rig, Strike } from "../mark/types.js";
import { formatOf, projectThree, readMarkup, readSource, save } from "./mark-files.js";
import { printable } from "./terminal.js";

export type Pair = [key: string, value: string];

export interface MarkOptions extends Pick<MarkSettings, "up" | "method" | "expect"> {
  out?: string;
  clip?: string[];
  bone?: Pair[];
  strike?: Pair[];
  reach?: Pair[];
  event?: Pair[];
  proof?: string | false;
  check?: boolean;
}

export async function mark(paths: string[], options: MarkOptions): Promise<void> {
  const { out, check, up, method, expect } = options;
  if (check && !out) throw failure("invalid-option", "--check needs --out, the markup to check");
  const format = out === undefined ? undefined : formatOf(out);
  const sources = await Promise.all(paths.map(readSource));
  const stored = out ? await readMarkup(out) : undefined;
  if (check && !stored) throw failure("missing-file", `there is no markup at ${out} to check`);

  const kit = projectThree();
  const rig = await load(kit, sources);
  if (rig.clips.length === 0) {
    throw failure("no-clips", `${rig.name} has no animation clips: name the clip files after it`);
  }
  const analysis = await analyze(kit, rig.root, rig.clips, {
    ...{ up, method, expect, name: rig.name, clips: options.clip },
    bones: bones(options.bone ?? []),
    strikes: [...strikes(options.strike, "speed"), ...strikes(options.reach, "reach")],
    keep: withEvents(stored, options.event ?? [], rig),
  });
  for (const warning of analysis.warnings) console.warn(`warning: ${printable(warning)}`);
  if (check && stored) return verify(stored, analysis, rig, out as string);

  for (const [name, { contacts }] of Object.entries(stored?.clips ?? {})) {
    if (contacts.length === 0 || Object.hasOwn(analysis.markup.clips, name)) continue;
    console.warn(printable(`warning: clip "${name}" was not marked this time, and leaves ${out}`));
  }
  describe(analysis);
  if (out) {
    const words = process.argv.slice(process.argv.indexOf("mark", 2));
    await save(
      out,
      formatMarkup(analysis.markup, { format, command: ["npx", "heelstrike", ...words] }),
    );
    console.log(`Wrote ${out}`);
  }
  const proof = options.proof ?? out?.replace(/\.[^.]+$/, ".proof");
  if (proof) {
    for (const [file, png] of drawContactProofs(analysis.clips)) await save(join(proof, file), png);
    console.log(`Drew each clip's proof in ${proof}`);
  }
}

function verify(stored: Markup, analysis: ContactAnalysis, rig: Rig, out: string): void {
  // A clip that --clip leaves out is not checked, and one that the rig has lost is a difference.
  const measured = new Set(analysis.clips.map((clip) => clip.name));
  const inRig = new Set(rig.clips.map((clip) => clip.name));
  const only = (markup: Markup, keeps: (name: string) => boolean) => ({
    clips: Object.fromEntries(Object.entries(markup.clips).filter(([name]) => keeps(name))),
  });
  const differences = compareMarkup(
    only(stored, (name) => measured.has(name) || !inRig.has(name)),
    only(analysis.markup, (name) => measured.has(name)),
  );
  if (differences.length > 0) {
    const problem = `${out} does not match ${rig.name}: ${differences.join("; ")}`;
    throw failure("stale-markup", `${printable(problem)}. Run this again without --check.`);
  }
  console.log(`${out} matches ${rig.name}`);
}

function describe({ feet, clips }: ContactAnalysis): void {
  const lines = [`Feet: ${feet.map(({ name, bone }) => `${name} (${bone})`).join(", ") || "none"}`];
  const width = Math.min(32, Math.max(...clips.map((clip) => clip.name.length)));
  for (const { name, duration, contacts } of clips) {
    lines.push(`${name.padEnd(width)} ${duration.toFixed(3).padStart(7)} s  ${listed(contacts)}`);
  }
  if (clips.every(({ contacts }) => contacts.length === 0)) {
    lines.push("No foot lands in any clip. If one should, check --up and the feet above.");
  }
  console.log(lines.map(printable).join("\n"));
}

function bones(pairs: Pair[]): Record<string, string> {
  const twice = pairs.find(([name], index) => pairs.findIndex(([other]) => other === name) < index);
  if (twice) throw failure("invalid-option", `--bone names "${twice[0]}" twice`);
  return Object.fromEntries(pairs);
}

function strikes(pairs: Pair[] = [], at: Strike["at"]): Strike[] {
  return pairs.map(([key, bone]) => ({ ...scoped(key), bone, at }));
}

/** Each `--event` replaces the stored contacts of its name in its clip, or with `none` omits it. */
function withEvents(stored: Markup | undefined, events: Pair[], rig: Rig): Markup {
  const clips = new Map(Object.entries(stored?.clips ?? {}));
  const replaced = new Set<string>();
  for (const [key, value] of events) {
    const { clip = "", name } = scoped(key);
    const phase = Number(value);
    const isNone = value === "none";
    if (!(isNone || (phase >= 0 && phase <= 1)) || !clip) {
      throw failure(
        "invalid-option",
        `--event ${key}=${value} must be CLIP:NAME=PHASE, with a phase from 0 to 1, or none`,
      );
    }
    if (!rig.clips.some((other) => other.name === clip)) {
      throw failure("unknown-clip", `--event: there is no clip named "${clip}"`);
    }
    const others = clips
      .get(clip)
      ?.contacts.filter((other) => replaced.has(key) || other.name !== name);
    const omit = clips.get(clip)?.omit?.filter((other) => other !== name) ?? [];
    // A plant that is only being moved should sound as hard as it did.
    const { strength } = stored?.clips[clip]?.contacts.find((other) => other.name === name) ?? {};
    const contact = strength === undefined ? { name, phase } : { name, phase, strength };
    clips.set(clip, {
      ...clips.get(clip),
      omit: isNone ? [...omit, name] : omit,
      contacts: [...(others ?? []), ...(isNone ? [] : [contact])],
    });
    replaced.add(key);
  }
  return { ...stored, clips: Object.fromEntries(clips) };
}

/** Splits `clip:name` at its last colon, since clips' names may have them. */
function scoped(key: string): { clip?: string; name: string } {
  const colon = key.lastIndexOf(":");
  return { clip: colon < 0 ? undefined : key.slice(0, colon), name: key.slice(colon + 1) };
}
