import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import {
  convertLegacySoundComponents,
  readLegacyDataset,
  SoundController,
  SoundEmitter,
  SoundEmitterFlags,
  SoundTrack,
  SoundTrackFlags,
  soundEmitterToEventDescription,
} from "heelstrike/legacy";
import { expect, test } from "../support/fixtures.js";
import { refusal } from "../support/refusal.js";

const hex = (digits) => Buffer.from(digits.replaceAll(" ", ""), "hex");
const plain = (text) => Buffer.concat([Buffer.of(0, 0, 0, text.length), Buffer.from(text)]);

/** Version 2: positioned, Smith, no channel, volume 0.5, from 2 to 8, and one looping track. */
const RECORD = Buffer.concat([
  hex("01 02 ffffffff 3f000000 40000000 41000000 01 05"),
  plain("🔔.ogg"),
  hex("0000000000000000 3e800000"),
]);
const dataset = (name, header = "0002 0000") =>
  Buffer.concat([hex("0000 0001"), plain(name), hex(`${header} 00000001 8101`), RECORD]);

test("a record reads into the classes, with their flags", () => {
  const emitter = SoundEmitter.fromBinary(RECORD);
  expect(emitter).toMatchObject({
    attenuation: "Smith",
    channel: null,
    volume: 0.5,
    distanceMax: 8,
  });
  expect(emitter.flags).toBe(SoundEmitterFlags.Spatialization);
  expect(emitter.tracks[0]).toBeInstanceOf(SoundTrack);
  expect(emitter.tracks[0]).toMatchObject({ url: "🔔.ogg", volume: 0.25 });
  expect(emitter.tracks[0].flags).toBe(SoundTrackFlags.Loop | SoundTrackFlags.StartWhenReady);
  expect(SoundEmitter.fromJSON(`\uFEFF${JSON.stringify(emitter)}\r\n`)).toStrictEqual(emitter);
});

test("a dataset reads into entities that hold only the components that they have", () => {
  expect(readLegacyDataset(dataset("SoundEmitter"), { strings: "plain" })).toStrictEqual([
    { id: 129, SoundEmitter: SoundEmitter.fromBinary(RECORD) },
  ]);
});

test("what cannot be read is named", () => {
  const read = (bytes, strings = "plain") => refusal(() => readLegacyDataset(bytes, { strings }));
  expect(read(dataset("Transform"))).toMatch(/^unknown-component: .*"Transform"/);
  expect(read(dataset("SoundEmitter", "0003 0000"))).toMatch(
    /^newer-version: SoundEmitter is version 3/,
  );
  expect(read(hex("0001 0000"))).toMatch(/^newer-version: legacy dataset is version 1/);
  expect(read(dataset("SoundEmitter"), "interned")).toMatch(/^invalid-legacy: .*interned strings/);
  expect(read(dataset("SoundEmitter").subarray(0, -1))).toContain(
    "SoundEmitter[0].tracks[0].volume",
  );
  expect(refusal(() => SoundEmitter.fromBinary(RECORD, { version: 1 }))).toBe(
    "invalid-legacy: SoundEmitter, read as version 1 with plain strings: ends with 4 bytes left over",
  );
  expect(refusal(() => SoundEmitter.fromBinary(RECORD, { verison: 1 }))).toMatch(/^invalid-option/);
});

test("JSON takes the old defaults, passes over other keys, and refuses unknown names", () => {
  expect(
    SoundEmitter.fromJSON({ type: "x", tracks: [{ time: null, channel: "y" }] }).toJSON(),
  ).toEqual({
    isPositioned: false,
    isAttenuated: true,
    channel: null,
    volume: 1,
    distanceMin: 1,
    distanceMax: 10000,
    attenuation: "Linear",
    panningModel: "HRTF",
    tracks: [
      {
        url: null,
        loop: false,
        time: 0,
        volume: 1,
        playing: false,
        startWhenReady: true,
        usingAssetAlias: false,
      },
    ],
  });
  expect(SoundController.fromJSON([{ tracks: ["a"], url: "b" }]).toJSON()).toEqual([
    {
      tracks: ["a", "b"],
      startEvent: null,
      stopEvent: null,
      loop: false,
      volume: 1,
      channel: null,
    },
  ]);
  expect(refusal(() => SoundEmitter.fromJSON({ attenuation: "Cubic" }))).toContain('"Cubic"');
  expect(refusal(() => SoundEmitter.fromJSON({ panningModel: "None" }))).toContain("panningModel");
  expect(refusal(() => SoundEmitter.fromJSON({ tracks: [{ loop: 1 }] }))).toContain(
    "tracks[0].loop",
  );
});

const sample = (corpus, name) => JSON.parse(readFileSync(join(corpus, "legacy", name), "utf8"));

/** What meep left undefined, we read as null. */
const filled = (value) =>
  Array.isArray(value) ? value.map((rule) => ({ channel: null, ...rule })) : value;

test("every sample that meep wrote reads to what meep read, and converts", ({ corpus }) => {
  const files = readdirSync(join(corpus, "legacy")).filter((name) => name.endsWith(".bin"));
  expect(files.length).toBeGreaterThan(0);
  for (const file of files) {
    const bytes = readFileSync(join(corpus, "legacy", file));
    const { component, version, strings, json, expectedFromJson, expectedFromBinary } = sample(
      corpus,
      file.replace(".bin", ".json"),
    );
    let entities = [];
    if (component) {
      const kind = { SoundEmitter, SoundController }[component];
      entities = [{ [component]: kind.fromBinary(bytes, { version, strings }) }];
      expect(entities[0][component].toJSON(), file).toEqual(filled(expectedFromBinary));
      if (json) expect(kind.fromJSON(json).toJSON(), file).toEqual(filled(expectedFromJson));
    } else {
      entities = readLegacyDataset(bytes, { strings });
      for (const [name, expected] of Object.entries(expectedFromBinary)) {
        const owners = entities.filter((entity) => entity[name]);
        const found = owners.map((entity) => ({ entity: entity.id, value: entity[name].toJSON() }));
        expect(found, file).toEqual(expected);
      }
    }
    const components = entities.flatMap(Object.keys).filter((key) => key !== "id").length;
    const counts = convertLegacySoundComponents(entities, { onWarning() {} });
    expect(counts.emitters + counts.triggers + counts.discarded, file).toBe(components);
  }
});

test("converted curves give the gains that meep gave", ({ corpus }) => {
  const { distanceMin, distanceMax, distance, ...gains } = sample(corpus, "attenuation.json");
  for (const attenuation of ["Linear", "Logarithmic"]) {
    const emitter = { attenuation, distanceMin, distanceMax, tracks: [{ url: "a.ogg" }] };
    const curve = soundEmitterToEventDescription(emitter).attenuation;
    for (const [index, at] of distance.entries()) {
      const wanted = Math.max(0, gains[attenuation][index]);
      expect(curve.evaluate(at), `${attenuation} at ${at}`).toBeCloseTo(wanted, 4);
    }
  }
});

test("a file's bytes are read as JSON, and a Promise is not taken for an empty component", () => {
  const bytes = Buffer.from('{ "volume": 0.5 }');
  for (const json of [bytes, Uint8Array.from(bytes).buffer]) {
    expect(SoundEmitter.fromJSON(json).volume).toBe(0.5);
  }
  expect(refusal(() => SoundEmitter.fromJSON(Promise.resolve({})))).toMatch(/is a Promise/);
});
