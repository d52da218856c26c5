// The spike where it lies, and its blast.
import { TURN } from '../../net/units.js';
import { beepsSoFar } from '../../fuse.js';
import { FRIEND, GOLD, INK } from './colours.js';
import { easeOut } from './pen.js';
/** @import { Pen } from './pen.js' */
/** @import { Scene } from '../../scene.js' */
/** @import { Stage } from './stage.js' */

const BLAST_MILLISECONDS = 1400;

/** Where the spike lies, in units; null while it is carried or unknown. @param {Scene} scene */
export function spikePlace({ view: { spike }, rules }) {
  if (spike.state === 'unknown' || spike.state === 'carried') return null;
  return { x: spike.x / rules.unit, y: spike.y / rules.unit };
}

/** The spike about the origin, 12 across its points. @param {Pen} pen @param {Scene} scene */
export function drawSpikeMark(pen, { view, rules }) {
  const { state } = view.spike;
  const colour = state === 'defused' ? FRIEND : GOLD;
  if (state === 'planted' && view.round.phase === 'planted') {
    const sinceBeep = beepsSoFar(view.round, rules) % 1;
    pen
      .glow(0, 0, 34, '#ff5a3c', 1 - sinceBeep)
      .circle(0, 0, 12 + sinceBeep * 22)
      .stroke(GOLD, 2.5, 1 - sinceBeep);
  }
  pen
    .star(3, 12, 6, -TURN / 4)
    .solid(state === 'dropped' ? colour : '#2a3140', 1.2)
    .stroke(colour, 1.6);
  pen.circle(0, 0, 3.4).fill(state === 'dropped' ? INK : colour);
}

/** @param {Stage} stage */
export function drawSpike({ pen, scene, viewport, emphasis }) {
  const place = spikePlace(scene);
  if (!place) return;
  pen.enter(place.x, place.y, -viewport.turn, emphasis);
  if (scene.view.spike.state === 'exploded') {
    pen.glow(0, 0, 120, INK, 0.9).star(11, 62, 24).fill(INK, 0.5).glow(0, 0, 26, '#ff7a2e', 0.8);
  } else {
    pen.glow(0, 0, 28, GOLD, 0.6);
    drawSpikeMark(pen, scene);
    if (scene.view.spike.half_defused)
      pen
        .circle(0, 0, 16, -TURN / 4, TURN / 4)
        .stroke(INK, 4)
        .stroke(FRIEND, 2.2);
  }
  pen.leave();
}

/** @param {Stage} stage */
export function drawBlast({ pen, scene, options }) {
  const { round, spike } = scene.view;
  const place = spikePlace(scene);
  if (!place || spike.state !== 'exploded' || round.phase !== 'over') return;
  const progress = ((round.phase_ticks - round.clock) * 1000) / scene.rules.ticks_per_second / BLAST_MILLISECONDS;
  if (progress >= 1) return;
  const radius = (scene.rules.blast_radius / scene.rules.unit) * easeOut(progress * 1.4);
  pen.enter(place.x, place.y).fade(1 - progress ** 2);
  pen
    .circle(0, 0, radius)
    .fill(options.darkFlash ? '#3a1c14' : '#ff7a2e', 0.6)
    .stroke('#ffd27a', 30, 0.4)
    .stroke('#fff6dc', 5);
  pen.star(23, radius * 0.95, radius * 0.3, progress / 4).fill('#ffd27a', 0.35);
  pen.glow(0, 0, radius, options.darkFlash ? '#ff7a2e' : '#ffffff').leave();
}
