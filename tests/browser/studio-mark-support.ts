import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { characterGlb } from "../../scripts/examples/character.js";
import { downloaded, expect, select } from "../support/studio.js";

export const shown = (page) =>
  page.getByRole("combobox", { name: "Character" }).locator(":checked");
export const mark = (page, name) => page.getByRole("slider", { name: `${name} mark` });

export async function markupOf(page) {
  await select(page, "Markup format", ".json");
  return JSON.parse(`${(await downloaded(page, "Download markup")).bytes}`);
}

export function loose(scratch, name, content) {
  mkdirSync(dirname(join(scratch, name)), { recursive: true });
  writeFileSync(join(scratch, name), content);
  return join(scratch, name);
}

/** Opens a folder that holds one character. */
export async function openHero(page, sound, glb?) {
  sound.write({ "hero.glb": glb ?? (await characterGlb()) });
  await page.goto(`${sound.url}#mark`);
  await expect(page.getByRole("button", { name: "Add mark" })).toBeVisible();
}

/** Waits until all is measured and saved. */
export async function settled(page) {
  await expect(page.getByText("Measuring…", { exact: true })).toHaveCount(0);
  await expect(page.locator("#save-state")).toContainText("Saved");
}

export async function savedMarkup(page, sound, path = "hero.contacts.json") {
  await settled(page);
  return JSON.parse(sound.text(path) ?? "null");
}
