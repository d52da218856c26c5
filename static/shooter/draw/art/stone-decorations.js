// What each theme adds to its retaining walls and low walls. They are placed from the top edge, whatever the height.
import { FAINT_SHADOW, HIGHLIGHT, SHADOW } from './brush.js';
import { BRASS } from './doors-and-windows.js';
import { BLOSSOM, blooms, foliage } from './plants.js';
/** @import { Brush } from './brush.js' */
/** @import { Theme } from './themes.js' */

const IRON = '#3c4252';

/** A band of glazed tiles. @param {Brush} brush @param {Theme} theme */
export function frieze(brush, { accent, trim }) {
  const y = brush.height - 9;
  brush.band(accent, y - 2, 4);
  for (let x = 2.5; x < brush.width; x += 5) brush.shape(trim, [x - 1.4, y, x, y + 1.4, x + 1.4, y, x, y - 1.4]);
}

/** @param {Brush} brush @param {Theme} theme */
export function hazardStripes(brush, { accent }) {
  const y = brush.height - 3.5;
  brush.band(accent, y, 3.5);
  for (let x = 0; x < brush.width; x += 8) brush.shape(IRON, [x, y, x + 4, y, x + 7, y + 3.5, x + 3, y + 3.5]);
}

/** A blind arch, or in a low wall a drain. @param {Brush} brush @param {Theme} theme */
export function niche(brush, { trim, stone }) {
  if (brush.height < 40) {
    brush.arch(trim, 13, 0, 14, 12);
    brush.arch('#3d4468', 15, 0, 10, 10);
    for (let x = 16.5; x < 25; x += 2.25) brush.box(stone, x, 0, 0.5, 9);
    return;
  }
  const height = brush.height - 14;
  brush.arch(trim, 7, 0, 26, height);
  brush.arch(stone, 10, 0, 20, height - 3);
  brush.arch(SHADOW, 10, 0, 20, height - 3);
  brush.arch(HIGHLIGHT, 12, 0, 18, height - 6);
  brush.shape(trim, [18.5, height - 4.5, 21.5, height - 4.5, 22.5, height + 1.5, 17.5, height + 1.5]);
}

/** @param {Brush} brush */
export function mooringRing(brush) {
  const y = brush.height - 13;
  brush.box('#7a4a2a26', 18.5, y - 10, 3, 10);
  brush.ledge('#5f6975', 18, y + 1, 4, 4);
  brush.context.beginPath();
  brush.context.arc(20, y, 3, 0, 2 * Math.PI);
  Object.assign(brush.context, { strokeStyle: IRON, lineWidth: 1 }).stroke();
}

/** Leaves that hang over the edge. @param {Brush} brush */
export function trailingPlants(brush) {
  const top = brush.height;
  for (const [x, length] of [
    [11, 6],
    [20, 9],
    [29, 4],
  ]) {
    brush.oval(FAINT_SHADOW, x + 1, top - length - 1, 5.5, length + 1);
    foliage(brush, x, top - length + 1, 4.5, length);
  }
  blooms(brush, BLOSSOM, 19, top - 6, 9, 3);
}

/** A planter's top. @param {Brush} brush */
export function flowerBed(brush) {
  brush.band('#48633c', 0, brush.height);
  for (let y = 5; y < 40; y += 10) for (let x = 5; x < 40; x += 10) foliage(brush, x, y, 5.5);
  for (const colour of [BLOSSOM, BRASS]) blooms(brush, colour, 20, 20, 17);
}
