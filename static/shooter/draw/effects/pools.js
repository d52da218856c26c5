// Round patches that lie on the floor, drawn a row at a time.
// Two pixels share each sample: a patch is soft, and can cover a third of the screen.
import { NEAR, rowOf } from '../camera.js';
import { OPAQUE, mix } from '../colour.js';
import { clamp } from '../../numbers.js';
import { billowAt } from './billows.js';
import { EDGED, EDGED_CORE, PROFILE_BITS, PROFILE_STEPS } from './profiles.js';
/** @import { Brush } from './brush.js' */

/** Billow texels to a unit, in 256ths. */
const GRAIN = 300;
/** In 256ths. What is as opaque as this is drawn with no blending. */
const SOLID = 252;

/** Where one row of the screen cuts a circle round the brush's point. Its columns are even. */
class Chord {
  radius = 0.5;
  /** The rows that may cut it, the last one excluded. */
  firstRow = 0;
  endRow = 0;
  distance = 0.5;
  /** Units to a pixel. */
  across = 0.5;
  start = 0;
  end = 0;
  /** The part in which an `EDGED` patch hides the floor. Its columns are multiples of four. */
  solidStart = 0;
  solidEnd = 0;
  opacity = 0;
  /** The way out from the middle at column 0, and its change for each pixel, in 32,768ths of the radius. */
  out = 0.5;
  outStep = 0.5;
  /** The step of a profile at the chord's middle. */
  base = 0;

  /** @param {Brush} brush @param {number} radius */
  begin({ viewport: { height }, camera, distance }, radius) {
    this.radius = radius;
    this.firstRow = distance + radius < NEAR ? height : clamp(rowOf(camera, distance + radius, 0), 0, height) | 0;
    this.endRow = Math.min(height, rowOf(camera, Math.max(NEAR, distance - radius), 0) + 1) | 0;
  }

  /** @param {Brush} brush @param {number} row */
  take(brush, row) {
    const { camera, viewport } = brush;
    const { radius } = this;
    const distance = (this.distance = (camera.focal * camera.height) / (row + 0.5 - camera.horizon));
    const across = (this.across = distance / camera.focal);
    const deep = Math.min(1, ((distance - brush.distance) / radius) ** 2);
    const middle = viewport.width / 2 + brush.right / across;
    const half = (Math.sqrt(1 - deep) * radius) / across;
    this.opacity = brush.opacityAt(distance);
    const core = this.opacity < SOLID ? 0 : (Math.sqrt(Math.max(0, EDGED_CORE ** 2 - deep)) * radius) / across;
    this.start = clamp(middle - half + 1, 0, viewport.width) & ~1;
    this.end = clamp(middle + half + 1, 0, viewport.width) & ~1;
    const solidStart = (clamp(middle - core, this.start, this.end) + 3) & ~3;
    const solidEnd = clamp(middle + core, this.start, this.end) & ~3;
    this.solidStart = solidStart < solidEnd ? solidStart : this.end;
    this.solidEnd = solidStart < solidEnd ? solidEnd : this.end;
    this.outStep = (across / radius) * 0x8000;
    this.out = (1 - middle) * this.outStep;
    this.base = (deep * (PROFILE_STEPS - 1)) | 0;
  }

  /** How opaque the pair of pixels from `x` is, in 256ths. @param {Uint8Array} profile @param {number} x */
  amountAt(profile, x) {
    const out = (this.out + x * this.outStep) | 0;
    const step = Math.min(PROFILE_STEPS - 1, this.base + (Math.imul(out, out) >>> (30 - PROFILE_BITS)));
    return Math.imul(profile[step], this.opacity) >> 8;
  }
}

const chord = new Chord();

/** A patch in the brush's colour, round its point. @param {Brush} brush @param {number} radius @param {Uint8Array} profile */
export function pool(brush, radius, profile) {
  const { words, width, depth } = brush.viewport;
  chord.begin(brush, radius);
  for (let row = chord.firstRow; row < chord.endRow; row++) {
    chord.take(brush, row);
    const nearest = brush.through ? 0 : chord.distance;
    for (let x = chord.start, at = row * width + x; x < chord.end; x += 2, at += 2) {
      const amount = chord.amountAt(profile, x);
      if (amount <= 2 || depth[x] <= nearest || depth[x + 1] <= nearest) continue;
      words[at] = words[at + 1] = mix(words[at], brush.colour, amount) | OPAQUE;
    }
  }
}

/** Tells the viewport what floor a `billowingPool` is going to hide. @param {Brush} brush @param {number} radius */
export function reservePool(brush, radius) {
  const { poolStarts, poolEnds } = brush.viewport;
  chord.begin(brush, radius);
  for (let row = chord.firstRow; row < chord.endRow; row++) {
    chord.take(brush, row);
    if (chord.solidEnd - chord.solidStart <= poolEnds[row] - poolStarts[row]) continue;
    poolStarts[row] = chord.solidStart;
    poolEnds[row] = chord.solidEnd;
  }
}

/**
 * A patch of billows round the brush's point. It takes no notice of walls, so draw it before them.
 * @param {Brush} brush @param {number} radius @param {Int32Array} shades
 */
export function billowingPool(brush, radius, shades) {
  const { camera, viewport } = brush;
  const { words, width } = viewport;
  chord.begin(brush, radius);
  for (let row = chord.firstRow; row < chord.endRow; row++) {
    chord.take(brush, row);
    const { distance, across, solidStart, solidEnd } = chord;
    const stepX = (-camera.sin * across * GRAIN * 512) | 0;
    const stepY = (camera.cos * across * GRAIN * 512) | 0;
    const right = (1 - width / 2) * across;
    const grainX = ((camera.x + camera.cos * distance - camera.sin * right) * GRAIN * 256) | 0;
    const grainY = ((camera.y + camera.sin * distance + camera.cos * right) * GRAIN * 256) | 0;
    for (let x = viewport.nextFloor(row, chord.start); x < chord.end; x = viewport.nextFloor(row, x)) {
      const solid = x >= solidStart && x < solidEnd;
      const end = Math.min(viewport.nextHidden(row, x), solid ? solidEnd : x < solidStart ? solidStart : chord.end);
      const u = (grainX + Math.imul(x >> 1, stepX)) | 0;
      const v = (grainY + Math.imul(x >> 1, stepY)) | 0;
      if (solid) coverRun(words, row * width + x, row * width + end, shades, u, v, stepX, stepY);
      else blendRun(words, row * width, x, end, shades, u, v, stepX, stepY);
      x = end;
    }
  }
}

/**
 * Billows are smooth, so every second pair of pixels takes the mean of its neighbours' samples.
 * @param {Int32Array} words @param {number} first @param {number} end @param {Int32Array} shades
 * @param {number} u @param {number} v The place in the billows. @param {number} stepU @param {number} stepV
 */
function coverRun(words, first, end, shades, u, v, stepU, stepV) {
  const strideU = stepU << 1;
  const strideV = stepV << 1;
  let tone = billowAt(u >> 8, v >> 8);
  for (let at = first | 0; at < end; at = (at + 4) | 0) {
    const next = billowAt((u = (u + strideU) | 0) >> 8, (v = (v + strideV) | 0) >> 8);
    words[at] = words[(at + 1) | 0] = shades[tone] | OPAQUE;
    words[(at + 2) | 0] = words[(at + 3) | 0] = shades[(tone + next) >> 1] | OPAQUE;
    tone = next;
  }
}

/**
 * @param {Int32Array} words @param {number} row Its first word. @param {number} first @param {number} end
 * @param {Int32Array} shades @param {number} u @param {number} v @param {number} stepU @param {number} stepV
 */
function blendRun(words, row, first, end, shades, u, v, stepU, stepV) {
  for (let x = first | 0; x < end; x = (x + 2) | 0, u = (u + stepU) | 0, v = (v + stepV) | 0) {
    const at = (row + x) | 0;
    words[at] = words[(at + 1) | 0] =
      mix(words[at], shades[billowAt(u >> 8, v >> 8)], chord.amountAt(EDGED, x)) | OPAQUE;
  }
}
