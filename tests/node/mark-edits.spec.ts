// What a re-run of `heelstrike mark` does with a file that somebody has edited.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { characterGlb } from "../../scripts/examples/character.js";
import { test as base, expect, heelstrike } from "../support/fixtures.js";

const test = base.extend({
  game: async ({ scratch }, use) => {
    writeFileSync(join(scratch, "hero.glb"), await characterGlb());
    const walk = ["mark", "hero.glb", "--clip", "Walk", "--no-proof", "--out"];
    await use({
      write: (name, content) => writeFileSync(join(scratch, name), content),
      read: (name) => readFileSync(join(scratch, name)),
      mark: (...args) => heelstrike([...walk, ...args], scratch),
    });
  },
});

test("a foot that is omitted stays deleted through a re-run and a check", ({ game }) => {
  const walk = () => JSON.parse(game.read("a.json")).clips.Walk;
  game.mark("a.json");
  const contacts = walk().contacts.filter(({ name }) => name !== "left");
  game.write("a.json", JSON.stringify({ clips: { Walk: { contacts } } }));
  expect(game.mark("a.json", "--check").status).toBe(1);

  const Idle = { omit: ["right"], contacts: [] };
  game.write("a.json", JSON.stringify({ clips: { Walk: { omit: ["left"], contacts }, Idle } }));
  expect(game.mark("a.json", "--check")).toMatchObject({ status: 0, stderr: "" });
  expect(game.mark("a.json")).toMatchObject({ status: 0, stderr: "" });
  expect(walk()).toMatchObject({ omit: ["left"], contacts });
  expect(JSON.parse(game.read("a.json")).clips.Idle).toEqual(Idle);

  game.mark("a.json", "--event", "Walk:right=none", "--event", "Walk:left=0.5");
  expect(walk()).toMatchObject({ omit: ["right"], contacts: [{ name: "left", phase: 0.5 }] });
  expect(game.mark("a.json", "--event", "Walk:Left=none").stderr).toContain('omits "Left"');
});

test("markup that is not UTF-8 is refused, and left as it is", ({ game }) => {
  const json = '{ "clips": { "Walk": { "contacts": [{ "name": "épée", "phase": 0.5 }] } } }';
  for (const [file, bytes] of [
    ["a.json", Buffer.from(json, "latin1")],
    ["a.js", Buffer.from(`\ufeffexport default ${json}`, "utf16le")],
  ] as const) {
    game.write(file, bytes);
    expect(game.mark(file)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("not UTF-8"),
    });
    expect(game.read(file)).toEqual(bytes);
  }
});

test("a name that looks like TypeScript survives a re-run", ({ game }) => {
  const name = 'a "} as const';
  const contact = `{ name: ${JSON.stringify(name)}, phase: 0.5 }`;
  game.write(
    "a.ts",
    `// It's mine.\nexport default { clips: { Walk: { contacts: [${contact}] } } } as const;`,
  );
  for (const _ of [1, 2]) {
    expect(game.mark("a.ts").status).toBe(0);
    expect(String(game.read("a.ts"))).toContain(JSON.stringify(name));
  }
});

test("a plant that --event moves keeps its strength", ({ game }) => {
  const left = () =>
    JSON.parse(game.read("a.json")).clips.Walk.contacts.find(({ name }) => name === "left");
  game.mark("a.json");
  const { strength } = left();
  game.mark("a.json", "--event", "Walk:left=0.5");
  expect(strength).toBeLessThan(1);
  expect(left()).toEqual({ name: "left", phase: 0.5, strength });
});
