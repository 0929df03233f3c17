import { recordPlaybacks } from "heelstrike/playwright";
import { buildCharacter, characterGlb } from "../../scripts/examples/character.js";
import { toneWav } from "../../scripts/examples/tone.js";
import { heelstrike } from "../support/fixtures.js";
import {
  button,
  drag,
  enter,
  expect,
  field,
  select,
  folderTest as test,
  withoutWebGl,
} from "../support/studio.js";
import { mark, markupOf, openHero, savedMarkup, settled } from "./studio-mark-support.js";

test.use({ viewport: { width: 900, height: 600 } });
test.beforeEach(({ page }) => withoutWebGl(page));

const MARKUP = "hero.contacts.json";

/** Marks again on the command line, which must change nothing. */
function survivesRerun(sound) {
  const before = sound.text(MARKUP);
  const { status, stderr } = heelstrike(
    ["mark", "hero.glb", "--out", MARKUP, "--no-proof"],
    sound.path,
  );
  expect(status, stderr).toBe(0);
  expect(sound.text(MARKUP)).toBe(before);
}

test("a named mark is added, given a sound, heard, and kept by the command line", async ({
  page,
  sound,
}) => {
  const playbacks = await recordPlaybacks(page);
  sound.write({ "fight/punch.wav": toneWav(0.77) });
  await openHero(page, sound);
  await page.getByRole("slider", { name: "Phase" }).fill("0.4");
  await enter(field(page, "Name of a new mark"), "punch");
  await expect(mark(page, "punch")).toBeFocused();
  await select(page, "Sound of punch", "fight/punch");
  const { events, clips } = await savedMarkup(page, sound);
  expect(events).toEqual({ punch: "fight/punch" });
  expect(clips.Walk.contacts).toContainEqual({ name: "punch", phase: 0.4 });
  survivesRerun(sound);

  await button(page, "Play").click();
  const isPunch = ({ duration }) => Math.abs(duration - 0.77) < 0.02;
  await expect.poll(async () => (await playbacks.read()).some(isPunch)).toBe(true);
  const code = await page.getByLabel("Code for your game").inputValue();
  expect(code).toContain('"./sound?bank"');
  expect(code).toContain(`"./sound/${MARKUP}"`);
});

test("the foot bones are chosen, and the command line measures the same ones", async ({
  page,
  sound,
}) => {
  await openHero(page, sound);
  const measured = await markupOf(page);
  await select(page, "Bone of left", "RightFoot");
  await select(page, "Bone of right", "LeftFoot");
  await expect
    .poll(async () => (await savedMarkup(page, sound))?.bones)
    .toEqual({ left: "RightFoot", right: "LeftFoot" });
  const phaseOf = ({ clips }, foot) => clips.Walk.contacts.find(({ name }) => name === foot).phase;
  expect(phaseOf(await savedMarkup(page, sound), "left")).toBe(phaseOf(measured, "right"));
  survivesRerun(sound);

  await button(page, "Find the feet").click();
  await expect.poll(() => savedMarkup(page, sound)).toEqual(measured);
});

test("a deleted mark stays deleted on the command line, alone or one of two", async ({
  page,
  sound,
}) => {
  await openHero(page, sound);
  await mark(page, "left").press("Delete");
  const namesIn = ({ clips }) => clips.Walk.contacts.map(({ name }) => name);
  expect(namesIn(await savedMarkup(page, sound))).toEqual(["right"]);
  survivesRerun(sound);

  await page.getByRole("slider", { name: "Phase" }).fill("0.95");
  await button(page, "Add a right mark").click();
  await mark(page, "right").first().press("Delete");
  const { clips } = await savedMarkup(page, sound);
  expect(clips.Walk.contacts).toEqual([{ name: "right", phase: 0.95 }]);
  survivesRerun(sound);
  await mark(page, "right").press("Delete");
  expect(namesIn(await savedMarkup(page, sound))).toEqual([]);
  survivesRerun(sound);
});

test("a drag and a run of nudges are each one undo, and slips change nothing", async ({
  page,
  sound,
}) => {
  await openHero(page, sound);
  const measured = await markupOf(page);
  await drag(page, mark(page, "left"), 1);
  await page.getByLabel("Code for your game").press("Backspace");
  await field(page, "Name of a new mark").press("Backspace");
  await expect(mark(page, "left")).toBeVisible();
  await expect(button(page, "Undo")).toBeDisabled();
  expect(await savedMarkup(page, sound)).toBeNull();

  await drag(page, mark(page, "left"), 40);
  const dragged = await savedMarkup(page, sound);
  expect(dragged).not.toEqual(measured);
  for (let press = 0; press < 3; press++) await page.keyboard.press("ArrowRight");
  const left = ({ clips }) => clips.Walk.contacts.find(({ name }) => name === "left");
  expect(left(await savedMarkup(page, sound)).phase).toBeCloseTo(left(dragged).phase + 0.015, 5);
  await page.keyboard.press("Control+z");
  expect(await savedMarkup(page, sound)).toEqual(dragged);
  await page.keyboard.press("Control+z");
  expect(await savedMarkup(page, sound)).toBeNull();
  await expect(mark(page, "left")).toHaveAttribute("aria-valuenow", `${left(measured).phase}`);
});

test("editing one foot leaves the other to be measured, and the up axis is kept", async ({
  page,
  sound,
}) => {
  const character = buildCharacter();
  character.root.rotation.x = Math.PI / 2;
  await openHero(page, sound, await characterGlb(character));
  await page.getByRole("radio", { name: "Walk" }).check();
  await page.getByRole("slider", { name: "Phase" }).fill("0.123");
  await button(page, "Add a left mark").click();
  const before = (await savedMarkup(page, sound)).clips.Walk.contacts;
  await select(page, "Up axis", "Z up");
  await expect.poll(() => sound.text(MARKUP)).toContain('"up": "z"');
  survivesRerun(sound);

  const after = (await savedMarkup(page, sound)).clips.Walk.contacts;
  const of = (contacts, foot) => contacts.filter(({ name }) => name === foot);
  expect(of(after, "left")).toEqual(of(before, "left"));
  expect(of(after, "right")).toMatchObject([{ bone: "RightFoot" }]);
  expect(of(after, "right")).not.toEqual(of(before, "right"));
  await page.reload();
  await expect(page.getByRole("combobox", { name: "Up axis" }).locator(":checked")).toHaveText(
    "Z up",
  );
});

test("long clip names are shown whole", async ({ page, sound }) => {
  const character = buildCharacter();
  for (const clip of character.clips) {
    clip.name = `Armature|Hero_Locomotion_Unarmed_Forward_${clip.name}_InPlace_v003`;
  }
  await openHero(page, sound, await characterGlb(character));
  const labels = page.getByRole("radiogroup", { name: "Clip" }).locator("label");
  await expect(labels).toHaveCount(character.clips.length);
  const cutShort = await labels.evaluateAll((all) =>
    all.filter((it) => it.scrollWidth > it.clientWidth || it.scrollHeight > it.clientHeight),
  );
  expect(cutShort).toEqual([]);
});

test("markup that is stale or unreadable is pointed out, and not overwritten", async ({
  page,
  sound,
}) => {
  const contacts = [
    { name: "hit", phase: 0.3, bone: "Hips" },
    { name: "left", phase: 0.77, bone: "LeftFoot" },
  ];
  sound.write({ [MARKUP]: { clips: { Walk: { contacts } } } });
  await openHero(page, sound);
  await expect(mark(page, "left")).toHaveAttribute("aria-valuenow", "0.77");
  await button(page, "Measure again").click();
  await expect(mark(page, "right")).toBeVisible();
  expect((await savedMarkup(page, sound)).clips.Walk.contacts).toContainEqual(contacts[0]);

  sound.write({ [MARKUP]: '{ "clips": { "Walk": { "contact": [] } } }' });
  await expect(page.getByRole("alert")).toContainText(MARKUP);
  await expect(mark(page, "left")).toHaveCount(0);
  await select(page, "Up axis", "Z up");
  await settled(page);
  expect(sound.text(MARKUP)).toContain('"contact"');
});

test("a view, or its example, that failed to load is tried again", async ({ page, sound }) => {
  await page.goto(`${sound.url}#slice`);
  await expect(button(page, "Use the example")).toBeVisible();
  sound.stop();
  await page.getByRole("link", { name: "Mark and hear" }).click();
  await expect(page.getByText("could not start")).toBeVisible();
  await sound.start();
  await page.route("**/hiker.glb", (route) => route.abort());
  await button(page, "Try again").click();
  await expect(page.getByText(/hiker.glb: /)).toBeVisible();
  await page.unroute("**/hiker.glb");
  await button(page, "Try again").click();
  await expect(mark(page, "left")).toBeVisible();
});
