// The view through the Operator's scope: a dark surround, a shaded rim and a reticle that leaves the centre clear.
import { blend, toPixel } from '../rasteriser/material.js';

/** From this magnification up, the scope replaces the viewmodel and the crosshair. */
export const SCOPE_ZOOM = 2;
const SURROUND = toPixel(0x06090e);
/** As fractions of the lens's radius. */
const CLEAR_GLASS = 0.9;
const RETICLE_GAP = 0.035;
const POST_START = 0.55;
const TICK_SPACING = 0.11;

/** @param {import('../surface.js').Surface} surface @param {number} recoil It briefly narrows the lens. */
export function drawScope(surface, recoil) {
  const { pixels, width, height } = surface;
  const radius = Math.min(width, height) * (0.49 - 0.05 * recoil);
  const clear = radius * CLEAR_GLASS;
  for (let y = 0; y < height; y++) {
    const drop = (y + 0.5 - height / 2) ** 2;
    const outer = Math.floor(width / 2 - Math.sqrt(Math.max(0, radius * radius - drop)));
    const inner = Math.floor(width / 2 - Math.sqrt(Math.max(0, clear * clear - drop)));
    const start = y * width;
    const last = start + width - 1;
    pixels.fill(SURROUND, start, start + outer + 1);
    pixels.fill(SURROUND, last - outer, last + 1);
    for (let x = outer; x < inner; x++) {
      const out = (Math.sqrt((x + 0.5 - width / 2) ** 2 + drop) - clear) / (radius - clear);
      const share = Math.min(256, out * out * out * 256) | 0;
      pixels[start + x] = blend(pixels[start + x], SURROUND, share);
      pixels[last - x] = blend(pixels[last - x], SURROUND, share);
    }
  }
  const hairline = Math.max(0.5, height / 1080);
  drawArms(surface, Math.max(3, radius * RETICLE_GAP), radius, hairline);
  drawArms(surface, radius * POST_START, radius, hairline * 4);
  for (let at = TICK_SPACING; at < POST_START - 0.01; at += TICK_SPACING)
    drawArms(surface, radius * at, radius * at + hairline * 2, hairline * 8);
}

/**
 * Four bars that point at the centre.
 * @param {import('../surface.js').Surface} surface @param {number} from @param {number} to @param {number} half Of their thickness.
 */
function drawArms({ pixels, width, height }, from, to, half) {
  const middle = (height >> 1) * width + (width >> 1);
  for (let along = Math.round(from); along < Math.round(to); along++) {
    for (let across = Math.round(-half); across < Math.round(half); across++) {
      pixels[middle + across * width + along] = pixels[middle + across * width - along] = SURROUND;
      pixels[middle + along * width + across] = pixels[middle - along * width + across] = SURROUND;
    }
  }
}
