import { SIDE_X, SIDE_Y, TILE } from './plan.js';
/** @import { Segment } from '../effects/curtains.js' */
/** @import { Plan } from './plan.js' */

export const GATE_HEIGHT = 60;

/** The edges of tiles where a pen's floor meets other floor. @param {Plan} plan @returns {Segment[]} */
export function findGates(plan) {
  return plan.places.flatMap((place, tile) => {
    if (!place?.role.endsWith('-pen')) return [];
    const open = [0, 1, 2, 3].filter((side) => {
      const next = plan.places[plan.beside(tile, side)];
      return next && next.role !== place.role;
    });
    return open.map((side) => {
      const x = plan.columnOf(tile) + (1 + SIDE_X[side]) / 2;
      const y = plan.rowOf(tile) + (1 + SIDE_Y[side]) / 2;
      const [halfX, halfY] = [SIDE_Y[side] / 2, SIDE_X[side] / 2];
      return { fromX: (x - halfX) * TILE, fromY: (y - halfY) * TILE, x: (x + halfX) * TILE, y: (y + halfY) * TILE };
    });
  });
}
