// An off-screen target for a translucent object, so that it is blended once as a whole and its faces do not show
// through each other.
import { blendLayers, over } from './material.js';
import { zBuffer } from './z-buffer.js';

export class Layer {
  /** One for each cell of the z-buffer, with premultiplied alpha. */
  pixels = new Int32Array(0);
  width = 0;

  /** Resizes to the z-buffer, and clears. */
  clear() {
    this.width = zBuffer.right - zBuffer.left;
    const cells = this.width * (zBuffer.bottom - zBuffer.top);
    if (this.pixels.length < cells) this.pixels = new Int32Array(cells * 2);
    this.pixels.fill(0, 0, cells);
  }

  /** @param {import('./mesh-renderer.js').Surface} surface @param {number} opacity */
  composite({ pixels, width, height }, opacity) {
    const { left, top, right, bottom, cellSize } = zBuffer;
    const own = this.pixels;
    const weight = Math.round(opacity * 256) | 0;
    for (let y = top * cellSize; y < Math.min(height, bottom * cellSize); y++) {
      const row = Math.imul(y, width);
      const rowEnd = (row + width) | 0;
      let cell = Math.imul(((y / cellSize) | 0) - top, this.width);
      for (let x = left; x < right; x++, cell++) {
        if (own[cell] === 0) continue;
        const layer = blendLayers(0, own[cell], weight);
        const first = (row + Math.imul(x, cellSize)) | 0;
        for (let at = first, end = Math.min(rowEnd, first + cellSize); at < end; at++)
          pixels[at] = over(pixels[at], layer);
      }
    }
  }
}
