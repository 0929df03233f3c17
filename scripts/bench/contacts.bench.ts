// How many labelled clips are marked right, as they are and as other tools might deliver them.
import { measureContacts } from "heelstrike/mark";
import type { AnimationClip } from "three";
import {
  labelledRigs,
  loadFiles,
  loadLabelled,
  markedName,
  type Score,
  score,
  scoreTake,
} from "./contacts/truth.js";
import * as made from "./contacts/variants.js";
import { quantile } from "./timing/errors.js";

const VARIANTS: Record<string, made.Variant[]> = {
  "one clip alone": [],
  "bones renamed to numbers": [made.anonymous],
  "a hundredth of the size": [made.scaled(0.01)],
  "at half speed": [made.retimed(2)],
  "three strides": [made.repeated(3)],
  "turned by 130°": [made.rotated(0, 130, 0)],
  "tilted forwards by 5°": [made.rotated(5, 0, 0)],
  "tilted backwards by 10°": [made.rotated(-10, 0, 0)],
  "tilted sideways by 8°": [made.rotated(0, 0, 8)],
  "Z up": [made.zUp],
  "off the origin's floor": [made.raised(3)],
  "0.3° of jitter in every joint": [made.jittered(0.3)],
  "stepped keys, 30 a second": [made.stepped(30)],
  "mesh removed": [made.meshless],
  "resting in the clip's first pose": [made.posed],
  "that, and mesh removed": [made.meshless, made.posed],
};

const corpus = process.env.HEELSTRIKE_CORPUS;
if (corpus) await report(corpus);
else console.log("Skipped: HEELSTRIKE_CORPUS is not set.");

async function report(corpus: string): Promise<void> {
  const scores = new Map<string, Score[]>();
  const note = (row: string, result: Score) =>
    scores.set(row, [...(scores.get(row) ?? []), result]);
  for (const labelled of labelledRigs(corpus)) {
    const { root, clips } = await loadLabelled(corpus, labelled);
    for (const method of ["sole", "band"] as const) {
      const markup = await measureContacts(root, clips, {
        method,
        clips: labelled.clips.map(markedName),
      });
      for (const clip of labelled.clips) {
        note(
          `as they are, method ${method}`,
          score(clip, markup.clips[markedName(clip)]?.contacts ?? []),
        );
      }
    }
    for (const label of labelled.clips) {
      const clip = clips.find(({ name }) => name === markedName(label)) as AnimationClip;
      for (const [row, variants] of Object.entries(VARIANTS)) {
        if (!label.loop && row === "three strides") continue;
        note(row, await scoreTake(label, await made.vary({ root, clip }, ...variants)));
      }
      if (labelled.id === "mannequin") {
        note(
          "the mannequin as BVH",
          await scoreTake(label, await made.vary({ root, clip }, made.throughBvh)),
        );
      }
      if (label.file) {
        const alone = await loadFiles(corpus, [label.file]);
        note(
          "FBX clip with no character",
          await scoreTake(label, { root: alone.root, clip: alone.clips[0] as AnimationClip }),
        );
      }
    }
  }

  console.log("Clips whose every plant is within its label's tolerance, with no bones named");
  console.table(
    [...scores].map(([clips, results]) => {
      const errors = results.flatMap((result) => result.errors).map(Math.abs);
      return {
        clips,
        right: `${results.filter((result) => result.right).length} of ${results.length}`,
        "median error (ms)": Math.round(quantile(errors, 0.5)),
      };
    }),
  );
}
