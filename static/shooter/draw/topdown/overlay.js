// The top-down view's screen-space overlay, in CSS pixels: arrows to off-screen enemies and the spike, and flashes.
import { clamp01 } from '../objects/easing.js';
import { INK } from './colours.js';
import { drawSpikeIcon, spikePosition } from './spike.js';
/** @import { DrawContext } from './draw-context.js' */

/** In CSS pixels: how far inside the safe area an arrow is drawn, and how near to the player it may be. */
const INSET = 14;
const MIN_EYE_DISTANCE = 40;
/** A body this far outside the safe area, as a fraction of the screen, may be under a HUD panel. */
const PANEL_MARGIN = 0.04;
/** The end of a flash fades out over this time. */
const RECOVERY_SECONDS = 0.6;

/** @param {DrawContext} drawing */
export function drawOverlay(drawing) {
  const { gfx, scene, viewport, options } = drawing;
  for (const body of scene.bodies) {
    if (body.friendly || body.action === 'dead' || isInSafeArea(drawing, body)) continue;
    const angle = pushEdgePoint(drawing, body);
    gfx.context.rotate(angle);
    gfx.shape([12, 0, -8, 10, -3, 0, -8, -10]).fillOutlined(options.enemyColour, 1.5).pop();
  }
  const spike = spikePosition(scene);
  if (spike && !viewport.shows(spike, 0) && scene.view.round.winner === null) {
    pushEdgePoint(drawing, spike);
    drawSpikeIcon(gfx, scene);
    gfx.pop();
  }
  const blindness = clamp01(scene.view.me.blind / scene.rules.ticks_per_second / RECOVERY_SECONDS);
  if (blindness > 0)
    gfx.box(0, 0, viewport.width, viewport.height).fill(options.darkFlash ? INK : '#ffffff', blindness);
}

/** @type {(drawing: DrawContext, point: { x: number, y: number }) => boolean} */
const isInSafeArea = ({ viewport }, point) =>
  viewport.shows(point, 0) &&
  Math.abs(viewport.screenY(point) / viewport.height - 0.5) < viewport.safeArea.down + PANEL_MARGIN;

/**
 * Pushes the point where the line from the player to `target` leaves the safe area, and returns that line's angle.
 * @param {DrawContext} drawing @param {{ x: number, y: number }} target
 */
function pushEdgePoint({ gfx, viewport, scene }, target) {
  const x = viewport.screenX(scene.eye);
  const y = viewport.screenY(scene.eye);
  const right = viewport.screenX(target) - x;
  const down = viewport.screenY(target) - y;
  const { safeArea } = viewport;
  const toEdge = Math.min(
    ((right > 0 ? viewport.width - x : x) - viewport.width * (0.5 - safeArea.across) - INSET) / Math.abs(right),
    ((down > 0 ? viewport.height - y : y) - viewport.height * (0.5 - safeArea.down) - INSET) / Math.abs(down),
  );
  const share = Math.max(toEdge, MIN_EYE_DISTANCE / Math.hypot(right, down));
  gfx.push(x + right * share, y + down * share);
  return Math.atan2(down, right);
}
