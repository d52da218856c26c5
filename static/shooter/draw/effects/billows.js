// A tiling field of rounded cells: puffs in a smoke, embers in a fire, plates in ice.
import { scatter } from '../numbers.js';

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

/** Filtered. @param {number} x in 256ths of a texel @param {number} y */
export function billowAt(x, y) {
  const left = (x >> 8) & MASK;
  const right = (left + 1) & MASK;
  const upper = ((y >> 8) & MASK) << BITS;
  const lower = (((y >> 8) + 1) & MASK) << BITS;
  const above = (BILLOWS[upper + left] << 8) + (BILLOWS[upper + right] - BILLOWS[upper + left]) * (x & 255);
  const below = (BILLOWS[lower + left] << 8) + (BILLOWS[lower + right] - BILLOWS[lower + left]) * (x & 255);
  return ((above << 8) + (below - above) * (y & 255)) >> 16;
}
