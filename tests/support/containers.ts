// The least MP4, CAF and ADTS files that a decoder takes.

const u16 = (...values: number[]) => Buffer.from(Uint16Array.from(values).buffer).swap16();
const u32 = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer).swap32();
const zeros = (count: number) => Buffer.alloc(count);
const joined = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
const atom = (name: string, ...parts) => joined(u32(8 + joined(...parts).length), name, ...parts);

/** Bytes from a string of bits, in which spaces are ignored. */
function bits(text: string): Buffer {
  const bytes = text.replaceAll(" ", "").match(/.{1,8}/g);
  return Buffer.from(bytes.map((byte) => Number.parseInt(byte.padEnd(8, "0"), 2)));
}

const field = (value: number, width: number) => value.toString(2).padStart(width, "0");
const AAC_RATES = [96, 88.2, 64, 48, 44.1, 32, 24].map((kilohertz) => 1000 * kilohertz);

/** 1,024 frames of mono silence: a channel with no bands, then any side data for the top octave. */
export function aacPacket(hasTopBand = false): Buffer {
  const topBand = hasTopBand ? `110 0010 1101 ${"0".repeat(12)} 110 0001 ${"0".repeat(8)}` : "";
  return bits(`000 0000 10000000 ${"0".repeat(14)} ${topBand} 111`);
}

export function adts(packet: Buffer, count: number, rate: number, channels = 1): Buffer {
  const format = `01 ${field(AAC_RATES.indexOf(rate), 4)} 0 ${field(channels, 3)} 0000`;
  const length = field(7 + packet.length, 13);
  const header = bits(`111111111111 0001 ${format} ${length} ${"1".repeat(11)} 00`);
  return joined(...Array(count).fill(joined(header, packet)));
}

export interface Mp4 {
  rate: number;
  /** 16-bit PCM, or else 100 packets of silent AAC. */
  samples?: Int16Array;
  /** Each edit's start in frames, or -1 for a gap, and its length in milliseconds. */
  edits?: [start: number, length: number][];
  /** Apple's priming and length, in frames. */
  gapless?: [priming: number, length: number];
  /** Says in the header that it is HE-AAC at twice the rate. */
  hasTopBand?: boolean;
}

export function mp4({ rate, samples, edits, gapless, hasTopBand }: Mp4): Buffer {
  const packet = aacPacket(hasTopBand);
  const [count, size, frames] = samples ? [samples.length, 2, 1] : [100, packet.length, 1024];
  const data = samples ? samples.buffer : joined(...Array(count).fill(packet));
  const index = (hertz: number) => field(AAC_RATES.indexOf(hertz), 4);
  const config = bits(
    hasTopBand
      ? `00101 ${index(rate)} 0001 ${index(2 * rate)} 00010 000`
      : `00010 ${index(rate)} 0001 000`,
  );
  const descriptor = (tag: number, ...parts) => joined([tag, joined(...parts).length], ...parts);
  const decoder = descriptor(4, [0x40, 0x15], zeros(11), descriptor(5, config));
  const stream = atom("esds", u32(0), descriptor(3, zeros(3), decoder, descriptor(6, [2])));
  // A rate that does not fit in 16 bits is written as 0.
  const format = joined(
    u16(0, 0, 0, 1, 0, 0, 0, 0, 1, 16, 0, 0),
    u16(rate < 2 ** 16 ? rate : 0, 0),
  );
  const start = joined(atom("ftyp", "M4A ", u32(0)), atom("mdat", data));
  const table = atom(
    "stbl",
    atom("stsd", u32(0, 1), samples ? atom("sowt", format) : atom("mp4a", format, stream)),
    atom("stts", u32(0, 1, count, frames)),
    atom("stsc", u32(0, 1, 1, count, 1)),
    atom("stsz", u32(0, size, count)),
    atom("stco", u32(0, 1, 24)),
  );
  const media = atom(
    "mdia",
    atom("mdhd", u32(0, 0, 0, rate, count * frames, 0)),
    atom("hdlr", u32(0, 0), "soun", zeros(13)),
    atom("minf", atom("smhd", u32(0, 0)), table),
  );
  const entries = edits?.flatMap(([from, length]) => [length, from, 0x10000]);
  const list = edits ? atom("edts", atom("elst", u32(0, edits.length, ...entries))) : "";
  const track = atom("trak", atom("tkhd", u32(1, 0, 0, 1), zeros(68)), list, media);
  const header = atom("mvhd", u32(0, 0, 0, 1000), zeros(84));
  return joined(start, atom("moov", header, track, gapless ? gaplessTag(...gapless) : ""));
}

function gaplessTag(priming: number, length: number): Buffer {
  const words = [0, priming, 0, length].map((word) => ` ${word.toString(16).padStart(8, "0")}`);
  const tag = atom(
    "----",
    atom("mean", u32(0), "com.apple.iTunes"),
    atom("name", u32(0), "iTunSMPB"),
    atom("data", u32(1, 0), words.join("")),
  );
  const handler = atom("hdlr", u32(0, 0), "mdir", zeros(13));
  return atom("udta", atom("meta", u32(0), handler, atom("ilst", tag)));
}

/** A second of silence at 48 kHz, of which `priming` frames are not to be played. */
export function opusInCaf(channels: number, priming: number): Buffer {
  const chunk = (name: string, ...parts) => joined(name, u32(0, joined(...parts).length), ...parts);
  const rate = Buffer.from(Float64Array.of(48_000).buffer).swap64();
  const silence = [0xf8, 0xff, 0xfe];
  return joined(
    "caff",
    u16(1, 0),
    chunk("desc", rate, "opus", u32(0, 0, 960, channels, 0)),
    chunk("pakt", u32(0, 50, 0, 48_000 - priming, priming, 0), Array(50).fill(silence.length)),
    chunk("data", u32(0), Array(50).fill(silence).flat()),
  );
}
