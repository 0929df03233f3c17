import { toBvh } from "../../scripts/bench/contacts/variants.js";
import { buildCharacter, characterGlb } from "../../scripts/examples/character.js";
import { drop, expect, folderTest as test, withoutWebGl } from "../support/studio.js";
import { loose, mark, markupOf, savedMarkup, settled, shown } from "./studio-mark-support.js";

test.use({ viewport: { width: 900, height: 600 } });
test.beforeEach(async ({ page, sound }) => {
  await withoutWebGl(page);
  await page.goto(`${sound.url}#mark`);
});

const HERO = "characters/hero/hero";
const clipNames = (page) => page.getByRole("radiogroup", { name: "Clip" }).locator("label");
const still = () => characterGlb({ ...buildCharacter(), clips: [] });

function bvh(name, character = buildCharacter()) {
  return toBvh({ root: character.root, clip: character.clips.find((clip) => clip.name === name) });
}

const YESTERDAY = {
  "hero.contacts.json": JSON.stringify({
    source: { name: "hero.glb" },
    clips: { Walk: { omit: ["right"], contacts: [{ name: "left", phase: 0.321 }] } },
  }),
  // As a formatter leaves it.
  "hero.contacts.ts": `// Animation contacts
    export default {
      source: { name: 'hero.glb' },
      clips: { Walk: { omit: ["right"], contacts: [{ name: "left", phase: 0.321 },], }, },
    } as const;`,
};

for (const [name, isTogether] of [
  ["hero.contacts.json", true],
  ["hero.contacts.ts", false],
]) {
  test(`${name}, dropped ${isTogether ? "with" : "after"} its rig, brings back its edits`, async ({
    page,
    sound,
    scratch,
  }) => {
    const files = [
      loose(scratch, "hero.glb", await characterGlb()),
      loose(scratch, name, YESTERDAY[name]),
    ];
    for (const some of isTogether ? [files] : files.map((file) => [file])) {
      await drop(page, some);
      await expect(shown(page)).toHaveText("hero.glb");
    }
    await expect(mark(page, "left")).toHaveAttribute("aria-valuenow", "0.321");
    const markup = await markupOf(page);
    expect(markup.clips.Walk).toEqual(JSON.parse(YESTERDAY["hero.contacts.json"]).clips.Walk);
    expect(markup.clips.Sneak.contacts).toHaveLength(2);
    expect(await savedMarkup(page, sound, `${HERO}.contacts.json`)).toEqual(markup);
  });
}

test("a dropped module is never run, and markup waits for its rig", async ({
  page,
  sound,
  scratch,
}) => {
  await drop(page, [
    loose(scratch, "a.contacts.js", "export default { clips: (window.ran = {}) };"),
  ]);
  await expect(page.getByRole("alert")).toContainText("a.contacts.js: it must export");
  expect(await page.evaluate("window.ran")).toBeUndefined();
  await drop(page, [loose(scratch, "hero.contacts.json", YESTERDAY["hero.contacts.json"])]);
  await expect(page.getByRole("alert")).toContainText("marks of hero.glb");
  expect(sound.files()).toEqual([]);
  await drop(page, [loose(scratch, "hero.glb", await characterGlb())]);
  await expect(mark(page, "left")).toHaveAttribute("aria-valuenow", "0.321");
});

test("clip files with no mesh, dropped in turn, add up", async ({ page, sound, scratch }) => {
  await drop(page, [loose(scratch, "Walk.bvh", bvh("Walk"))]);
  await expect(clipNames(page)).toHaveText(["Walk"]);
  await drop(page, [loose(scratch, "Sneak.bvh", bvh("Sneak"))]);
  await expect(clipNames(page)).toHaveText(["Walk", "Sneak"]);
  const markup = await savedMarkup(page, sound, "characters/Walk/Walk.contacts.json");
  expect(Object.keys(markup.clips)).toEqual(["Walk", "Sneak"]);
  await page.reload();
  await expect(clipNames(page)).toHaveText(["Walk", "Sneak"]);
});

test("a waiting character takes only clips that fit, and keeps them when dropped again", async ({
  page,
  sound,
  scratch,
}) => {
  const hero = loose(scratch, "hero.glb", await still());
  await drop(page, [hero]);
  await expect(page.getByText("hero.glb has no animation")).toBeVisible();
  await drop(page, [loose(scratch, "Crab.bvh", bvh("Walk").replace(/(ROOT|JOINT) /g, "$1 crab_"))]);
  await expect(shown(page)).toHaveText("Crab.bvh");
  await drop(page, [loose(scratch, "Stroll.bvh", bvh("Walk"))]);
  await expect(shown(page)).toHaveText("hero.glb");
  await mark(page, "left").press("Delete");
  const edited = await savedMarkup(page, sound, `${HERO}.contacts.json`);

  await drop(page, [hero]);
  await expect(page.getByText(`Replaced ${HERO}.glb`)).toBeVisible();
  await expect(clipNames(page)).toHaveText(["Stroll"]);
  expect(await savedMarkup(page, sound, `${HERO}.contacts.json`)).toEqual(edited);
  expect(sound.files()).toEqual([
    "characters/Crab/Crab.bvh",
    "characters/Crab/Crab.contacts.json",
    "characters/hero/Stroll.bvh",
    `${HERO}.contacts.json`,
    `${HERO}.glb`,
  ]);
});

test("characters that are dropped together stay apart, even with one name", async ({
  page,
  sound,
  scratch,
}) => {
  const character = buildCharacter();
  const only = (name) =>
    characterGlb({ ...character, clips: character.clips.filter((clip) => clip.name === name) });
  loose(scratch, "cast/hero.glb", await only("Walk"));
  loose(scratch, "cast/villain.glb", await only("Sneak"));
  loose(scratch, "cast/z/hero.glb", await only("Idle"));
  await drop(page, [`${scratch}/cast`]);
  await expect(page.getByRole("combobox", { name: "Character" }).locator("option")).toHaveCount(4);
  await settled(page);
  const markups = sound.files().filter((path) => path.endsWith(".json"));
  const clipsOf = (path) => [path, Object.keys(JSON.parse(sound.text(path)).clips)];
  expect(Object.fromEntries(markups.map(clipsOf))).toEqual({
    [`${HERO}.contacts.json`]: ["Walk"],
    "characters/villain/villain.contacts.json": ["Sneak"],
    "characters/hero-2/hero.contacts.json": ["Idle"],
  });
});

test("a character joins the clips that came first, and changed keyframes are pointed out", async ({
  page,
  sound,
  scratch,
}) => {
  const bare = buildCharacter();
  for (const mesh of bare.root.getObjectsByProperty("isMesh", true)) mesh.removeFromParent();
  bare.clips = bare.clips.filter(({ name }) => name === "Walk");
  await drop(page, [loose(scratch, "moves.glb", await characterGlb(bare))]);
  await expect(shown(page)).toHaveText("moves.glb");
  await mark(page, "left").press("Delete");
  await drop(page, [loose(scratch, "hero.glb", await still())]);
  await expect(shown(page)).toHaveText("hero.glb");
  const path = "characters/moves/hero.contacts.json";
  expect((await savedMarkup(page, sound, path)).clips.Walk.omit).toEqual(["left"]);
  expect(sound.files()).toEqual([path, "characters/moves/hero.glb", "characters/moves/moves.glb"]);

  for (const track of bare.clips[0].tracks) track.times = track.times.map((time) => 1.2 * time);
  await drop(page, [loose(scratch, "moves.glb", await characterGlb(bare))]);
  await expect(page.getByRole("alert")).toContainText('keyframes of "Walk" have changed');
  expect((await savedMarkup(page, sound, path)).clips.Walk.omit).toEqual(["left"]);
});

test("edits to the example are kept too, without its rig", async ({ page, sound }) => {
  await mark(page, "left").press("Delete");
  await settled(page);
  expect(sound.files()).toEqual(["characters/example/hiker.contacts.json"]);
  await page.reload();
  await expect(mark(page, "right")).toBeVisible();
  await expect(mark(page, "left")).toHaveCount(0);
});
