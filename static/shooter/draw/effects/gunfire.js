// Tracers, impacts, and bullet holes, which last for the rest of the round.
import { packed } from '../colour.js';
import { clamp, hash01 } from '../../numbers.js';
import { LEVEL, TILE, terrainOf } from '../../net/terrain.js';
import { AIM_DROP } from '../objects/rig.js';
import { SIDE_X, SIDE_Y } from '../world/tile-map.js';
import { DISC, GLOW } from './falloff.js';
import { WHITE } from './colours.js';
/** @import { WorldScene, SceneTracer } from '../../scene.js' */
/** @import { TileMap } from '../world/tile-map.js' */
/** @import { EffectRenderer } from './effect-renderer.js' */

const MAX_SHOTS = 160;
const TRACER_MILLISECONDS = 110;
const IMPACT_MILLISECONDS = 380;
/** Where the viewmodel's muzzle appears to be, from the line of sight. */
const MUZZLE = { ahead: 15, right: 4, down: 3 };
/** A shot that ends within this distance of a surface has hit it. */
const SURFACE_TOLERANCE = 0.75;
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
  leftHole = false;
  /** The outward direction of the surface that has the hole. */
  normalX = 0.5;
  normalY = 0.5;
  normalZ = 0.5;
}

export class Gunfire {
  /** A ring buffer: the newest shot replaces the oldest. */
  shots = Array.from({ length: MAX_SHOTS }, () => new Shot());
  #next = 0;
  #round = 0;

  /** @param {WorldScene} scene @param {TileMap} tileMap */
  update(scene, tileMap) {
    if (scene.view.round.number !== this.#round) for (const shot of this.shots) shot.leftHole = false;
    this.#round = scene.view.round.number;
    for (let index = 0; index < scene.tracers.length; index++) this.#add(scene.tracers[index], scene, tileMap);
  }

  /** @param {SceneTracer} tracer @param {WorldScene} scene @param {TileMap} tileMap */
  #add(tracer, { eye, view, now, map }, tileMap) {
    const shot = this.shots[this.#next];
    this.#next = (this.#next + 1) % MAX_SHOTS;
    const own = tracer.seat === view.me.seat;
    const cos = Math.cos(eye.yaw);
    const sin = Math.sin(eye.yaw);
    shot.time = now;
    shot.fromX = own ? eye.x + cos * MUZZLE.ahead - sin * MUZZLE.right : tracer.fromX;
    shot.fromY = own ? eye.y + sin * MUZZLE.ahead + cos * MUZZLE.right : tracer.fromY;
    // A player's shot starts at their eye, above the gun.
    const othersZ = tracer.fromZ - (tracer.seat === null ? 0 : AIM_DROP);
    shot.fromZ = own ? eye.z + Math.tan(eye.pitch) * MUZZLE.ahead - MUZZLE.down : othersZ;
    shot.x = tracer.x;
    shot.y = tracer.y;
    shot.z = tracer.z;
    shot.flesh = tracer.flesh;
    shot.leftHole = !tracer.flesh && findSurface(shot, terrainOf(map), tileMap);
  }
}

/**
 * Sets a shot's normal to that of the surface that it ended on. Returns false if it ended in the air.
 * @param {Shot} shot @param {import('../../net/terrain.js').Terrain} terrain @param {TileMap} tileMap
 */
function findSurface(shot, terrain, tileMap) {
  const { x, y, z } = shot;
  if (Math.abs(terrain.heightAt(x, y) - z) < SURFACE_TOLERANCE) {
    const tile = terrain.tileAt(x, y);
    shot.normalX = (-terrain.risesEast[tile] * LEVEL) / TILE;
    shot.normalY = (-terrain.risesSouth[tile] * LEVEL) / TILE;
    shot.normalZ = 1;
    return true;
  }
  for (let side = 0; side < 4; side++) {
    const [east, south] = [SIDE_X[side] * SURFACE_TOLERANCE, SIDE_Y[side] * SURFACE_TOLERANCE];
    if (terrain.heightAt(x + east, y + south) > z || terrain.heightAt(x - east, y - south) < z) continue;
    shot.normalX = SIDE_X[side];
    shot.normalY = SIDE_Y[side];
    shot.normalZ = 0;
    // A building stops a shot at any height, even above its roof.
    const wall = terrain.tileAt(x - east, y - south);
    return terrain.tops[wall] < Infinity || z < tileMap.heights[wall];
  }
  return false;
}

/** @param {Shot} shot @param {number} now */
export const isFresh = (shot, now) => now - shot.time < IMPACT_MILLISECONDS;

/** @param {EffectRenderer} effects @param {Shot} shot */
export function drawBulletHole(effects, { x, y, z, normalX, normalY, normalZ }) {
  const { camera } = effects;
  const { distance } = effects.setColour(HOLE, 0.3).moveTo(x, y, z);
  const facing = normalX * (camera.x - x) + normalY * (camera.y - y) + normalZ * (camera.height - z);
  if (distance <= 0 || facing <= 0) return;
  const foreshortening = clamp(facing / distance, 0.1, 1.5);
  const across = normalZ > 0 ? 1 : foreshortening;
  const upright = normalZ > 0 ? foreshortening : 1;
  effects.drawOval(GLOW, 2.4 * across, 2.4 * upright);
  effects.setColour(HOLE, 0.95).drawOval(DISC, 0.85 * across, 0.85 * upright);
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
export function drawImpact(effects, { fromX, fromY, x, y, z, flesh, time, leftHole, normalZ }, now) {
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
    const rise =
      (hash01(chip + 6, time | 0) * 16 + (leftHole && normalZ > 0 ? 9 : -5)) * spread - 9 * progress * progress;
    effects
      .setColour(flesh ? WOUND : TRACER, 1.5 * (1 - progress))
      .moveTo(x + Math.cos(angle) * 10 * spread, y + Math.sin(angle) * 10 * spread, z + rise);
    effects.drawOval(DISC, flesh ? 0.6 : 0.4);
  }
}
