// Every wall face and floor has a number: its tile's, times `SLOTS`, plus one of the slots below.

export const SLOT_BITS = 5;
export const SLOTS = 1 << SLOT_BITS;
/** Walls: after the tile's own four sides come a Barrier block's four, and the risers of steps 1 to 7. */
export const BARRIER_SIDE_SLOT = 4;
export const RISER_SLOT = 8;
/** Floors: the tile's top or its eight treads, and a Barrier block's top. All of these have `FLOOR_SLOT`'s bit set. */
export const FLOOR_SLOT = 16;
export const BARRIER_TOP_SLOT = 24;
/** The number of the sky, which is neither. */
export const SKY = -SLOTS;

/** @param {number} surface */
export function isFloor(surface) {
  return (surface & FLOOR_SLOT) !== 0;
}

/** @param {number} surface */
export function isWall(surface) {
  return surface >= 0 && (surface & FLOOR_SLOT) === 0;
}
