import { expect, test } from "@playwright/test";
import { compress } from "lzma1";
import { unpackLzma } from "../../js/wasm/lzma.js";

test("what the build packs is unpacked whole, with every kind of match", () => {
  let seed = 1;
  const below = (bound) => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed % bound;
  };
  const bytes = [0];
  while (bytes.length < 100_000) {
    const back = 1 + below(Math.min(bytes.length, 2 ** below(18)));
    for (let left = below(2 ** below(9)); left > 0; left--) bytes.push(bytes.at(-back));
    bytes.push(below(256));
  }
  const whole = Uint8Array.from(bytes);
  expect(Buffer.compare(unpackLzma(compress(whole, 7)), whole)).toBe(0);
});
