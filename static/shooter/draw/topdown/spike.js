// The dropped or planted spike from above, and its explosion.
import { FULL_TURN } from '../../net/units.js';
import { beepsSoFar } from '../../fuse.js';
import { FRIEND, GOLD, INK } from './colours.js';
import { easeOut } from './graphics.js';
/** @import { Graphics } from './graphics.js' */
/** @import { Scene } from '../../scene.js' */
/** @import { DrawContext } from './draw-context.js' */

const BLAST_MILLISECONDS = 1400;

/** Where the spike lies, in units; null while it is carried or unknown. @param {Scene} scene */
export function spikePosition({ view: { spike }, rules }) {
  if (spike.state === 'unknown' || spike.state === 'carried') return null;
  return { x: spike.x / rules.unit, y: spike.y / rules.unit };
}

/** Draws the spike about the origin, with a radius of 12. @param {Graphics} gfx @param {Scene} scene */
export function drawSpikeIcon(gfx, { view, rules }) {
  const { state } = view.spike;
  const colour = state === 'defused' ? FRIEND : GOLD;
  if (state === 'planted' && view.round.phase === 'planted') {
    const sinceBeep = beepsSoFar(view.round, rules) % 1;
    gfx
      .glow(0, 0, 34, '#ff5a3c', 1 - sinceBeep)
      .circle(0, 0, 12 + sinceBeep * 22)
      .stroke(GOLD, 2.5, 1 - sinceBeep);
  }
  gfx
    .star(3, 12, 6, -FULL_TURN / 4)
    .fillOutlined(state === 'dropped' ? colour : '#2a3140', 1.2)
    .stroke(colour, 1.6);
  gfx.circle(0, 0, 3.4).fill(state === 'dropped' ? INK : colour);
}

/** @param {DrawContext} drawing */
export function drawSpike({ gfx, scene, viewport, sizeBoost }) {
  const place = spikePosition(scene);
  if (!place) return;
  gfx.push(place.x, place.y, -viewport.turn, sizeBoost);
  if (scene.view.spike.state === 'exploded') {
    gfx.glow(0, 0, 120, INK, 0.9).star(11, 62, 24).fill(INK, 0.5).glow(0, 0, 26, '#ff7a2e', 0.8);
  } else {
    gfx.glow(0, 0, 28, GOLD, 0.6);
    drawSpikeIcon(gfx, scene);
    if (scene.view.spike.half_defused)
      gfx
        .circle(0, 0, 16, -FULL_TURN / 4, FULL_TURN / 4)
        .stroke(INK, 4)
        .stroke(FRIEND, 2.2);
  }
  gfx.pop();
}

/** @param {DrawContext} drawing */
export function drawBlast({ gfx, scene, options }) {
  const { round, spike } = scene.view;
  const place = spikePosition(scene);
  if (!place || spike.state !== 'exploded' || round.phase !== 'over') return;
  const progress = ((round.phase_ticks - round.clock) * 1000) / scene.rules.ticks_per_second / BLAST_MILLISECONDS;
  if (progress >= 1) return;
  const radius = (scene.rules.blast_radius / scene.rules.unit) * easeOut(progress * 1.4);
  gfx.push(place.x, place.y).fade(1 - progress ** 2);
  gfx
    .circle(0, 0, radius)
    .fill(options.darkFlash ? '#3a1c14' : '#ff7a2e', 0.6)
    .stroke('#ffd27a', 30, 0.4)
    .stroke('#fff6dc', 5);
  gfx.star(23, radius * 0.95, radius * 0.3, progress / 4).fill('#ffd27a', 0.35);
  gfx.glow(0, 0, radius, options.darkFlash ? '#ff7a2e' : '#ffffff').pop();
}
