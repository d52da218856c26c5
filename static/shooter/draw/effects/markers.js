// Lines and rings that say where something is, or will be.
import { ramp } from '../../numbers.js';
import { TILE } from '../world/plan.js';
import { BARRIER_HEIGHT } from '../world/town.js';
import { BEAM_HEIGHT } from './bursts.js';
import { curtain, drum } from './curtains.js';
import { pool } from './pools.js';
import { DISC, GLOW, PANE, RING, RISING } from './profiles.js';
import { SOOT, WHITE, colourOf } from './tints.js';
/** @import { SceneEntity } from '../../scene.js' */
/** @import { Brush } from './brush.js' */

const WIRE_HEIGHT = 14;
const BEACON_HEIGHT = 70;
/** A larger radius is a range, such as a flash's, and not a patch of floor. */
const WIDEST_PATCH = 130;
const SMALLEST_PATCH = 13;
const CORNERS = [0, 0, 1, 0, 1, 1, 0, 1, 0, 0];
const edge = { fromX: 0.5, fromY: 0.5, x: 0.5, y: 0.5 };

/** @param {Brush} brush @param {SceneEntity} wire @param {number} colour its side's */
export function drawWire(brush, wire, colour) {
  const endX = wire.x + Math.cos(wire.yaw) * wire.size;
  const endY = wire.y + Math.sin(wire.yaw) * wire.size;
  const opacity = wire.preview ? 0.6 : 1;
  brush
    .ink(colour, 0.4 * opacity)
    .at(wire.x, wire.y, WIRE_HEIGHT)
    .lineTo(endX, endY, WIRE_HEIGHT, 1.1);
  brush.ink(colour, opacity).blob(DISC, 2.4);
  brush.lineTo(wire.x, wire.y, WIRE_HEIGHT, 0.3);
  brush.blob(DISC, 2.4);
  brush.ink(WHITE, opacity).blob(DISC, 1);
  brush.at(endX, endY, WIRE_HEIGHT).blob(DISC, 1);
}

/**
 * It shows through walls, as the strike will go, and tightens as that nears.
 * @param {Brush} brush @param {SceneEntity} beam @param {number} colour
 */
export function drawBeamWarning(brush, beam, colour) {
  const part = beam.preview ? 0 : Math.min(1, beam.age / beam.life);
  const endX = beam.x + Math.cos(beam.yaw) * beam.size;
  const endY = beam.y + Math.sin(beam.yaw) * beam.size;
  brush.ink(colour, 0.15 + 0.3 * part, true).at(beam.x, beam.y, BEAM_HEIGHT);
  brush.lineTo(endX, endY, BEAM_HEIGHT, 7 - 5 * part);
  brush.ink(WHITE, 0.4 + 0.5 * part, true).lineTo(beam.x, beam.y, BEAM_HEIGHT, 0.4);
}

/** @param {Brush} brush @param {SceneEntity} lockdown @param {number} colour */
export function drawLockdownRadius(brush, lockdown, colour) {
  const part = lockdown.preview ? 0 : Math.min(1, lockdown.age / lockdown.life);
  drum(brush.ink(colour, 0.6 + 0.4 * part).at(lockdown.x, lockdown.y, 0), lockdown.size, RISING, (30 + 40 * part) | 0);
}

/** Where Rekindle will bring its caster back. @param {Brush} brush @param {SceneEntity} anchor */
export function drawAnchor(brush, anchor) {
  const colour = colourOf(anchor);
  pool(brush.ink(colour, 1).at(anchor.x, anchor.y, 0), 17, RING);
  drum(brush, 16, RISING, 16);
  brush.at(anchor.x, anchor.y, 15 + Math.sin(anchor.age / 300)).blob(GLOW, 11);
  brush.blob(DISC, 3.5, 5.5);
  brush.ink(WHITE, 0.9).blob(GLOW, 2.5, 4);
}

/** The ghost of one block. @param {Brush} brush @param {SceneEntity} block */
export function drawBarrierPreview(brush, block) {
  const left = Math.floor(block.x / TILE) * TILE;
  const top = Math.floor(block.y / TILE) * TILE;
  for (let corner = 0; corner < 8; corner += 2) {
    edge.fromX = left + CORNERS[corner] * TILE;
    edge.fromY = top + CORNERS[corner + 1] * TILE;
    edge.x = left + CORNERS[corner + 2] * TILE;
    edge.y = top + CORNERS[corner + 3] * TILE;
    curtain(brush.ink(colourOf(block), 0.75), edge, PANE, BARRIER_HEIGHT);
    brush.at(edge.x, edge.y, 0).lineTo(edge.x, edge.y, BARRIER_HEIGHT, 0.5);
  }
}

/**
 * A ring where an ability will land, under a beacon that shows through walls.
 * @param {Brush} brush @param {SceneEntity} thing @param {number} now
 */
export function drawLanding(brush, thing, now) {
  const { x, y } = thing;
  const colour = colourOf(thing);
  const radius = thing.size > WIDEST_PATCH ? SMALLEST_PATCH : Math.max(thing.size, SMALLEST_PATCH);
  // The dark ring keeps a pale one clear on a sunlit floor.
  pool(brush.ink(SOOT, 0.6).at(x, y, 0), radius + 1.5, RING);
  pool(brush.ink(colour, 1), radius, RING);
  drum(brush.ink(colour, 0.5, true), radius, RISING, 14);
  // The beacon keeps its size on the screen, and stays out of the way of what is placed at arm's length.
  const size = Math.max(2, brush.distance / 50);
  const opacity = ramp(40, 90, brush.distance);
  const top = BEACON_HEIGHT + size * (3 + 0.4 * Math.sin(now / 200));
  brush.ink(colour, 0.85 * opacity, true).lineTo(x, y, top, size * 0.22);
  brush.ink(WHITE, opacity, true).blob(DISC, size * 1.35);
  brush.ink(colour, opacity, true).blob(DISC, size);
}
