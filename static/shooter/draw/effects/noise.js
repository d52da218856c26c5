// Tiling cellular (Worley) noise, for puffs of smoke, embers and ice.
import { hash01 } from '../../numbers.js';

const BITS = 7;
export const NOISE_SIZE = 1 << BITS;
const MASK = NOISE_SIZE - 1;
const CELLS = 8;

/** 255 in the middle of a cell, falling to about 0 where three meet. */
const NOISE = Uint8Array.from({ length: NOISE_SIZE ** 2 }, (_, at) => {
  const x = ((at & MASK) * CELLS) / NOISE_SIZE;
  const y = ((at >> BITS) * CELLS) / NOISE_SIZE;
  let nearest = 1;
  for (let around = 0; around < 9; around++) {
    const column = Math.floor(x) + (around % 3) - 1;
    const row = Math.floor(y) + Math.floor(around / 3) - 1;
    const cell = (column & (CELLS - 1)) + (row & (CELLS - 1)) * CELLS;
    nearest = Math.min(nearest, (column + hash01(cell, 1) - x) ** 2 + (row + hash01(cell, 2) - y) ** 2);
  }
  return 255 * (1 - nearest) ** 1.5;
});

/** Each 2×2 square of texels packed in one integer, so that bilinear filtering takes one look-up. */
const squares = Int32Array.from(NOISE, (_, at) => {
  const right = (at & ~MASK) | ((at + 1) & MASK);
  const below = (/** @type {number} */ texel) => NOISE[(texel + NOISE_SIZE) % NOISE.length];
  return NOISE[at] | (NOISE[right] << 8) | (below(at) << 16) | (below(right) << 24);
});
/** V8 inlines a typed array's address into a loop only if it is read from a constant object. */
const TABLE = { squares };

/** A bilinear sample, from 0 to 255. @param {number} x in 256ths of a texel @param {number} y */
export function noiseAt(x, y) {
  const square = TABLE.squares[(((y >> 8) & MASK) << BITS) | ((x >> 8) & MASK)];
  // Interpolates both rows at once: the upper in the low 16 bits, and the lower in the high.
  const rows = (Math.imul(square & 0xff00ff, 256 - (x & 255)) + Math.imul((square >> 8) & 0xff00ff, x & 255)) | 0;
  return (Math.imul(rows & 0xffff, 256 - (y & 255)) + Math.imul(rows >>> 16, y & 255)) >> 16;
}
