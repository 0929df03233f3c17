import { characterGlb } from "../../scripts/examples/character.js";
import { footstepTake } from "../../scripts/examples/take.js";
import { test as base, expect } from "../support/any-browser.js";
import { useSoundFolder } from "../support/studio.js";

const test = base.extend({ sound: useSoundFolder });

test("a take and a rig are edited, saved and heard together", async ({ page, sound }) => {
  sound.write({
    "stone.take.wav": footstepTake({ steps: 4, sampleRate: 16_000 }).wav,
    "hero.glb": await characterGlb(),
  });
  const textOf = (selector) =>
    expect.poll(() => page.evaluate((it) => document.querySelector(it)?.textContent, selector));
  const press = (selector, key) =>
    page.evaluate(
      ([it, key]) => {
        const event = new KeyboardEvent("keydown", { key, bubbles: true });
        document.querySelector(it).dispatchEvent(event);
      },
      [selector, key],
    );
  const saved = (name) => expect.poll(() => JSON.parse(sound.text(name) ?? "{}").clips);

  await page.goto(`${sound.url}#slice`);
  await textOf("#slice-count").toContain("4 clips");
  await press(".tile button", "s");
  await saved("stone.take.cuts.json").toHaveLength(5);
  await textOf("#slice-sheet").not.toContain("…");

  await page.evaluate(() => document.querySelector('nav a[href="#mark"]').click());
  await textOf("#mark-view").toContain("Playing 5 clips from stone.wav");
  await textOf("#mark-error").toMatch(/\d ms/);
  await press('[aria-label="left mark"]', "Delete");
  await saved("hero.contacts.json").toMatchObject({
    Walk: { omit: ["left"], contacts: [{ name: "right" }] },
  });
  await page.throwPageErrors();
});
