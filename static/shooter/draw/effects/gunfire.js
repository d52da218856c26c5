// Tracers, impacts, and bullet holes, which last for the rest of the round.
import { packed } from '../colour.js';
import { clamp, hash01 } from '../../numbers.js';
import { TILE } from '../world/tile-map.js';
import { DISC, GLOW } from './falloff.js';
import { WHITE } from './colours.js';
/** @import { WorldScene, SceneTracer } from '../../scene.js' */
/** @import { TileMap } from '../world/tile-map.js' */
/** @import { EffectRenderer } from './effect-renderer.js' */

const MAX_SHOTS = 160;
const TRACER_MILLISECONDS = 110;
const IMPACT_MILLISECONDS = 380;
/** Where the viewmodel's muzzle appears to be, and the height of other players' muzzles. */
const MUZZLE = { ahead: 15, right: 4, z: 29 };
const OTHERS_MUZZLE_Z = 26;
const MIN_IMPACT_DISTANCE = 14;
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
  /** The axis of the wall that has its bullet hole, or null if it left none. @type {'x' | 'y' | null} */
  wall = null;
}

export class Gunfire {
  /** A ring buffer: the newest shot replaces the oldest. */
  shots = Array.from({ length: MAX_SHOTS }, () => new Shot());
  #next = 0;
  #round = 0;

  /** @param {WorldScene} scene @param {TileMap} tileMap */
  update(scene, tileMap) {
    if (scene.view.round.number !== this.#round) for (const shot of this.shots) shot.wall = null;
    this.#round = scene.view.round.number;
    for (let index = 0; index < scene.tracers.length; index++) this.#add(scene.tracers[index], scene, tileMap);
  }

  /** @param {SceneTracer} tracer @param {WorldScene} scene @param {TileMap} tileMap */
  #add(tracer, { eye, view, now }, tileMap) {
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
    shot.z = Math.max(0, tracer.z);
    shot.flesh = tracer.flesh;

    const heading = Math.atan2(tracer.y - tracer.fromY, tracer.x - tracer.fromX);
    const hitTile = tileMap.tileUnder(tracer.x + Math.cos(heading), tracer.y + Math.sin(heading));
    const offLineX = Math.abs(tracer.x / TILE - Math.round(tracer.x / TILE));
    const offLineY = Math.abs(tracer.y / TILE - Math.round(tracer.y / TILE));
    const leavesHole = !tracer.flesh && shot.z > 0 && shot.z < tileMap.heights[hitTile];
    shot.wall = leavesHole ? (offLineX < offLineY ? 'y' : 'x') : null;
  }
}

/** @param {Shot} shot @param {number} now */
export const isFresh = (shot, now) => now - shot.time < IMPACT_MILLISECONDS;

/** @param {EffectRenderer} effects @param {Shot} shot */
export function drawBulletHole(effects, { x, y, z, wall }) {
  const { camera } = effects;
  const { distance } = effects.setColour(HOLE, 0.3).moveTo(x, y, z);
  if (distance <= 0) return;
  const narrowing = clamp(Math.abs(wall === 'x' ? y - camera.y : x - camera.x) / distance, 0.1, 1.5);
  effects.drawOval(GLOW, 2.4 * narrowing, 2.4);
  effects.setColour(HOLE, 0.95).drawOval(DISC, 0.85 * narrowing, 0.85);
}

/** @param {EffectRenderer} effects @param {Shot} shot @param {number} now */
export function drawTracer(effects, { fromX, fromY, fromZ, x, y, z, time }, now) {
  const progress = (now - time) / TRACER_MILLISECONDS;
  if (progress >= 1) return;
  // The tail moves slowly at first, since the first few metres are most of what the shooter sees.
  const tail = progress * progress * progress;
  effects
    .setColour(TRACER, 0.9 * (1 - progress))
    .moveTo(fromX + (x - fromX) * tail, fromY + (y - fromY) * tail, fromZ + (z - fromZ) * tail);
  effects.lineTo(x, y, z, 0.16);
}

/** @param {EffectRenderer} effects @param {Shot} shot @param {number} now */
export function drawImpact(effects, { fromX, fromY, x, y, z, flesh, time }, now) {
  const progress = (now - time) / IMPACT_MILLISECONDS;
  const spread = 1 - (1 - progress) ** 3;
  const back = Math.atan2(fromY - y, fromX - x);
  effects
    .setColour(flesh ? WOUND : DUST, 0.75 * (1 - progress))
    .moveTo(x + Math.cos(back) * 3 * spread, y + Math.sin(back) * 3 * spread, z + 2 * progress);
  // The HUD shows hits on the viewer.
  if (effects.distance < MIN_IMPACT_DISTANCE) return;
  effects.drawOval(GLOW, (flesh ? 5 : 2) + 4.5 * spread);
  effects.setColour(WHITE, 1 - progress * 6).drawOval(GLOW, 3.5);
  for (let chip = 0; chip < 6; chip++) {
    const angle = back + (hash01(chip, time | 0) - 0.5) * 2.6;
    const rise = (hash01(chip + 6, time | 0) * 16 - 5) * spread - 9 * progress * progress;
    effects
      .setColour(flesh ? WOUND : TRACER, 1.5 * (1 - progress))
      .moveTo(x + Math.cos(angle) * 10 * spread, y + Math.sin(angle) * 10 * spread, z + rise);
    effects.drawOval(DISC, flesh ? 0.6 : 0.4);
  }
}
