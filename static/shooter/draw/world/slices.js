// Draws each wall that the raycast found as a vertical slice, one pixel wide: textured, lit and hazed.
import { OPAQUE, mix, packed } from '../colour.js';
import { FACE_SAMPLES } from './face.js';
import { ColumnSampler } from './column-sampler.js';
import { mipLevelFor } from './wall-texture.js';
import { isWall } from './surfaces.js';
import { TILE } from './tile-map.js';
/** @import { Camera } from '../surface.js' */
/** @import { FrameBuffer } from '../frame-buffer.js' */
/** @import { Atmosphere } from './atmosphere.js' */
/** @import { Face } from './face.js' */

/** Half the height of a shadow's soft edge. */
const PENUMBRA_HEIGHT = 2.5;
/** The foot of a wall is darkened up to this height, and by this much at the ground, in 256ths. */
const CONTACT_HEIGHT = 5;
const CONTACT_DARKENING = 72;
const CONTACT_COLOUR = packed('#2a2350');
/** Shorter slices are not worth prefetching. */
const MIN_PREFETCH_ROWS = 12;
const sampler = new ColumnSampler();
/**
 * For the current column, how much a pixel's width is stretched along a wall that faces east or west, and along one that
 * faces north or south.
 */
const stretches = new Float64Array(2);

/**
 * @param {FrameBuffer} frameBuffer
 * @param {Camera} camera
 * @param {Atmosphere} atmosphere
 * @param {(Face | null)[]} faces
 */
export function drawWalls(frameBuffer, camera, atmosphere, faces) {
  const { width, scissor, coveredTops, coveredBottoms } = frameBuffer;
  const { starts, surfaces, firstRows, endRows } = frameBuffer.spans;
  for (let x = scissor.left; x < scissor.right; x++) {
    const rayOffset = (x + 0.5 - width / 2) / camera.focal;
    stretches[0] = 1 / Math.abs(camera.cos - camera.sin * rayOffset);
    stretches[1] = 1 / Math.abs(camera.sin + camera.cos * rayOffset);
    for (let span = starts[x]; span < starts[x + 1]; span++) {
      if (!isWall(surfaces[span])) continue;
      const face = /** @type {Face} */ (faces[surfaces[span]]);
      const above = Math.min(endRows[span], coveredTops[x]);
      const below = Math.max(firstRows[span], coveredBottoms[x], above);
      if (firstRows[span] < above) drawSlice(frameBuffer, camera, atmosphere, face, x, span, firstRows[span], above);
      if (below < endRows[span]) drawSlice(frameBuffer, camera, atmosphere, face, x, span, below, endRows[span]);
    }
  }
}

/**
 * @param {FrameBuffer} frameBuffer @param {Camera} camera @param {Atmosphere} atmosphere @param {Face} face
 * @param {number} x @param {number} span @param {number} firstRow @param {number} endRow
 */
function drawSlice({ pixels, width, spans }, camera, atmosphere, face, x, span, firstRow, endRow) {
  const distance = spans.distances[span];
  const along = spans.offsets[span];
  const scale = camera.focal / distance;
  const unitsDown = distance / camera.focal;
  const unitsAcross = Math.min(unitsDown * stretches[face.side & 1], TILE);
  // Where z is 0.
  const zeroRow = camera.horizon + camera.height * scale;

  const sample = along * ((FACE_SAMPLES - 1) / TILE);
  const before = sample | 0;
  const shadow = face.shadows[before] + (face.shadows[before + 1] - face.shadows[before]) * (sample - before);
  const occlusion =
    face.ambientOcclusion[before] +
    (face.ambientOcclusion[before + 1] - face.ambientOcclusion[before]) * (sample - before);
  const penumbraRow = zeroRow - (shadow + PENUMBRA_HEIGHT) * scale;
  const shadeRow = Math.min(Math.max(zeroRow - (shadow - PENUMBRA_HEIGHT) * scale, firstRow), endRow) | 0;
  const haze = atmosphere.hazeAt(distance);
  const strength = (256 - haze) * occlusion;
  sampler.haze = mix(0, atmosphere.colour, haze);

  // Two passes: the sunlit rows, then the shaded ones.
  for (let pass = shadeRow > firstRow ? 0 : 1; pass < (shadeRow < endRow ? 2 : 1); pass++) {
    const light = pass === 0 ? face.light : face.shade;
    sampler.red = (light[0] * strength) | 0;
    sampler.green = (light[1] * strength) | 0;
    sampler.blue = (light[2] * strength) | 0;
    let row = pass === 0 ? firstRow : shadeRow;
    // How much of this row belongs to the section above, in 256ths.
    let shared = 0;
    const passEnd = pass === 0 ? shadeRow : endRow;
    for (let index = face.sections.length - 1; index >= 0 && row < passEnd; index--) {
      const { lazyTexture, base, offset } = face.sections[index];
      const seam = index === 0 ? passEnd : Math.min(passEnd, zeroRow - base * scale);
      if (seam <= row) continue;
      const above = shared > 0 ? pixels[row * width + x] : 0;
      const wallTexture = lazyTexture.texture;
      const level = mipLevelFor(
        wallTexture,
        (unitsAcross * wallTexture.texelsPerUnit * 256) | 0,
        (unitsDown * wallTexture.texelsPerUnit * 256) | 0,
      );
      const step = level.rowsPerUnit * unitsDown * 0x10000;
      sampler.selectColumn(level, ((offset + along) * level.columnsPerUnit * 256) | 0);
      sampler.step = step | 0;
      sampler.start = ((row + 0.5 - zeroRow + (base + wallTexture.height) * scale) * step) | 0;
      if (seam - row >= MIN_PREFETCH_ROWS) sampler.prefetch(level, (seam - row) | 0);
      sampler.draw(pixels, row * width + x, (Math.ceil(seam) | 0) * width + x, width, level);
      if (shared > 0) pixels[row * width + x] = mix(pixels[row * width + x], above, shared) | OPAQUE;
      if (seam === passEnd) break;
      row = seam | 0;
      shared = ((seam - row) * 256) | 0;
    }
  }

  const penumbraTop = Math.min(Math.max(firstRow, penumbraRow + 1), endRow) | 0;
  if (penumbraTop < shadeRow) {
    const fade = unitsDown * (0x10000 / (2 * PENUMBRA_HEIGHT));
    const amount = ((penumbraTop - penumbraRow) * fade) | 0;
    drawPenumbra(pixels, penumbraTop * width + x, shadeRow * width, width, face, amount, fade | 0);
  }

  const footRow = zeroRow - spans.heights[span] * scale;
  const contactRows = Math.min(CONTACT_HEIGHT * scale, (footRow - spans.tops[span]) / 2);
  const contactTop = Math.min(Math.max(firstRow, footRow - contactRows + 0.5), endRow) | 0;
  if (contactTop < endRow) {
    const fade = (CONTACT_DARKENING * (256 - haze)) / contactRows;
    const amount = ((contactTop + 0.5 - footRow + contactRows) * fade) | 0;
    drawContactShadow(pixels, contactTop * width + x, endRow * width, width, amount, fade | 0);
  }
}

/**
 * Fades sunlit pixels into shade, down a column. `amount` and `fade`, its change with each row, are in 65,536ths.
 * @param {Int32Array} pixels @param {number} first @param {number} end @param {number} stride
 * @param {Face} face @param {number} amount @param {number} fade
 */
function drawPenumbra(pixels, first, end, stride, { dimming }, amount, fade) {
  const { haze } = sampler;
  const red = dimming[0];
  const green = dimming[1];
  const blue = dimming[2];
  for (let at = first; at < end; at += stride, amount += fade) {
    const lit = (pixels[at] & 0xffffff) - haze;
    const shaded =
      (Math.imul(lit & 0xff, red) >> 8) |
      ((Math.imul(lit & 0xff00, green) >> 8) & 0xff00) |
      ((Math.imul(lit >> 16, blue) << 8) & 0xff0000);
    pixels[at] = (mix(lit, shaded, amount >> 8) + haze) | OPAQUE;
  }
}

/**
 * @param {Int32Array} pixels @param {number} first @param {number} end @param {number} stride
 * @param {number} amount @param {number} fade as for `drawPenumbra`
 */
function drawContactShadow(pixels, first, end, stride, amount, fade) {
  for (let at = first; at < end; at += stride, amount += fade) {
    pixels[at] = mix(pixels[at], CONTACT_COLOUR, Math.min(amount >> 8, CONTACT_DARKENING)) | OPAQUE;
  }
}
