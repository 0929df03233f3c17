/** What is known of a stored file without reading it. Only a .json file has `text`. */
export interface Stored {
  version: string;
  text?: string;
}

/** Where the project's files are kept: a folder on disk, or the browser. */
export interface Storage {
  /** The folder's name, if it is one. */
  readonly folder?: string;
  list(): Promise<Map<string, Stored>>;
  read(path: string, version: string): Promise<Blob>;
  /**
   * Gives the new version, or none after deleting with `null`. Throws `Outdated` and changes
   * nothing unless the stored version is `expected`.
   */
  write(path: string, content: Blob | null, expected?: string): Promise<string | undefined>;
  /** Calls back whenever something else may have changed the files, or a game's build has. */
  watch(onChange: (buildProblem?: string) => void): void;
}

export class Outdated extends Error {}

export function isText(path: string): boolean {
  return /\.json$/i.test(path);
}
