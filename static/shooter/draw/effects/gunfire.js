// Tracers, what they kick up, and the marks that they leave for the rest of the round.
import { EYE_HEIGHT } from '../camera.js';
import { packed } from '../colour.js';
import { clamp, scatter } from '../../numbers.js';
import { TILE } from '../world/plan.js';
import { DISC, GLOW } from './profiles.js';
import { WHITE } from './tints.js';
/** @import { WorldScene, SceneTracer } from '../../scene.js' */
/** @import { Plan } from '../world/plan.js' */
/** @import { Brush } from './brush.js' */

const MAX_SHOTS = 160;
const TRACER_MILLISECONDS = 110;
const IMPACT_MILLISECONDS = 380;
/** Where the eye's own muzzle appears to be, and the height of anyone else's. */
const MUZZLE = { ahead: 15, right: 4, z: 29 };
const OTHERS_MUZZLE_Z = 26;
const TRACER = packed('#ffe2a0');
const DUST = packed('#efe2cf');
const HOLE = packed('#2b2636');
const WOUND = packed('#e2384d');

export class Shot {
  time = -Infinity;
  fromX = 0.5;
  fromY = 0.5;
  fromZ = 0.5;
  x = 0.5;
  y = 0.5;
  z = 0.5;
  flesh = false;
  /** The wall that it marked runs along this axis; null if it left no mark. @type {'x' | 'y' | null} */
  wall = null;
}

export class Gunfire {
  /** A ring, in which the newest replaces the oldest. */
  shots = Array.from({ length: MAX_SHOTS }, () => new Shot());
  #next = 0;
  #round = 0;

  /** @param {WorldScene} scene @param {Plan} plan */
  update(scene, plan) {
    if (scene.view.round.number !== this.#round) for (const shot of this.shots) shot.wall = null;
    this.#round = scene.view.round.number;
    for (let index = 0; index < scene.tracers.length; index++) this.#add(scene.tracers[index], scene, plan);
  }

  /** @param {SceneTracer} tracer @param {WorldScene} scene @param {Plan} plan */
  #add(tracer, { eye, view, now }, plan) {
    const shot = this.shots[this.#next];
    this.#next = (this.#next + 1) % MAX_SHOTS;
    const own = tracer.seat === view.me.seat;
    const cos = Math.cos(eye.yaw);
    const sin = Math.sin(eye.yaw);
    shot.time = now;
    shot.fromX = own ? eye.x + cos * MUZZLE.ahead - sin * MUZZLE.right : tracer.fromX;
    shot.fromY = own ? eye.y + sin * MUZZLE.ahead + cos * MUZZLE.right : tracer.fromY;
    shot.fromZ = own ? MUZZLE.z : OTHERS_MUZZLE_Z;
    shot.x = tracer.x;
    shot.y = tracer.y;
    shot.z = Math.max(0, EYE_HEIGHT + tracer.rise);
    shot.flesh = tracer.flesh;

    const heading = Math.atan2(tracer.y - tracer.fromY, tracer.x - tracer.fromX);
    const struck = plan.tileUnder(tracer.x + Math.cos(heading), tracer.y + Math.sin(heading));
    const offLineX = Math.abs(tracer.x / TILE - Math.round(tracer.x / TILE));
    const offLineY = Math.abs(tracer.y / TILE - Math.round(tracer.y / TILE));
    const marks = !tracer.flesh && shot.z > 0 && shot.z < plan.heights[struck];
    shot.wall = marks ? (offLineX < offLineY ? 'y' : 'x') : null;
  }
}

/** @param {Shot} shot @param {number} now */
export const isFresh = (shot, now) => now - shot.time < IMPACT_MILLISECONDS;

/** @param {Brush} brush @param {Shot} shot */
export function drawMark(brush, { x, y, z, wall }) {
  const { camera } = brush;
  const { distance } = brush.ink(HOLE, 0.3).at(x, y, z);
  if (distance <= 0) return;
  const narrowing = clamp(Math.abs(wall === 'x' ? y - camera.y : x - camera.x) / distance, 0.1, 1.5);
  brush.blob(GLOW, 2.4 * narrowing, 2.4);
  brush.ink(HOLE, 0.95).blob(DISC, 0.85 * narrowing, 0.85);
}

/** @param {Brush} brush @param {Shot} shot @param {number} now */
export function drawTracer(brush, { fromX, fromY, fromZ, x, y, z, time }, now) {
  const part = (now - time) / TRACER_MILLISECONDS;
  if (part >= 1) return;
  // The tail leaves slowly, since the first few metres are most of what the shooter sees.
  const tail = part * part * part;
  brush
    .ink(TRACER, 0.9 * (1 - part))
    .at(fromX + (x - fromX) * tail, fromY + (y - fromY) * tail, fromZ + (z - fromZ) * tail);
  brush.lineTo(x, y, z, 0.16);
}

/** @param {Brush} brush @param {Shot} shot @param {number} now */
export function drawImpact(brush, { fromX, fromY, x, y, z, flesh, time }, now) {
  const part = (now - time) / IMPACT_MILLISECONDS;
  const out = 1 - (1 - part) ** 3;
  const back = Math.atan2(fromY - y, fromX - x);
  brush
    .ink(flesh ? WOUND : DUST, 0.75 * (1 - part))
    .at(x + Math.cos(back) * 3 * out, y + Math.sin(back) * 3 * out, z + 2 * part);
  // A hit on the viewer is the interface's to show.
  if (brush.distance < 14) return;
  brush.blob(GLOW, (flesh ? 5 : 2) + 4.5 * out);
  brush.ink(WHITE, 1 - part * 6).blob(GLOW, 3.5);
  for (let chip = 0; chip < 6; chip++) {
    const angle = back + (scatter(chip, time | 0) - 0.5) * 2.6;
    const rise = (scatter(chip + 6, time | 0) * 16 - 5) * out - 9 * part * part;
    brush
      .ink(flesh ? WOUND : TRACER, 1.5 * (1 - part))
      .at(x + Math.cos(angle) * 10 * out, y + Math.sin(angle) * 10 * out, z + rise);
    brush.blob(DISC, flesh ? 0.6 : 0.4);
  }
}
