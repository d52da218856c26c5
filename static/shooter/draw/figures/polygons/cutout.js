// A figure that is painted apart from the surface, so that it can be laid on it see-through, as one layer.
import { blendLayers, over } from './paint.js';
import { box } from './raster.js';

export class Cutout {
  /** The cells of the rasteriser's box, with each colour multiplied by its alpha. */
  words = new Int32Array(0);
  width = 0;

  /** Takes the size of the box, and is clear. */
  open() {
    this.width = box.right - box.left;
    const cells = this.width * (box.bottom - box.top);
    if (this.words.length < cells) this.words = new Int32Array(cells * 2);
    this.words.fill(0, 0, cells);
  }

  /** @param {import('../../surface.js').Surface} surface @param {number} opacity */
  paste({ words, width, height }, opacity) {
    const { left, top, right, bottom, zoom } = box;
    const own = this.words;
    const share = Math.round(opacity * 256) | 0;
    for (let y = top * zoom; y < Math.min(height, bottom * zoom); y++) {
      const row = Math.imul(y, width);
      const rowEnd = (row + width) | 0;
      let cell = Math.imul(((y / zoom) | 0) - top, this.width);
      for (let x = left; x < right; x++, cell++) {
        if (own[cell] === 0) continue;
        const layer = blendLayers(0, own[cell], share);
        const first = (row + Math.imul(x, zoom)) | 0;
        for (let at = first, end = Math.min(rowEnd, first + zoom); at < end; at++) words[at] = over(words[at], layer);
      }
    }
  }
}
