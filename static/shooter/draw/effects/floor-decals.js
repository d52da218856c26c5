// Round decals on the floor, drawn a run of floor at a time, so that they follow stairs and stop at ledges. Each sample
// covers two pixels, since a decal is soft and can fill a third of the screen.
import { NEAR } from '../camera.js';
import { OPAQUE, mix } from '../colour.js';
import { clamp } from '../../numbers.js';
import { highestRow, lowestRow, skipGroups } from '../screen-bounds.js';
import { noiseAt } from './noise.js';
import { EDGED, EDGED_CORE, FALLOFF_BITS, FALLOFF_STEPS } from './falloff.js';
/** @import { EffectRenderer } from './effect-renderer.js' */

/** Noise texels per unit, in 256ths. */
const NOISE_SCALE = 300;
/** From this opacity up, in 256ths, blending is skipped. */
const SOLID = 252;

/** Where one run of floor intersects a circle round the current position. */
class Chord {
  radius = 0.5;
  /** The rows that may intersect it. The end is exclusive. */
  firstRow = 0;
  endRow = 0;
  distance = 0.5;
  /** Units per pixel. */
  across = 0.5;
  start = 0;
  end = 0;
  /** The part where an `EDGED` decal is opaque. Its columns are multiples of four. */
  solidStart = 0;
  solidEnd = 0;
  opacity = 0;
  /** The offset from the centre at column 0, and its change per pixel, in 32,768ths of the radius. */
  out = 0.5;
  outStep = 0.5;
  /** The falloff index at the middle of the chord. */
  base = 0;

  /** @param {EffectRenderer} effects @param {number} radius */
  begin({ frameBuffer: { height }, camera, distance, z, decalRise }, radius) {
    this.radius = radius;
    this.firstRow = distance + radius < NEAR ? height : highestRow(camera, distance, radius, z + decalRise, height);
    this.endRow = lowestRow(camera, distance, radius, z - decalRise, height);
  }

  /** Returns false if the run misses the circle. @param {EffectRenderer} effects @param {number} run */
  intersect(effects, run) {
    const { camera, frameBuffer } = effects;
    const { starts, ends, distances, heights } = frameBuffer.floorRuns;
    const { radius } = this;
    const distance = (this.distance = distances[run]);
    const deep = ((distance - effects.distance) / radius) ** 2;
    if (deep >= 1 || Math.abs(heights[run] - effects.z) > effects.decalRise) return false;
    const across = (this.across = distance / camera.focal);
    const middle = frameBuffer.width / 2 + effects.right / across;
    const half = (Math.sqrt(1 - deep) * radius) / across;
    this.start = Math.max(starts[run], clamp(middle - half + 1, 0, frameBuffer.width) & ~1);
    this.end = Math.min(ends[run], clamp(middle + half + 1, 0, frameBuffer.width) & ~1);
    if (this.start >= this.end) return false;
    this.opacity = effects.opacityAt(distance);
    const core = this.opacity < SOLID ? 0 : (Math.sqrt(Math.max(0, EDGED_CORE ** 2 - deep)) * radius) / across;
    const solidStart = (clamp(middle - core, this.start, this.end) + 3) & ~3;
    const solidEnd = clamp(middle + core, this.start, this.end) & ~3;
    this.solidStart = solidStart < solidEnd ? solidStart : this.end;
    this.solidEnd = solidStart < solidEnd ? solidEnd : this.end;
    this.outStep = (across / radius) * 0x8000;
    this.out = (1 - middle) * this.outStep;
    this.base = (deep * (FALLOFF_STEPS - 1)) | 0;
    return true;
  }

  /** How opaque the pair of pixels from `x` is, in 256ths. @param {Uint8Array} falloff @param {number} x */
  amountAt(falloff, x) {
    const out = (this.out + x * this.outStep) | 0;
    const step = Math.min(FALLOFF_STEPS - 1, this.base + (Math.imul(out, out) >>> (30 - FALLOFF_BITS)));
    return Math.imul(falloff[step], this.opacity) >> 8;
  }
}

const chord = new Chord();

/**
 * Draws a decal at the current position, in the current colour.
 * @param {EffectRenderer} effects @param {number} radius @param {Uint8Array} falloff
 */
export function drawFloorDecal(effects, radius, falloff) {
  const { pixels, width, scissor, floorRuns } = effects.frameBuffer;
  chord.begin(effects, radius);
  for (let row = chord.firstRow; row < chord.endRow; row++) {
    for (let run = floorRuns.first[row]; run >= 0; run = floorRuns.next[run]) {
      if (!chord.intersect(effects, run)) continue;
      const last = row * width + Math.min(chord.end, scissor.right) - 1;
      for (let x = skipGroups(chord.start, scissor.left, 2), at = row * width + x; at <= last; x += 2, at += 2) {
        const amount = chord.amountAt(falloff, x);
        if (amount > 2) pixels[at] = pixels[Math.min(at + 1, last)] = mix(pixels[at], effects.colour, amount) | OPAQUE;
      }
    }
  }
}

/**
 * Records what floor `drawNoiseDecal` will cover, so that it need not be drawn.
 * @param {EffectRenderer} effects @param {number} radius
 */
export function addDecalOccluder(effects, radius) {
  const { decalStarts, decalEnds, floorRuns } = effects.frameBuffer;
  chord.begin(effects, radius);
  for (let row = chord.firstRow; row < chord.endRow; row++) {
    for (let run = floorRuns.first[row]; run >= 0; run = floorRuns.next[run]) {
      if (!chord.intersect(effects, run)) continue;
      if (chord.solidEnd - chord.solidStart <= decalEnds[row] - decalStarts[row]) continue;
      decalStarts[row] = chord.solidStart;
      decalEnds[row] = chord.solidEnd;
    }
  }
}

/**
 * Draws a noise-textured decal at the current position.
 * @param {EffectRenderer} effects @param {number} radius @param {Int32Array} shades
 */
export function drawNoiseDecal(effects, radius, shades) {
  const { floorRuns } = effects.frameBuffer;
  chord.begin(effects, radius);
  for (let row = chord.firstRow; row < chord.endRow; row++) {
    for (let run = floorRuns.first[row]; run >= 0; run = floorRuns.next[run])
      if (chord.intersect(effects, run)) drawNoiseChord(effects, row, shades);
  }
}

/** @param {EffectRenderer} effects @param {number} row @param {Int32Array} shades */
function drawNoiseChord({ camera, frameBuffer: { pixels, width, scissor } }, row, shades) {
  const { distance, across, solidStart, solidEnd } = chord;
  const stepX = (-camera.sin * across * NOISE_SCALE * 512) | 0;
  const stepY = (camera.cos * across * NOISE_SCALE * 512) | 0;
  const right = (1 - width / 2) * across;
  const noiseX = ((camera.x + camera.cos * distance - camera.sin * right) * NOISE_SCALE * 256) | 0;
  const noiseY = ((camera.y + camera.sin * distance + camera.cos * right) * NOISE_SCALE * 256) | 0;
  for (let x = chord.start; x < chord.end;) {
    const solid = x >= solidStart && x < solidEnd;
    const end = solid ? solidEnd : x < solidStart ? solidStart : chord.end;
    const from = skipGroups(x, scissor.left, 4);
    const until = Math.min(end, scissor.right);
    const u = (noiseX + Math.imul(from >> 1, stepX)) | 0;
    const v = (noiseY + Math.imul(from >> 1, stepY)) | 0;
    if (solid) fillRun(pixels, row * width + from, row * width + until, shades, u, v, stepX, stepY);
    else blendRun(pixels, row * width, from, until, shades, u, v, stepX, stepY);
    x = end;
  }
}

/**
 * Fills an opaque run. The noise is smooth, so every second pair of pixels is interpolated.
 * @param {Int32Array} pixels @param {number} first @param {number} end @param {Int32Array} shades
 * @param {number} u @param {number} v The noise coordinates. @param {number} stepU @param {number} stepV
 */
function fillRun(pixels, first, end, shades, u, v, stepU, stepV) {
  const strideU = stepU << 1;
  const strideV = stepV << 1;
  let tone = noiseAt(u >> 8, v >> 8);
  for (let at = first | 0; at < end; at = (at + 4) | 0) {
    const next = noiseAt((u = (u + strideU) | 0) >> 8, (v = (v + strideV) | 0) >> 8);
    pixels[at] = pixels[(at + 1) | 0] = shades[tone] | OPAQUE;
    pixels[(at + 2) | 0] = pixels[(at + 3) | 0] = shades[(tone + next) >> 1] | OPAQUE;
    tone = next;
  }
}

/**
 * @param {Int32Array} pixels @param {number} row The index of its first pixel. @param {number} first @param {number} end
 * @param {Int32Array} shades @param {number} u @param {number} v @param {number} stepU @param {number} stepV
 */
function blendRun(pixels, row, first, end, shades, u, v, stepU, stepV) {
  for (let x = first | 0; x < end; x = (x + 2) | 0, u = (u + stepU) | 0, v = (v + stepV) | 0) {
    const at = (row + x) | 0;
    pixels[at] = pixels[Math.min(at + 1, row + end - 1)] =
      mix(pixels[at], shades[noiseAt(u >> 8, v >> 8)], chord.amountAt(EDGED, x)) | OPAQUE;
  }
}
