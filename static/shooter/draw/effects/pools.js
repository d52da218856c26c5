// Round patches that lie on the floor, drawn a row at a time.
import { NEAR, rowOf } from '../camera.js';
import { OPAQUE, mix } from '../colour.js';
import { clamp } from '../../numbers.js';
import { billowAt } from './billows.js';
import { PROFILE_BITS, PROFILE_STEPS } from './profiles.js';
/** @import { Brush } from './brush.js' */

/** Billow texels to a unit, in 256ths. */
const GRAIN = 300;

/**
 * A patch round the brush's point: in the brush's colour, or in billows coloured by `shades`.
 * @param {Brush} brush
 * @param {number} radius
 * @param {Uint8Array} profile
 * @param {Int32Array | null} shades
 */
export function pool(brush, radius, profile, shades = null) {
  const { viewport, camera, distance: middleDistance, right: middleRight } = brush;
  const { words, width, height, depth } = viewport;
  if (middleDistance + radius < NEAR) return;
  const first = clamp(rowOf(camera, middleDistance + radius, 0), 0, height) | 0;
  const last = Math.min(height, rowOf(camera, Math.max(NEAR, middleDistance - radius), 0) + 1) | 0;
  for (let row = first; row < last; row++) {
    const distance = (camera.focal * camera.height) / (row + 0.5 - camera.horizon);
    const deep = (distance - middleDistance) ** 2;
    if (deep >= radius * radius) continue;
    const across = distance / camera.focal;
    const chord = Math.sqrt(radius * radius - deep);
    const start = clamp(width / 2 + (middleRight - chord) / across + 1, 0, width) | 0;
    const end = clamp(width / 2 + (middleRight + chord) / across - 1, 0, width - 1) | 0;
    const opacity = brush.opacityAt(distance);
    const nearest = brush.through ? 0 : distance;
    const right = (start + 1 - width / 2) * across;
    let grainX = ((camera.x + camera.cos * distance - camera.sin * right) * GRAIN * 256) | 0;
    let grainY = ((camera.y + camera.sin * distance + camera.cos * right) * GRAIN * 256) | 0;
    const stepX = (-camera.sin * across * GRAIN * 512) | 0;
    const stepY = (camera.cos * across * GRAIN * 512) | 0;
    // The way out from the middle, in 32,768ths of the radius.
    let out = (((right - middleRight) / radius) * 0x8000) | 0;
    const stepOut = ((across / radius) * 0x10000) | 0;
    const base = ((deep / (radius * radius)) * (PROFILE_STEPS - 1)) | 0;
    // Two pixels share each sample: a patch is soft, and can cover a third of the screen.
    for (let x = start; x < end; x += 2) {
      const step = Math.min(PROFILE_STEPS - 1, base + (Math.imul(out, out) >>> (30 - PROFILE_BITS)));
      const amount = Math.imul(profile[step], opacity) >> 8;
      if (amount > 2 && depth[x] > nearest && depth[x + 1] > nearest) {
        const colour = shades === null ? brush.colour : shades[billowAt(grainX >> 8, grainY >> 8)];
        const at = row * width + x;
        words[at] = words[at + 1] = (amount > 250 ? colour : mix(words[at], colour, amount)) | OPAQUE;
      }
      out = (out + stepOut) | 0;
      grainX = (grainX + stepX) | 0;
      grainY = (grainY + stepY) | 0;
    }
  }
}
