import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import {
  AudioEngine,
  EventDescription,
  fromJSON,
  resolveEvent,
  SampleAudioClip,
  SoundBank,
} from "heelstrike";
import { fromBinary, toBinary } from "heelstrike/binary";
import { root } from "../../scripts/lib/shell.js";
import { expect, test } from "../support/fixtures.js";
import { refusal } from "../support/refusal.js";

const folder = join(root, "tests/fixtures/v1");
const stored = (file) => readFileSync(join(folder, file));
const text = (file) => stored(file).toString();

// These files were written by earlier releases. They must never be written again.
for (const file of readdirSync(folder).filter((name) => name.endsWith(".bin"))) {
  const json = file.replace(".bin", ".json");
  test(`the stored ${file} and ${json} load, and are the same definition`, () => {
    const definition = fromJSON(text(json));
    expect(definition.toJSON()).toMatchObject(JSON.parse(text(json)));
    expect(fromBinary(stored(file))).toStrictEqual(definition);
  });

  // New fields must leave these bytes alone, or older releases could not read new files.
  test(`${json} is written as it was in the first release of version 2, and read back`, () => {
    const [definition, bytes] = [fromJSON(text(json)), stored(`../v2/${file}`)];
    expect(fromBinary(bytes)).toStrictEqual(definition);
    expect(Buffer.from(toBinary(definition))).toEqual(bytes);
  });
}

test("a restored event is a frozen instance that makes the same picks", () => {
  const event = EventDescription.fromJSON(text("event.json"));
  const restored = fromBinary(toBinary(event));
  expect(restored).toBeInstanceOf(EventDescription);
  expect(Object.isFrozen(restored.rootClip.children[0])).toBe(true);
  for (let seed = 0; seed < 20; seed++) {
    expect(resolveEvent(restored, { seed })).toEqual(resolveEvent(event, { seed }));
  }
});

test("the header and checksum are as documented, and the file is compact", () => {
  const file = Buffer.from(toBinary(text("bank.json")));
  expect(file.toString("latin1", 0, 5)).toBe("HEEL\x02");
  expect(file.readUInt32LE(5)).toBe(file.length);
  expect(file.readUInt32LE(file.length - 4)).toBe(crc32(file.subarray(0, -4)));
  expect(file.length).toBeLessThan(stored("bank.json").length / 5);
});

test("bytes may be a buffer, or a view into the middle of a save", () => {
  const clip = SampleAudioClip.from("a.wav");
  const bytes = toBinary(clip);
  const save = new Uint8Array([1, 2, 3, ...bytes, 4]);
  expect(fromBinary(bytes.buffer)).toEqual(clip);
  expect(fromBinary(new DataView(save.buffer, 3, bytes.length))).toEqual(clip);
  expect(refusal(() => fromBinary(save.subarray(3)))).toMatch(
    /^invalid-binary: .* should end after/,
  );
  expect(refusal(() => fromBinary("HEEL"))).toMatch(/^invalid-option: .* not String/);
});

test("every cut and every damaged byte is refused, and the reader lives on", () => {
  const file = stored("bank.bin");
  for (let at = 0; at < file.length; at++) {
    expect(refusal(() => fromBinary(file.subarray(0, at)))).toMatch(/^invalid-binary: .*cut short/);
    const damaged = file.map((byte, index) => (index === at ? byte ^ 0x10 : byte));
    expect(refusal(() => fromBinary(damaged))).toMatch(/^(invalid-binary|newer-version): /);
  }
  expect(fromBinary(file)).toBeInstanceOf(SoundBank);
});

test("a newer version, another kind of file and an oversized one are each named", () => {
  expect(refusal(() => fromBinary(Buffer.from("HEEL\x07")))).toMatch(/^newer-version: .*version 7/);
  const newer = { format: "heelstrike-bank", version: 2, futureKey: true };
  expect(refusal(() => fromJSON(newer))).toMatch(/^newer-version: .*version 2/);
  expect(refusal(() => fromBinary(stored("bank.json")))).toContain('does not start with "HEEL"');
  expect(refusal(() => fromBinary(new Uint8Array(2 ** 23 + 1)))).toMatch(/^too-large: /);
});

test("a bad field is refused with its path, in either direction", () => {
  const bank = JSON.parse(text("bank.json"));
  bank.events[0].rootClip.children[1].duration = -1;
  for (const read of [fromJSON, toBinary]) {
    expect(refusal(() => read(bank))).toBe(
      'invalid-definition: SoundBank "level-1": ' +
        "events[0].rootClip.children[1].duration must not be negative",
    );
  }
});

test("deep nesting is refused, and the reader lives on", () => {
  const open = '{"type":"SequenceContainerAudioClip","children":[';
  const deep = JSON.parse(open.repeat(2000) + "]}".repeat(2000));
  for (const read of [fromJSON, toBinary]) {
    expect(refusal(() => read(deep))).toMatch(/^invalid-definition: .*nested over/);
    expect(() => read(text("clip.json"))).not.toThrow();
  }
});

test("a byte-order mark, CRLF and any key order make no difference", () => {
  const reversed = JSON.parse(text("bank.json"), (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value,
  );
  const saved = `\uFEFF${JSON.stringify(reversed, null, "\t").replaceAll("\n", "\r\n")}\r\n`;
  expect(fromJSON(saved)).toEqual(fromJSON(text("bank.json")));
  expect(fromBinary(toBinary(saved))).toEqual(fromJSON(text("bank.json")));
});

test("JSON is read from its text or its bytes, and a bank from any view of either form", async () => {
  const bank = fromJSON(text("bank.json"));
  const viewed = (bytes) => new DataView(Uint8Array.of(0, ...bytes).buffer, 1);
  for (const json of [`\uFEFF${text("bank.json")}`, viewed(stored("bank.json"))]) {
    expect([fromJSON(json), SoundBank.fromJSON(json)]).toEqual([bank, bank]);
    expect(toBinary(json)).toEqual(toBinary(bank));
    expect(await new AudioEngine().loadBank(json)).toEqual(bank);
  }
  expect(await new AudioEngine().loadBank(viewed(stored("bank.bin")))).toEqual(bank);
});

test("a bank that is not UTF-8 is refused, not misread", async () => {
  const loading = new AudioEngine().loadBank(Buffer.from('{ "id": "café" }', "latin1"));
  await expect(loading).rejects.toThrow(/the bank is not valid JSON: .*utf-8/);
});
