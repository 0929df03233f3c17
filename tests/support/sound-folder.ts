import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { heelstrike } from "./fixtures.js";

export const tone =
  (hertz, level = 0.5) =>
  (time) =>
    level * Math.sin(2 * Math.PI * hertz * time);

/** Silence, and then a ring that dies away. */
export const knock =
  (at, level = 0.5, hertz = 900) =>
  (time) =>
    time < at
      ? 0
      : level * Math.cos(2 * Math.PI * hertz * (time - at)) * Math.exp((at - time) * 40);

/** A 16-bit WAV of one function of time for each channel. `loop` and `cues` are in seconds. */
export function wav(seconds, shapes, { rate = 48_000, loop = null, cues = {} } = {}) {
  const channels = [shapes].flat();
  const frameOf = (time) => Math.round(time * rate);
  const samples = Int16Array.from({ length: frameOf(seconds) * channels.length }, (_, index) => {
    const sample = channels[index % channels.length](Math.floor(index / channels.length) / rate);
    return Math.round(32_767 * Math.max(-1, Math.min(1, sample)));
  });
  const numbers = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const chunk = (name, ...parts) => {
    const body = Buffer.concat(parts.map((part) => Buffer.from(part)));
    return Buffer.concat([
      Buffer.from(name),
      numbers(body.length),
      body,
      Buffer.alloc(body.length % 2),
    ]);
  };
  const block = 2 * channels.length;
  const chunks = [
    chunk("fmt ", numbers(1 | (channels.length << 16), rate, rate * block, block | (16 << 16))),
    chunk("data", samples.buffer),
  ];
  if (loop) {
    const points = numbers(0, 0, frameOf(loop[0]), frameOf(loop[1]) - 1, 0, 0);
    chunks.push(chunk("smpl", numbers(0, 0, 0, 60, 0, 0, 0, 1, 0), points));
  }
  const marks = Object.entries(cues);
  if (marks.length > 0) {
    const point = ([, time], id) => numbers(id + 1, 0, 0x6174_6164, 0, 0, frameOf(time));
    chunks.push(chunk("cue ", numbers(marks.length), ...marks.map(point)));
    chunks.push(
      chunk(
        "LIST",
        "adtl",
        ...marks.map(([name], id) => chunk("labl", numbers(id + 1), `${name}\0`)),
      ),
    );
  }
  return chunk("RIFF", "WAVE", ...chunks);
}

/** Each file is bytes, text, or an object to be written as JSON. */
export function writeFiles(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    const isJson = typeof content === "object" && !ArrayBuffer.isView(content);
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), isJson ? JSON.stringify(content) : content);
  }
}

/** Adds `files` to `project/sound`, and builds that into `project/out`. */
export function buildFolder(project, files = {}, flags = ["--json"]) {
  writeFiles(join(project, "sound"), files);
  const run = heelstrike(["build", "sound", "--out", "out", "--cache", "cache", ...flags], project);
  if (run.status !== 0) return run;
  const bank = JSON.parse(readFileSync(join(project, "out/bank.json"), "utf8"));
  const events = Object.fromEntries(bank.events.map((event) => [event.id, event]));
  return { ...run, bank, events, report: flags.includes("--json") && JSON.parse(run.stdout) };
}

export function contentsOf(folder) {
  const names = readdirSync(folder).sort();
  return Object.fromEntries(
    names.map((name) => [name, readFileSync(join(folder, name), "base64")]),
  );
}

/** A fixture that builds a folder once for all of a worker's tests. It gives the output's path. */
export function builtOnce(files) {
  // biome-ignore lint/correctness/noEmptyPattern: Playwright requires a destructuring pattern.
  const fixture = async ({}, use) => {
    const project = mkdtempSync(join(tmpdir(), "heelstrike-built-"));
    const { status, stderr } = buildFolder(project, files());
    if (status !== 0) throw new Error(stderr);
    await use(join(project, "out"));
    rmSync(project, { recursive: true });
  };
  return [fixture, { scope: "worker" }];
}

/** In dBFS, the most by which a sample departs from the tone that the two before it were on. */
export function worstClick(signal, hertz, from, to) {
  const part = signal.between(from, to);
  const turn = 2 * Math.cos((2 * Math.PI * hertz) / signal.sampleRate);
  let worst = 0;
  for (let at = 2; at < part.length; at++) {
    worst = Math.max(worst, Math.abs(part[at] - turn * part[at - 1] + part[at - 2]));
  }
  return 20 * Math.log10(worst);
}
