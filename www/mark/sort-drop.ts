// Reads a drop's files, and sorts them into characters, each with its markup.
import type { Markup } from "heelstrike/mark";
import { baseName, folderOf, safeName } from "../shared/names.js";
import { type Dropped, isRig } from "../shell/drops.js";
import { reportError } from "../shell/notices.js";
import { readMarkup, readMarkupModule } from "./markup-file.js";
import { groupRigs, isSupport, type Summary, summarise, supportsOf } from "./rig-files.js";
import { UP_AXES, type Up } from "./up.js";

export interface DroppedRig extends Dropped {
  summary: Summary;
}

export interface DroppedMarkup extends Dropped {
  markup: Markup;
  up?: Up;
}

export interface Arrival {
  /** The character's own file is first. */
  rigs: DroppedRig[];
  supports: Dropped[];
  markup?: DroppedMarkup;
}

/** Files of earlier drops: a .gltf until its .bin comes, and markup until its rig does. */
let incomplete: Dropped[] = [];
export const waitingMarkup: DroppedMarkup[] = [];

export async function sortDrop(given: Dropped[]): Promise<Arrival[]> {
  const isRest =
    given.some(({ path }) => isSupport(path)) && !given.some(({ path }) => isRig(path));
  const files = isRest ? [...incomplete.splice(0), ...given] : given;
  const supports = files.filter(({ path }) => isSupport(path));
  const supportsFor = (rig: Dropped) => [
    ...new Set([...supportsOf(rig.path, supports, ({ path }) => path), ...supports]),
  ];
  const rigs: DroppedRig[] = [];
  const markups: DroppedMarkup[] = [];
  for (const dropped of files) {
    const { path, file } = dropped;
    try {
      if (isRig(path)) {
        const summary = await summarise(
          file,
          supportsFor(dropped).map((each) => each.file),
        );
        rigs.push({ ...dropped, summary });
      } else if (!isSupport(path)) {
        markups.push(await markupOf(dropped));
      }
    } catch (error) {
      reportError(error, file.name);
      if ((error as { code?: string }).code === "missing-file") {
        incomplete = files;
        return [];
      }
    }
  }

  const groups = groupRigs(rigs);
  const arrivals = groups.map(([main, ...all]): Arrival => {
    // Of two characters in folders of their own, neither takes the other's clips or textures.
    const foreign = groups.map(([{ path }]) => folderOf(path));
    const isOwn = ({ path }: Dropped) =>
      !foreign.some((it) => path.startsWith(it) && !folderOf(main.path).startsWith(it));
    const isShared = (rig: DroppedRig) => groups.filter((group) => group.includes(rig)).length > 1;
    const clips = all.filter((rig) => isOwn(rig) || !isShared(rig));
    const matches = (markup: DroppedMarkup) => isMarkupOf(markup, main.path);
    const isPair = groups.length === 1 && markups.length === 1 && !markups[0]?.markup.source;
    const from = isPair || markups.some(matches) ? markups : waitingMarkup;
    const index = isPair ? 0 : from.findIndex(matches);
    const markup = index < 0 ? undefined : from.splice(index, 1)[0];
    return { rigs: [main, ...clips], supports: supportsFor(main).filter(isOwn), markup };
  });
  const hasRig = files.some(({ path }) => isRig(path));
  return [
    ...arrivals,
    ...(!hasRig && supports.length > 0 ? [{ rigs: [], supports }] : []),
    ...markups.map((markup) => ({ rigs: [], supports: [], markup })),
  ];
}

/** By the rig that it names, or by its own name. */
export function isMarkupOf({ path, markup }: DroppedMarkup, rig: string): boolean {
  const names = [path, markup.source?.name ?? ""];
  return names.some((name) => rigStem(name) === rigStem(rig));
}

function rigStem(path: string): string {
  return safeName(baseName(path).replace(/(\.contacts)?\.[^.]*$/i, "")).toLowerCase();
}

async function markupOf(dropped: Dropped): Promise<DroppedMarkup> {
  const text = await dropped.file.text();
  const markup = /\.json$/i.test(dropped.path) ? readMarkup(text) : readMarkupModule(text);
  // The first release named the axis only in the command at the top of a module.
  const inHeader = /^\/\/.* --up[ =](\S+)/m.exec(text)?.[1];
  const up = UP_AXES.find((axis) => axis === (markup.up ?? inHeader));
  return { ...dropped, markup, up };
}
