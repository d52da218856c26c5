// The floors, laid with the same paving as in first person.
import { Pen as Brush } from '../art/pen.js';
import { pick, scatter } from '../../numbers.js';
import { TILE } from '../world/plan.js';
import { Pen } from './pen.js';
/** @import { Theme } from '../art/themes.js' */
/** @import { Plan } from './plan.js' */

/** The variants that a floor is laid from. The last is a feature, such as a drain. */
const VARIANTS = [0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 2];

/** @param {Pen} pen @param {Plan} plan @param {number} detail Pixels a unit. */
export function paintFloors({ context }, plan, detail) {
  const floor = plan.tiles.filter((tile) => tile.place);
  for (const theme of new Set(floor.map((tile) => tile.theme))) {
    const slabs = [0, 1, 2].map((variant) => paintSlab(theme, variant, detail));
    for (const { x, y } of floor.filter((tile) => tile.theme === theme)) {
      context.drawImage(slabs[pick(VARIANTS, scatter(x, y))], x, y, TILE, TILE);
    }
  }
}

/** @param {Theme} theme @param {number} variant @param {number} detail */
function paintSlab(theme, variant, detail) {
  const { canvas, context } = Pen.offscreen(TILE * detail, TILE * detail, false);
  const brush = new Brush(context, TILE, TILE);
  context.scale(detail, detail);
  brush.seed(variant);
  theme.paving(brush, variant);
  return canvas;
}
