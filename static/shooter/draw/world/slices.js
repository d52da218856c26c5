import { OPAQUE, mix } from '../colour.js';
import { MAX_LAYERS } from '../viewport.js';
import { FACE_SAMPLES } from './face.js';
import { ColumnBrush, levelFor } from './panel.js';
import { TILE } from './plan.js';
/** @import { Camera } from '../surface.js' */
/** @import { Viewport } from '../viewport.js' */
/** @import { Air } from './air.js' */
/** @import { Face } from './face.js' */

/** Half the height of a shadow's soft edge. */
const PENUMBRA = 2.5;
const brush = new ColumnBrush();

/**
 * Draws what the rays found, over the sky and floor, far to near so that each edge can blend with what is behind it.
 * @param {Viewport} viewport
 * @param {Camera} camera
 * @param {Air} air
 * @param {(Face | null)[]} faces
 */
export function drawWalls(viewport, camera, air, faces) {
  for (let x = 0; x < viewport.width; x++) {
    for (let layer = viewport.layers[x] - 1; layer >= 0; layer--) {
      const face = faces[viewport.faces[x * MAX_LAYERS + layer]];
      if (face) drawSlice(viewport, camera, air, face, x, layer);
    }
  }
}

/**
 * @param {Viewport} viewport @param {Camera} camera @param {Air} air
 * @param {Face} face @param {number} x @param {number} layer
 */
function drawSlice(viewport, camera, air, face, x, layer) {
  const { words, width, height } = viewport;
  const hit = x * MAX_LAYERS + layer;
  const distance = viewport.distances[hit];
  const along = viewport.alongs[hit];
  const scale = camera.focal / distance;
  const foot = camera.horizon + camera.height * scale;
  const top = Math.max(0, viewport.tops[hit]);
  const lowest = distance > viewport.cloudDistances[x] ? viewport.cloudTops[x] + 1 : height;
  const bottom = Math.min(lowest, layer === 0 ? foot : Math.ceil(viewport.tops[hit - 1]));
  const firstRow = top | 0;
  const endRow = Math.ceil(bottom) | 0;
  if (endRow <= firstRow) return;
  const behindTop = words[firstRow * width + x];
  const behindBottom = words[(endRow - 1) * width + x];

  const sample = (along / TILE) * (FACE_SAMPLES - 1);
  const before = sample | 0;
  const shadow = face.shadows[before] + (face.shadows[before + 1] - face.shadows[before]) * (sample - before);
  const open = face.openness[before] + (face.openness[before + 1] - face.openness[before]) * (sample - before);
  const duskRow = foot - (shadow + PENUMBRA) * scale;
  const shadeRow = Math.min(Math.max(foot - (shadow - PENUMBRA) * scale, firstRow), endRow) | 0;
  const haze = air.hazeAt(distance);
  const strength = (256 - haze) * open;
  brush.haze = mix(0, air.colour, haze);

  const lean = (x + 0.5 - width / 2) / camera.focal;
  const facing = Math.abs(face.side & 1 ? camera.sin + camera.cos * lean : camera.cos - camera.sin * lean);
  const unitsAcross = Math.min(1 / (scale * facing), TILE);

  // The sunlit rows, then the shaded.
  for (let part = 0; part < 2; part++) {
    const light = part === 0 ? face.light : face.shade;
    brush.red = (light[0] * strength) | 0;
    brush.green = (light[1] * strength) | 0;
    brush.blue = (light[2] * strength) | 0;
    let row = part === 0 ? firstRow : shadeRow;
    // How much of this row belongs to the tier above, in 256ths.
    let shared = 0;
    const partEnd = part === 0 ? shadeRow : endRow;
    for (let index = face.tiers.length - 1; index >= 0 && row < partEnd; index--) {
      const { sheet, base, offset } = face.tiers[index];
      const seam = index === 0 ? partEnd : Math.min(partEnd, foot - base * scale);
      if (seam <= row) continue;
      const above = words[row * width + x];
      const panel = sheet.texture;
      const level = levelFor(panel, (unitsAcross * panel.density * 256) | 0, ((panel.density * 256) / scale) | 0);
      const step = (level.rows / panel.height / scale) * 0x10000;
      brush.aim(level, (((offset + along) / panel.width) * level.columns * 256) | 0);
      brush.step = step | 0;
      brush.start = ((row + 0.5 - foot + (base + panel.height) * scale) * step) | 0;
      brush.fetchAhead(level, (seam - row) | 0);
      brush.draw(words, row * width + x, (Math.ceil(seam) | 0) * width + x, width, level);
      if (shared > 0) words[row * width + x] = mix(words[row * width + x], above, shared) | OPAQUE;
      if (seam === partEnd) break;
      row = seam | 0;
      shared = ((seam - row) * 256) | 0;
    }
  }

  const fade = 256 / (2 * PENUMBRA * scale);
  const { haze: added } = brush;
  for (let row = Math.min(Math.max(firstRow, Math.ceil(duskRow)), endRow) | 0; row < shadeRow; row++) {
    const lit = (words[row * width + x] & 0xffffff) - added;
    const shaded =
      (((lit & 0xff) * face.dimming[0]) >> 8) |
      ((((lit & 0xff00) * face.dimming[1]) >> 8) & 0xff00) |
      ((((lit >> 16) * face.dimming[2]) << 8) & 0xff0000);
    words[row * width + x] = (mix(lit, shaded, ((row - duskRow) * fade) | 0) + added) | OPAQUE;
  }

  const first = firstRow * width + x;
  const last = (endRow - 1) * width + x;
  words[first] = mix(words[first], behindTop, ((top - firstRow) * 256) | 0) | OPAQUE;
  words[last] = mix(words[last], behindBottom, ((endRow - bottom) * 256) | 0) | OPAQUE;
}
