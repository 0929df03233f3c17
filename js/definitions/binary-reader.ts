/**
 * How `loadBank` reads a binary bank. Importing `heelstrike/binary` fills it in, so a game that
 * never does carries none of that code.
 */
export const binaryReader: { read?: (bytes: Uint8Array) => object } = {};
