// Draws the top-down view's background and its fog of war: ground where nobody would be seen is dark, and ground
// where someone could hide by crouching is half dark.
import { TILE } from '../world/tile-map.js';
import { SEA } from './harbour.js';
import { drawBackground } from './background.js';
/** @import { DrawContext } from './draw-context.js' */

export const GATE = '#38b6ff';
/** The sea is filled in this far out, in units, which is further than any screen shows. */
const SEA_EXTENT = 4000;
const UNSEEN_COLOUR = '#1b2158';
const UNSEEN_OPACITY = 0.56;

/** @param {DrawContext} drawing @param {HTMLCanvasElement} background */
export function drawGround({ gfx, layout, visibility, viewport }, background) {
  const { context } = gfx;
  const far = layout.diagonal + SEA_EXTENT;
  gfx.box(-far, -far, far * 3, far * 3).fill(SEA);
  drawBackground(context, layout, background);

  context.beginPath();
  for (const { x, y, width, height } of layout.streets) context.rect(x, y, width, height);
  visibility.trace(context);
  // A pillar is lit whole if any side of it is visible.
  for (let index = 0; index < layout.tiles.length; index++) {
    const tile = layout.tiles[index];
    if (visibility.hitTiles[index] && tile.letter !== '#' && viewport.shows(tile, TILE * 2))
      context.rect(tile.x, tile.y, TILE, TILE);
  }
  context.globalAlpha = UNSEEN_OPACITY;
  context.fillStyle = UNSEEN_COLOUR;
  context.fill('evenodd');
  context.beginPath();
  visibility.traceHalfSeen(context);
  context.globalAlpha = UNSEEN_OPACITY / 2;
  context.fill();
  context.globalAlpha = 1;
}

/** Draws the spawn areas' gates, in the buy phase. @param {DrawContext} drawing */
export function drawGates({ gfx, layout, time }) {
  gfx.push(0, 0).context.lineCap = 'butt';
  gfx
    .lines(layout.gates)
    .stroke(GATE, 22, 0.3 + Math.sin(time / 300) * 0.1)
    .stroke(GATE, 9, 0.9)
    .stroke('#ffffff', 2.5);
  gfx.pop();
}
