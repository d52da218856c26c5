// The geometry of pings: which spot the crosshair points at, and where on the screen a spot is marked.
import { EYE_HEIGHT, NEAR, ahead, aside, moveCamera, newCamera } from '../../draw/camera.js';
import { layoutOf } from '../../draw/topdown/map-layout.js';
import { Visibility } from '../../draw/topdown/visibility.js';

/** @import { Point } from '../../net/messages.js' */
/** @import { Eye, Scene } from '../../scene.js' */

/** A ping snaps to an enemy within this angle, in radians. */
const SNAP_ANGLE = 0.03;
/** A ping stops this far short of a wall, to be on the side that was seen. */
const WALL_MARGIN = 4;
/** A marker points down at this height, so that it never hides a head. */
const MARKER_HEIGHT = 44;
/** The space that a marker's label needs, in CSS pixels. */
const LABEL = { width: 120, height: 24 };

/** @param {Eye} eye */
function cameraAt(eye) {
  const camera = newCamera();
  moveCamera(camera, eye);
  return camera;
}

/**
 * The nearest known enemy under the crosshair, or else where the line of sight ends.
 * @param {Scene} scene
 * @returns {Point}
 */
export function aimedSpot(scene) {
  const { eye, rules } = scene;
  const camera = cameraAt(eye);
  const [enemy] = scene.bodies
    .filter(({ friendly, action }) => !friendly && action !== 'dead')
    .map(({ x, y }) => ({ x, y, far: ahead(camera, x, y), miss: Math.abs(aside(camera, x, y)) }))
    .filter(({ far, miss }) => far > 0 && miss < rules.physics.radius / rules.unit + far * SNAP_ANGLE)
    .sort((one, other) => one.far - other.far);
  if (enemy) return { x: enemy.x, y: enemy.y };
  const visibility = new Visibility(layoutOf(scene));
  visibility.computePolygon(eye, Infinity, scene.entities);
  const far = visibility.distanceAlong(camera.cos, camera.sin, Infinity) - WALL_MARGIN;
  return { x: eye.x + camera.cos * far, y: eye.y + camera.sin * far };
}

/**
 * CSS pixels from the middle of the first-person view. A spot behind the eye goes far below the screen.
 * @type {(eye: Eye, focal: number, spot: Point) => Point}
 */
export function projectToScreen(eye, focal, { x, y }) {
  const camera = cameraAt(eye);
  const [far, right] = [ahead(camera, x, y), aside(camera, x, y)];
  if (far < NEAR) return { x: right * focal, y: (NEAR - far) * focal };
  return { x: (focal * right) / far, y: (focal * (EYE_HEIGHT - MARKER_HEIGHT)) / far };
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
