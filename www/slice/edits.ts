// Each edit turns a list of cuts into another, and leaves the cuts that it does not touch alone.
import { type Cut, inOrder, LEFT_OUT, type Span } from "./cuts.js";

export const SHORTEST_CUT = 0.02;

/** Adds the part of a span that no cut has yet. */
export function add(cuts: Cut[], span: Span): Cut[] {
  const past = (at: number, cut: Cut) => (cut.start <= at ? Math.max(at, cut.end) : at);
  const start = cuts.reduce(past, span.start);
  const end = Math.min(span.end, cuts.find((cut) => cut.start >= start)?.start ?? Infinity);
  if (end - start < SHORTEST_CUT) throw new Error("there is no room for a cut there");
  return inOrder([...cuts, bounded({ start, end, inPool: true })]);
}

/** A boundary that moves stops at the neighbouring cut. */
export function resize(cuts: Cut[], cut: Cut, edges: Partial<Span>): Cut[] {
  const index = cuts.indexOf(cut);
  const least = Math.min(cuts[index - 1]?.end ?? 0, cut.start);
  const most = Math.max(cuts[index + 1]?.start ?? Infinity, cut.end);
  const start = Math.max(edges.start ?? cut.start, least);
  const end = Math.min(edges.end ?? cut.end, most);
  if (end - start < SHORTEST_CUT / 2) throw new Error("a cut must end after it starts");
  return inOrder(cuts.with(index, bounded({ ...cut, start, end })));
}

export function split(cuts: Cut[], cut: Cut, time: number): Cut[] {
  if (Math.min(time - cut.start, cut.end - time) < SHORTEST_CUT / 2) {
    throw new Error("that is too near the edge of the cut to split it");
  }
  const halves = [
    { ...cut, end: time },
    { ...cut, start: time, file: undefined },
  ];
  return inOrder(cuts.toSpliced(cuts.indexOf(cut), 1, ...halves.map(bounded)));
}

export function mergeWithNext(cuts: Cut[], cut: Cut): Cut[] {
  const index = cuts.indexOf(cut);
  const end = Math.max(cut.end, cuts[index + 1]?.end ?? 0);
  return cuts.toSpliced(index, 2, { ...cut, end });
}

export function remove(cuts: Cut[], cut: Cut): Cut[] {
  return cuts.filter((other) => other !== cut);
}

export function setInPool(cuts: Cut[], cut: Cut, inPool: boolean): Cut[] {
  return cuts.with(cuts.indexOf(cut), { ...cut, inPool, reason: inPool ? undefined : LEFT_OUT });
}

/** Rounds as a manifest does, and forgets an attack that is no longer inside. */
function bounded(cut: Cut): Cut {
  const [start, end] = [Number(cut.start.toFixed(6)), Number(cut.end.toFixed(6))];
  const isInside = cut.attack !== undefined && cut.attack >= start && cut.attack < end;
  return { ...cut, start, end, attack: isInside ? cut.attack : undefined };
}
