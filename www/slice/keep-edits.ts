// The hand edits of a take are the difference between its cuts and those that were found.
import { type Cut, inOrder, keyOf, LEFT_OUT, lengthOf, overlap, type Span } from "./cuts.js";

export interface HandEdits {
  /** Cuts that were moved, made, or put in or out of the pool. */
  kept: Cut[];
  deleted: Span[];
}

/** `deletedEarlier` are hits that were deleted under other settings, and may not be in `found`. */
export function handEdits(cuts: Cut[], found: Cut[], deletedEarlier: Span[]): HandEdits {
  const foundAt = new Map(found.map((cut) => [keyOf(cut), cut]));
  const present = new Set(cuts.map(keyOf));
  const isFree = (span: Span) => !present.has(keyOf(span)) && !isCovered(span, cuts);
  const isShortened = (span: Span) => cuts.some((cut) => isSameHit(span, cut));
  const isNew = (span: Span) => !isShortened(span) && !isCovered(span, deletedEarlier);
  return {
    kept: cuts.filter(
      (cut) => foundAt.get(keyOf(cut))?.inPool !== cut.inPool || cut.reason === LEFT_OUT,
    ),
    deleted: inOrder([...deletedEarlier.filter(isFree), ...found.filter(isFree).filter(isNew)]),
  };
}

/** Cuts that were found afresh give way to the edits. */
export function withHandEdits(found: Cut[], { kept, deleted }: HandEdits): Cut[] {
  const others = found
    .filter((cut) => !isCovered(cut, deleted) && !kept.some((own) => isSameHit(cut, own)))
    .map((cut) => kept.reduce(trimmed, cut))
    .filter((cut) => lengthOf(cut) > 0);
  return inOrder([...kept, ...others]);
}

/** Whether most of `span` lies in one of `others`. */
export function isCovered(span: Span, others: readonly Span[]): boolean {
  return others.some((other) => overlap(span, other) > lengthOf(span) / 2);
}

function isSameHit(a: Span, b: Span): boolean {
  return overlap(a, b) > Math.min(lengthOf(a), lengthOf(b)) / 2;
}

function trimmed(cut: Cut, own: Cut): Cut {
  if (overlap(cut, own) <= 0) return cut;
  return cut.start < own.start ? { ...cut, end: own.start } : { ...cut, start: own.end };
}
