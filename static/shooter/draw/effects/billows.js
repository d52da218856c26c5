// A tiling field of rounded cells: puffs in a smoke, embers in a fire, plates in ice.
import { scatter } from '../../numbers.js';

const BITS = 7;
export const BILLOW_SIZE = 1 << BITS;
const MASK = BILLOW_SIZE - 1;
const CELLS = 8;

/** 255 in the middle of a cell, falling to about 0 where three meet. */
const BILLOWS = Uint8Array.from({ length: BILLOW_SIZE ** 2 }, (_, at) => {
  const x = ((at & MASK) * CELLS) / BILLOW_SIZE;
  const y = ((at >> BITS) * CELLS) / BILLOW_SIZE;
  let nearest = 1;
  for (let around = 0; around < 9; around++) {
    const column = Math.floor(x) + (around % 3) - 1;
    const row = Math.floor(y) + Math.floor(around / 3) - 1;
    const cell = (column & (CELLS - 1)) + (row & (CELLS - 1)) * CELLS;
    nearest = Math.min(nearest, (column + scatter(cell, 1) - x) ** 2 + (row + scatter(cell, 2) - y) ** 2);
  }
  return 255 * (1 - nearest) ** 1.5;
});

/** Each texel with those to its right and below, a byte each, so that filtering takes one look-up. */
const squares = Int32Array.from(BILLOWS, (_, at) => {
  const right = (at & ~MASK) | ((at + 1) & MASK);
  const below = (/** @type {number} */ texel) => BILLOWS[(texel + BILLOW_SIZE) % BILLOWS.length];
  return BILLOWS[at] | (BILLOWS[right] << 8) | (below(at) << 16) | (below(right) << 24);
});
/** V8 compiles a table's address into a loop only if it is found in a constant object. */
const FIELD = { squares };

/** Filtered. @param {number} x in 256ths of a texel @param {number} y */
export function billowAt(x, y) {
  const square = FIELD.squares[(((y >> 8) & MASK) << BITS) | ((x >> 8) & MASK)];
  // Both rows at once: the upper in the low half, and the lower in the high.
  const rows = (Math.imul(square & 0xff00ff, 256 - (x & 255)) + Math.imul((square >> 8) & 0xff00ff, x & 255)) | 0;
  return (Math.imul(rows & 0xffff, 256 - (y & 255)) + Math.imul(rows >>> 16, y & 255)) >> 16;
}
