// The baked town under the camera, lit where it is in sight and shaded where it is not.
import { TILE } from '../world/plan.js';
import { SEA } from './harbour.js';
import { drawTown } from './town.js';
/** @import { Stage } from './stage.js' */

export const GATE = '#38b6ff';
/** The sea is filled in this far out, in units, which is further than any screen shows. */
const SEA_EXTENT = 4000;
const DUSK = '#1b2158';
const DUSK_OPACITY = 0.56;

/** @param {Stage} stage @param {HTMLCanvasElement} town */
export function drawGround({ pen, plan, sight, viewport }, town) {
  const { context } = pen;
  const far = plan.diagonal + SEA_EXTENT;
  pen.box(-far, -far, far * 3, far * 3).fill(SEA);
  drawTown(context, plan, town);

  context.beginPath();
  for (const { x, y, width, height } of plan.streets) context.rect(x, y, width, height);
  sight.trace(context);
  // Cover is lit whole once any side of it is seen.
  for (let index = 0; index < plan.tiles.length; index++) {
    const tile = plan.tiles[index];
    if (sight.struck[index] && tile.letter !== '#' && viewport.shows(tile, TILE * 2))
      context.rect(tile.x, tile.y, TILE, TILE);
  }
  context.globalAlpha = DUSK_OPACITY;
  context.fillStyle = DUSK;
  context.fill('evenodd');
  context.globalAlpha = 1;
}

/** The light across each way out of the pens, in the buy phase. @param {Stage} stage */
export function drawGates({ pen, plan, time }) {
  pen.enter(0, 0).context.lineCap = 'butt';
  pen
    .lines(plan.gates)
    .stroke(GATE, 22, 0.3 + Math.sin(time / 300) * 0.1)
    .stroke(GATE, 9, 0.9)
    .stroke('#ffffff', 2.5);
  pen.leave();
}
