// What the names in a sound folder say. Nothing here reads a file, so the studio runs it too.
import { failure } from "../errors.js";

export const DESIGN_FILE = "bank.json";

const AUDIO = /\.(wave?|bwf|rf64|aif[fc]?|caf|flac|mp3|og[ga]|opus|m4a|mp4|aac|web[ma]|mka)$/i;
const OTHER_AUDIO = /\.(wma|wv|ape|au|snd|amr|ac3|dts|w64|midi?|mod|xm|s3m|it|wem|fsb)$/i;
const CUTS = /\.cuts\.json$/i;
const POOL = /\.pool$/i;
/** What systems, archivers and editors leave behind. */
const CLUTTER = /^(\.|~\$|__MACOSX$|node_modules$|\$RECYCLE\.BIN$|@eaDir$)/;

export interface SoundFile {
  /** As it was given, to read it by. */
  path: string;
  kind: "plain" | "loop" | "take" | "variant";
  /** Of its corrected cuts, if it has any. */
  cutsPath?: string;
}

export interface Sound {
  id: string;
  /** Its clip picks one of its samples. */
  isPool: boolean;
  files: SoundFile[];
}

export interface Folder {
  /** In order of id. */
  sounds: Map<string, Sound>;
  /** By `plainName` of their paths. */
  files: Map<string, SoundFile>;
  warnings: string[];
}

/** A path or an id as it is compared, whichever system wrote it. */
export function plainName(name: string): string {
  return name.normalize("NFC").replaceAll("\\", "/").replace(/^\.\//, "");
}

/** Whether a file or a folder of this name is passed over. */
export function isClutter(name: string): boolean {
  return CLUTTER.test(name);
}

/** Whether a build depends on the file. */
export function isSource(path: string): boolean {
  return AUDIO.test(path) || CUTS.test(path) || isDesign(path);
}

export function isDesign(path: string): boolean {
  return path.toLowerCase() === DESIGN_FILE;
}

/** `paths` are those of all its files, relative to it, in any order. */
export function findSounds(paths: readonly string[]): Folder {
  const named = paths
    .map((path) => ({ path, name: plainName(path) }))
    .filter(({ name }) => !name.split("/").some(isClutter))
    .sort((one, other) => compare(stemOf(one.name), stemOf(other.name)));
  const cuts = new Map(
    named.flatMap(({ name, path }) => (CUTS.test(name) ? [[name.toLowerCase(), path]] : [])),
  );
  const unusedCuts = new Set(cuts.values());
  const [sounds, files] = [new Map<string, Sound>(), new Map<string, SoundFile>()];
  const [owners, warnings] = [new Map<string, string>(), [] as string[]];
  const claim = (key: string, owner: string, what: string) => {
    const other = owners.get(key) ?? owner;
    owners.set(key, owner);
    if (other === owner) return;
    const hint =
      plainName(other) === plainName(owner) ? " (their accents are stored differently)" : "";
    throw failure(
      "duplicate-sound",
      `${other} and ${owner} would both be ${what}${hint}. Remove or rename one`,
    );
  };
  for (const { name, path } of named) {
    if (OTHER_AUDIO.test(name))
      warnings.push(`${name}: nothing plays it, since its format cannot be read`);
    if (!AUDIO.test(name)) continue;
    const [stem, folders] = [stemOf(name), name.split("/").slice(0, -1)];
    const role = /(?<=[^/])\.(take|loop)$/i.exec(stem)?.[1]?.toLowerCase() as
      | "take"
      | "loop"
      | undefined;
    const depth = folders.findIndex((folder) => POOL.test(folder)) + 1;
    const id = depth
      ? folders.slice(0, depth).join("/").replace(POOL, "")
      : stem.slice(0, role ? -role.length - 1 : undefined);
    const owner = depth ? `${path.split(/[/\\]/).slice(0, depth).join("/")}/` : path;
    claim(`event ${id}`, owner, `the event "${id}"`);
    claim(`file ${stem}`, path, `one variant of "${id}"`);
    const file: SoundFile = { path, kind: role ?? (depth ? "variant" : "plain") };
    const cutsPath = cuts.get(`${stem}.cuts.json`.toLowerCase());
    if (cutsPath && (file.kind === "take" || file.kind === "variant")) {
      file.cutsPath = cutsPath;
      unusedCuts.delete(cutsPath);
    }
    const sound = sounds.get(id) ?? { id, isPool: depth > 0 || role === "take", files: [] };
    sound.files.push(file);
    sounds.set(id, sound);
    files.set(name, file);
  }
  for (const path of unusedCuts) {
    warnings.push(`${plainName(path)}: no take beside it has its name, so these cuts are not used`);
  }
  return { sounds: new Map([...sounds].sort(([a], [b]) => compare(a, b))), files, warnings };
}

/** The same on every machine, as a locale's order is not. */
export function compare(one: string, other: string): number {
  return Number(one > other) - Number(one < other);
}

function stemOf(name: string): string {
  return name.replace(/\.[^./]*$/, "");
}
