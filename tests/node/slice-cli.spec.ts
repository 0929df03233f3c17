import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { slice } from "heelstrike/slice";
import { footstepTake, wavFile } from "../../scripts/examples/take.js";
import { expect, heelstrike, test } from "../support/fixtures.js";

const { wav } = footstepTake({ steps: 4 });
const cli = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));

/** Every file under `folder`, with its bytes. */
function contents(folder: string) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true });
  const paths = entries.filter((entry) => entry.isFile()).map((e) => join(e.parentPath, e.name));
  const name = (path) => path.slice(folder.length + 1).replaceAll("\\", "/");
  return Object.fromEntries(paths.map((path) => [name(path), readFileSync(path, "base64")]));
}

test.beforeEach(({ scratch }) => writeFileSync(join(scratch, "walk.wav"), wav));

test("it writes exactly the library's files, and prints a table or JSON", async ({ scratch }) => {
  const table = heelstrike(["slice", "walk.wav", "--out", "out"], scratch);
  expect(table.stdout).toMatch(/48000 Hz mono.*floor[\s\S]*walk-04.wav +2\.\d{3}/);

  const flags = "--tail-db -30 --pool 2 --format mp3 --high-pass 60 --min-gap 0.2 --json";
  const json = heelstrike(["slice", "walk.wav", "-o", "out", ...flags.split(" ")], scratch);
  const settings = { tailDb: -30, pool: 2, format: "mp3", highPass: 60, minGap: 0.2 } as const;
  const { manifest, files } = await slice(wav, { name: "walk.wav", ...settings });
  expect(JSON.parse(json.stdout)).toEqual(manifest);
  const expected = [...files].map(([path, bytes]) => [path, Buffer.from(bytes).toString("base64")]);
  expect(contents(join(scratch, "out"))).toEqual(Object.fromEntries(expected));
});

test("a manifest edited in place removes its own stale clips and nothing else", ({ scratch }) => {
  const out = join(scratch, "out");
  heelstrike(["slice", "walk.wav", "--out", "out"], scratch);
  for (const file of ["walk-09.wav", "proof/mine.png"]) writeFileSync(join(out, file), "mine");
  const manifest = JSON.parse(readFileSync(join(out, "manifest.json"), "utf8"));
  manifest.clips.splice(1, 2);
  manifest.files.push("../walk.wav");
  const asWindowsSavesIt = `\ufeff${JSON.stringify(manifest, null, 1).replaceAll("\n", "\r\n")}`;
  writeFileSync(join(out, "manifest.json"), asWindowsSavesIt);

  heelstrike(["slice", "walk.wav", "--out", "out", "--manifest", "out/manifest.json"], scratch);
  const clips = ["walk-01.wav", "walk-04.wav", "walk-09.wav"];
  expect(readdirSync(out).sort()).toEqual(["manifest.json", "proof", ...clips]);
  expect(readdirSync(join(out, "proof"))).toContain("mine.png");
  expect(readdirSync(scratch)).toContain("walk.wav");
});

test("a failure is one line and a non-zero exit, and leaves the output whole", ({ scratch }) => {
  heelstrike(["slice", "walk.wav", "--out", "out"], scratch);
  writeFileSync(join(scratch, "notes.wav"), "not a sound at all");
  writeFileSync(join(scratch, "silent.wav"), wavFile([new Float32Array(9_000)], 8_000));
  mkdirSync(join(scratch, "out/walk-03.ogg"));
  const before = contents(join(scratch, "out"));
  for (const [args, message] of [
    ["gone.wav", "gone.wav: no such file"],
    ["notes.wav", "notes.wav: the file is not audio"],
    ["silent.wav", "nothing was written: the audio is silent"],
    ["walk.wav --sensitivity 7", "--sensitivity must be from 0 to 1"],
    ["walk.wav --tail-db 42", "--tail-db must be from -90 to -6"],
    ["walk.wav --manifest notes.wav", "notes.wav: not JSON"],
    ["walk.wav --format ogg", "walk-03.ogg is a folder"],
  ]) {
    const { status, stderr } = heelstrike(["slice", ...args.split(" "), "--out", "out"], scratch);
    expect(status, args).toBe(1);
    // A busy machine makes even this work long enough to show progress.
    const lines = stderr.split("\n").filter((line) => line && !line.endsWith("%"));
    expect(lines).toEqual([expect.stringContaining(message)]);
  }
  expect(contents(join(scratch, "out"))).toEqual(before);
});

test("somebody else's manifest.json is not replaced", ({ scratch }) => {
  writeFileSync(join(scratch, "manifest.json"), '{ "short_name": "My game" }');
  const { stderr } = heelstrike(["slice", "walk.wav", "--out", "."], scratch);
  expect(stderr).toContain("is not a manifest of clips");
  rmSync(join(scratch, "manifest.json"));
  expect(readdirSync(scratch)).toEqual(["walk.wav"]);
});

test("a file that no run wrote is not replaced, whatever its name", ({ scratch }) => {
  const out = join(scratch, "out");
  const run = (...flags) => heelstrike(["slice", "walk.wav", "--out", "out", ...flags], scratch);
  run("--count", "2");
  writeFileSync(join(out, "walk-03.wav"), "my own recording");
  const before = contents(out);
  expect(run().stderr).toContain("walk-03.wav is in the way");
  expect(contents(out)).toEqual(before);

  // With the manifest gone, files that are the same as the new ones are no loss.
  for (const file of ["walk-03.wav", "manifest.json"]) rmSync(join(out, file));
  expect(run("--count", "2").status).toBe(0);
  writeFileSync(join(out, "manifest.json"), '{ "clips": [{ "start": 0.3, "end": 0.6 }] }');
  expect(run("--manifest", "out/manifest.json").status).toBe(0);
});

test("an output that is no folder is refused, and another take's is announced", ({ scratch }) => {
  const run = (take, out) => heelstrike(["slice", take, "--out", out], scratch).stderr;
  expect(run("walk.wav", "")).toContain("--out must name a folder");
  expect(run("walk.wav", "walk.wav/steps")).toContain("walk.wav is a file");
  writeFileSync(join(scratch, "run.wav"), wav);
  expect(run("walk.wav", "out") + run("walk.wav", "out")).not.toContain("warning");
  expect(run("run.wav", "out")).toContain("warning: its clips replace those of walk.wav");
});

test("Ctrl+C while the files are being swapped leaves a whole run", ({ scratch }) => {
  test.skip(process.platform === "win32", "a process cannot send itself Ctrl+C there");
  heelstrike(["slice", "walk.wav", "--out", "expected", "--count", "3"], scratch);
  heelstrike(["slice", "walk.wav", "--out", "out"], scratch);
  writeFileSync(
    join(scratch, "interrupt.cjs"),
    `const fs = require("node:fs"), { renameSync } = fs;
    fs.renameSync = (...paths) => (renameSync(...paths), process.kill(process.pid, "SIGINT"));`,
  );
  const args = ["-r", "./interrupt.cjs", cli, "slice", "walk.wav", "--out", "out", "--count", "3"];
  expect(spawnSync(process.execPath, args, { cwd: scratch }).signal).toBe("SIGINT");
  expect(contents(join(scratch, "out"))).toEqual(contents(join(scratch, "expected")));
});

test("several takes get a folder each, and a bad one does not stop the rest", ({ scratch }) => {
  writeFileSync(join(scratch, "walk.flac"), wav);
  const args = ["slice", "walk.wav", "gone.wav", "walk.flac", "--out", "out", "--json"];
  const { status, stdout } = heelstrike(args, scratch);
  expect(status).toBe(1);
  expect(JSON.parse(stdout).map(({ source }) => source.name)).toEqual(["walk.wav", "walk.flac"]);
  expect(readdirSync(join(scratch, "out")).sort()).toEqual(["walk", "walk-2"]);
});

test("after a kill at any point of the swap, the next run finds one whole run", ({ scratch }) => {
  const run = (out, ...flags) => heelstrike(["slice", "walk.wav", "--out", out, ...flags], scratch);
  run("before", "--count", "2");
  run("after", "--count", "1");
  // Seven files move out, the new ones are declared ready, and six move in.
  for (const [renames, expected] of [
    [0, "before"],
    [7, "before"],
    [8, "after"],
    [11, "after"],
  ] as const) {
    const out = `out-${renames}`;
    cpSync(join(scratch, "before"), join(scratch, out), { recursive: true });
    writeFileSync(
      join(scratch, "kill.cjs"),
      `const fs = require("node:fs"), { renameSync } = fs;
      let left = ${renames};
      fs.renameSync = (...paths) => left-- ? renameSync(...paths) : process.kill(process.pid, "SIGKILL");`,
    );
    const args = ["-r", "./kill.cjs", cli, "slice", "walk.wav", "--out", out, "--count", "1"];
    expect(spawnSync(process.execPath, args, { cwd: scratch }).status).not.toBe(0);
    expect(readdirSync(join(scratch, out)).join()).toContain(".heelstrike-");

    // This one fails before it writes, so what is there afterwards was recovered.
    expect(run(out, "--sensitivity", "7").status).toBe(1);
    expect(readdirSync(join(scratch, out)).join()).not.toContain(".heelstrike-");
    expect(contents(join(scratch, out))).toEqual(contents(join(scratch, expected)));
  }
});

test("a manifest that is not UTF-8 is refused, and left as it is", ({ scratch }) => {
  const text = '{ "clips": [{ "file": "épée.wav", "start": 0.3, "end": 0.6 }] }';
  for (const bytes of [Buffer.from(text, "latin1"), Buffer.from(`\ufeff${text}`, "utf16le")]) {
    writeFileSync(join(scratch, "manifest.json"), bytes);
    for (const flags of ["--out out --manifest manifest.json", "--out ."]) {
      const { status, stderr } = heelstrike(["slice", "walk.wav", ...flags.split(" ")], scratch);
      expect([status, stderr]).toEqual([1, expect.stringMatching(/manifest.json.*not UTF-8/)]);
    }
    expect(readFileSync(join(scratch, "manifest.json"))).toEqual(bytes);
  }
});
