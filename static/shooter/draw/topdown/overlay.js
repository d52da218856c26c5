// What is drawn on the glass of the top-down view, in CSS pixels: pointers to what is off the screen, and blindness.
import { clamp01 } from '../figures/easing.js';
import { INK } from './colours.js';
import { drawSpikeMark, spikePlace } from './spike.js';
/** @import { Stage } from './stage.js' */

/** In CSS pixels: how far inside the clear part of the screen a pointer stands, and how near the eye it may come. */
const INSET = 14;
const MIN_AWAY = 40;
/** A body this far outside the clear part, as a share of the screen, may be under a panel. */
const SLACK = 0.04;
/** Blindness lifts over its last part. */
const RECOVERY_SECONDS = 0.6;

/** @param {Stage} stage */
export function drawOverlay(stage) {
  const { pen, scene, viewport, options } = stage;
  for (const body of scene.bodies) {
    if (body.friendly || body.action === 'dead' || isInClear(stage, body)) continue;
    const angle = enterEdge(stage, body);
    pen.context.rotate(angle);
    pen.shape([12, 0, -8, 10, -3, 0, -8, -10]).solid(options.enemyColour, 1.5).leave();
  }
  const spike = spikePlace(scene);
  if (spike && !viewport.shows(spike, 0) && scene.view.round.winner === null) {
    enterEdge(stage, spike);
    drawSpikeMark(pen, scene);
    pen.leave();
  }
  const blindness = clamp01(scene.view.me.blind / scene.rules.ticks_per_second / RECOVERY_SECONDS);
  if (blindness > 0)
    pen.box(0, 0, viewport.width, viewport.height).fill(options.darkFlash ? INK : '#ffffff', blindness);
}

/** @type {(stage: Stage, point: { x: number, y: number }) => boolean} */
const isInClear = ({ viewport }, point) =>
  viewport.shows(point, 0) && Math.abs(viewport.screenY(point) / viewport.height - 0.5) < viewport.clear.down + SLACK;

/**
 * Enters the point at which the line from the eye to `target` leaves the clear part, and gives that line's angle.
 * @param {Stage} stage @param {{ x: number, y: number }} target
 */
function enterEdge({ pen, viewport, scene }, target) {
  const x = viewport.screenX(scene.eye);
  const y = viewport.screenY(scene.eye);
  const right = viewport.screenX(target) - x;
  const down = viewport.screenY(target) - y;
  const { clear } = viewport;
  const toEdge = Math.min(
    ((right > 0 ? viewport.width - x : x) - viewport.width * (0.5 - clear.across) - INSET) / Math.abs(right),
    ((down > 0 ? viewport.height - y : y) - viewport.height * (0.5 - clear.down) - INSET) / Math.abs(down),
  );
  const share = Math.max(toEdge, MIN_AWAY / Math.hypot(right, down));
  pen.enter(x + right * share, y + down * share);
  return Math.atan2(down, right);
}
