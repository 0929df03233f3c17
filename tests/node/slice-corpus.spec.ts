import { readFileSync } from "node:fs";
import { join } from "node:path";
import { decode } from "heelstrike/slice";
import { fMeasure, isRight, scoreTakes, sliceFolder } from "../../scripts/bench/slicing-scores.js";
import { expect, heelstrike, test } from "../support/fixtures.js";
import { attackError } from "../support/slice-sounds.js";

test("the assembled takes are cut accurately with the default settings", async ({ corpus }) => {
  const scores = scoreTakes(await sliceFolder(join(corpus, "takes")));
  expect(scores.f50).toBeGreaterThanOrEqual(0.98);
  expect(scores.f25).toBeGreaterThanOrEqual(0.97);
  expect(scores.exactCount).toBeGreaterThanOrEqual(0.95);
  expect(scores.worstCondition).toBeGreaterThanOrEqual(0.9);
  expect(scores.attackErrorP95Ms).toBeLessThanOrEqual(5);
  expect(scores.startsInTime).toBeGreaterThanOrEqual(0.98);
  expect(scores.tailsToTheirEnd).toBeGreaterThanOrEqual(0.95);
  expect(scores.holdingNextAttack).toBe(0);
  expect(scores.heelToeFlagged).toBeGreaterThanOrEqual(0.8);
  expect(scores.softFlagged).toBeLessThanOrEqual(0.15);
});

test("so are real recordings, and drum kits in the dense mode", async ({ corpus }) => {
  const isKit = ({ condition }) => condition === "drum_kit";
  const takes = await sliceFolder(join(corpus, "recordings"), (truth) =>
    isKit(truth) ? { mode: "dense" } : {},
  );
  expect(fMeasure(takes.filter(({ truth }) => !isKit(truth)))).toBeGreaterThanOrEqual(0.92);
  expect(fMeasure(takes.filter(({ truth }) => isKit(truth)))).toBeGreaterThanOrEqual(0.93);
});

test("so are field recordings and sound effects", async ({ corpus }) => {
  const takes = await sliceFolder(join(corpus, "field"));
  expect(takes.filter(isRight).length).toBeGreaterThanOrEqual(0.9 * takes.length);
});

test("the command cuts a real walk into its nine steps", ({ corpus, scratch }) => {
  const [folder, name] = [join(corpus, "recordings"), "walk-concrete.flac"];
  const { attacks } = JSON.parse(readFileSync(join(folder, "truth.json"), "utf8"))[name];
  const { stdout } = heelstrike(["slice", join(folder, name), "--out", scratch, "--json"]);
  expect(attackError(JSON.parse(stdout), attacks)).toBeLessThan(0.025);
});

test("every file format gives the same attacks, at its own rate", async ({ corpus }) => {
  for (const { name, truth, manifest } of await sliceFolder(join(corpus, "formats"))) {
    expect(attackError(manifest, truth.attacks), name).toBeLessThan(0.002);
    expect(manifest.warnings, name).toEqual([]);
    const { sampleRate, channels, duration } = manifest.source;
    expect([sampleRate, channels], name).toEqual([truth.sample_rate, truth.channels]);
    expect(Math.abs(duration - truth.duration), name).toBeLessThan(0.03);
  }
});

test("a truncated file gives what it has, and says so", async ({ corpus }) => {
  const names = ["pcm16.aiff", "flac24.flac", "opus.opus", "opus.webm", "rf64.wav"];
  for (const name of names) {
    const file = readFileSync(join(corpus, "formats", name));
    const { warnings } = await decode(file.subarray(0, 0.6 * file.length));
    expect(warnings, name).toEqual([expect.stringMatching(/truncated.*first [01]\.\d\d s/)]);
  }
});
