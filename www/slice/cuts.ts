import type { EditedCut, RecordedSettings } from "heelstrike/slice";

export interface Span {
  start: number;
  end: number;
}

/** What has been decided about one clip. Its figures are measured. */
export interface Cut extends Span {
  attack?: number;
  inPool: boolean;
  reason?: string;
  file?: string;
}

export type Settings = Partial<RecordedSettings>;

/** A take's `.cuts.json`: an edited manifest. With no `clips`, the hits are found. */
export interface CutsFile {
  settings?: Settings;
  clips?: EditedCut[];
  /** By this, the slicer warns if another recording has taken the place of the one that was cut. */
  source?: { duration: number };
  /** Hits that were deleted by hand, which other settings must not bring back. */
  excluded?: (Span & { reason: string })[];
  warnings?: string[];
}

export const LEFT_OUT = "left out by hand";
export const DELETED = "deleted by hand";

/** A numbered file name is dropped, so that the clips are numbered afresh after an edit. */
export function cutOf({ start, attack, end, inPool = false, reason, file }: EditedCut): Cut {
  const named = file && !/-\d+\.\w+$/.test(file) ? file : undefined;
  return { start, attack, end, inPool, reason: reason ?? undefined, file: named };
}

export function readCuts(text: string): CutsFile {
  const file = JSON.parse(text);
  if (typeof file !== "object" || !file || Array.isArray(file)) {
    throw new Error("it must hold an object");
  }
  for (const key of ["excluded", "warnings"]) {
    if (!Array.isArray(file[key] ?? [])) throw new Error(`${key} must be a list`);
  }
  return file;
}

/** In seconds, and negative for spans that are apart. */
export function overlap(a: Span, b: Span): number {
  return Math.min(a.end, b.end) - Math.max(a.start, b.start);
}

export function lengthOf({ start, end }: Span): number {
  return end - start;
}

export function keyOf({ start, end }: Span): string {
  return `${start} ${end}`;
}

export function inOrder<Item extends Span>(spans: readonly Item[]): Item[] {
  return spans.toSorted((a, b) => a.start - b.start);
}
