// The quay, jetties and boats round the edge of every map.
import { hash01 } from '../../numbers.js';
import { INK, shade } from './colours.js';
/** @import { Graphics } from './graphics.js' */
/** @import { MapLayout } from './map-layout.js' */

export const SEA = '#2f7486';
/** How far out from the map anything is painted, in units. */
export const MARGIN = 140;
const QUAY = 22;
const BERTH = 150;
const HULL = [0, 0, 12, 3, 16, 30, 14, 58, 0, 88, -14, 58, -16, 30, -12, 3];
const HULL_COLOURS = ['#d9cdb4', '#b8604c', '#d0a04c', '#3c5c7c'];

/** @param {Graphics} gfx @param {MapLayout} layout */
export function paintHarbour(gfx, { width, height }) {
  for (const out of [108, 74, 46]) {
    gfx.context.beginPath();
    gfx.context.roundRect(-out, -out, width + 2 * out, height + 2 * out, out);
    gfx.fill('#6cc0b8', 0.13);
  }
  // Each shore is painted as if it were the southern one.
  const shores = [
    [0, height, width],
    [0, 0, height],
    [width, 0, width],
    [width, height, height],
  ];
  shores.forEach(([x, y, length], quarter) => {
    gfx.push(x, y, (quarter * Math.PI) / 2);
    for (let along = 0; along < length; along += 22) {
      const out = QUAY + 12 + hash01(along, quarter) * (MARGIN - QUAY - 16);
      gfx.box(along, out, 10 + hash01(quarter, along) * 22, 1.6).fill('#d8f2ea', 0.22);
    }
    gfx
      .box(-QUAY, 0, length + 2 * QUAY, QUAY + 3)
      .fill('#d8f2ea', 0.5)
      .box(-QUAY, 0, length + 2 * QUAY, QUAY)
      .fill('#ab9c86');
    for (let along = 50; along < length - BERTH / 2; along += BERTH) paintBerth(gfx, along, hash01(along, quarter + 9));
    gfx.pop();
  });
}

/** @param {Graphics} gfx @param {number} along @param {number} variation */
function paintBerth(gfx, along, variation) {
  gfx.circle(along + 42, QUAY - 6, 3).fill(INK, 0.7);
  if (variation > 0.75) return;
  gfx
    .box(along - 9, QUAY, 26, 84)
    .fill(INK, 0.22)
    .box(along - 13, QUAY, 26, 84)
    .fill('#7c5c40');
  for (let plank = 0; plank < 12; plank++) {
    gfx.box(along - 13, QUAY + plank * 7, 26, 6).fill(shade('#a8845c', hash01(along, plank) * 0.14));
  }
  const colour = HULL_COLOURS[Math.floor(variation * 40) % HULL_COLOURS.length];
  gfx.push(along + 42, QUAY + 9, variation * 0.3 - 0.16, 0.85 + variation * 0.35);
  gfx.shape(HULL).stroke('#d8f2ea', 7, 0.3).fillOutlined(colour, 0.6);
  gfx.push(0, 6, 0, 0.8).shape(HULL).fill('#94704c').pop();
  if (variation < 0.4) gfx.box(-8, 22, 16, 24).fillOutlined('#e4dcc8', 0.5).box(-6, 39, 12, 4).fill('#4f7f8c');
  else gfx.shape([0, 58, 0, 10, 19, 18, 13, 40]).fillOutlined('#efe6d0', 0.5).circle(0, 58, 2).fill(INK);
  gfx.pop();
}
