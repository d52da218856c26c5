// The geometry of pings: which spot the crosshair points at, and where on the screen a spot is marked.
import { NEAR } from '../../draw/camera.js';
import { topOf } from '../../net/eye.js';
import { TILE, terrainOf } from '../../net/terrain.js';

/** @import { Point } from '../../net/messages.js' */
/** @import { Point3 } from '../../net/terrain.js' */
/** @import { Eye, Scene } from '../../scene.js' */

/** A ping snaps to an enemy within this angle, in radians. */
const SNAP_ANGLE = 0.03;
/** A ping stops this far short of a wall, to be on the side that was seen. */
const WALL_MARGIN = 4;
/** A marker points down from this far above the ground, so that it never hides a head. */
const MARKER_HEIGHT = 44;
/** The space that a marker's label needs, in CSS pixels. */
const LABEL = { width: 120, height: 24 };

/** How far a spot is ahead of the eye, and to its right. @type {(eye: Eye, spot: Point) => [number, number]} */
function offsetFrom(eye, { x, y }) {
  const [cos, sin] = [Math.cos(eye.yaw), Math.sin(eye.yaw)];
  return [(x - eye.x) * cos + (y - eye.y) * sin, (y - eye.y) * cos - (x - eye.x) * sin];
}

/**
 * The eye, turned to a point of the first-person view that is given in CSS pixels from its middle.
 * @type {(eye: Eye, focal: number, point: Point) => Eye}
 */
export function eyeTowards(eye, focal, { x, y }) {
  const turn = Math.atan2(x, focal);
  return { ...eye, yaw: eye.yaw + turn, pitch: Math.atan((Math.tan(eye.pitch) - y / focal) * Math.cos(turn)) };
}

/**
 * The nearest known enemy under the crosshair, or else where the line of sight ends.
 * @param {Scene} scene
 * @param {boolean} topDown There is no pitch, so an enemy at any height counts, and the line passes over high ground.
 * @returns {Point}
 */
export function aimedSpot(scene, topDown) {
  const { eye, rules } = scene;
  const isUnderCrosshair = (/** @type {Scene['bodies'][number]} */ body) => {
    const [far, right] = offsetFrom(eye, body);
    const [z, slack] = [eye.z + far * Math.tan(eye.pitch), far * SNAP_ANGLE];
    const isAtHeight = topDown || (z > body.z - slack && z < topOf(body, rules) + slack);
    return far > 0 && isAtHeight && Math.abs(right) < rules.physics.radius / rules.unit + slack;
  };
  const [enemy] = scene.bodies
    .filter((body) => !body.friendly && body.action !== 'dead' && isUnderCrosshair(body))
    .sort((one, other) => offsetFrom(eye, one)[0] - offsetFrom(eye, other)[0]);
  return enemy ? { x: enemy.x, y: enemy.y } : endOfSight(scene, topDown);
}

/** @type {(scene: Scene, topDown: boolean) => Point} */
function endOfSight({ eye, map, entities }, topDown) {
  const terrain = terrainOf(map);
  const [cos, sin] = [Math.cos(eye.yaw), Math.sin(eye.yaw)];
  const range = (terrain.columns + terrain.rows) * TILE;
  // From above, only what is endlessly high stops the line.
  const from = topDown ? { ...eye, z: Number.MAX_SAFE_INTEGER } : eye;
  const to = { x: eye.x + cos * range, y: eye.y + sin * range, z: from.z + Math.tan(eye.pitch) * range };
  const barriers = entities.filter(({ kind, preview }) => kind === 'barrier' && !preview);
  const hit = terrain.raycast(from, to, barriers);
  const far = hit ? hit.fraction * range - (hit.face === 'top' ? 0 : WALL_MARGIN) : 0;
  return { x: eye.x + cos * far, y: eye.y + sin * far };
}

/**
 * CSS pixels from the middle of the first-person view, or null for a point behind the eye.
 * @type {(eye: Eye, focal: number, point: Point3) => Point | null}
 */
export function projectPoint(eye, focal, point) {
  const [far, right] = offsetFrom(eye, point);
  return far < NEAR ? null : { x: (focal * right) / far, y: focal * (Math.tan(eye.pitch) + (eye.z - point.z) / far) };
}

/**
 * The same, but a spot behind the eye goes far below the screen.
 * @type {(eye: Eye, focal: number, spot: Point3) => Point}
 */
export function projectToScreen(eye, focal, spot) {
  const [far, right] = offsetFrom(eye, spot);
  return projectPoint(eye, focal, spot) ?? { x: right * focal, y: (NEAR - far) * focal };
}

/**
 * Where a marker goes in the first-person view, and how many pixels its stem reaches down to the spot. It stays below
 * `top` for as long as the spot itself does.
 * @type {(eye: Eye, focal: number, spot: Point3, top: number) => Point & { stem: number }}
 */
export function markerOver(eye, focal, spot, top) {
  const ground = projectToScreen(eye, focal, spot);
  const raised = projectToScreen(eye, focal, { ...spot, z: spot.z + MARKER_HEIGHT });
  const y = Math.max(raised.y, Math.min(ground.y, top));
  return { x: ground.x, y, stem: ground.y - y };
}

/**
 * Pulls a point towards the middle until it is within `distanceAlong` of it. `angle` is the way to it, if it had to be moved.
 * @type {(point: Point, distanceAlong: Point) => Point & { angle: number | null }}
 */
export function clampToBounds({ x, y }, distanceAlong) {
  const excess = Math.max(Math.abs(x) / distanceAlong.x, Math.abs(y) / distanceAlong.y);
  return excess > 1 ? { x: x / excess, y: y / excess, angle: Math.atan2(y, x) } : { x, y, angle: null };
}

/**
 * How many pixels to lift each marker's label, so that it clears the labels before it.
 * @param {Point[]} places
 */
export function labelOffsets(places, { width, height } = LABEL) {
  /** @type {Point[]} */
  const labels = [];
  return places.map(({ x, y }) => {
    const isTaken = (/** @type {number} */ top) =>
      labels.some((other) => Math.abs(other.x - x) < width && Math.abs(other.y - top) < height);
    let top = y;
    while (isTaken(top)) top -= height;
    labels.push({ x, y: top });
    return y - top;
  });
}
