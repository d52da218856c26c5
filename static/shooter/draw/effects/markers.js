// Lines and rings that mark tripwires, warnings and ability previews.
import { smoothstep } from '../../numbers.js';
import { BARRIER_HEIGHT, TILE } from '../../net/terrain.js';
import { drawBeam } from './beam.js';
import { drawLightWall, drawLightCylinder } from './light-walls.js';
import { drawFloorDecal } from './floor-decals.js';
import { DISC, GLOW, PANE, RING, RISING } from './falloff.js';
import { SOOT, WHITE, colourOf } from './colours.js';
/** @import { SceneEntity } from '../../scene.js' */
/** @import { EffectRenderer } from './effect-renderer.js' */

const BEACON_HEIGHT = 70;
/** A larger radius is a range, such as a flash's, and is not drawn as an area. */
const MAX_RING_RADIUS = 130;
const MIN_RING_RADIUS = 13;
const CORNERS = [0, 0, 1, 0, 1, 1, 0, 1, 0, 0];
const edge = { fromX: 0.5, fromY: 0.5, fromZ: 0.5, x: 0.5, y: 0.5, z: 0.5 };

/** @param {EffectRenderer} effects @param {SceneEntity} wire @param {number} colour its side's */
export function drawWire(effects, wire, colour) {
  const endX = wire.x + Math.cos(wire.yaw) * wire.size;
  const endY = wire.y + Math.sin(wire.yaw) * wire.size;
  const z = wire.z + effects.wireHeight;
  const opacity = wire.preview ? 0.6 : 1;
  effects
    .setColour(colour, 0.4 * opacity)
    .moveTo(wire.x, wire.y, z)
    .lineTo(endX, endY, z, 1.1);
  effects.setColour(colour, opacity).drawOval(DISC, 2.4);
  effects.lineTo(wire.x, wire.y, z, 0.3);
  effects.drawOval(DISC, 2.4);
  effects.setColour(WHITE, opacity).drawOval(DISC, 1);
  effects.moveTo(endX, endY, z).drawOval(DISC, 1);
}

/**
 * Shows through walls, because the beam goes through them, and narrows as the beam is about to fire.
 * @param {EffectRenderer} effects @param {SceneEntity} beam @param {number} colour
 */
export function drawBeamWarning(effects, beam, colour) {
  const progress = beam.preview ? 0 : Math.min(1, beam.age / beam.life);
  drawBeam(effects.setColour(colour, 0.15 + 0.3 * progress, true), beam, 7 - 5 * progress);
  drawBeam(effects.setColour(WHITE, 0.4 + 0.5 * progress, true), beam, 0.4);
}

/** @param {EffectRenderer} effects @param {SceneEntity} lockdown @param {number} colour */
export function drawLockdownRadius(effects, lockdown, colour) {
  const progress = lockdown.preview ? 0 : Math.min(1, lockdown.age / lockdown.life);
  drawLightCylinder(
    effects.setColour(colour, 0.6 + 0.4 * progress).moveTo(lockdown.x, lockdown.y, lockdown.z),
    lockdown.size,
    RISING,
    (30 + 40 * progress) | 0,
  );
}

/** Where Rekindle will bring its caster back. @param {EffectRenderer} effects @param {SceneEntity} anchor */
export function drawAnchor(effects, anchor) {
  const colour = colourOf(anchor);
  drawFloorDecal(effects.setColour(colour, 1).moveTo(anchor.x, anchor.y, anchor.z), 17, RING);
  drawLightCylinder(effects, 16, RISING, 16, effects.decalRise);
  effects.moveTo(anchor.x, anchor.y, anchor.z + 15 + Math.sin(anchor.age / 300)).drawOval(GLOW, 11);
  effects.drawOval(DISC, 3.5, 5.5);
  effects.setColour(WHITE, 0.9).drawOval(GLOW, 2.5, 4);
}

/** The preview of one barrier block. @param {EffectRenderer} effects @param {SceneEntity} block */
export function drawBarrierPreview(effects, block) {
  const left = Math.floor(block.x / TILE) * TILE;
  const top = Math.floor(block.y / TILE) * TILE;
  edge.fromZ = edge.z = block.z;
  for (let corner = 0; corner < 8; corner += 2) {
    edge.fromX = left + CORNERS[corner] * TILE;
    edge.fromY = top + CORNERS[corner + 1] * TILE;
    edge.x = left + CORNERS[corner + 2] * TILE;
    edge.y = top + CORNERS[corner + 3] * TILE;
    drawLightWall(effects.setColour(colourOf(block), 0.75), edge, PANE, BARRIER_HEIGHT);
    effects.moveTo(edge.x, edge.y, block.z).lineTo(edge.x, edge.y, block.z + BARRIER_HEIGHT, 0.5);
  }
}

/**
 * A ring where an ability will land, under a beacon that shows through walls.
 * @param {EffectRenderer} effects @param {SceneEntity} entity @param {number} now
 */
export function drawLandingSpot(effects, entity, now) {
  const { x, y } = entity;
  const ground = effects.groundUnder(x, y, entity.z);
  const colour = colourOf(entity);
  const radius = entity.size > MAX_RING_RADIUS ? MIN_RING_RADIUS : Math.max(entity.size, MIN_RING_RADIUS);
  // A dark ring underneath keeps a pale one visible on sunlit floor.
  drawFloorDecal(effects.setColour(SOOT, 0.6).moveTo(x, y, ground), radius + 1.5, RING);
  drawFloorDecal(effects.setColour(colour, 1), radius, RING);
  drawLightCylinder(effects.setColour(colour, 0.5, true), radius, RISING, 14, effects.decalRise);
  // The beacon keeps a constant size on screen, and fades out close up so as not to block the view.
  const size = Math.max(2, effects.distance / 50);
  const opacity = smoothstep(40, 90, effects.distance);
  const top = Math.max(entity.z, ground + BEACON_HEIGHT) + size * (3 + 0.4 * Math.sin(now / 200));
  effects.setColour(colour, 0.85 * opacity, true).lineTo(x, y, top, size * 0.22);
  effects.setColour(WHITE, opacity, true).drawOval(DISC, size * 1.35);
  effects.setColour(colour, opacity, true).drawOval(DISC, size);
}
