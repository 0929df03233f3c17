import { failure } from "../errors.js";
import { Decoding, keepingStack } from "../wasm/tools.js";
import type { Pacer } from "./pacer.js";
import type { AudioInput, AudioSamples, DecodedAudio } from "./types.js";

/** @internal */
export function refuseHugeFile(bytes: number): void {
  if (bytes >= 2 ** 31) {
    throw failure("audio-too-long", "the file is over the limit of 2 GiB; split it first");
  }
}

/** @internal */
export function isSamples(input: AudioInput): input is AudioSamples {
  return typeof input === "object" && input !== null && "channels" in input;
}

/** @internal */
export function nameOf(input: AudioInput): string | undefined {
  const name = (input as { name?: unknown } | undefined)?.name;
  return typeof name === "string" ? name : undefined;
}

/** @internal */
export function checkSamples(samples: AudioSamples): AudioSamples {
  const { channels, sampleRate, warnings = [] } = samples;
  const isList = (list: unknown, kind: string) =>
    Array.isArray(list) && Array.from(list).every((item) => kindOf(item) === kind);
  if (!isList(channels, "Float32Array")) {
    throw failure("invalid-input", "channels must be an array of Float32Array");
  }
  if (typeof sampleRate !== "number") throw failure("invalid-input", "sampleRate must be a number");
  if (!isList(warnings, "String")) throw failure("invalid-input", "warnings must be strings");
  return samples;
}

/** @internal */
export async function decodeFile(
  input: unknown,
  pacer: Pacer,
  mustBeWhole = false,
): Promise<DecodedAudio> {
  const bytes = await bytesOf(input);
  let hasTrapped = false;
  // The decoders are other people's, and some damage makes them panic or run out of memory.
  const guarded = <Result>(work: () => Result): Result => {
    try {
      return keepingStack(work);
    } catch (cause) {
      if (!(cause instanceof WebAssembly.RuntimeError)) throw cause;
      hasTrapped = true;
      throw failure("damaged-audio", "the file is damaged in a way that stops its decoder", cause);
    }
  };
  const decoding = guarded(() => new Decoding(bytes));
  try {
    await pacer.run("decoding", () => guarded(() => decoding.advance()));
    const [damage] = mustBeWhole ? decoding.damage() : [];
    // The rest of the warning says what was made of it.
    if (damage) throw failure("damaged-audio", damage.replace(/(;|, and) .*/, ""));
    return {
      sampleRate: decoding.sampleRate(),
      channels: decoding.channels() as Float32Array<ArrayBuffer>[],
      warnings: decoding.warnings(),
    };
  } finally {
    // Rust still holds it borrowed after a trap.
    if (!hasTrapped) decoding.free();
  }
}

async function bytesOf(input: unknown): Promise<Uint8Array> {
  const kind = kindOf(input);
  if (kind === "Blob" || kind === "File") {
    refuseHugeFile((input as Blob).size);
    return new Uint8Array(await (input as Blob).arrayBuffer());
  }
  if (kind !== "Uint8Array" && kind !== "ArrayBuffer") {
    const wanted = "a file's bytes (Uint8Array, ArrayBuffer or Blob), or { channels, sampleRate }";
    throw failure("invalid-input", `the input must be ${wanted}, not ${kind}`);
  }
  refuseHugeFile((input as ArrayBuffer).byteLength);
  return kind === "Uint8Array" ? (input as Uint8Array) : new Uint8Array(input as ArrayBuffer);
}

/** Unlike `instanceof`, this holds for a value from another frame or context. */
function kindOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}
