/** Something that happens at one phase of an animation clip. */
export interface Contact {
  /** What happens, such as `"left"`. Blended clips that share a name report it once. */
  readonly name: string;
  /** The fraction of the clip at which it happens, from 0 to 1. */
  readonly phase: number;
  /** The bone that was measured. A contact with none is hand-written, and survives a re-run. */
  readonly bone?: string;
}

export interface ClipMarkup {
  /** Seconds, when it was measured. Playback does not use it. */
  readonly duration?: number;
  /** A digest of the clip's keyframes, by which `heelstrike mark --check` notices a change. */
  readonly fingerprint?: string;
  readonly contacts: readonly Contact[];
}

/** What `heelstrike mark` writes. By hand, only `clips` and their `contacts` are needed. */
export interface Markup {
  readonly $schema?: string;
  /** Always `"heelstrike-contacts"`. */
  readonly format?: string;
  readonly version?: number;
  readonly source?: { readonly name: string };
  readonly clips: Readonly<Record<string, ClipMarkup>>;
}
