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
const sampler = new ColumnSampler();

/**
 * @param {FrameBuffer} frameBuffer
 * @param {Camera} camera
 * @param {Atmosphere} atmosphere
 * @param {(Face | null)[]} faces
 */
export function drawWalls(frameBuffer, camera, atmosphere, faces) {
  const { width, coveredTops, coveredBottoms } = frameBuffer;
  const { starts, surfaces, firstRows, endRows } = frameBuffer.spans;
  for (let x = 0; x < width; x++) {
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
  // Where z is 0.
  const zeroRow = camera.horizon + camera.height * scale;

  const sample = (along / TILE) * (FACE_SAMPLES - 1);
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

  const rayOffset = (x + 0.5 - width / 2) / camera.focal;
  const facing = Math.abs(face.side & 1 ? camera.sin + camera.cos * rayOffset : camera.cos - camera.sin * rayOffset);
  const unitsAcross = Math.min(1 / (scale * facing), TILE);

  // Two passes: the sunlit rows, then the shaded ones.
  for (let pass = 0; pass < 2; pass++) {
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
      const above = pixels[row * width + x];
      const wallTexture = lazyTexture.texture;
      const level = mipLevelFor(
        wallTexture,
        (unitsAcross * wallTexture.texelsPerUnit * 256) | 0,
        ((wallTexture.texelsPerUnit * 256) / scale) | 0,
      );
      const step = (level.rows / wallTexture.height / scale) * 0x10000;
      sampler.selectColumn(level, (((offset + along) / wallTexture.width) * level.columns * 256) | 0);
      sampler.step = step | 0;
      sampler.start = ((row + 0.5 - zeroRow + (base + wallTexture.height) * scale) * step) | 0;
      sampler.prefetch(level, (seam - row) | 0);
      sampler.draw(pixels, row * width + x, (Math.ceil(seam) | 0) * width + x, width, level);
      if (shared > 0) pixels[row * width + x] = mix(pixels[row * width + x], above, shared) | OPAQUE;
      if (seam === passEnd) break;
      row = seam | 0;
      shared = ((seam - row) * 256) | 0;
    }
  }

  const fade = 256 / (2 * PENUMBRA_HEIGHT * scale);
  const { haze: added } = sampler;
  for (let row = Math.min(Math.max(firstRow, Math.ceil(penumbraRow)), endRow) | 0; row < shadeRow; row++) {
    const lit = (pixels[row * width + x] & 0xffffff) - added;
    const shaded =
      (((lit & 0xff) * face.dimming[0]) >> 8) |
      ((((lit & 0xff00) * face.dimming[1]) >> 8) & 0xff00) |
      ((((lit >> 16) * face.dimming[2]) << 8) & 0xff0000);
    pixels[row * width + x] = (mix(lit, shaded, ((row - penumbraRow) * fade) | 0) + added) | OPAQUE;
  }

  const footRow = zeroRow - spans.heights[span] * scale;
  const contactRows = Math.min(CONTACT_HEIGHT * scale, (footRow - spans.tops[span]) / 2);
  const darkening = (CONTACT_DARKENING * (256 - haze)) / 256 / contactRows;
  for (let row = Math.min(Math.max(firstRow, footRow - contactRows + 0.5), endRow) | 0; row < endRow; row++) {
    const amount = ((row + 0.5 - footRow + contactRows) * darkening) | 0;
    pixels[row * width + x] =
      mix(pixels[row * width + x], CONTACT_COLOUR, Math.min(amount, CONTACT_DARKENING)) | OPAQUE;
  }
}
