// Where the sun reaches. The town is a height field, so one number says it all for a spot: how high the shadow stands.
import { clamp, ramp } from '../../numbers.js';
import { TILE } from './plan.js';
/** @import { Plan } from './plan.js' */

/** Towards the sun, in the south-west. */
export const SUN_X = -0.8;
export const SUN_Y = 0.6;
/** How far a sunbeam rises in each unit towards it. */
const SUN_SLOPE = 1.05;
export const CELLS_PER_TILE = 12;
const CELLS_PER_UNIT = CELLS_PER_TILE / TILE;
/** A floor's light runs from 0 in a dark corner, through this in open shade, to 255 in the sun. */
export const OPEN_SHADE = 110;
const CONTACT_REACH = 20;

/**
 * The height below which this spot is in shadow. It is negative by how far the sun clears everything.
 * @param {Plan} plan
 * @param {number} x
 * @param {number} y
 */
export function shadowHeight(plan, x, y) {
  let column = Math.floor(x / TILE);
  let row = Math.floor(y / TILE);
  let nextX = (column * TILE - x) / SUN_X;
  let nextY = ((row + 1) * TILE - y) / SUN_Y;
  let shadow = -TILE;
  let distance = 0;
  while (plan.tallest - distance * SUN_SLOPE > shadow) {
    const tile = plan.tileAt(column, row);
    if (tile < 0) break;
    if (plan.heights[tile] > 0) shadow = Math.max(shadow, plan.heights[tile] - distance * SUN_SLOPE);
    distance = Math.min(nextX, nextY);
    if (nextX < nextY) {
      column--;
      nextX -= TILE / SUN_X;
    } else {
      row++;
      nextY += TILE / SUN_Y;
    }
  }
  return shadow;
}

/** The light on the floor: sun, soft shadow, and darkening where it meets a wall. */
export class FloorLight {
  /** @param {Plan} plan */
  constructor(plan) {
    this.width = plan.columns * CELLS_PER_TILE;
    this.height = plan.rows * CELLS_PER_TILE;
    this.cells = new Uint8Array(this.width * this.height).fill(OPEN_SHADE / 3);
    for (let tile = 0; tile < plan.places.length; tile++) if (plan.isFloor(tile)) this.#bake(plan, tile);
    for (const stride of [1, this.width]) soften(this.cells, stride);
  }

  /** 0 in shadow, 1 in full sun. @param {number} x @param {number} y */
  sunAt(x, y) {
    const column = clamp(Math.floor(x * CELLS_PER_UNIT), 0, this.width - 1);
    const row = clamp(Math.floor(y * CELLS_PER_UNIT), 0, this.height - 1);
    return ramp(OPEN_SHADE, 255, this.cells[row * this.width + column]);
  }

  /** @param {Plan} plan @param {number} tile */
  #bake(plan, tile) {
    const column = plan.columnOf(tile);
    const row = plan.rowOf(tile);
    const solids = [];
    for (let around = 0; around < 9; around++) {
      const near = { column: column + (around % 3) - 1, row: row + Math.floor(around / 3) - 1 };
      if (!plan.isFloor(plan.tileAt(near.column, near.row))) solids.push(near);
    }
    for (let cellY = row * CELLS_PER_TILE; cellY < (row + 1) * CELLS_PER_TILE; cellY++) {
      for (let cellX = column * CELLS_PER_TILE; cellX < (column + 1) * CELLS_PER_TILE; cellX++) {
        const x = (cellX + 0.5) / CELLS_PER_UNIT;
        const y = (cellY + 0.5) / CELLS_PER_UNIT;
        let gap = CONTACT_REACH;
        for (const solid of solids) {
          const gapX = Math.max(0, Math.abs(x - (solid.column + 0.5) * TILE) - TILE / 2);
          const gapY = Math.max(0, Math.abs(y - (solid.row + 0.5) * TILE) - TILE / 2);
          gap = Math.min(gap, Math.sqrt(gapX * gapX + gapY * gapY));
        }
        // Two beams, half a cell to either side, keep a slanting edge from turning into stairs.
        const sun =
          ramp(3, -3, shadowHeight(plan, x + 0.6, y + 0.8)) + ramp(3, -3, shadowHeight(plan, x - 0.6, y - 0.8));
        const contact = (1 - gap / CONTACT_REACH) ** 2;
        this.cells[cellY * this.width + cellX] = OPEN_SHADE + (sun / 2) * (255 - OPEN_SHADE) - contact * 75;
      }
    }
  }
}

/** @param {Uint8Array} cells @param {number} stride */
function soften(cells, stride) {
  const sharp = cells.slice();
  for (let at = stride; at < cells.length - stride; at++) {
    cells[at] = (sharp[at - stride] + 2 * sharp[at] + sharp[at + stride] + 2) >> 2;
  }
}
