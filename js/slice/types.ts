/** Samples that are already decoded: one array for each channel, all of one length. */
export interface AudioSamples {
  channels: readonly Float32Array[];
  sampleRate: number;
  /** The take's file name, unless the settings give one. */
  name?: string;
  /** Passed on to the manifest. */
  warnings?: readonly string[];
}

/** What `decode` gives. Slicing it is the same as slicing the file, without decoding again. */
export interface DecodedAudio extends AudioSamples {
  channels: Float32Array<ArrayBuffer>[];
  /** What was wrong with the file, such as being truncated. */
  warnings: string[];
}

/** A file's bytes in any supported format, or its samples. Leave it unchanged during the call. */
export type AudioInput = ArrayBuffer | Uint8Array | Blob | AudioSamples;

export interface SliceProgress {
  stage: "decoding" | "analysing" | "cutting" | "drawing";
  /** Of the whole call. It never falls, and ends at 1. */
  fraction: number;
}

export interface WorkOptions {
  onProgress?: (progress: SliceProgress) => void;
  /** Stops the work, and rejects with the signal's reason. */
  signal?: AbortSignal;
}

/** The settings that a manifest records. Times are in seconds. */
export interface RecordedSettings {
  /**
   * `"hits"` (the default) is for steps, bursts, impacts and words, `"dense"` for every stroke of
   * a drum kit, and `"phrases"` keeps spoken phrases whole.
   */
  mode: "hits" | "dense" | "phrases";
  /** From 0 to 1; higher finds more hits. Default 0.5. */
  sensitivity: number;
  /** The least time between attacks (default 0.04), or the least pause between phrases (0.35). */
  minGap: number;
  /** How many hits the take holds, if you know: the clearest are kept. */
  count: number | null;
  /** Kept before each attack. Default 0.01. */
  preRoll: number;
  /** A tail ends this far from its hit's top, unless it meets the noise first. Default -42. */
  tailDb: number;
  /** Default 0.004. It ends by the attack. */
  fadeIn: number;
  /** Default 0.04. */
  fadeOut: number;
  /** Removes rumble and DC under this frequency, in hertz, from the clips. Off by default. */
  highPass: number | null;
  /** How many clips go into the pool. `"auto"`, the default, takes the cleanest 6 to 8. */
  pool: number | "auto" | "all";
  /** Default `"wav"`. */
  format: "wav" | "ogg" | "mp3";
  /** For WAV; 32 is floating point. Default 16. */
  bitDepth: 16 | 24 | 32 | null;
}

export interface SliceSettings extends Partial<RecordedSettings>, WorkOptions {
  /** The take's file name, which the clips are named after. A `File` brings its own. */
  name?: string;
  /**
   * Cuts here instead of finding hits. The settings that it records are the defaults. Giving
   * `pool` as well chooses the pool afresh.
   */
  manifest?: EditedManifest;
}

export type ClipFlag = "double-hit" | "clipping" | "cut-off";

/** `start`, `attack` and `end` are seconds in the source. Levels leave rumble out. */
export interface Clip {
  /** A plain name, safe on any file system. */
  file: string;
  start: number;
  attack: number;
  end: number;
  duration: number;
  peakDb: number;
  rmsDb: number;
  centroidHz: number;
  /** From `start` to the largest sample. */
  timeToPeak: number;
  /** Levels the clip with the pool. It is applied at play, and is not in the file. */
  gainDb: number;
  flags: ClipFlag[];
  inPool: boolean;
  /** Why the clip is not in the pool. */
  reason: string | null;
  /** Seconds that the encoder put before the sound, if it did. */
  padding?: number;
}

export interface Manifest {
  format: "heelstrike-slices";
  version: 1;
  source: {
    name: string;
    sampleRate: number;
    channels: number;
    duration: number;
    peakDb: number;
    floorDb: number;
    /** The median time from one attack to the next; null with fewer than two clips. */
    cadence: number | null;
  };
  settings: RecordedSettings;
  /** Every hit, in order. */
  clips: Clip[];
  /** Sound that is in no clip. */
  excluded: { start: number; end: number; reason: string }[];
  /** What was wrong with the input, or fell short of the settings. */
  warnings: string[];
  /** The clip files that were written, so that a rerun can remove one whose cut was deleted. */
  files: string[];
}

/**
 * `attack`, `file`, `inPool` and `reason` are kept where given and decided where not; an attack
 * outside the cut is found again. Every other figure is measured again.
 */
export interface EditedCut extends Partial<Clip> {
  start: number;
  end: number;
}

/** A manifest with its cuts corrected, or no more than `{ clips: [{ start, end }] }`. */
export interface EditedManifest extends Partial<Omit<Manifest, "clips" | "settings">> {
  $schema?: string;
  settings?: Partial<RecordedSettings>;
  clips: readonly EditedCut[];
}

export interface SliceResult {
  manifest: Manifest;
  /** What the command line writes, by relative path: the clips, `proof/*.png`, `manifest.json`. */
  files: Map<string, Uint8Array<ArrayBuffer>>;
}
