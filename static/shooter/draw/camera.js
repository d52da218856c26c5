// The first-person camera, and projection from the world to the screen. Throughout `draw`, a field that will hold
// fractions starts as 0.5, so that V8 stores it as a double from the start.
/** @import { Camera } from './surface.js' */

/** The near plane. */
export const NEAR = 2;

/** @returns {Camera} */
export function newCamera() {
  return { x: 0.5, y: 0.5, yaw: 0.5, cos: 0.5, sin: 0.5, focal: 0.5, horizon: 0.5, height: 0.5 };
}

/**
 * The focal length in pixels. A screen wider than 16:9 sees more at the sides; one narrower than 4:3 sees more above
 * and below.
 * @param {number} width
 * @param {number} height
 * @param {number} fieldOfView horizontal degrees at 16:9
 */
export function focalLength(width, height, fieldOfView) {
  return Math.min((height * 16) / 9, (width * 4) / 3) / 2 / Math.tan((fieldOfView * Math.PI) / 360);
}

/**
 * Sets the focal length and the pitch. Pitch slides the picture up or down (y-shearing), so that walls stay upright.
 * @param {Camera} camera @param {number} focal @param {number} middleRow the crosshair's row
 * @param {number} pitch in radians, up positive
 */
export function setProjection(camera, focal, middleRow, pitch) {
  camera.focal = focal;
  camera.horizon = middleRow + focal * Math.tan(pitch);
}

/** @param {Camera} camera @param {{x: number, y: number, z: number, yaw: number}} eye */
export function moveCamera(camera, eye) {
  camera.height = eye.z;
  camera.x = eye.x;
  camera.y = eye.y;
  camera.yaw = eye.yaw;
  camera.cos = Math.cos(eye.yaw);
  camera.sin = Math.sin(eye.yaw);
}

/** @param {Camera} camera @param {number} x @param {number} y */
export function ahead(camera, x, y) {
  return (x - camera.x) * camera.cos + (y - camera.y) * camera.sin;
}

/** How far a point is to the right of the view direction. @param {Camera} camera @param {number} x @param {number} y */
export function aside(camera, x, y) {
  return (y - camera.y) * camera.cos - (x - camera.x) * camera.sin;
}

/** @param {Camera} camera @param {number} distance ahead @param {number} z */
export function rowOf(camera, distance, z) {
  return camera.horizon + (camera.focal * (camera.height - z)) / distance;
}
