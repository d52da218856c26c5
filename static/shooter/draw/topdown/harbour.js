// The quay, jetties and boats round the edge of every map.
import { scatter } from '../../numbers.js';
import { INK, lit } from './colours.js';
/** @import { Pen } from './pen.js' */
/** @import { Plan } from './plan.js' */

export const SEA = '#2f7486';
/** How far out from the map anything is painted, in units. */
export const MARGIN = 140;
const QUAY = 22;
const BERTH = 150;
const HULL = [0, 0, 12, 3, 16, 30, 14, 58, 0, 88, -14, 58, -16, 30, -12, 3];
const HULL_COLOURS = ['#d9cdb4', '#b8604c', '#d0a04c', '#3c5c7c'];

/** @param {Pen} pen @param {Plan} plan */
export function paintHarbour(pen, { width, height }) {
  for (const out of [108, 74, 46]) {
    pen.context.beginPath();
    pen.context.roundRect(-out, -out, width + 2 * out, height + 2 * out, out);
    pen.fill('#6cc0b8', 0.13);
  }
  // Each shore is painted as if it were the southern one.
  const shores = [
    [0, height, width],
    [0, 0, height],
    [width, 0, width],
    [width, height, height],
  ];
  shores.forEach(([x, y, length], quarter) => {
    pen.enter(x, y, (quarter * Math.PI) / 2);
    for (let along = 0; along < length; along += 22) {
      const out = QUAY + 12 + scatter(along, quarter) * (MARGIN - QUAY - 16);
      pen.box(along, out, 10 + scatter(quarter, along) * 22, 1.6).fill('#d8f2ea', 0.22);
    }
    pen
      .box(-QUAY, 0, length + 2 * QUAY, QUAY + 3)
      .fill('#d8f2ea', 0.5)
      .box(-QUAY, 0, length + 2 * QUAY, QUAY)
      .fill('#ab9c86');
    for (let along = 50; along < length - BERTH / 2; along += BERTH)
      paintBerth(pen, along, scatter(along, quarter + 9));
    pen.leave();
  });
}

/** @param {Pen} pen @param {number} along @param {number} luck */
function paintBerth(pen, along, luck) {
  pen.circle(along + 42, QUAY - 6, 3).fill(INK, 0.7);
  if (luck > 0.75) return;
  pen
    .box(along - 9, QUAY, 26, 84)
    .fill(INK, 0.22)
    .box(along - 13, QUAY, 26, 84)
    .fill('#7c5c40');
  for (let plank = 0; plank < 12; plank++) {
    pen.box(along - 13, QUAY + plank * 7, 26, 6).fill(lit('#a8845c', scatter(along, plank) * 0.14));
  }
  const colour = HULL_COLOURS[Math.floor(luck * 40) % HULL_COLOURS.length];
  pen.enter(along + 42, QUAY + 9, luck * 0.3 - 0.16, 0.85 + luck * 0.35);
  pen.shape(HULL).stroke('#d8f2ea', 7, 0.3).solid(colour, 0.6);
  pen.enter(0, 6, 0, 0.8).shape(HULL).fill('#94704c').leave();
  if (luck < 0.4) pen.box(-8, 22, 16, 24).solid('#e4dcc8', 0.5).box(-6, 39, 12, 4).fill('#4f7f8c');
  else pen.shape([0, 58, 0, 10, 19, 18, 13, 40]).solid('#efe6d0', 0.5).circle(0, 58, 2).fill(INK);
  pen.leave();
}
