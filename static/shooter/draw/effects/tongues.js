// Small pointed shapes that stand on the floor: flames and shards.
import { NEAR, rowOf } from '../camera.js';
import { OPAQUE, mix } from '../colour.js';
/** @import { Brush } from './brush.js' */

const STEPS = 256;
/** @param {(up: number) => number} value */
const table = (value) => Float32Array.from({ length: STEPS }, (_, at) => value(at / STEPS));

/** From foot to tip: the half-width, and how far the middle has bent aside. */
export const FLAME = {
  widths: table((up) => 1.45 * Math.sqrt(Math.min(1, 0.1 + up * 4)) * (1 - up) ** 1.25),
  bends: table((up) => up * Math.sin(up * 5.5)),
};
export const SHARD = { widths: table((up) => Math.min(0.6 + up * 0.6, 3.3 * (1 - up))), bends: table((up) => up) };

export class Tongue {
  radius = 0.5;
  height = 0.5;
  /** How far the tip is bent, in world units. */
  bend = 0.5;

  /** Draws it at the brush's point. @param {Brush} brush @param {typeof FLAME} shape */
  draw(brush, { widths, bends }) {
    const { viewport, camera, distance, colour } = brush;
    if (distance < 4 * NEAR) return;
    const { words, width, depth } = viewport;
    const scale = camera.focal / distance;
    const foot = rowOf(camera, distance, 0);
    const rows = this.height * scale;
    const opacity = brush.opacityAt(distance);
    const end = Math.min(viewport.height, foot - 0.5);
    for (let row = Math.max(0, foot - rows + 1) | 0; row < end; row++) {
      const up = (((foot - row - 0.5) / rows) * (STEPS - 1)) | 0;
      const middle = width / 2 + (brush.right + bends[up] * this.bend) * scale;
      // Its sides, in 256ths of a pixel.
      const left = ((middle - widths[up] * this.radius * scale) * 256) | 0;
      const right = ((middle + widths[up] * this.radius * scale) * 256) | 0;
      const last = Math.min(width, (right + 255) >> 8);
      for (let x = Math.max(0, left >> 8), at = row * width + x; x < last; x++, at++) {
        if (depth[x] < distance) continue;
        const cover = Math.min((x + 1) << 8, right) - Math.max(x << 8, left);
        words[at] = mix(words[at], colour, Math.imul(opacity, cover) >> 8) | OPAQUE;
      }
    }
  }
}
