// LZMA packs wasm an eighth smaller than deflate does, and browsers have no decoder for it. The
// libraries for it are larger than what it saves.

const HEADER = 13;

// Where each table of probabilities begins. Each has room for its largest index.
const IS_MATCH = 0;
const IS_REPEAT = 256;
const IS_LONG_REPEAT = 512;
const DISTANCE_SLOT = 768;
const NEAR_DISTANCE = 1024;
const ALIGNED = 1280;
const MATCH_LENGTH = 2048;
const REPEAT_LENGTH = 3072;
const LITERAL = 4096;

/** Unpacks the build's own `.lzma` file, whose header holds its length. It checks nothing. */
export function unpackLzma(packed: Uint8Array): Uint8Array<ArrayBuffer> {
  const view = new DataView(packed.buffer, packed.byteOffset);
  const properties = view.getUint8(0);
  const contextBits = properties % 9;
  const positionMask = (1 << (properties / 45)) - 1;
  const bytes = new Uint8Array(view.getUint32(5, true));
  const odds = new Uint16Array(LITERAL + (0x300 << contextBits)).fill(1024);
  // The range coder's two numbers. Plain variables this large would be allocated at every change.
  const coder = Uint32Array.of(0xffffffff, view.getUint32(HEADER + 1));
  let read = HEADER + 5;

  /** With no index, a 0 and a 1 are equally likely. */
  const bit = (index = -1): number => {
    const chance = index < 0 ? 0 : (odds[index] as number);
    let range = coder[0] as number;
    let code = coder[1] as number;
    const bound = index < 0 ? range >>> 1 : (range >>> 11) * chance;
    const value = code < bound ? 0 : 1;
    if (value) code -= bound;
    range = value && index >= 0 ? range - bound : bound;
    if (index >= 0) odds[index] = value ? chance - (chance >> 5) : chance + ((2048 - chance) >> 5);
    if (range < 1 << 24) {
      range *= 256;
      code = code * 256 + (packed[read++] ?? 0);
    }
    coder[0] = range;
    coder[1] = code;
    return value;
  };
  const highBitFirst = (table: number, bits: number): number => {
    let node = 1;
    while (node < 1 << bits) node = 2 * node + bit(table + node);
    return node - (1 << bits);
  };
  const lowBitFirst = (table: number, bits: number): number => {
    let value = 0;
    for (let place = 0, node = 1; place < bits; place++) {
      const next = bit(table + node);
      node = 2 * node + next;
      value |= next << place;
    }
    return value;
  };
  const readLength = (table: number, phase: number): number => {
    if (!bit(table)) return 2 + highBitFirst(table + 8 + 8 * phase, 3);
    if (!bit(table + 1)) return 10 + highBitFirst(table + 256 + 8 * phase, 3);
    return 18 + highBitFirst(table + 512, 8);
  };
  const readDistance = (length: number): number => {
    const slot = highBitFirst(DISTANCE_SLOT + 64 * Math.min(length - 2, 3), 6);
    if (slot < 4) return slot;
    let bits = (slot >> 1) - 1;
    let distance = (2 | (slot & 1)) << bits;
    if (slot < 14) return distance + lowBitFirst(NEAR_DISTANCE + distance - slot, bits);
    while (bits > 4) distance += bit() << --bits;
    return distance + lowBitFirst(ALIGNED, 4);
  };

  // The last four distances, the latest first, and what the last few steps were.
  const recent = [0, 0, 0, 0];
  let state = 0;
  for (let at = 0; at < bytes.length; ) {
    const phase = at & positionMask;
    if (!bit(IS_MATCH + 16 * state + phase)) {
      const table = LITERAL + 0x300 * ((bytes[at - 1] ?? 0) >> (8 - contextBits));
      // After a match, the byte that would have come next guides it for as long as they agree.
      const expected = bytes[at - (recent[0] as number) - 1] ?? 0;
      let node = 1;
      for (let place = 7, isGuided = state >= 7; place >= 0; place--) {
        const guide = (expected >> place) & 1;
        const next = bit(table + node + (isGuided ? 256 << guide : 0));
        node = 2 * node + next;
        isGuided &&= next === guide;
      }
      bytes[at++] = node;
      state = state < 4 ? 0 : state - (state < 10 ? 3 : 6);
      continue;
    }
    let length = 1;
    if (bit(IS_REPEAT + 4 * state)) {
      let which = 0;
      while (which < 3 && bit(IS_REPEAT + 4 * state + 1 + which)) which++;
      recent.unshift(...recent.splice(which, 1));
      if (which > 0 || bit(IS_LONG_REPEAT + 16 * state + phase)) {
        length = readLength(REPEAT_LENGTH, phase);
      }
      state = state >= 7 ? 11 : length > 1 ? 8 : 9;
    } else {
      length = readLength(MATCH_LENGTH, phase);
      recent.pop();
      recent.unshift(readDistance(length));
      state = state < 7 ? 7 : 10;
    }
    const back = (recent[0] as number) + 1;
    for (; length > 0; length--, at++) bytes[at] = bytes[at - back] as number;
  }
  return bytes;
}
