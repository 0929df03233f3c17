import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { footstepTake } from "../../scripts/examples/take.js";
import { button, downloaded, expect } from "../support/studio.js";

export const CUTS = "walk.take.cuts.json";

export const steps = (count) => footstepTake({ steps: count, sampleRate: 24_000 }).wav;

export function take(folder, name, count) {
  writeFileSync(join(folder, name), steps(count));
  return join(folder, name);
}

export const tiles = (page) => page.getByRole("button", { name: /^Play clip/ });
export const tile = (page, number) => button(page, `Play clip ${number}`);
export const region = (page, number) => page.locator(`[part~="cut-${number}"]`);
export const zipOf = async (page) => unzipSync((await downloaded(page, "Download zip")).bytes);
export const manifestOf = async (page) =>
  JSON.parse(strFromU8((await zipOf(page))["manifest.json"]));
export const cutsOf = async (page) => (await manifestOf(page)).clips;
export const spans = (clips) => clips.map(({ start, end }) => [start, end]);

/** Opens a folder that holds one take. */
export async function openTake(page, sound, count = 6) {
  sound.write({ "walk.take.wav": steps(count) });
  await page.goto(`${sound.url}#slice`);
  await expect(tiles(page)).toHaveCount(count);
}

/** The take's cuts file, once every edit has been saved. */
export async function savedCuts(page, sound) {
  await expect(page.locator("#save-state")).toContainText("Saved");
  return JSON.parse(sound.text(CUTS) ?? "{}");
}

/** Lists what the page asks of its slicer, and can keep that work from starting. Call it first. */
export async function watchSlicer(page) {
  await page.addInitScript(() => {
    const { postMessage } = Worker.prototype;
    const slicer = { asked: [], held: undefined };
    Object.assign(window, { slicer });
    Worker.prototype.postMessage = function (message, ...rest) {
      const send = () => postMessage.call(this, message, ...rest);
      if (message.name) slicer.asked.push(message.name);
      if (slicer.held) slicer.held.push(send);
      else send();
    };
  });
  return {
    asked: () => page.evaluate("slicer.asked.splice(0)"),
    hold: () => page.evaluate("slicer.held = []"),
    release: () => page.evaluate("for (const send of slicer.held) send(); slicer.held = undefined"),
  };
}
