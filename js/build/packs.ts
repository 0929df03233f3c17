// Which samples share a file. Sounds that lie together are played together, so packs go by folder.
import { hashOf } from "./hash.js";
import { type Encoded, SAMPLE_RATE } from "./tasks.js";

/** A longer sound is worth a request of its own. */
const LONGEST_PACKED = 10;
/** A subfolder with less than this goes in with its parent's sounds. */
const LEAST_FOR_A_FOLDER = 10;
/** Past the one length a pack may end, and past the other it must. */
const USUAL_PACK = 20;
const LONGEST_PACK = 45;

export interface Packable {
  /** Its sound's. */
  id: string;
  /** The setting. */
  pack: string | false | undefined;
  encoded: Encoded;
}

export interface Pack<Item> {
  label: string;
  items: Item[];
}

export function secondsOf({ runs }: Encoded): number {
  return (runs[0] ?? 0) / SAMPLE_RATE;
}

/** `items` are in order of id, and none is in pieces. */
export function planPacks<Item extends Packable>(items: Item[]): Pack<Item>[] {
  const isAlone = ({ pack, encoded }: Item) =>
    pack === false || (!pack && encoded.duration > LONGEST_PACKED);
  const homeOf = homes(items.filter((item) => !isAlone(item)));
  const [packs, open] = [[] as Pack<Item>[], new Map<string, Pack<Item> & { seconds: number }>()];
  for (const item of items) {
    const { id, encoded } = item;
    const label = isAlone(item) ? id : item.pack || homeOf(parentOf(id));
    const key = JSON.stringify([
      isAlone(item),
      label,
      encoded.channels,
      Object.keys(encoded.formats),
    ]);
    let pack = open.get(key);
    // Ends that follow the names stay where they are when a sound before them grows or goes.
    const mayEnd =
      (pack?.seconds ?? 0) > USUAL_PACK && pack?.items.at(-1)?.id !== id && hashOf(id) < "1";
    if (!pack || mayEnd || pack.seconds > LONGEST_PACK) {
      pack = { label, items: [], seconds: 0 };
      open.set(key, pack);
      packs.push(pack);
    }
    pack.items.push(item);
    pack.seconds += secondsOf(encoded);
  }
  return packs;
}

/** Each folder at the top keeps to itself, so that a level can be loaded and freed alone. */
function homes(items: Packable[]): (folder: string) => string {
  const seconds = new Map<string, number>();
  for (const { id, encoded } of items) {
    for (let folder = parentOf(id); folder; folder = parentOf(folder)) {
      seconds.set(folder, (seconds.get(folder) ?? 0) + secondsOf(encoded));
    }
  }
  const homeOf = (folder: string): string =>
    parentOf(folder) && (seconds.get(folder) ?? 0) < LEAST_FOR_A_FOLDER
      ? homeOf(parentOf(folder))
      : folder;
  return homeOf;
}

function parentOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf("/"), 0));
}
