import type { AnimationClip, Object3D } from "three";
import type { ClipMarkup, Contact, Markup } from "../contact/markup.js";
import { failure, refuseUnknownKeys } from "../errors.js";
import { RawMeasurer, startTools, validateMarkup } from "../wasm/tools.js";
import { fingerprint } from "./fingerprint.js";
import { Sampler } from "./sampler.js";
import type { ThreeKit } from "./three-kit.js";
import { firstKeyTime, onlyMorphs, refuseBrokenTracks } from "./tracks.js";
import type { ClipAnalysis, Clips, ContactAnalysis, MarkSettings } from "./types.js";

const SETTINGS = ["clips", "bones", "up", "method", "expect", "strikes", "keep", "name"];

const SAMPLES_A_SECOND = 240;
const FEWEST_SAMPLES = 240;
/** The longest clip is still sampled 120 times a second. */
const MOST_SAMPLES = 72_000;
const LONGEST_CLIP = 600;
const MOST_NODES = 5000;
/** Poses of each clip, and the clips, from which the feet are found. */
const SURVEY_POSES = 24;
const SURVEY_CLIPS = 32;

type Named = [name: string, clip: AnimationClip];

/** @internal */
export async function analyze(
  kit: ThreeKit,
  root: Object3D,
  clips: Clips,
  settings: MarkSettings,
): Promise<ContactAnalysis> {
  if (!root?.isObject3D)
    throw failure("invalid-rig", "root must be a three.js object, such as gltf.scene");
  if (typeof settings !== "object" || !settings)
    throw failure("invalid-option", "settings must be an object");
  refuseUnknownKeys(settings, SETTINGS, "settings");
  const { clips: wanted, keep, name = root.name, ...rules } = settings;
  const all = named(clips);
  const chosen = choose(all, wanted);
  const sampler = new Sampler(await kit.core(), root);
  if (sampler.size > MOST_NODES) {
    throw failure("too-large", `the rig has ${sampler.size} nodes, and the limit is ${MOST_NODES}`);
  }
  startTools();
  if (keep !== undefined) validateMarkup(keep);
  const up = (rules.up ?? keep?.up ?? "y") as MarkSettings["up"];
  const bones =
    Object.keys(rules.bones ?? {}).length > 0 ? rules.bones : (keep?.bones ?? rules.bones);

  const measurer = survey(sampler, all, { ...rules, bones, up });
  try {
    choose(all, rules.strikes?.flatMap((strike) => strike.clip ?? []) ?? []);
    const feet = (measurer.feet() as [string, string][]).map(([name, bone]) => ({ name, bone }));
    const reports = chosen.map((clip) => measure(measurer, sampler, clip, keep));
    const entries = reports.map(({ name, duration, contacts }, index): [string, ClipMarkup] => {
      const [, clip] = chosen[index] as Named;
      const omit = earlierClip(keep, name)?.omit;
      const measured = { duration: Number(duration.toFixed(5)), fingerprint: fingerprint(clip) };
      return [name, { ...measured, ...(omit?.length ? { omit } : {}), contacts }];
    });

    const morphed = all.length > 0 && all.every(([, clip]) => onlyMorphs(clip));
    const warnings: string[] = morphed ? [] : measurer.warnings();
    for (const [name, clip] of Object.entries(keep?.clips ?? {})) {
      const isCorrected = clip.omit?.length || clip.contacts.some(isHandWritten);
      if (!isCorrected || chosen.some(([other]) => other === name)) continue;
      entries.push([name, clip]);
      if (all.some(([other]) => other === name)) continue;
      warnings.push(`clip "${name}" is not in the rig, and is kept for its hand-written contacts`);
    }
    return {
      markup: {
        format: "heelstrike-contacts",
        version: 1,
        source: { name: String(name) },
        ...(up !== "y" && { up }),
        ...(keep?.bones && { bones }),
        ...(keep?.events && { events: keep.events }),
        clips: Object.fromEntries(entries),
      },
      feet,
      clips: reports,
      warnings: [...warnings, ...reports.flatMap((report) => report.warnings)],
    };
  } finally {
    measurer.free();
  }
}

/** @internal */
export function isHandWritten(contact: Contact): boolean {
  return contact.bone === undefined || contact.bone === null;
}

function named(clips: Clips): Named[] {
  const all: Named[] = Array.isArray(clips)
    ? clips.map((clip) => [clip?.name, clip])
    : Object.entries(clips ?? [undefined]);
  const seen = new Set<string>();
  for (const [name, clip] of all) {
    if (!Array.isArray(clip?.tracks)) {
      throw failure(
        "invalid-option",
        "clips must be an array of AnimationClips, or an object of them by name",
      );
    }
    if (seen.has(name)) {
      throw failure(
        "duplicate-clip",
        `two clips are named "${name}": pass them as { Walk: clip, Run: clip }`,
      );
    }
    seen.add(name);
    refuseBrokenTracks(name, clip);
  }
  return all;
}

function choose(all: Named[], wanted: readonly string[] | undefined): Named[] {
  if (wanted !== undefined && !Array.isArray(wanted)) {
    throw failure("invalid-option", "settings: clips must be an array of names");
  }
  const names = all.map(([name]) => name);
  for (const name of wanted ?? []) {
    if (names.includes(name)) continue;
    throw failure(
      "unknown-clip",
      `the rig has no clip named "${name}" (it has: ${names.join(", ")})`,
    );
  }
  const chosen = all.filter(([name]) => wanted?.includes(name) ?? true);
  for (const [name, { duration }] of chosen) {
    if (duration <= LONGEST_CLIP) continue;
    throw failure(
      "too-long",
      `clip "${name}" lasts ${duration} s, and the limit is ${LONGEST_CLIP} s`,
    );
  }
  return chosen;
}

function survey(sampler: Sampler, all: Named[], rules: MarkSettings): RawMeasurer {
  const clips = all.map(([, clip]) => clip);
  const moving = clips.filter((clip) => clip.duration > 0 && sampler.moves(clip));
  const surveyed = moving.filter(
    (_, index) => index % Math.ceil(moving.length / SURVEY_CLIPS) === 0,
  );
  const rest = sampler.rest();
  const poses = new Float32Array(surveyed.length * SURVEY_POSES * rest.length);
  surveyed.forEach((clip, index) => {
    poses.set(sampler.sample(clip, SURVEY_POSES), index * SURVEY_POSES * rest.length);
  });
  return new RawMeasurer(
    sampler.nodes(clips),
    rest,
    sampler.vertices(),
    poses,
    SURVEY_POSES,
    rules,
  );
}

function measure(
  measurer: RawMeasurer,
  sampler: Sampler,
  [name, clip]: Named,
  keep?: Markup,
): ClipAnalysis {
  const dense = Math.max(FEWEST_SAMPLES, Math.round(clip.duration * SAMPLES_A_SECOND));
  const matrices = sampler.sample(clip, Math.min(dense, MOST_SAMPLES) + 1, measurer.watched());
  const report = measurer.measure(
    name,
    clip.duration,
    firstKeyTime(clip),
    matrices,
  ) as ClipAnalysis;
  if (onlyMorphs(clip)) {
    report.warnings = [
      `clip "${name}" moves only morph targets, which cannot be measured: ` +
        "write its contacts with --event",
    ];
  } else if (clip.tracks.length > 0 && !sampler.moves(clip)) {
    report.warnings = [`clip "${name}" moves no bone of this rig (it has ${clip.tracks[0]?.name})`];
  }

  // A hand-written "left" is a correction, so it replaces the measured ones.
  const earlier = earlierClip(keep, name);
  const omitted = earlier?.omit ?? [];
  const kept = earlier?.contacts.filter(isHandWritten) ?? [];
  const corrected = [...omitted, ...kept.map((contact) => contact.name)];
  report.warnings = report.warnings.filter((doubt) => !isSettled(doubt, report, corrected));
  const measured = report.contacts.filter(({ name }) => !corrected.includes(name));
  report.contacts = [...measured, ...kept].sort((a, b) => a.phase - b.phase);
  for (const lost of new Set(earlier?.contacts.map((contact) => contact.name))) {
    if (omitted.includes(lost) || report.contacts.some((contact) => contact.name === lost))
      continue;
    report.warnings.push(
      `clip "${name}" no longer has "${lost}": it had a bone, so it was not kept as hand-written`,
    );
  }
  const known = report.curves.map((curve) => curve.name);
  for (const unknown of omitted.filter((other) => !known.includes(other))) {
    report.warnings.push(
      `clip "${name}" omits "${unknown}", which is not among its measured names (${known.join(", ")}): take it out of that clip's "omit" list`,
    );
  }
  return report;
}

/** A doubt about one foot ends when that foot is corrected, and any other when one foot is. */
function isSettled(doubt: string, { name, curves }: ClipAnalysis, corrected: string[]): boolean {
  const feet = curves.filter(({ kind }) => kind === "foot").map((curve) => curve.name);
  const doubted = feet.filter((foot) => doubt.startsWith(`clip "${name}": foot "${foot}"`));
  const settling = doubted.length > 0 ? doubted : feet;
  return corrected.some((foot) => settling.length === 0 || settling.includes(foot));
}

function earlierClip(keep: Markup | undefined, name: string): ClipMarkup | undefined {
  return keep && Object.hasOwn(keep.clips, name) ? keep.clips[name] : undefined;
}
