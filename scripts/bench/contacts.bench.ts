// How many labelled clips are marked right, as they are and as other tools might deliver them.
import { analyzeContacts } from "heelstrike/mark";
import type { AnimationClip } from "three";
import { rowsFor } from "./contacts/rows.js";
import {
  footBones,
  labelledRigs,
  loadFiles,
  loadLabelled,
  markedName,
  type Score,
  score,
  scoreTake,
} from "./contacts/truth.js";
import { vary } from "./contacts/variants.js";
import { quantile } from "./timing/errors.js";

type Result = Score & { warnings: string[]; clip: string };

const AS_THEY_ARE = "as they are";

const corpus = process.env.HEELSTRIKE_CORPUS;
if (!corpus) console.log("Skipped: HEELSTRIKE_CORPUS is not set.");
else for (const folder of ["rigs", "exports"]) report(folder, await measure(corpus, folder));

async function measure(corpus: string, folder: string): Promise<Map<string, Result[]>> {
  const rows = new Map<string, Result[]>();
  for (const labelled of labelledRigs(corpus, folder)) {
    const { root, clips } = await loadLabelled(corpus, labelled);
    const note = (row: string, clip: string, result: Omit<Result, "clip">) =>
      rows.set(row, [...(rows.get(row) ?? []), { ...result, clip: `${labelled.id} ${clip}` }]);

    for (const method of ["sole", "band"] as const) {
      const settings = { method, clips: labelled.clips.map(markedName) };
      const analysis = await analyzeContacts(root, clips, settings);
      for (const label of labelled.clips) {
        const { contacts = [], warnings = [] } =
          analysis.clips.find(({ name }) => name === markedName(label)) ?? {};
        const row = method === "sole" ? AS_THEY_ARE : `${AS_THEY_ARE}, with --method band`;
        note(row, label.name, { ...score(label, contacts), warnings });
      }
    }
    for (const label of labelled.clips) {
      const clip = clips.find(({ name }) => name === markedName(label)) as AnimationClip;
      for (const [row, variants] of rowsFor(labelled, label)) {
        const take = await vary({ root, clip, feet: footBones(labelled) }, ...variants);
        note(row, label.name, await scoreTake(label, take));
      }
      if (label.file) {
        const alone = await loadFiles(corpus, [label.file]);
        const take = { root: alone.root, clip: alone.clips[0] as AnimationClip };
        note("FBX clips with no character", label.name, await scoreTake(label, take));
      }
    }
  }
  return rows;
}

function report(folder: string, rows: Map<string, Result[]>): void {
  console.log(`${folder}: clips whose every plant is within its tolerance, with no bones named`);
  console.table(
    [...rows].map(([clips, results]) => {
      const count = (right: boolean, warned: boolean) =>
        results.filter((each) => each.right === right && warned === each.warnings.length > 0)
          .length;
      const errors = results.flatMap((result) => result.errors).map(Math.abs);
      return {
        clips,
        right: `${count(true, true) + count(true, false)} of ${results.length}`,
        "wrong, with no warning": count(false, false),
        "right, with a warning": count(true, true),
        "median error (ms)": Math.round(quantile(errors, 0.5)),
      };
    }),
  );
  for (const { clip, right, warnings } of rows.get(AS_THEY_ARE) ?? []) {
    if (right && warnings.length === 0) continue;
    console.log(`${right ? "Right" : "Wrong"}: ${clip}. ${warnings.join("; ") || "No warning"}`);
  }
}
