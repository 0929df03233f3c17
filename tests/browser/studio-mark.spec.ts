import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { recordPlaybacks } from "heelstrike/playwright";
import { toBvh } from "../../scripts/bench/contacts/variants.js";
import { buildCharacter, characterGlb } from "../../scripts/examples/character.js";
import { heelstrike } from "../support/fixtures.js";
import { downloaded, drag, drop, expect, test, withoutWebGl } from "../support/studio.js";
import { markupOf, shown } from "./studio-mark-support.js";

test.use({ viewport: { width: 900, height: 480 } });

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
  await page.getByRole("slider", { name: "right mark" }).focus();
  await page.getByRole("slider", { name: "Phase" }).fill("0.9");
  await page.keyboard.press("Delete");
  await page.getByRole("button", { name: "Add a right mark" }).click();
  await page.getByRole("button", { name: "Add a right mark" }).click();
  for (const key of ["Shift+ArrowRight", "Shift+ArrowRight", "ArrowLeft"]) {
    await page.keyboard.press(key);
  }
  await drop(page, [join(scratch, "broken.glb")]);
  await expect(page.getByRole("alert")).toContainText("broken.glb");

  const [left, ...others] = (await markupOf(page)).clips[name].contacts;
  expect(left.phase).toBeGreaterThan(measured.clips[name].contacts[0].phase + 0.1);
  expect(others).toEqual([{ name: "right", phase: 0.995 }]);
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
  await expect(page.getByLabel("Code for your game")).toHaveValue(/lookAhead: 0/);
});

test("a Draco rig loads with the page's own decoder", async ({ page, studio, corpus }) => {
  await page.goto(`${studio}#mark`);
  await drop(page, [join(corpus, "rigs/Fox.draco.glb")]);
  await expect(page.getByRole("radio", { name: "Survey" })).toBeVisible();
  await expect(page.getByRole("button", { name: /^Add a/ })).toHaveCount(4);
});

test("a rig's files may come one after another", async ({ page, studio, scratch }) => {
  const character = buildCharacter();
  const glb = Buffer.from(await characterGlb({ ...character, clips: [] }));
  const end = 20 + glb.readUInt32LE(12);
  const gltf = JSON.parse(glb.toString("utf8", 20, end));
  gltf.buffers[0].uri = "hero.bin";
  const give = (name, content) => {
    writeFileSync(join(scratch, name), content);
    return drop(page, [join(scratch, name)]);
  };

  await page.goto(`${studio}#mark`);
  await give("hero.gltf", JSON.stringify(gltf));
  await expect(page.getByRole("alert")).toContainText("needs the file hero.bin");
  await give("hero.bin", glb.subarray(end + 8));
  await expect(page.getByText("hero.gltf has no animation")).toBeVisible();
  await give("Stroll.bvh", toBvh({ root: character.root, clip: character.clips[2] }));
  await expect(page.getByRole("radio", { name: "Stroll" })).toBeChecked();
  expect((await markupOf(page)).source.name).toBe("hero.gltf");

  await expect(page.getByRole("slider", { name: / mark$/ })).toHaveCount(2);
  await page.getByRole("combobox", { name: "Character" }).selectOption("hiker.glb (example)");
  await expect(page.getByRole("radio", { name: "Sneak" })).toBeVisible();
});

test("FBX clip files join their character, and a long list shows its walk", async ({
  page,
  studio,
  corpus,
}) => {
  await page.goto(studio);
  await drop(page, [join(corpus, "rigs/mannequin-fbx")]);
  await expect(page.getByRole("radio", { name: "Walking" })).toBeChecked();
  expect(Object.keys((await markupOf(page)).clips)).toEqual(["Idle", "Jogging", "Walking"]);
  await drop(page, [join(corpus, "rigs/Knight.glb")]);
  await expect(page.getByRole("radio", { name: "Walking_", checked: true })).toBeInViewport();
});

test("a Z-up rig with an awkward name gives a file that its code and its header name", async ({
  page,
  studio,
  scratch,
}) => {
  const character = buildCharacter();
  character.root.rotation.x = Math.PI / 2;
  const rig = "hero #2 50%.glb";
  writeFileSync(join(scratch, rig), await characterGlb(character));
  await page.goto(`${studio}#mark`);
  await drop(page, [join(scratch, rig)]);
  await expect(shown(page)).toHaveText(rig);
  await page.getByRole("combobox", { name: "Up axis" }).selectOption("Z up");
  await expect(page.getByRole("combobox", { name: "Up axis" }).locator(":checked")).toHaveText(
    "Z up",
  );

  const { name, bytes } = await downloaded(page, "Download markup");
  expect(name).toBe("hero _2 50_.contacts.js");
  expect(await page.getByLabel("Code for your game").inputValue()).toContain(`"./${name}"`);
  heelstrike(["mark", rig, "--out", name, "--up", "z"], scratch);
  expect(`${bytes}`).toBe(readFileSync(join(scratch, name), "utf8"));
});

test("with no WebGL, the rig is still marked and heard", async ({ page, studio }) => {
  const playbacks = await recordPlaybacks(page);
  await withoutWebGl(page);
  await page.goto(`${studio}#mark`);
  await expect(page.getByText("no WebGL")).toBeVisible();
  await expect(page.getByRole("slider", { name: / mark$/ })).toHaveCount(2);
  await expect.poll(async () => (await playbacks.read()).length).toBeGreaterThan(1);
});

test("clip files dropped one at a time all join, and edited marks outlast any change of rig", async ({
  page,
  studio,
  corpus,
}) => {
  const give = (name) => drop(page, [join(corpus, `rigs/mannequin-fbx/${name}.fbx`)]);
  await page.goto(`${studio}#mark`);
  await give("Character");
  await expect(page.getByText("has no animation")).toBeVisible();
  await give("Walking");
  await expect(page.getByRole("radio", { name: "Walking" })).toBeChecked();
  await page.getByRole("slider", { name: "right mark" }).press("Delete");
  await give("Jogging");
  await expect(page.getByRole("radio", { name: "Jogging" })).toBeVisible();
  await give("Walking");
  await expect(page.getByText("Replaced")).toBeVisible();
  expect(`${(await downloaded(page, "Download markup")).bytes}`).toContain(
    "heelstrike mark Character.fbx Jogging.fbx Walking.fbx --out",
  );
  const { source, clips } = await markupOf(page);
  expect(source.name).toBe("Character.fbx");
  expect(Object.keys(clips)).toEqual(["Jogging", "Walking"]);
  expect(clips.Walking.contacts).toMatchObject([{ name: "left" }]);
});

test("the two downloads and the code on show make a game with footsteps", async ({
  page,
  studio,
  site,
}) => {
  const script = (code) => (_, response) =>
    response.writeHead(200, { "content-type": "text/javascript" }).end(code);
  await page.goto(studio);
  await page.getByRole("button", { name: "Use the example" }).click();
  const zip = unzipSync((await downloaded(page, "Download zip")).bytes);
  for (const [path, bytes] of Object.entries(zip)) site.serve(`/steps/${path}`, bytes);
  await page.getByRole("link", { name: "Next" }).click();
  const markup = await downloaded(page, "Download markup");
  site.serve(`/${markup.name}`, script(markup.bytes));
  site.serve("/hero.glb", await characterGlb());
  const [setUp, eachFrame] = (await page.getByLabel("Code for your game").inputValue()).split(
    /\/\/ On every frame.*/,
  );
  site.serve(
    "/game.mjs",
    script(`import { AnimationMixer, Timer } from "three";
      import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
      const { scene: hero, animations } = await new GLTFLoader().loadAsync("hero.glb");
      const [mixer, timer] = [new AnimationMixer(hero), new Timer()];
      const action = mixer.clipAction(animations.find(({ name }) => name === "Walk")).play();
      ${setUp}
      requestAnimationFrame(function frame(now) {
        const delta = timer.update(now).getDelta();
        mixer.update(delta);
        ${eachFrame}
        requestAnimationFrame(frame);
      });`),
  );

  await page.goto("about:blank");
  const game = await page.context().newPage();
  const playbacks = await recordPlaybacks(game);
  await game.goto(site.url);
  await game.evaluate('import("/game.mjs").then(() => {})');
  await expect.poll(async () => (await playbacks.read()).length).toBeGreaterThan(3);
});
