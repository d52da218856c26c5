// The view through the Operator's scope: a dark surround, a shaded rim and a reticle that leaves the centre clear.
import { blend, toPixel } from './polygons/paint.js';

/** A zoom from this on is a scope, which takes the place of the weapon and the crosshair. */
export const SCOPE_ZOOM = 2;
const SURROUND = toPixel(0x06090e);
/** As shares of the lens's radius. */
const CLEAR_GLASS = 0.9;
const RETICLE_GAP = 0.035;
const POST_START = 0.55;
const TICK_SPACING = 0.11;

/** @param {import('../surface.js').Surface} surface @param {number} kick It jolts the lens shut a little. */
export function drawScope(surface, kick) {
  const { words, width, height } = surface;
  const radius = Math.min(width, height) * (0.49 - 0.05 * kick);
  const clear = radius * CLEAR_GLASS;
  for (let y = 0; y < height; y++) {
    const drop = (y + 0.5 - height / 2) ** 2;
    const outer = Math.floor(width / 2 - Math.sqrt(Math.max(0, radius * radius - drop)));
    const inner = Math.floor(width / 2 - Math.sqrt(Math.max(0, clear * clear - drop)));
    const start = y * width;
    const last = start + width - 1;
    words.fill(SURROUND, start, start + outer + 1);
    words.fill(SURROUND, last - outer, last + 1);
    for (let x = outer; x < inner; x++) {
      const out = (Math.sqrt((x + 0.5 - width / 2) ** 2 + drop) - clear) / (radius - clear);
      const share = Math.min(256, out * out * out * 256) | 0;
      words[start + x] = blend(words[start + x], SURROUND, share);
      words[last - x] = blend(words[last - x], SURROUND, share);
    }
  }
  const hair = Math.max(0.5, height / 1080);
  drawArms(surface, Math.max(3, radius * RETICLE_GAP), radius, hair);
  drawArms(surface, radius * POST_START, radius, hair * 4);
  for (let at = TICK_SPACING; at < POST_START - 0.01; at += TICK_SPACING)
    drawArms(surface, radius * at, radius * at + hair * 2, hair * 8);
}

/**
 * Four bars that point at the centre.
 * @param {import('../surface.js').Surface} surface @param {number} from @param {number} to @param {number} half Of their thickness.
 */
function drawArms({ words, width, height }, from, to, half) {
  const middle = (height >> 1) * width + (width >> 1);
  for (let along = Math.round(from); along < Math.round(to); along++) {
    for (let across = Math.round(-half); across < Math.round(half); across++) {
      words[middle + across * width + along] = words[middle + across * width - along] = SURROUND;
      words[middle + along * width + across] = words[middle - along * width + across] = SURROUND;
    }
  }
}
