// Sun shadows and the floor's lightmaps. The map is a height field, so the shadow at a point is one number: its height.
import { clamp, smoothstep } from '../../numbers.js';
import { SIDE_X, SIDE_Y, STAIR_SLOPE, TILE } from './tile-map.js';
/** @import { TileMap } from './tile-map.js' */

/** Towards the sun, in the south-west. */
export const SUN_X = -0.8;
export const SUN_Y = 0.6;
/** The sun's elevation, as rise over run. */
export const SUN_SLOPE = 1.05;
export const CELLS_PER_TILE = 12;
/** A tile's lightmap has a value at each corner of each cell. */
export const LIGHTMAP_SIZE = CELLS_PER_TILE + 1;
const CELL = TILE / CELLS_PER_TILE;
/** Lightmap values run from 0 in a dark corner, through this in open shade, to 255 in the sun. */
export const OPEN_SHADE = 110;
const CONTACT_SHADOW_WIDTH = 20;
const CONTACT_DARKENING = 75;
/** Ground that rises no faster than a stair, give or take this much, shades nothing: it is the same surface. */
const SAME_SURFACE = 3.5;
/** An object's light is averaged across the sun's direction, at these offsets, so that it changes smoothly. */
const OBJECT_SAMPLES = [-7.5, -4.5, -1.5, 1.5, 4.5, 7.5];
/** All of a `TileMap` that its lightmaps depend on. */
const LIT_LAYERS = /** @type {const} */ (['casterHeights', 'heights', 'grounds', 'upSides', 'shapes']);

/**
 * The z below which this point is in shadow. If that is under `ground`, it tells how far the sun clears every obstacle.
 * @param {TileMap} tileMap
 * @param {number} x
 * @param {number} y
 * @param {number} ground the z of the surface here, which does not shade itself
 */
export function shadowHeight(tileMap, x, y, ground) {
  const { casterHeights, upSides, terrain } = tileMap;
  let column = Math.floor(x / TILE);
  let row = Math.floor(y / TILE);
  let nextX = (column * TILE - x) / SUN_X;
  let nextY = ((row + 1) * TILE - y) / SUN_Y;
  let shadow = ground - TILE;
  let distance = 0;
  while (tileMap.maxCasterHeight - distance * SUN_SLOPE > shadow) {
    const tile = tileMap.tileAt(column, row);
    if (tile < 0) break;
    // The sun is steeper than a stair, so a tile shades most where the ray enters it.
    const top =
      upSides[tile] < 0 ? casterHeights[tile] : terrain.heightIn(tile, x + SUN_X * distance, y + SUN_Y * distance);
    if (top > ground + SAME_SURFACE + distance * STAIR_SLOPE) shadow = Math.max(shadow, top - distance * SUN_SLOPE);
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

export class Sunlight {
  #tileMap;

  /** @param {TileMap} tileMap */
  constructor(tileMap) {
    this.#tileMap = tileMap;
  }

  /** How much sun reaches a point: 0 in shadow, 1 in full sun. @param {number} x @param {number} y @param {number} z */
  sunAt(x, y, z) {
    let sun = 0;
    for (let at = 0; at < OBJECT_SAMPLES.length; at++) {
      const shadow = shadowHeight(this.#tileMap, x + SUN_Y * OBJECT_SAMPLES[at], y - SUN_X * OBJECT_SAMPLES[at], z);
      sun += smoothstep(8, -8, shadow - z);
    }
    return sun / OBJECT_SAMPLES.length;
  }

  /**
   * Bakes the light on a tile's top: sun, soft shadows, and ambient occlusion beside anything higher. Each tile has a
   * lightmap of its own, so that the shadow at the foot of a crate does not bleed onto its lid.
   * @param {number} tile
   */
  bakeLightmap(tile) {
    const tileMap = this.#tileMap;
    const [column, row, up] = [tileMap.columnOf(tile), tileMap.rowOf(tile), tileMap.upSides[tile]];
    const higher = Array.from({ length: 9 }, (_, around) =>
      tileMap.tileAt(column + (around % 3) - 1, row + Math.floor(around / 3) - 1),
    ).filter((near) => near >= 0 && near !== tile && tileMap.heights[near] > tileMap.grounds[tile]);
    // A stair that rises towards the sun catches less of it.
    const facing = up < 0 ? 1 : Math.min(1, 1 - ((SIDE_X[up] * SUN_X + SIDE_Y[up] * SUN_Y) * STAIR_SLOPE) / SUN_SLOPE);

    // One more cell all round lets the blur meet that of the next tile.
    const size = LIGHTMAP_SIZE + 2;
    const sharp = new Float32Array(size * size);
    for (let at = 0; at < sharp.length; at++) {
      const x = column * TILE + ((at % size) - 1) * CELL;
      const y = row * TILE + (Math.floor(at / size) - 1) * CELL;
      const z = tileMap.terrain.heightIn(tile, x, y);
      // Two samples, half a cell apart, anti-alias the shadow's edge.
      const sun =
        smoothstep(3, -3, shadowHeight(tileMap, x + 0.6, y + 0.8, z) - z) +
        smoothstep(3, -3, shadowHeight(tileMap, x - 0.6, y - 0.8, z) - z);
      let contact = 0;
      for (const near of higher) contact = Math.max(contact, this.#occlusionBy(near, x, y, z));
      sharp[at] = OPEN_SHADE + (sun / 2) * facing * (255 - OPEN_SHADE) - contact * CONTACT_DARKENING;
    }

    const lightmap = new Uint8Array(LIGHTMAP_SIZE * LIGHTMAP_SIZE);
    /** @param {number} at */
    const blurred = (at) => sharp[at - 1] + 2 * sharp[at] + sharp[at + 1];
    for (let at = 0; at < lightmap.length; at++) {
      const middle = (Math.floor(at / LIGHTMAP_SIZE) + 1) * size + (at % LIGHTMAP_SIZE) + 1;
      lightmap[at] = (blurred(middle - size) + 2 * blurred(middle) + blurred(middle + size)) / 16;
    }
    return lightmap;
  }

  /**
   * Gives a test of whether a tile's lightmap may differ from what it was in another version of the map.
   * @param {TileMap} [earlier]
   * @returns {(tile: number) => boolean}
   */
  changesSince(earlier) {
    const tileMap = this.#tileMap;
    if (earlier?.columns !== tileMap.columns || earlier.rows !== tileMap.rows) return () => true;
    const longestShadow = (Math.max(tileMap.maxCasterHeight, earlier.maxCasterHeight) + TILE) / SUN_SLOPE / TILE;
    const isChanged = new Uint8Array(tileMap.heights.length);
    for (let tile = 0; tile < isChanged.length; tile++) {
      if (LIT_LAYERS.every((layer) => tileMap[layer][tile] === earlier[layer][tile])) continue;
      for (let east = -1; east <= 2 - SUN_X * longestShadow; east++) {
        for (let north = -1; north <= 2 + SUN_Y * longestShadow; north++) {
          const near = tileMap.tileAt(tileMap.columnOf(tile) + east, tileMap.rowOf(tile) - north);
          if (near >= 0) isChanged[near] = 1;
        }
      }
    }
    return (tile) => isChanged[tile] === 1;
  }

  /** How much a tile darkens a point beside it, from 0 to 1. @param {number} tile @param {number} x @param {number} y @param {number} z */
  #occlusionBy(tile, x, y, z) {
    const tileMap = this.#tileMap;
    const nearestX = clamp(x, tileMap.columnOf(tile) * TILE, (tileMap.columnOf(tile) + 1) * TILE);
    const nearestY = clamp(y, tileMap.rowOf(tile) * TILE, (tileMap.rowOf(tile) + 1) * TILE);
    const gap = Math.sqrt((x - nearestX) ** 2 + (y - nearestY) ** 2);
    if (gap >= CONTACT_SHADOW_WIDTH) return 0;
    const top = tileMap.terrain.heightIn(tile, nearestX, nearestY);
    return (1 - gap / CONTACT_SHADOW_WIDTH) ** 2 * smoothstep(0, 12, top - z - SAME_SURFACE - gap * STAIR_SLOPE);
  }
}
