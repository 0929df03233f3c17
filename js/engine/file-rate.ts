/** Enough for the chunks that recorders put before a WAV's format. */
const HEAD_BYTES = 1 << 16;
const OPUS_RATE = 48_000;
const MPEG_RATES = [44_100, 48_000, 32_000];
/** By the version's number: MPEG 2.5, none, 2 and 1. */
const MPEG_DIVISORS = [4, Number.NaN, 2, 1];
const AAC_RATES = [96e3, 88_200, 64e3, 48e3, 44_100, 32e3, 24e3, 22_050, 16e3, 12e3, 11_025, 8e3];

/**
 * The sample rate in a file's header, which `decodeAudioData` does not tell. It knows WAV, FLAC,
 * Vorbis, Opus, MP3 and AAC.
 */
export function fileRate(bytes: ArrayBuffer): number | undefined {
  try {
    return readRate(bytes) || undefined;
  } catch {
    // Cut short inside its header, which the decoder will report.
    return undefined;
  }
}

function readRate(bytes: ArrayBuffer): number | undefined {
  const view = new DataView(bytes);
  const textOf = (part: ArrayBuffer) => new TextDecoder("latin1").decode(part);
  const head = textOf(bytes.slice(0, HEAD_BYTES));
  if (head.startsWith("ID3")) {
    const size = new Uint8Array(bytes, 6, 4).reduce((sum, byte) => sum * 128 + byte);
    return readRate(bytes.slice(10 + size, 10 + size + HEAD_BYTES));
  }
  if (head.startsWith("WAVE", 8)) return view.getUint32(head.indexOf("fmt ") + 12, true);
  if (head.startsWith("ftyp", 4)) {
    // Its description may come after the audio.
    const entry = textOf(bytes).search(/stsd.{12}(mp4a|alac|fLaC|Opus)/s);
    return entry < 0 ? undefined : view.getUint16(entry + 44);
  }
  const frame = new Uint8Array(bytes).findIndex((byte) => byte > 0);
  const header = view.getUint32(frame);
  if (header >>> 21 === 0x7ff) {
    const isAac = (header & 0x6_0000) === 0;
    if (isAac) return AAC_RATES[(header >> 10) & 15];
    return (MPEG_RATES[(header >> 10) & 3] ?? 0) / (MPEG_DIVISORS[(header >> 19) & 3] ?? 0);
  }
  // Ogg and WebM hold their codecs' own headers.
  const codec = /fLaC|OpusHead|vorbis\0{4}/.exec(head);
  if (!codec) return undefined;
  if (codec[0] === "OpusHead") return OPUS_RATE;
  if (codec[0] === "fLaC") return view.getUint32(codec.index + 18) >>> 12;
  return view.getUint32(codec.index + 11, true);
}
