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

/** Where a line crosses one row or column: its middle and half its thickness, in pixels, and its depth. */
const stroke = { middle: 0.5, half: 0.5, distance: 0.5 };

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
    const { pixels, width, scissor } = frameBuffer;
    const scale = camera.focal / distance;
    const middleX = width / 2 + this.right * scale;
    const middleY = rowOf(camera, distance, this.z);
    // An oval smaller than a pixel is drawn one pixel wide and fainter, so that it does not flicker.
    const halfWidth = Math.max(radius * scale, 1);
    const halfHeight = Math.max(upright * scale, 1);
    const opacity = (this.opacityAt(distance) * ((upright * scale) / halfHeight)) | 0;
    const left = clamp(middleX - halfWidth, scissor.left, scissor.right) | 0;
    const right = clamp(middleX + halfWidth + 1, scissor.left, scissor.right) | 0;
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
    const { camera, frameBuffer } = this;
    const { width, height, scissor } = frameBuffer;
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
    const last = Math.min(isHorizontal ? scissor.right : height, Math.max(long0, long1) + 0.5) | 0;
    const first = Math.min(last, Math.max(Math.min(long0, long1) + 0.5, isHorizontal ? scissor.left : 0)) | 0;
    for (let along = first; along < last; along++) {
      const fraction = (along + 0.5 - long0) / (long1 - long0);
      const scale = scale0 + (scale1 - scale0) * fraction;
      stroke.distance = camera.focal / scale;
      stroke.middle = short0 + (short1 - short0) * fraction;
      stroke.half = Math.max(radius * scale, 1.1) * slant;
      if (isHorizontal) this.#strokeColumn(along);
      else this.#strokeRow(along);
    }
  }

  /** @param {number} column */
  #strokeColumn(column) {
    const { frameBuffer } = this;
    const end = this.ignoresWalls
      ? frameBuffer.height
      : frameBuffer.firstHiddenRow(column, stroke.distance - DEPTH_BIAS);
    this.#blendStroke(column, frameBuffer.width, this.#strokeStart(0, end), this.#strokeEnd(0, end));
  }

  /** @param {number} row */
  #strokeRow(row) {
    const { frameBuffer } = this;
    const { left, right } = frameBuffer.scissor;
    const distance = this.ignoresWalls ? 0 : stroke.distance - DEPTH_BIAS;
    const end = this.#strokeEnd(left, right);
    let shownFrom = this.#strokeStart(left, right);
    for (let column = shownFrom; distance > 0 && column < end; column++) {
      if (row < frameBuffer.firstHiddenRow(column, distance)) continue;
      if (shownFrom < column) this.#blendStroke(row * frameBuffer.width, 1, shownFrom, column);
      shownFrom = column + 1;
    }
    this.#blendStroke(row * frameBuffer.width, 1, shownFrom, end);
  }

  /** @param {number} min @param {number} max */
  #strokeStart(min, max) {
    return clamp(stroke.middle - stroke.half + 0.5, min, max) | 0;
  }

  /** @param {number} min @param {number} max */
  #strokeEnd(min, max) {
    return clamp(stroke.middle + stroke.half + 0.5, min, max) | 0;
  }

  /**
   * Blends part of a row or a column, most strongly at the stroke's middle.
   * @param {number} origin Its first pixel. @param {number} stride @param {number} first @param {number} end
   */
  #blendStroke(origin, stride, first, end) {
    const { pixels } = this.frameBuffer;
    const { colour } = this;
    const opacity = this.opacityAt(stroke.distance);
    const middle = stroke.middle - 0.5;
    const falloff = opacity / (stroke.half * stroke.half);
    for (
      let across = first, at = (origin + Math.imul(first, stride)) | 0;
      across < end;
      across++, at = (at + stride) | 0
    ) {
      const out = across - middle;
      pixels[at] = mix(pixels[at], colour, (opacity - out * out * falloff) | 0) | OPAQUE;
    }
  }

  /** Covers the whole view with the current colour. */
  fillScreen() {
    const { pixels, width, height, scissor } = this.frameBuffer;
    const { colour, opacity } = this;
    for (let row = 0; row < height && opacity > 0; row++) {
      const first = row * width + scissor.left;
      const end = row * width + scissor.right;
      if (opacity === 256) pixels.fill(colour | OPAQUE, first, end);
      else for (let at = first; at < end; at++) pixels[at] = mix(pixels[at], colour, opacity) | OPAQUE;
    }
  }
}
