import { recordPlaybacks } from "heelstrike/playwright";
import { toneWav } from "../../scripts/examples/tone.js";
import { button, enter, expect, field, select, folderTest as test } from "../support/studio.js";

const FILES = {
  "music/calm.wav": toneWav(2.2),
  "music/fight.wav": toneWav(1.1),
  "music/fill.wav": toneWav(1.3),
};

test("a score is made of sounds, and its rules follow its sections", async ({ page, sound }) => {
  sound.write(FILES);
  await page.goto(`${sound.url}#music`);
  await button(page, "New score").click();
  await enter(field(page, "Score name"), "forest");
  await enter(field(page, "BPM").first(), 240);
  await page
    .getByRole("option", { name: "music/calm" })
    .dragTo(page.getByRole("group", { name: "Sections" }));
  await button(page, "End of calm: 2 bars").waitFor();
  await enter(page.getByRole("combobox", { name: "Add a section" }), "fight");
  await button(page, "End of fight: 1 bar").press("ArrowRight");
  await select(page, "Then", "calm");
  await button(page, "Add: Rules").click();
  await enter(page.getByRole("combobox", { name: "On", exact: true }), 2);
  await enter(field(page, "Section name"), "combat");
  await button(page, "Make it first").click();
  const sections = {
    combat: { clip: "music/fight", bars: 2, next: "calm" },
    calm: { clip: "music/calm", bars: 2 },
  };
  await sound
    .saved("scores")
    .toEqual([{ id: "forest", bpm: 240, sections, transitions: [{ to: "combat", on: 2 }] }]);
  await expect
    .poll(() => Object.keys(JSON.parse(sound.text()).scores[0].sections))
    .toEqual(["combat", "calm"]);

  await button(page, "Delete").click();
  await sound
    .saved("scores")
    .toEqual([{ id: "forest", bpm: 240, sections: { calm: sections.calm } }]);
});

test("a rule is tried with its bridge, on the bar, and an edit is heard while it plays", async ({
  page,
  sound,
}) => {
  const sections = {
    calm: { clip: "music/calm", bars: 2 },
    fight: { clip: "music/fight", bars: 1 },
    fill: { clip: "music/fill", bars: 1 },
  };
  const transitions = [{ from: "calm", to: "fight", on: "end", via: "fill" }];
  sound.write({
    ...FILES,
    "bank.json": { scores: [{ id: "forest", bpm: 240, sections, transitions }] },
  });
  const playbacks = await recordPlaybacks(page);
  await page.goto(`${sound.url}#music`);
  const position = page.getByRole("timer", { name: "Position" });
  const starts = async (seconds) =>
    (await playbacks.read())
      .filter(({ duration }) => Math.abs(duration - seconds) < 0.01)
      .map(({ when }) => when);
  await button(page, "Try: From calm to fight").click();
  await expect(position).toContainText("fight");
  const [[bridge, again], [fight]] = [await starts(1.3), await starts(1.1)];
  expect([fight - bridge, again]).toEqual([expect.closeTo(1, 3), undefined]);

  await enter(field(page, "BPM").first(), 480);
  await expect
    .poll(async () => (await starts(1.1)).slice(-2).reduce((first, second) => second - first))
    .toBeCloseTo(0.5, 3);
  await button(page, "Go to calm").click();
  await expect(position).toContainText("calm");
  await button(page, "Stop").click();
  await expect(position).toHaveCount(0);
});
