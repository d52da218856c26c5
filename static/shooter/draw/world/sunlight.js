// Sun shadows and the floor's lightmap. The map is a height field, so the shadow at a point is one number: its height.
import { clamp, smoothstep } from '../../numbers.js';
import { TILE } from './tile-map.js';
/** @import { TileMap } from './tile-map.js' */

/** Towards the sun, in the south-west. */
export const SUN_X = -0.8;
export const SUN_Y = 0.6;
/** The sun's elevation, as rise over run. */
const SUN_SLOPE = 1.05;
export const CELLS_PER_TILE = 12;
const CELLS_PER_UNIT = CELLS_PER_TILE / TILE;
/** Lightmap values run from 0 in a dark corner, through this in open shade, to 255 in the sun. */
export const OPEN_SHADE = 110;
const CONTACT_SHADOW_WIDTH = 20;
const CONTACT_DARKENING = 75;

/**
 * The height below which this point is in shadow. If negative, how far the sun clears every obstacle by.
 * @param {TileMap} tileMap
 * @param {number} x
 * @param {number} y
 */
export function shadowHeight(tileMap, x, y) {
  let column = Math.floor(x / TILE);
  let row = Math.floor(y / TILE);
  let nextX = (column * TILE - x) / SUN_X;
  let nextY = ((row + 1) * TILE - y) / SUN_Y;
  let shadow = -TILE;
  let distance = 0;
  while (tileMap.maxHeight - distance * SUN_SLOPE > shadow) {
    const tile = tileMap.tileAt(column, row);
    if (tile < 0) break;
    if (tileMap.heights[tile] > 0) shadow = Math.max(shadow, tileMap.heights[tile] - distance * SUN_SLOPE);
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

/** Baked floor lighting: sun, soft shadows, and ambient occlusion beside walls. */
export class FloorLightmap {
  /** @param {TileMap} tileMap */
  constructor(tileMap) {
    this.width = tileMap.columns * CELLS_PER_TILE;
    this.height = tileMap.rows * CELLS_PER_TILE;
    this.cells = new Uint8Array(this.width * this.height).fill(OPEN_SHADE / 3);
    for (let tile = 0; tile < tileMap.places.length; tile++) if (tileMap.isFloor(tile)) this.#bake(tileMap, tile);
    for (const stride of [1, this.width]) blur(this.cells, stride);
  }

  /** 0 in shadow, 1 in full sun. @param {number} x @param {number} y */
  sunAt(x, y) {
    const column = clamp(Math.floor(x * CELLS_PER_UNIT), 0, this.width - 1);
    const row = clamp(Math.floor(y * CELLS_PER_UNIT), 0, this.height - 1);
    return smoothstep(OPEN_SHADE, 255, this.cells[row * this.width + column]);
  }

  /** @param {TileMap} tileMap @param {number} tile */
  #bake(tileMap, tile) {
    const column = tileMap.columnOf(tile);
    const row = tileMap.rowOf(tile);
    const solids = [];
    for (let around = 0; around < 9; around++) {
      const near = { column: column + (around % 3) - 1, row: row + Math.floor(around / 3) - 1 };
      if (!tileMap.isFloor(tileMap.tileAt(near.column, near.row))) solids.push(near);
    }
    for (let cellY = row * CELLS_PER_TILE; cellY < (row + 1) * CELLS_PER_TILE; cellY++) {
      for (let cellX = column * CELLS_PER_TILE; cellX < (column + 1) * CELLS_PER_TILE; cellX++) {
        const x = (cellX + 0.5) / CELLS_PER_UNIT;
        const y = (cellY + 0.5) / CELLS_PER_UNIT;
        let gap = CONTACT_SHADOW_WIDTH;
        for (const solid of solids) {
          const gapX = Math.max(0, Math.abs(x - (solid.column + 0.5) * TILE) - TILE / 2);
          const gapY = Math.max(0, Math.abs(y - (solid.row + 0.5) * TILE) - TILE / 2);
          gap = Math.min(gap, Math.sqrt(gapX * gapX + gapY * gapY));
        }
        // Two samples, half a cell apart, anti-alias the shadow's edge.
        const sun =
          smoothstep(3, -3, shadowHeight(tileMap, x + 0.6, y + 0.8)) +
          smoothstep(3, -3, shadowHeight(tileMap, x - 0.6, y - 0.8));
        const contact = (1 - gap / CONTACT_SHADOW_WIDTH) ** 2;
        this.cells[cellY * this.width + cellX] =
          OPEN_SHADE + (sun / 2) * (255 - OPEN_SHADE) - contact * CONTACT_DARKENING;
      }
    }
  }
}

/** @param {Uint8Array} cells @param {number} stride */
function blur(cells, stride) {
  const sharp = cells.slice();
  for (let at = stride; at < cells.length - stride; at++) {
    cells[at] = (sharp[at - stride] + 2 * sharp[at] + sharp[at + stride] + 2) >> 2;
  }
}
