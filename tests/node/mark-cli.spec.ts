import { spawnSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { formatMarkup, loadRig, measureContacts } from "heelstrike/mark";
import { toBvh } from "../../scripts/bench/contacts/variants.js";
import { buildCharacter, characterGlb } from "../../scripts/examples/character.js";
import { root } from "../../scripts/lib/shell.js";
import { test as base, expect, heelstrike } from "../support/fixtures.js";

const test = base.extend({
  /** A folder with the example character in it. */
  game: async ({ scratch }, use) => {
    const write = (name, content) => writeFileSync(join(scratch, name), content);
    const read = (name) => readFileSync(join(scratch, name), "utf8");
    write("hero.glb", await characterGlb());
    await use({
      write,
      read,
      mark: (...args) => heelstrike(["mark", ...args], scratch),
      module: async (name) =>
        (await import(`data:text/javascript,${encodeURIComponent(read(name))}`)).default,
    });
  },
});

const names = (clip) => clip.contacts.map(({ name }) => name);

test("it writes a module that says how to make it again, and a picture for each clip", async ({
  game,
  scratch,
}) => {
  const { status, stderr } = game.mark("hero.glb", "--out", "src/hero.contacts.js");
  expect([status, stderr]).toEqual([0, ""]);
  const text = game.read("src/hero.contacts.js");
  expect(text).toContain("//   npx heelstrike mark hero.glb --out src/hero.contacts.js\n");

  const rig = await loadRig({ name: "hero.glb", bytes: readFileSync(join(scratch, "hero.glb")) });
  const markup = await measureContacts(rig.root, rig.clips, { name: rig.name });
  expect(await game.module("src/hero.contacts.js")).toEqual(markup);
  expect(formatMarkup(markup).split("export")[1]).toBe(text.split("export")[1]);
  expect(Object.values(markup.clips).map(names)).toEqual([[], ...Array(3).fill(["left", "right"])]);

  const proof = join(scratch, "src/hero.contacts.proof");
  expect(readdirSync(proof).sort()).toEqual(["Idle.png", "Sneak.png", "Sprint.png", "Walk.png"]);
  expect(readFileSync(join(proof, "Walk.png")).toString("latin1", 1, 4)).toBe("PNG");
});

test("hand-written contacts survive a re-run, in every format and however the file was saved", ({
  game,
}) => {
  for (const out of ["m.js", "m.ts", "m.json"]) {
    const args = ["hero.glb", "--no-proof", "--out", out];
    expect(game.mark(...args, "--event", "Idle:cough=0.5").status).toBe(0);
    const edited = game.read(out).replace(/"phase": [^}]*"LeftFoot"/, '"phase": 0.3');
    game.write(out, `\uFEFF${edited.replaceAll("\n", "\r\n")}`);
    expect(game.mark(...args, "--check").status).toBe(0);
    expect(game.mark(...args).status).toBe(0);
    expect(game.read(out).replace(/^\/\/.*\n/gm, "")).toBe(edited.replace(/^\/\/.*\n/gm, ""));
    expect(game.read(out)).toContain('{ "name": "cough", "phase": 0.5 }');
  }
});

test("--check fails when a clip has changed, come or gone, and writes nothing", async ({
  game,
}) => {
  const args = ["hero.glb", "--no-proof", "--out", "m.json"];
  game.mark(...args);
  const stored = game.read("m.json");
  const character = buildCharacter();
  character.clips[1].name = "Creep";
  character.clips[2].tracks[3].values[9] += 0.01;
  game.write("hero.glb", await characterGlb(character));
  const { status, stderr } = game.mark(...args, "--check");
  expect(status).toBe(1);
  for (const problem of ['"Creep" is not in', '"Walk" has changed', '"Sneak" is no longer']) {
    expect(stderr).toContain(problem);
  }
  expect(stderr).not.toContain("Sprint");
  expect(game.read("m.json")).toBe(stored);
});

test("clip files are named after themselves, and flags choose clips and bones", ({ game }) => {
  const { root, clips } = buildCharacter();
  game.write("Stroll.BVH", `\uFEFF${toBvh({ root, clip: clips[2] }).replaceAll("\n", "\r\n")}`);
  game.write("Dash.bvh", toBvh({ root, clip: clips[3] }));
  const flags = [
    "--clip",
    "Dash",
    "--bone",
    "port=LeftFoot",
    "--expect",
    "1",
    "--reach",
    "Dash:jab=RightHand",
  ];
  expect(game.mark("Stroll.BVH", "Dash.bvh", ...flags, "--out", "m.json").stderr).toBe("");
  const { clips: marked } = JSON.parse(game.read("m.json"));
  expect(Object.keys(marked)).toEqual(["Dash"]);
  expect(names(marked.Dash).sort()).toEqual(["jab", "port"]);
});

test("a re-run says which clips it drops, and a run with no plants says where to look", ({
  game,
}) => {
  const run = (clip) => game.mark("hero.glb", "--clip", clip, "--out", "m.json", "--no-proof");
  expect(run("Walk").stdout).not.toContain("--up");
  expect(run("Idle")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("--up"),
    stderr: 'warning: clip "Walk" was not marked this time, and leaves m.json\n',
  });
});

test("a .gltf loads with its .bin, whatever textures it lacks", async ({ game }) => {
  const glb = Buffer.from(await characterGlb());
  const end = 20 + glb.readUInt32LE(12);
  const gltf = JSON.parse(glb.toString("utf8", 20, end));
  gltf.buffers[0].uri = "my%20hero.bin";
  Object.assign(gltf, { images: [{ uri: "lost.png" }], textures: [{ source: 0 }] });
  gltf.materials[0].normalTexture = { index: 0 };
  game.write("hero.gltf", `\uFEFF${JSON.stringify(gltf)}`);
  expect(game.mark("hero.gltf").stderr).toContain("hero.gltf needs the file my%20hero.bin");
  game.write("my hero.bin", glb.subarray(end + 8));
  expect(game.mark("hero.gltf")).toMatchObject({
    stderr: "",
    stdout: game.mark("hero.glb").stdout,
  });
});

test("names stay text in the module and in the pictures' paths", async ({ game, scratch }) => {
  const character = buildCharacter();
  const odd = ["__proto__", '"}; throw 1; </script>\u2028', "../../walk", "..\\..\\WALK"];
  for (const [index, clip] of character.clips.entries()) clip.name = odd[index];
  game.write("a'b\nthrow 1.glb", await characterGlb(character));
  expect(game.mark("a'b\nthrow 1.glb", "--out", "m.js").status).toBe(0);
  expect(Object.keys((await game.module("m.js")).clips)).toEqual(odd);
  expect(readdirSync(join(scratch, "m.proof"))).toHaveLength(4);
  expect(game.mark("a'b\nthrow 1.glb", "--out", "m.js", "--check").status).toBe(0);
});

test("each mistake gives one clear line and a non-zero exit, and loses nothing", async ({
  game,
  scratch,
}) => {
  for (const name of ["notes.txt", "bad.glb", "bad.fbx", "bad.bvh", "main.js"])
    game.write(name, "let me be\n");
  game.write("cut.glb", (await characterGlb()).subarray(0, 50_000));
  game.write("still.glb", await characterGlb({ ...buildCharacter(), clips: [] }));
  const mistakes = [
    ["nowhere.glb", "no file nowhere.glb"],
    ["notes.txt", "notes.txt is not a rig"],
    ["bad.glb", "bad.glb is not a readable"],
    ["bad.fbx", "bad.fbx is not a readable"],
    ["bad.bvh", "bad.bvh is not a readable"],
    ["cut.glb", "cut.glb is not a readable .glb file: it is cut short"],
    ["still.glb", "no animation clips"],
    ["hero.glb --clip Moonwalk", '"Moonwalk" (it has: Idle, Sneak, Walk, Sprint)'],
    ["hero.glb --bone left=Flipper", '"Flipper"'],
    ["hero.glb --expect 1", 'clip "Idle": foot "left" has 0 plants'],
    ["hero.glb --event Walk:x=2", "phase from 0 to 1"],
    ["hero.glb --out main.js", "main.js is there already"],
    ["hero.glb --out m.yaml", "m.yaml"],
    ["hero.glb --check", "no markup at m.json"],
  ];
  for (const [args, culprit] of mistakes) {
    const { status, stderr } = game.mark("--out", "m.json", ...args.split(" "));
    expect([status, stderr.trim().split("\n")], args).toEqual([
      1,
      [expect.stringContaining(culprit)],
    ]);
  }
  expect(game.read("main.js")).toBe("let me be\n");
  expect(existsSync(join(scratch, "m.json"))).toBe(false);
});

test("it uses the project's own three.js, and says so when there is none", ({ game, scratch }) => {
  const [tool, modules] = [join(scratch, "tool"), join(scratch, "node_modules")];
  for (const part of ["dist", "package.json"])
    cpSync(join(root, part), join(tool, part), { recursive: true });
  const link = (name, folder) => {
    mkdirSync(folder, { recursive: true });
    symlinkSync(join(root, "node_modules", name), join(folder, name), "junction");
  };
  link("commander", join(tool, "node_modules"));
  const options = { cwd: scratch, encoding: "utf8", env: {} };
  const run = () =>
    spawnSync(process.execPath, [join(tool, "dist/cli.js"), "mark", "hero.glb"], options);
  expect(run()).toMatchObject({ status: 1, stderr: expect.stringContaining("npm install three") });
  // As three.js will be, once it has no CommonJS build.
  const three = join(modules, "three");
  for (const part of [
    "build/three.module.js",
    "build/three.core.js",
    "src/Three.js",
    "package.json",
  ])
    cpSync(join(root, "node_modules/three", part), join(three, part));
  for (const part of ["loaders", "libs/meshopt_decoder.module.js", "utils"])
    cpSync(join(root, "node_modules/three/examples/jsm", part), join(three, "examples/jsm", part), {
      recursive: true,
    });
  expect(run()).toMatchObject({ status: 0, stdout: game.mark("hero.glb").stdout });
});
