// Strings of flags across the streets, well above anything that can be shot at.
import { rowOf } from '../camera.js';
import { OPAQUE, mix, packed } from '../colour.js';
import { Crossing } from '../effects/curtains.js';
import { SIDE_X, SIDE_Y, TILE } from './plan.js';
/** @import { Brush } from '../effects/brush.js' */
/** @import { Segment } from '../effects/curtains.js' */
/** @import { Plan } from './plan.js' */

const HEIGHT = 73;
const SAG_PER_UNIT = 0.06;
const FLAG_PITCH = 8;
const FLAG_LENGTH = 7;
const CORD = 0.35;
const WIDEST_TILES = 5;
const CORD_COLOUR = packed('#4a4258');
const FLAGS = ['#f0b84e', '#f6efe0', '#4f86a8', '#d98a5c'].map(packed);
const crossing = new Crossing();

/** @param {Plan} plan @returns {Segment[]} */
export function stringBunting(plan) {
  return plan.places.flatMap((place, tile) =>
    [0, 1].flatMap((side) => {
      const [column, row] = [plan.columnOf(tile), plan.rowOf(tile)];
      const starts = place && plan.themes[tile].festive && plan.letters[plan.beside(tile, side + 2)] === '#';
      if (!starts || (side === 0 ? row : column) % 3 !== 0) return [];
      let tiles = 0;
      let end = tile;
      for (; plan.isFloor(end); end = plan.beside(end, side)) tiles++;
      if (plan.letters[end] !== '#' || tiles > WIDEST_TILES) return [];
      const fromX = (column + SIDE_Y[side] / 2) * TILE;
      const fromY = (row + SIDE_X[side] / 2) * TILE;
      return [{ fromX, fromY, x: fromX + SIDE_X[side] * tiles * TILE, y: fromY + SIDE_Y[side] * tiles * TILE }];
    }),
  );
}

/** @param {Brush} brush @param {Segment} string @param {number} now */
export function drawBunting(brush, string, now) {
  const { viewport, camera, air } = brush;
  const { words, width } = viewport;
  const length = string.x - string.fromX + string.y - string.fromY;
  crossing.begin(brush, string);
  for (let column = crossing.first; column < crossing.end; column++) {
    crossing.look(brush, column);
    const { distance, part } = crossing;
    const scale = camera.focal / distance;
    const top = rowOf(camera, distance, HEIGHT - 4 * part * (1 - part) * length * SAG_PER_UNIT);
    const hiddenFrom = viewport.hiddenFrom(column, distance);
    if (top >= hiddenFrom) continue;
    const along = (part * length) / FLAG_PITCH;
    const flag = along | 0;
    const flutter = 1 + 0.08 * Math.sin(now / 260 + flag * 1.7);
    const hang = Math.max(0, 1 - Math.abs(along - flag - 0.5) * 2.6) * FLAG_LENGTH * flutter;
    const bottom = top + (CORD + hang) * scale;
    const colour = mix(hang > 0 ? FLAGS[flag & 3] : CORD_COLOUR, air.colour, air.hazeAt(distance));
    for (let row = Math.max(0, top) | 0; row < bottom && row < hiddenFrom; row++) {
      const cover = Math.min(row + 1, bottom) - Math.max(row, top);
      words[row * width + column] = mix(words[row * width + column], colour, (cover * 256) | 0) | OPAQUE;
    }
  }
}
