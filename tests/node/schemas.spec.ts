import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { Ajv } from "ajv";
import { ContactTracker, SoundBank } from "heelstrike";
import { measureContacts } from "heelstrike/mark";
import { findHits } from "heelstrike/slice";
import { buildCharacter } from "../../scripts/examples/character.js";
import { root } from "../../scripts/lib/shell.js";
import { expect, test } from "../support/fixtures.js";
import { threeKnocks } from "../support/knocks.js";

const stored = (name) => JSON.parse(readFileSync(join(root, `tests/fixtures/v1/${name}.json`)));

/** Gives the faults that a schema finds in a file. */
function validator(name) {
  const schema = createRequire(import.meta.url)(`heelstrike/schemas/${name}.json`);
  const validate = new Ajv({ allowUnionTypes: true }).compile(schema);
  return (json) => (validate(JSON.parse(JSON.stringify(json))) ? [] : validate.errors);
}

/** Each schema, with the package's own reader for the same format. */
const FORMATS = {
  bank: {
    read: (json) => SoundBank.fromJSON(json),
    written: () => SoundBank.fromJSON(stored("bank")),
    typed: { events: [{ id: "door", rootClip: { type: "SampleAudioClip", url: "door.ogg" } }] },
    mistakes: [
      { events: [{ id: "door" }] },
      { events: [{ id: "door", rootClip: { url: "door.ogg" } }] },
      { events: [{ id: "door", rootClip: { type: "SampleAudioClip", url: "a", gian: 1 } }] },
      { buses: [{ id: "master", effects: [{ type: "EqEffect", filterType: "low" }] }] },
      { snapshots: [{ type: "BusDefinition", id: "calm", gains: {} }] },
      { parameters: { speed: "fast" } },
    ],
  },
  slices: {
    read: (manifest) => findHits(threeKnocks(), { manifest }),
    written: () => findHits(threeKnocks()),
    typed: { settings: { fadeOut: 0.02 }, clips: [{ start: 0.4, end: 0.9 }] },
    mistakes: [
      { clips: [{ start: 0.4 }] },
      { clips: [{ start: 0.4, end: 0.9, inpool: false }] },
      { settings: { mode: "drums" } },
      { settings: { pool: "most" } },
    ],
  },
  contacts: {
    read: (markup) => new ContactTracker(markup, { onContact() {} }).dispose(),
    written: (character = buildCharacter()) => measureContacts(character.root, character.clips),
    typed: { clips: { Walk: { contacts: [{ name: "left", phase: 0.25 }] } } },
    mistakes: [
      { clips: { Walk: {} } },
      { clips: { Walk: { contacts: [{ name: "left", phase: 25 }] } } },
      { clips: { Walk: { contacts: [{ name: "left", phase: 0.25, bnoe: "Foot" }] } } },
    ],
  },
};

for (const [name, { read, written, typed, mistakes }] of Object.entries(FORMATS)) {
  test(`${name}: stored, written and typed files pass the schema, and are read`, async () => {
    for (const json of [stored(name), await written(), typed, { $schema: "x.json", ...typed }]) {
      expect(validator(name)(json)).toEqual([]);
      await read(json);
    }
  });

  test(`${name}: the schema and the reader refuse the same mistakes`, async () => {
    for (const mistake of [...mistakes, { version: 2 }, { format: "other" }, { extra: 1 }]) {
      const [json, label] = [{ ...typed, ...mistake }, JSON.stringify(mistake)];
      expect(validator(name)(json), label).not.toEqual([]);
      await expect(async () => read(json), label).rejects.toHaveProperty("name", "HeelstrikeError");
    }
  });
}

test("bank: the schema and the reader agree on the range of every number", () => {
  const faultsIn = validator("bank");
  const bank = SoundBank.fromJSON(stored("bank")).toJSON();
  // Their limits also depend on other fields, which a schema cannot say.
  const related = /must (not )?be (after|before|greater than|less than)|applies only|must add up/;
  const limits = [-9600, -1000, -100, -60, 0, 0.01, 1, 10, 20, 30, 40, 60, 600, 1000, 9600, 96_000];
  const probes = limits.flatMap((limit) => [limit - 0.001, limit, limit + 0.001]);
  const complaint = () => {
    try {
      SoundBank.fromJSON(bank);
    } catch (error) {
      return error.message;
    }
  };
  const [tried, disagreements] = [new Set(), []];
  const visit = (parent, kind) => {
    for (const [key, value] of Object.entries(parent)) {
      const field = `${parent.type ?? kind}.${key.replace(/^\d+$/, "item")}`;
      if (value && typeof value === "object") visit(value, field);
      if (typeof value !== "number" || tried.has(field)) continue;
      tried.add(field);
      for (const probe of probes) {
        parent[key] = probe;
        const [refused, faults] = [complaint(), faultsIn(bank)];
        if (Boolean(refused) !== faults.length > 0 && !related.test(refused)) {
          disagreements.push(`${field} = ${probe}`);
        }
      }
      parent[key] = value;
    }
  };
  visit(bank);
  expect(disagreements).toEqual([]);
  expect(tried.size).toBeGreaterThan(50);
});
