import { readFileSync } from "node:fs";
import { join } from "node:path";
import { analyzeContacts, measureContacts } from "heelstrike/mark";
import {
  labelledRigs,
  loadFiles,
  loadLabelled,
  markedName,
  score,
  scoreTake,
} from "../../scripts/bench/contacts/truth.js";
import * as made from "../../scripts/bench/contacts/variants.js";
import { expect, heelstrike, test } from "../support/fixtures.js";

const rigNamed = (corpus, id) => labelledRigs(corpus).find((rig) => rig.id === id);

for (const [folder, least] of Object.entries({ rigs: 37, exports: 36 })) {
  test(`${least} of the 38 clips in ${folder} are right, and the rest warn`, async ({ corpus }) => {
    const [right, wrong] = [[], []];
    for (const labelled of labelledRigs(corpus, folder)) {
      const { root, clips } = await loadLabelled(corpus, labelled);
      const analysis = await analyzeContacts(root, clips, {
        clips: labelled.clips.map(markedName),
      });
      for (const clip of labelled.clips) {
        const { contacts, warnings } = analysis.clips.find(({ name }) => name === markedName(clip));
        const title = `${labelled.id} ${clip.name}`;
        (score(clip, contacts).right ? right : wrong).push(title);
        if (wrong.includes(title)) expect(warnings, title).not.toEqual([]);
      }
    }
    expect(right.length, `wrong: ${wrong}`).toBeGreaterThanOrEqual(least);
  });
}

test("the mannequin's walk is right however it is delivered", async ({ corpus }) => {
  const labelled = rigNamed(corpus, "mannequin");
  const label = labelled.clips.find(({ name }) => name === "Walk_Loop");
  const { root, clips } = await loadLabelled(corpus, labelled);
  const walk = { root, clip: clips.find(({ name }) => name === label.name) };
  const variants = {
    "root motion": [made.moving(1.09)],
    "three strides": [made.repeated(3)],
    tilt: [made.rotated(8, 0, 0)],
    "Z up": [made.zUp],
    BVH: [made.throughBvh],
    "all at once": [
      made.repeated(3),
      made.moving(1.09),
      made.rotated(-4, 0, 2),
      made.throughBvh,
      made.zUp,
    ],
  };
  for (const [title, steps] of Object.entries(variants)) {
    const { right, errors } = await scoreTake(label, await made.vary(walk, ...steps));
    expect(right, `${title}: ${errors}`).toBe(true);
  }
});

test("treading water and hanging in a jump are silent, though feet pass the floor", async ({
  corpus,
}) => {
  for (const [id, name] of [
    ["mannequin", "Swim_Idle_Loop"],
    ["knight", "Jump_Idle"],
  ]) {
    const { root, clips } = await loadLabelled(corpus, rigNamed(corpus, id));
    expect(
      (await measureContacts(root, clips, { clips: [name] })).clips[name].contacts,
      name,
    ).toEqual([]);
  }
});

test("FBX clips are named after their files, and right with no character", async ({ corpus }) => {
  for (const label of rigNamed(corpus, "mannequin-fbx").clips) {
    const { root, clips } = await loadFiles(corpus, [label.file]);
    const markup = await measureContacts(root, clips);
    expect(score(label, markup.clips[markedName(label)].contacts).right, label.file).toBe(true);
  }
});

test("the command marks the robot, and a Draco rig", ({ corpus, scratch }) => {
  for (const labelled of [rigNamed(corpus, "robot"), rigNamed(corpus, "fox-draco")]) {
    const out = join(scratch, `${labelled.id}.json`);
    const { status, stderr } = heelstrike(["mark", join(corpus, labelled.file), "--out", out]);
    expect(status, stderr).toBe(0);
    const { clips } = JSON.parse(readFileSync(out, "utf8"));
    for (const clip of labelled.clips) {
      expect(score(clip, clips[clip.name].contacts).right, clip.name).toBe(true);
    }
  }
});

test("an up axis that stands the fox on its hind feet is doubted", ({ corpus, scratch }) => {
  const fox = join(corpus, rigNamed(corpus, "fox").file);
  const args = ["mark", fox, "--up", "z", "--clip", "Run", "--no-proof", "--out", "a.json"];
  expect(heelstrike(args, scratch).stderr).toMatch(/lies down.*--up y/);
});
