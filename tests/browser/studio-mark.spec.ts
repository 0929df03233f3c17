import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildCharacter, characterGlb } from "../../scripts/examples/character.js";
import { heelstrike } from "../support/fixtures.js";
import { downloaded, drag, drop, expect, test } from "../support/studio.js";

test.use({ viewport: { width: 900, height: 480 } });

async function markupOf(page) {
  await page.getByLabel("Markup format").selectOption("json");
  return JSON.parse(`${(await downloaded(page, "Download markup")).bytes}`);
}

test("a dropped rig gives the command line's markup, which can be edited", async ({
  page,
  studio,
  scratch,
}) => {
  const name = 'Walk <img src=x> "`';
  const character = buildCharacter();
  character.clips[2].name = name;
  writeFileSync(join(scratch, "hero.glb"), await characterGlb(character));
  writeFileSync(join(scratch, "broken.glb"), "not a rig");
  heelstrike(["mark", "hero.glb", "--out", "hero.json", "--no-proof"], scratch);

  await page.goto(`${studio}#mark`);
  await drop(page, [join(scratch, "hero.glb")]);
  await expect(page.getByRole("radio", { name })).toBeChecked();
  await expect(page.locator("main img")).toHaveCount(0);
  await expect(page.getByLabel("Code for your game")).toHaveValue(/hero\.contacts\.js/);
  const measured = JSON.parse(readFileSync(join(scratch, "hero.json"), "utf8"));
  const module = await downloaded(page, "Download markup");
  const imported = await import(`data:text/javascript;base64,${module.bytes.toString("base64")}`);
  expect(imported.default).toEqual(measured);

  await drag(page, page.getByRole("slider", { name: "left mark" }), 60);
  await page.getByRole("slider", { name: "right mark" }).press("Delete");
  await page.getByRole("slider", { name: "Phase" }).fill("0.9");
  await page.getByRole("button", { name: "Add a right mark" }).click();
  await page.keyboard.press("ArrowLeft");
  await drop(page, [join(scratch, "broken.glb")]);
  await expect(page.getByRole("alert")).toContainText("broken.glb");

  const [left, ...others] = (await markupOf(page)).clips[name].contacts;
  expect(left.phase).toBeGreaterThan(measured.clips[name].contacts[0].phase + 0.1);
  expect(others).toEqual([{ name: "right", phase: 0.895 }]);
  await page.getByRole("button", { name: "Restore measured marks" }).click();
  expect(await markupOf(page)).toEqual(measured);
});

test("look-ahead lowers the measured timing error at a capped frame rate", async ({
  page,
  studio,
}) => {
  await page.goto(`${studio}#mark`);
  await page.getByRole("slider", { name: "Frame cap" }).fill("15");
  await page.getByRole("slider", { name: "Time scale" }).fill("1.5");
  const error = async () => Number.parseFloat(await page.getByLabel("Timing error").innerText());
  await expect.poll(error).toBeLessThan(10);
  await page.getByRole("checkbox", { name: "Look-ahead" }).uncheck();
  await expect.poll(error).toBeGreaterThan(20);
  await expect(page.getByLabel("Code for your game")).not.toHaveValue(/lookAhead/);
});

test("a Draco rig loads with the page's own decoder", async ({ page, studio, corpus }) => {
  await page.goto(`${studio}#mark`);
  await drop(page, [join(corpus, "rigs/Fox.draco.glb")]);
  await expect(page.getByRole("radio", { name: "Survey" })).toBeVisible();
  await expect(page.getByRole("button", { name: /^Add a/ })).toHaveCount(4);
});
