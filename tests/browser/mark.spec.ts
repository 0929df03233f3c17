import { readFileSync } from "node:fs";
import { join } from "node:path";
import { loadRig, measureContacts } from "heelstrike/mark";
import { characterGlb } from "../../scripts/examples/character.js";
import { expect, test } from "../support/fixtures.js";

async function expectSameAsNode(page, site, name, bytes) {
  site.serve("/rig", bytes);
  await page.goto(site.url);
  const found = await page.evaluate(async (name) => {
    const { loadRig, analyzeContacts, drawContactProofs } = await import("heelstrike/mark");
    const file = new File([await (await fetch("/rig")).blob()], name);
    const rig = await loadRig([new File([""], "readme.txt"), file], { textures: true });
    const { markup, clips } = await analyzeContacts(rig.root, rig.clips, { name: rig.name });
    const [picture] = drawContactProofs(clips).values();
    return { markup, width: (await createImageBitmap(new Blob([picture]))).width };
  }, name);
  const rig = await loadRig({ name, bytes });
  expect(found).toEqual({
    markup: await measureContacts(rig.root, rig.clips, { name }),
    width: 1280,
  });
}

test("a page marks a dropped file as Node does", async ({ page, site }) => {
  await expectSameAsNode(page, site, "hiker.glb", await characterGlb());
});

test("a page marks Draco, meshopt and FBX files", async ({ page, site, corpus }) => {
  for (const file of ["Fox.draco.glb", "Fox.meshopt.glb", "mannequin-fbx/Walking.fbx"]) {
    await expectSameAsNode(
      page,
      site,
      file.split("/").at(-1),
      readFileSync(join(corpus, "rigs", file)),
    );
  }
});
