// Small pointed shapes that stand on the floor: flames and shards.
import { NEAR, rowOf } from '../camera.js';
import { OPAQUE, mix } from '../colour.js';
import { clamp } from '../../numbers.js';
import { findHiddenRows } from '../screen-bounds.js';
/** @import { EffectRenderer } from './effect-renderer.js' */

const STEPS = 256;
/** The largest value in any shape's `widths`. */
const MAX_HALF_WIDTH = 1.1;
/** @param {(up: number) => number} value */
const table = (value) => Float32Array.from({ length: STEPS }, (_, at) => value(at / STEPS));

/** From foot to tip: the half-width, and the sideways offset. */
export const FLAME = {
  widths: table((up) => 1.45 * Math.sqrt(Math.min(1, 0.1 + up * 4)) * (1 - up) ** 1.25),
  bends: table((up) => up * Math.sin(up * 5.5)),
};
export const SHARD = { widths: table((up) => Math.min(0.6 + up * 0.6, 3.3 * (1 - up))), bends: table((up) => up) };

export class TaperedShape {
  radius = 0.5;
  height = 0.5;
  /** How far the tip is bent, in world units. */
  bend = 0.5;

  /** Draws it at the current position. @param {EffectRenderer} effects @param {typeof FLAME} shape */
  draw(effects, { widths, bends }) {
    const { frameBuffer, camera, distance, colour } = effects;
    if (distance < 4 * NEAR) return;
    const { pixels, width, scissor } = frameBuffer;
    const scale = camera.focal / distance;
    const foot = rowOf(camera, distance, effects.z);
    const rows = this.height * scale;
    const opacity = effects.opacityAt(distance);
    const middle = width / 2 + effects.right * scale;
    const reach = (MAX_HALF_WIDTH * this.radius + Math.abs(this.bend)) * scale + 1;
    let first = clamp(middle - reach, 0, width) | 0;
    let last = clamp(middle + reach, 0, width) | 0;
    if (last <= scissor.left || first >= scissor.right) return;
    const hiddenRows = findHiddenRows(frameBuffer, first, last, distance);

    const transparency = 256 - opacity;
    const redBlue = Math.imul(colour & 0xff00ff, opacity);
    const green = Math.imul(colour & 0xff00, opacity);
    const climb = (STEPS - 1) / rows;
    const bend = this.bend * scale * 256;
    const radius = this.radius * scale * 256;
    const end = Math.ceil(Math.min(frameBuffer.height, foot - 0.5)) | 0;
    for (let row = Math.max(0, foot - rows + 1) | 0; row < end; row++) {
      // Every wall is wider than these shapes, so a wall can only clip a row from its ends.
      while (first < last && hiddenRows[first] <= row) first++;
      while (first < last && hiddenRows[last - 1] <= row) last--;
      if (first === last) return;
      const up = ((foot - row - 0.5) * climb) | 0;
      // Its sides, in 256ths of a pixel.
      const left = Math.max(first << 8, (middle * 256 + bends[up] * bend - widths[up] * radius) | 0);
      const right = Math.min((last << 8) - 1, (middle * 256 + bends[up] * bend + widths[up] * radius) | 0);
      if (left >= right) continue;
      const from = (Math.imul(row, width) + (left >> 8)) | 0;
      const to = (Math.imul(row, width) + (right >> 8)) | 0;
      pixels[from] = mix(pixels[from], colour, Math.imul(opacity, Math.min(right, left | 255) - left) >> 8) | OPAQUE;
      if (to === from) continue;
      pixels[to] = mix(pixels[to], colour, Math.imul(opacity, right & 255) >> 8) | OPAQUE;
      for (let at = (from + 1) | 0; at < to; at = (at + 1) | 0) {
        const behind = pixels[at];
        const mixed =
          ((Math.imul(behind & 0xff00ff, transparency) + redBlue) & 0xff00ff00) |
          ((Math.imul(behind & 0xff00, transparency) + green) & 0xff0000);
        pixels[at] = (mixed >>> 8) | OPAQUE;
      }
    }
  }
}
