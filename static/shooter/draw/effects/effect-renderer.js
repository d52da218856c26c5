// Draws translucent shapes in the world, depth-tested against the map. Call `setColour` and `moveTo`, then draw.
import { NEAR, ahead, aside, newCamera, rowOf } from '../camera.js';
import { OPAQUE, mix } from '../colour.js';
import { terrainOf } from '../../net/terrain.js';
import { clamp } from '../../numbers.js';
import { FrameBuffer } from '../frame-buffer.js';
import { findHiddenRows } from '../screen-bounds.js';
import { Atmosphere } from '../world/atmosphere.js';
import { FALLOFF_STEPS } from './falloff.js';

/** Pulls effects this much nearer, so that one on a wall or a step is not hidden by it. */
const DEPTH_BIAS = 5;

export class EffectRenderer {
  frameBuffer = new FrameBuffer(1, 1);
  camera = newCamera();
  atmosphere = new Atmosphere();
  colour = 0;
  /** In 256ths. */
  opacity = 0;
  /** Skips the depth test. */
  ignoresWalls = false;
  /** The current position, set by `moveTo`: ahead of the camera, to its right, and the world's z. */
  distance = 0.5;
  right = 0.5;
  z = 0.5;

  /** @param {Pick<import('../../scene.js').WorldScene, 'map' | 'rules'>} scene */
  constructor({ map, rules }) {
    this.terrain = terrainOf(map);
    /** The heights of a smoke's centre and of a wire above their ground. */
    this.smokeHeight = rules.smoke_centre_height / rules.unit;
    this.wireHeight = rules.wire_height / rules.unit;
    /** Fire, frost and other decals cover floor that is within this height of their own. */
    this.decalRise = rules.area_half_height / rules.unit;
  }

  /** @param {FrameBuffer} frameBuffer @param {import('../surface.js').Camera} camera @param {Atmosphere} atmosphere */
  begin(frameBuffer, camera, atmosphere) {
    this.frameBuffer = frameBuffer;
    this.camera = camera;
    this.atmosphere = atmosphere;
  }

  /** @param {number} colour @param {number} opacity from 0 to 1 */
  setColour(colour, opacity, ignoresWalls = false) {
    this.colour = colour;
    this.opacity = clamp(opacity * 256, 0, 256) | 0;
    this.ignoresWalls = ignoresWalls;
    return this;
  }

  /** @param {number} x @param {number} y @param {number} z */
  moveTo(x, y, z) {
    this.distance = ahead(this.camera, x, y);
    this.right = aside(this.camera, x, y);
    this.z = z;
    return this;
  }

  /** The ground under a point that is at height `z`, or on it. @param {number} x @param {number} y @param {number} z */
  groundUnder(x, y, z) {
    return Math.min(z, this.terrain.heightAt(x, y));
  }

  /** The opacity after haze at this distance. @param {number} distance */
  opacityAt(distance) {
    return this.ignoresWalls ? this.opacity : (this.opacity * (256 - this.atmosphere.hazeAt(distance))) >> 8;
  }

  /**
   * An oval billboard at the current position.
   * @param {Uint8Array} falloff
   * @param {number} radius
   * @param {number} upright its radius from top to bottom
   */
  drawOval(falloff, radius, upright = radius) {
    const { frameBuffer, camera, distance, colour } = this;
    if (distance < 2 * NEAR) return;
    const { pixels, width } = frameBuffer;
    const scale = camera.focal / distance;
    const middleX = width / 2 + this.right * scale;
    const middleY = rowOf(camera, distance, this.z);
    // An oval smaller than a pixel is drawn one pixel wide and fainter, so that it does not flicker.
    const halfWidth = Math.max(radius * scale, 1);
    const halfHeight = Math.max(upright * scale, 1);
    const opacity = (this.opacityAt(distance) * ((upright * scale) / halfHeight)) | 0;
    const left = clamp(middleX - halfWidth, 0, width) | 0;
    const right = clamp(middleX + halfWidth + 1, 0, width) | 0;
    const firstHiddenRow = findHiddenRows(frameBuffer, left, right, this.ignoresWalls ? 0 : distance - DEPTH_BIAS);
    const spread = (FALLOFF_STEPS - 1) / (halfWidth * halfWidth);
    let bottom = 0;
    for (let x = left; x < right; x++) bottom = Math.max(bottom, firstHiddenRow[x]);
    bottom = Math.min(bottom, middleY + halfHeight + 1) | 0;
    for (let y = Math.max(0, middleY - halfHeight) | 0; y < bottom && opacity > 0; y++) {
      const down = (y + 0.5 - middleY) / halfHeight;
      if (down * down >= 1) continue;
      const chord = halfWidth * Math.sqrt(1 - down * down);
      const base = down * down * (FALLOFF_STEPS - 1);
      const end = Math.min(right, middleX + chord + 0.5) | 0;
      for (let x = Math.max(left, middleX - chord + 0.5) | 0; x < end; x++) {
        if (y >= firstHiddenRow[x]) continue;
        const across = x + 0.5 - middleX;
        const amount = (falloff[(base + across * across * spread) | 0] * opacity) >> 8;
        pixels[y * width + x] = mix(pixels[y * width + x], colour, amount) | OPAQUE;
      }
    }
  }

  /**
   * Draws a soft line from the current position to this one, and moves there.
   * @param {number} x @param {number} y @param {number} z @param {number} radius
   */
  lineTo(x, y, z, radius) {
    const { camera, colour, ignoresWalls, frameBuffer } = this;
    const { pixels, width, height } = frameBuffer;
    const { distance: fromDistance, right: fromRight, z: fromZ } = this;
    this.moveTo(x, y, z);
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
    const isHorizontal = Math.abs(x1 - x0) > Math.abs(y1 - y0);
    const long0 = isHorizontal ? x0 : y0;
    const long1 = isHorizontal ? x1 : y1;
    const short0 = isHorizontal ? y0 : x0;
    const short1 = isHorizontal ? y1 : x1;
    const slant = Math.sqrt(1 + ((short1 - short0) / (long1 - long0)) ** 2);
    const last = Math.min(isHorizontal ? width : height, Math.max(long0, long1) + 0.5) | 0;
    for (let along = clamp(Math.min(long0, long1) + 0.5, 0, last) | 0; along < last; along++) {
      const fraction = (along + 0.5 - long0) / (long1 - long0);
      const scale = scale0 + (scale1 - scale0) * fraction;
      const distance = camera.focal / scale;
      const middle = short0 + (short1 - short0) * fraction;
      const half = Math.max(radius * scale, 1.1) * slant;
      const opacity = this.opacityAt(distance);
      const edge = clamp(middle + half + 0.5, 0, isHorizontal ? height : width) | 0;
      for (let across = clamp(middle - half + 0.5, 0, edge) | 0; across < edge; across++) {
        const column = isHorizontal ? along : across;
        const row = isHorizontal ? across : along;
        if (!ignoresWalls && row >= frameBuffer.firstHiddenRow(column, distance - DEPTH_BIAS)) continue;
        const at = row * width + column;
        const out = (across + 0.5 - middle) / half;
        pixels[at] = mix(pixels[at], colour, (opacity * (1 - out * out)) | 0) | OPAQUE;
      }
    }
  }

  /** Covers the whole view with the current colour. */
  fillScreen() {
    const { pixels } = this.frameBuffer;
    const { colour, opacity } = this;
    if (opacity === 256) pixels.fill(colour | OPAQUE);
    else if (opacity > 0)
      for (let at = 0; at < pixels.length; at++) pixels[at] = mix(pixels[at], colour, opacity) | OPAQUE;
  }
}
