// Strings of flags across the streets, well above anything that can be shot at.
import { rowOf } from '../camera.js';
import { OPAQUE, mix, packed } from '../colour.js';
import { SegmentProjection } from '../effects/light-walls.js';
import { SIDE_X, SIDE_Y, TILE } from './tile-map.js';
/** @import { EffectRenderer } from '../effects/effect-renderer.js' */
/** @import { Segment } from '../effects/light-walls.js' */
/** @import { TileMap } from './tile-map.js' */

/** The cord's height above the highest ground within so many tiles of its ends. */
const CORD_HEIGHT = 73;
const CLEARED_TILES = 3;
const SAG_PER_UNIT = 0.06;
const FLAG_PITCH = 8;
const FLAG_LENGTH = 7;
const CORD_THICKNESS = 0.35;
const MAX_SPAN_TILES = 5;
const CORD_COLOUR = packed('#4a4258');
const FLAGS = ['#f0b84e', '#f6efe0', '#4f86a8', '#d98a5c'].map(packed);
const projection = new SegmentProjection();

/** @typedef {Segment & {z: number}} Bunting */

/** @param {TileMap} tileMap @returns {Bunting[]} */
export function placeBunting(tileMap) {
  return tileMap.places.flatMap((place, tile) =>
    [0, 1].flatMap((side) => {
      const [column, row] = [tileMap.columnOf(tile), tileMap.rowOf(tile)];
      const starts =
        place && tileMap.themes[tile].festive && tileMap.letters[tileMap.neighbour(tile, side + 2)] === '#';
      if (!starts || (side === 0 ? row : column) % 3 !== 0) return [];
      let tiles = 0;
      let end = tile;
      for (; tileMap.isFloor(end); end = tileMap.neighbour(end, side)) tiles++;
      if (tileMap.letters[end] !== '#' || tiles > MAX_SPAN_TILES) return [];
      const fromX = (column + SIDE_Y[side] / 2) * TILE;
      const fromY = (row + SIDE_X[side] / 2) * TILE;
      const z = Math.max(highestGroundNear(tileMap, tile), highestGroundNear(tileMap, end)) + CORD_HEIGHT;
      return [{ fromX, fromY, x: fromX + SIDE_X[side] * tiles * TILE, y: fromY + SIDE_Y[side] * tiles * TILE, z }];
    }),
  );
}

/** @param {TileMap} tileMap @param {number} tile */
function highestGroundNear(tileMap, tile) {
  let highest = 0;
  for (let south = -CLEARED_TILES; south <= CLEARED_TILES; south++) {
    for (let east = -CLEARED_TILES; east <= CLEARED_TILES; east++) {
      const near = tileMap.tileAt(tileMap.columnOf(tile) + east, tileMap.rowOf(tile) + south);
      if (tileMap.isFloor(near)) highest = Math.max(highest, tileMap.heights[near]);
    }
  }
  return highest;
}

/** @param {EffectRenderer} effects @param {Bunting} segment @param {number} now */
export function drawBunting(effects, segment, now) {
  const { frameBuffer, camera, atmosphere } = effects;
  const { pixels, width } = frameBuffer;
  const length = segment.x - segment.fromX + segment.y - segment.fromY;
  projection.begin(effects, segment);
  for (let column = projection.first; column < projection.end; column++) {
    projection.project(effects, column);
    const { distance, fraction } = projection;
    const scale = camera.focal / distance;
    const top = rowOf(camera, distance, segment.z - 4 * fraction * (1 - fraction) * length * SAG_PER_UNIT);
    const firstHiddenRow = frameBuffer.firstHiddenRow(column, distance);
    if (top >= firstHiddenRow) continue;
    const along = (fraction * length) / FLAG_PITCH;
    const flag = along | 0;
    const flutter = 1 + 0.08 * Math.sin(now / 260 + flag * 1.7);
    const drop = Math.max(0, 1 - Math.abs(along - flag - 0.5) * 2.6) * FLAG_LENGTH * flutter;
    const bottom = top + (CORD_THICKNESS + drop) * scale;
    const colour = mix(drop > 0 ? FLAGS[flag & 3] : CORD_COLOUR, atmosphere.colour, atmosphere.hazeAt(distance));
    for (let row = Math.max(0, top) | 0; row < bottom && row < firstHiddenRow; row++) {
      const coverage = Math.min(row + 1, bottom) - Math.max(row, top);
      pixels[row * width + column] = mix(pixels[row * width + column], colour, (coverage * 256) | 0) | OPAQUE;
    }
  }
}
