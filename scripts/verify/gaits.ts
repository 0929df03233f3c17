// Drives a character through its gaits, and judges it by the sounds that the browser really starts.
import { setTimeout as sleep } from "node:timers/promises";
import type { Markup } from "heelstrike";
import type { Playback } from "heelstrike/playwright";
import type { Step } from "./steps.js";

export interface Game {
  name: string;
  /** Every playback so far. */
  read(): Promise<Step[]>;
  markup: Markup;
  /** Clip names: the idle first, then ever faster gaits. */
  gaits: string[];
  /** The time scale of each clip that does not play at its own speed. */
  speeds?: Record<string, number>;
  setGait(name: string): Promise<void>;
}

export interface GaitRun {
  gait: string;
  /** Seconds from each contact to the next, round the cycle, as the phases predict. */
  predicted: number[];
  /** Decibels for each contact, as its strength predicts. */
  levels: number[];
  /** What sounded while changing to this gait, and then while holding it for `seconds`. */
  changing: Step[];
  steady: Step[];
  seconds: number;
}

const MOST_MEDIAN_ERROR = 0.005;
/** A browser loses up to about 2 dB of a bright, detuned clip as it resamples. */
const MOST_LEVEL_ERROR_DB = 3;
/** Longer than a cross-fade and the look-ahead together. */
const CHANGE_SECONDS = 1;
const STEPS_TO_HEAR = 10;
const IDLE_SECONDS = 2;
/** A start with less notice than this was already late, because a frame had stalled. */
const LEAST_NOTICE = 0.015;

/** Goes up through the gaits, and back down to the idle by way of the one before the fastest. */
export async function runGaits(game: Game): Promise<GaitRun[]> {
  const { read, markup, gaits, speeds, setGait } = game;
  const order = [...gaits, ...gaits.slice(-2, -1), ...gaits.slice(0, 1)];
  await setGait(order[0] ?? "");
  await sleep(1000 * CHANGE_SECONDS);

  const spans = [];
  let end = (await read()).length;
  for (const gait of order) {
    const predicted = predictedGaps(markup, gait).map((gap) => gap / (speeds?.[gait] ?? 1));
    const start = end;
    await setGait(gait);
    await sleep(1000 * CHANGE_SECONDS);
    const settled = (await read()).length;
    const since = performance.now();
    await sleep(1000 * (predicted.length > 0 ? STEPS_TO_HEAR * mean(predicted) : IDLE_SECONDS));
    end = (await read()).length;
    spans.push({
      gait,
      predicted,
      levels: (markup.clips[gait]?.contacts ?? []).map(
        ({ strength = 1 }) => 20 * Math.log10(Math.max(strength, 0.1)),
      ),
      start,
      settled,
      end,
      seconds: (performance.now() - since) / 1000,
    });
  }

  // Read last, since a step that was booked ahead may be withdrawn later.
  const log = await read();
  const heard = (from: number, to: number) => log.slice(from, to).filter((each) => !each.cancelled);
  return spans.map(({ start, settled, end, ...run }) => ({
    ...run,
    changing: heard(start, settled),
    steady: heard(settled, end),
  }));
}

/** Each way in which the runs fall short, as a sentence. */
export function problemsIn(runs: GaitRun[]): string[] {
  const problems = runs.flatMap((run, index) =>
    [...steadyProblems(run), ...levelProblems(run), ...changeProblems(run, runs[index - 1])].map(
      (problem) => `${run.gait}: ${problem}`,
    ),
  );
  const all = runs.flatMap((run) => [...run.changing, ...run.steady]);
  const repeats = all.filter((step, index) => step.buffer === all[index - 1]?.buffer).length;
  if (repeats > 0) problems.push(`the same buffer played twice running, ${repeats} times`);
  if (new Set(all.map((step) => step.rate)).size < all.length / 2) {
    problems.push("the steps are not detuned");
  }
  // A foot is ahead of its body or behind it, so at a border it may be a step early or late.
  const astray = all
    .slice(1, -1)
    .filter(
      ({ pools }, at) => !all.slice(at, at + 3).some(({ surface }) => pools.includes(surface)),
    );
  if (astray.length > 0) problems.push(`${astray.length} steps were of the wrong surface`);
  return problems;
}

/** A stalled frame may push one step out of the time in which it is measured. */
function levelProblems({ steady, levels }: GaitRun): string[] {
  const wrong = steady.filter(
    ({ levelDb }) => !levels.some((due) => Math.abs(levelDb - due) <= MOST_LEVEL_ERROR_DB),
  );
  const list = wrong.map(({ levelDb }) => levelDb.toFixed(1)).join(", ");
  return wrong.length > 1 ? [`steps at the wrong level: ${list} dB`] : [];
}

function steadyProblems(run: GaitRun): string[] {
  const { predicted, steady, seconds } = run;
  if (predicted.length === 0) return steady.length > 0 ? [`${steady.length} playbacks, not 0`] : [];
  const problems = [];
  if (predicted.length !== 2) problems.push(`${predicted.length} contacts a cycle, not 2`);
  const expected = seconds / mean(predicted);
  // The window's ends are loose, but between the first step and the last the count is exact,
  // except that a stalled frame may cost one.
  const due = Math.round((gaps(steady, steady.length - 1)[0] ?? 0) / mean(predicted)) + 1;
  if (steady.length < 0.7 * expected || steady.length > due || steady.length < due - 1) {
    problems.push(`${steady.length} playbacks where ${expected.toFixed(1)} were due`);
  }
  const error = median(gapErrors(run));
  if (!(error <= MOST_MEDIAN_ERROR)) {
    problems.push(`the median gap is ${(1000 * error).toFixed(1)} ms from the predicted one`);
  }
  // Two long gaps in a row would each match a prediction, but would not add up to a cycle.
  const cycle = median(gaps(steady, predicted.length)) - predicted.length * mean(predicted);
  if (!(Math.abs(cycle) <= 2 * MOST_MEDIAN_ERROR)) {
    problems.push(`the median cycle is out by ${(1000 * cycle).toFixed(1)} ms`);
  }
  return problems;
}

/** An extra step splits a gap in two, so one part is at most half of the gait's own. */
function changeProblems(run: GaitRun, before: GaitRun | undefined): string[] {
  if (!before) return [];
  const steps = [...before.steady.slice(-1), ...run.changing, ...run.steady.slice(0, 1)];
  const shortest = 0.5 * Math.min(...before.predicted, ...run.predicted);
  const wasLate = (step?: Playback) => !!step && step.when - step.calledAt < LEAST_NOTICE;
  return gaps(steps)
    .filter((gap, index) => gap < shortest && !wasLate(steps[index]))
    .map(
      (gap) => `an extra step on changing from ${before.gait}: ${Math.round(1000 * gap)} ms gap`,
    );
}

function predictedGaps(markup: Markup, gait: string): number[] {
  const clip = markup.clips[gait];
  if (!clip?.duration) throw new Error(`the markup has no measured clip named "${gait}"`);
  const { duration, contacts } = clip;
  const phases = contacts.map(({ phase }) => phase).sort((a, b) => a - b);
  return phases.map((phase, at) => ((phases[at + 1] ?? 1 + (phases[0] ?? 0)) - phase) * duration);
}

/** Seconds from each playback to the one `apart` after it. */
export function gaps(playbacks: Playback[], apart = 1): number[] {
  return playbacks.slice(apart).map(({ when }, index) => when - (playbacks[index]?.when ?? 0));
}

/** How far each steady gap is from the nearest predicted one. */
export function gapErrors({ steady, predicted }: GaitRun): number[] {
  return gaps(steady).map((gap) => Math.min(...predicted.map((due) => Math.abs(gap - due))));
}

/** NaN for no values. */
export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}

export function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}
