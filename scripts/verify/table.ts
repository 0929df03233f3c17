import { type GaitRun, gapErrors, gaps, mean, median } from "./gaits.js";

const HEADINGS = [
  "Gait",
  "Seconds",
  "Playbacks",
  "Due",
  "Gaps (ms)",
  "Predicted (ms)",
  "Median error (ms)",
  "Worst (ms)",
  "Level (dB)",
  "Predicted (dB)",
  "Surfaces",
];

export function gaitTable(runs: GaitRun[]): string {
  const rows = [HEADINGS, ...runs.map(row)];
  const widths = HEADINGS.map((_, at) => Math.max(...rows.map((cells) => cells[at]?.length ?? 0)));
  const pad = (cell: string, at: number) => cell[at ? "padStart" : "padEnd"](widths[at] ?? 0);
  return rows.map((cells) => cells.map(pad).join("   ")).join("\n");
}

function row(run: GaitRun): string[] {
  const { gait, seconds, steady, predicted } = run;
  const counts = [gait, seconds.toFixed(1), `${steady.length}`];
  if (predicted.length === 0) return [...counts, "0", ...HEADINGS.slice(4).fill("-")];
  const heard = predicted.map((_, foot) =>
    median(gaps(steady).filter((_, index) => index % predicted.length === foot)),
  );
  const list = (values: number[]) =>
    values
      .toSorted((a, b) => a - b)
      .map((value) => (1000 * value).toFixed(1))
      .join(", ");
  const errors = gapErrors(run);
  const spread = [median(errors), Math.max(...errors)].map((error) => (1000 * error).toFixed(2));
  return [
    ...counts,
    (seconds / mean(predicted)).toFixed(1),
    list(heard),
    list(predicted),
    ...spread,
    median(steady.map(({ levelDb }) => levelDb)).toFixed(1),
    mean(run.levels).toFixed(1),
    [...new Set(steady.map(({ surface }) => surface))].join(" "),
  ];
}
