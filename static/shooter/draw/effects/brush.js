// Translucent shapes in the world, hidden by the walls in front of them. Choose `ink` and `at`, then draw.
import { NEAR, ahead, aside, newCamera, rowOf } from '../camera.js';
import { OPAQUE, mix } from '../colour.js';
import { clamp } from '../../numbers.js';
import { Viewport } from '../viewport.js';
import { Air } from '../world/air.js';
import { PROFILE_STEPS } from './profiles.js';

/** So that what lies on a wall is not hidden by it. */
const LIFT = 0.96;

export class Brush {
  viewport = new Viewport(1, 1);
  camera = newCamera();
  air = new Air();
  colour = 0;
  /** In 256ths. */
  opacity = 0;
  /** Shows through walls. */
  through = false;
  /** The point chosen by `at`: ahead, to the right and above the floor. */
  distance = 0.5;
  right = 0.5;
  z = 0.5;
  #hiddenFrom = new Int32Array(1);

  /** @param {Viewport} viewport @param {import('../surface.js').Camera} camera @param {Air} air */
  begin(viewport, camera, air) {
    if (viewport !== this.viewport) this.#hiddenFrom = new Int32Array(viewport.width);
    this.viewport = viewport;
    this.camera = camera;
    this.air = air;
  }

  /** @param {number} colour @param {number} opacity from 0 to 1 */
  ink(colour, opacity, through = false) {
    this.colour = colour;
    this.opacity = clamp(opacity * 256, 0, 256) | 0;
    this.through = through;
    return this;
  }

  /** @param {number} x @param {number} y @param {number} z */
  at(x, y, z) {
    this.distance = ahead(this.camera, x, y);
    this.right = aside(this.camera, x, y);
    this.z = z;
    return this;
  }

  /** The opacity that is left at this distance. @param {number} distance */
  opacityAt(distance) {
    return this.through ? this.opacity : (this.opacity * (256 - this.air.hazeAt(distance))) >> 8;
  }

  /**
   * An oval that faces the eye.
   * @param {Uint8Array} profile
   * @param {number} radius
   * @param {number} upright its radius from top to bottom
   */
  blob(profile, radius, upright = radius) {
    const { viewport, camera, distance, colour } = this;
    if (distance < 2 * NEAR) return;
    const { words, width, height } = viewport;
    const scale = camera.focal / distance;
    const middleX = width / 2 + this.right * scale;
    const middleY = rowOf(camera, distance, this.z);
    // What is smaller than a pixel is drawn a pixel wide and fainter, so that it does not twinkle.
    const halfWidth = Math.max(radius * scale, 1);
    const halfHeight = Math.max(upright * scale, 1);
    const opacity = (this.opacityAt(distance) * ((upright * scale) / halfHeight)) | 0;
    const left = clamp(middleX - halfWidth, 0, width) | 0;
    const right = clamp(middleX + halfWidth + 1, 0, width) | 0;
    const hiddenFrom = this.#hiddenFrom;
    const spread = (PROFILE_STEPS - 1) / (halfWidth * halfWidth);
    let bottom = 0;
    for (let x = left; x < right; x++) {
      hiddenFrom[x] = this.through ? height : viewport.hiddenFrom(x, distance * LIFT);
      bottom = Math.max(bottom, hiddenFrom[x]);
    }
    bottom = Math.min(bottom, middleY + halfHeight + 1) | 0;
    for (let y = Math.max(0, middleY - halfHeight) | 0; y < bottom && opacity > 0; y++) {
      const down = (y + 0.5 - middleY) / halfHeight;
      if (down * down >= 1) continue;
      const chord = halfWidth * Math.sqrt(1 - down * down);
      const base = down * down * (PROFILE_STEPS - 1);
      const end = Math.min(right, middleX + chord + 0.5) | 0;
      for (let x = Math.max(left, middleX - chord + 0.5) | 0; x < end; x++) {
        if (y >= hiddenFrom[x]) continue;
        const across = x + 0.5 - middleX;
        const amount = (profile[(base + across * across * spread) | 0] * opacity) >> 8;
        words[y * width + x] = mix(words[y * width + x], colour, amount) | OPAQUE;
      }
    }
  }

  /**
   * A soft rod from the chosen point to this one.
   * @param {number} x @param {number} y @param {number} z @param {number} radius
   */
  lineTo(x, y, z, radius) {
    const { camera, colour, through } = this;
    const { words, width, height, depth } = this.viewport;
    const { distance: fromDistance, right: fromRight, z: fromZ } = this;
    this.at(x, y, z);
    const run = this.distance - fromDistance;
    if (fromDistance < 2 * NEAR && this.distance < 2 * NEAR) return;
    const start = fromDistance < 2 * NEAR ? (2 * NEAR - fromDistance) / run : 0;
    const end = this.distance < 2 * NEAR ? (2 * NEAR - fromDistance) / run : 1;
    const scale0 = camera.focal / (fromDistance + run * start);
    const scale1 = camera.focal / (fromDistance + run * end);
    const x0 = width / 2 + (fromRight + (this.right - fromRight) * start) * scale0;
    const x1 = width / 2 + (fromRight + (this.right - fromRight) * end) * scale1;
    const y0 = camera.horizon + (camera.height - fromZ - (z - fromZ) * start) * scale0;
    const y1 = camera.horizon + (camera.height - fromZ - (z - fromZ) * end) * scale1;

    // Step along the longer axis of the screen, and fill across the other.
    const level = Math.abs(x1 - x0) > Math.abs(y1 - y0);
    const long0 = level ? x0 : y0;
    const long1 = level ? x1 : y1;
    const short0 = level ? y0 : x0;
    const short1 = level ? y1 : x1;
    const slant = Math.sqrt(1 + ((short1 - short0) / (long1 - long0)) ** 2);
    const last = Math.min(level ? width : height, Math.max(long0, long1) + 0.5) | 0;
    for (let along = clamp(Math.min(long0, long1) + 0.5, 0, last) | 0; along < last; along++) {
      const part = (along + 0.5 - long0) / (long1 - long0);
      const scale = scale0 + (scale1 - scale0) * part;
      const distance = camera.focal / scale;
      const middle = short0 + (short1 - short0) * part;
      const half = Math.max(radius * scale, 1.1) * slant;
      const opacity = this.opacityAt(distance);
      const edge = clamp(middle + half + 0.5, 0, level ? height : width) | 0;
      for (let across = clamp(middle - half + 0.5, 0, edge) | 0; across < edge; across++) {
        const column = level ? along : across;
        if (!through && depth[column] < distance * LIFT) continue;
        const at = (level ? across : along) * width + column;
        const out = (across + 0.5 - middle) / half;
        words[at] = mix(words[at], colour, (opacity * (1 - out * out)) | 0) | OPAQUE;
      }
    }
  }

  /** Covers the whole view. */
  wash() {
    const { words } = this.viewport;
    const { colour, opacity } = this;
    if (opacity === 256) words.fill(colour | OPAQUE);
    else if (opacity > 0)
      for (let at = 0; at < words.length; at++) words[at] = mix(words[at], colour, opacity) | OPAQUE;
  }
}
