/** The values at the two ends of a plot. */
export interface Axis {
  min: number;
  max: number;
  isLog?: boolean;
}

export const FREQUENCIES: Axis = { min: 20, max: 20_000, isLog: true };

/** How far along the axis a value is, from 0 to 1. */
export function shareOf({ min, max, isLog }: Axis, value: number): number {
  if (isLog) return Math.log(Math.max(value, min) / min) / Math.log(max / min);
  return (value - min) / (max - min);
}

/** Rounded to what a hand can place, so that the file holds short numbers. */
export function valueAt({ min, max, isLog }: Axis, share: number): number {
  if (isLog) return Number((min * (max / min) ** share).toPrecision(3));
  const grain = 10 ** Math.floor(Math.log10((max - min) / 100));
  return Number((Math.round((min + (max - min) * share) / grain) * grain).toPrecision(12));
}

export function including(axis: Axis, values: number[]): Axis {
  const [min, max] = [Math.min(axis.min, ...values), Math.max(axis.max, ...values)];
  return { min, max: max > min ? max : min + 1, isLog: axis.isLog && min > 0 };
}

/** The `points` of an SVG polyline in a 100 by 100 box, from shares. */
export function polyline(points: [x: number, y: number][]): string {
  return points.map(([x, y]) => `${(x * 100).toFixed(2)},${(100 - y * 100).toFixed(2)}`).join(" ");
}
