// Each edit turns a list of cuts into another. The slicer then measures and cuts them again.
import type { EditedCut, Manifest } from "heelstrike/slice";

export type Edit = (cuts: EditedCut[]) => EditedCut[];
export type CutEdit = (cuts: EditedCut[], index: number) => EditedCut[];

export const SHORTEST_CUT = 0.02;
const NEW_CUT = 0.3;

/** Leaves out the file names, so that the clips are numbered afresh. */
export function cutsOf({ clips }: Manifest): EditedCut[] {
  return clips.map(({ start, attack, end, inPool, reason }) => ({
    start,
    attack,
    end,
    inPool,
    reason,
  }));
}

/** Finds the cut by its place, since an edit still waiting may renumber it, or delete it. */
export function ofCut({ start, end }: EditedCut, edit: CutEdit): Edit {
  return (cuts) => {
    const overlap = (cut: EditedCut) => Math.min(cut.end, end) - Math.max(cut.start, start);
    const index = cuts.findIndex((cut) => overlap(cut) > SHORTEST_CUT / 4);
    return index < 0 ? cuts : edit(cuts, index);
  };
}

/** The part of a span that no cut has yet. Cuts never overlap. */
export function add(start: number, end = start + NEW_CUT): Edit {
  return (cuts) => {
    const from = cuts.reduce((at, cut) => (cut.start <= at ? Math.max(at, cut.end) : at), start);
    const to = Math.min(end, cuts.find((cut) => cut.start >= from)?.start ?? Infinity);
    if (to - from < SHORTEST_CUT) throw new Error("there is no room for a cut there");
    return [...cuts, { start: from, end: to }].sort((a, b) => a.start - b.start);
  };
}

/** A boundary stops at the neighbouring cut. */
export function resize(start: number, end: number): CutEdit {
  return (cuts, index) => {
    const from = Math.max(start, cuts[index - 1]?.end ?? 0);
    const to = Math.min(end, cuts[index + 1]?.start ?? Infinity);
    if (!(to - from >= SHORTEST_CUT / 2)) throw new Error("a cut must end after it starts");
    return cuts.with(index, { ...cuts[index], start: from, end: to });
  };
}

/** At `time` if that is inside the cut, and otherwise in its middle. */
export function split(time: number): CutEdit {
  return (cuts, index) =>
    cuts.flatMap((cut, at) => {
      if (at !== index) return cut;
      const inside = time > cut.start + SHORTEST_CUT && time < cut.end - SHORTEST_CUT;
      const point = inside ? time : (cut.start + cut.end) / 2;
      return [
        { ...cut, end: point },
        { start: point, end: cut.end },
      ];
    });
}

export const mergeWithNext: CutEdit = (cuts, index) => {
  const [first, second] = cuts.slice(index);
  return first && second ? cuts.toSpliced(index, 2, { ...first, end: second.end }) : cuts;
};

export const remove: CutEdit = (cuts, index) => cuts.toSpliced(index, 1);

export function setInPool(inPool: boolean): CutEdit {
  const reason = inPool ? null : "left out by hand";
  return (cuts, index) => cuts.map((cut, at) => (at === index ? { ...cut, inPool, reason } : cut));
}
