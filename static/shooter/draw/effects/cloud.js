// Draws a smoke or fireball as a sphere, cut off where it meets the map. Each screen column intersects it in a circle,
// which gives the exact silhouette and depth. That is filled from an impostor: a small, animated image of a lit sphere.
import { OPAQUE, mix } from '../colour.js';
import { clamp } from '../../numbers.js';
import { skipGroups } from '../screen-bounds.js';
import { SUN_X, SUN_Y } from '../world/sunlight.js';
import { CrossSection } from './cross-section.js';
import { NOISE_SIZE, noiseAt } from './noise.js';
/** @import { EffectRenderer } from './effect-renderer.js' */

const IMPOSTOR_SIZE = 60;
/** The soft edge extends to this multiple of the radius, so that the radius itself is fully opaque. */
export const FRINGE = 1.16;
const CORE = 1.06 / FRINGE;
/** Within this share of the radius, even a filtered texel of the impostor is opaque. */
const SOLID = CORE - 3 / IMPOSTOR_SIZE;

/** The impostor's texels, column by column: the distance from the centre, the normal, and the noise coordinates. */
const BALL = Array.from({ length: IMPOSTOR_SIZE * IMPOSTOR_SIZE }, (_, at) => {
  const right = (2 * Math.floor(at / IMPOSTOR_SIZE)) / (IMPOSTOR_SIZE - 1) - 1;
  const up = 1 - (2 * (at % IMPOSTOR_SIZE)) / (IMPOSTOR_SIZE - 1);
  const out = Math.hypot(right, up);
  const wrap = (Math.asin(Math.min(out, 1) * 0.94) / out) * 26 * 256;
  return { out, right, up, facing: Math.sqrt(Math.max(0, 1 - out * out)), u: right * wrap, v: -up * wrap };
});
/** @param {(texel: (typeof BALL)[0]) => number} value */
const table = (value) => Int32Array.from(BALL, value);
const RIGHT = table(({ right }) => right * 256);
const UP = table(({ up }) => up * 256);
const FACING = table(({ facing }) => facing * 256);
const U = table(({ u }) => u);
const V = table(({ v }) => v);
/** 256 at the edge of the core, and 0 at the edge of the fringe. */
const INSIDE = table(({ out }) => ((1 - out) / (1 - CORE)) * 256);

const impostor = {
  brightness: new Uint8Array(IMPOSTOR_SIZE * IMPOSTOR_SIZE),
  coverage: new Uint8Array(IMPOSTOR_SIZE * IMPOSTOR_SIZE),
  /** The strip being filled, interpolated between two of the impostor's columns. */
  stripBrightness: new Int32Array(IMPOSTOR_SIZE + 1),
  stripCoverage: new Int32Array(IMPOSTOR_SIZE + 1),
  /** The colour for each brightness, with haze applied. */
  hazedColours: new Int32Array(256),
};
/** For each column of the impostor, how many texels are painted. Only visible ones are. */
const paintedRows = new Uint8Array(IMPOSTOR_SIZE);
/** The impostor's light direction, and how far its noise has scrolled. */
const animation = { sunRight: 0, sunFacing: 0, turn: 0, drift: 0 };

const section = new CrossSection();

/**
 * Records what an opaque cloud at the current position will cover, so that it need not be drawn.
 * @param {EffectRenderer} effects @param {number} radius
 */
export function addCloudOccluder(effects, radius) {
  const { frameBuffer } = effects;
  const { width, height, coveredTops, coveredBottoms } = frameBuffer;
  section.radius = radius * FRINGE;
  for (let x = 0; x < width; x += 2) {
    if (!section.intersect(effects, x) || section.density < 1 || Math.abs(section.offset) >= SOLID) continue;
    const solid = Math.sqrt(SOLID * SOLID - section.offset * section.offset) / section.half;
    const pair = Math.min(x + 1, width - 1);
    const top = clamp(section.middle - (section.middle - section.top) * solid + 1, 0, height) | 0;
    let bottom = clamp(section.middle + (section.bottom - section.middle) * solid - 1, 0, height) | 0;
    for (let column = isSplit(effects, x, pair) ? pair : x; column >= x; column--) {
      section.meetMap(effects, column);
      bottom = Math.min(bottom, section.fadeFrom, section.wallFrom);
    }
    const overlaps = top <= coveredBottoms[x] && bottom >= coveredTops[x];
    if (top >= bottom || (!overlaps && bottom - top <= coveredBottoms[x] - coveredTops[x])) continue;
    coveredTops[x] = coveredTops[pair] = overlaps ? Math.min(top, coveredTops[x]) : top;
    coveredBottoms[x] = coveredBottoms[pair] = overlaps ? Math.max(bottom, coveredBottoms[x]) : bottom;
  }
}

/**
 * Draws a cloud at the current position and opacity.
 * @param {EffectRenderer} effects
 * @param {number} radius
 * @param {Int32Array} shades from shadow to highlight
 * @param {number} time milliseconds
 */
export function drawCloud(effects, radius, shades, time) {
  const { frameBuffer, distance, right, atmosphere } = effects;
  const haze = atmosphere.hazeAt(Math.max(0, Math.sqrt(distance * distance + right * right) - radius));
  let painted = false;
  section.radius = radius * FRINGE;
  // A cloud has no sharp detail, so columns are drawn in pairs, unless a wall's edge falls between them.
  for (let x = skipGroups(0, frameBuffer.scissor.left, 2); x < frameBuffer.scissor.right; x += 2) {
    if (!section.intersect(effects, x)) continue;
    const pair = Math.min(x + 1, frameBuffer.width - 1);
    const firstHiddenRow = frameBuffer.firstHiddenRow(x, section.entry);
    const pairFirstHiddenRow = frameBuffer.firstHiddenRow(pair, section.entry);
    if (Math.min(section.bottom, Math.max(firstHiddenRow, pairFirstHiddenRow)) <= Math.max(0, section.top)) continue;
    if (!painted) {
      resetImpostor(effects, time);
      for (let tone = 0; tone < 256; tone++)
        impostor.hazedColours[tone] = mix(shades[tone], atmosphere.colour, haze) | OPAQUE;
      painted = true;
    }
    if (!isSplit(effects, x, pair)) {
      drawStrip(effects, x, pair);
    } else {
      drawStrip(effects, x, x);
      drawStrip(effects, pair, pair);
    }
  }
}

/** Whether an edge of the map falls between two columns. @param {EffectRenderer} effects @param {number} x @param {number} pair */
function isSplit({ frameBuffer }, x, pair) {
  return Math.abs(frameBuffer.firstHiddenRow(x, section.entry) - frameBuffer.firstHiddenRow(pair, section.entry)) > 1;
}

/** Draws `section` in one column or two. @param {EffectRenderer} effects @param {number} x @param {number} pair */
function drawStrip(effects, x, pair) {
  const { top, middle, bottom, half } = section;
  section.meetMap(effects, x);
  strip.column = x;
  strip.pair = pair - x;
  strip.across = (((section.offset + 1) / 2) * (IMPOSTOR_SIZE - 1) * 256) | 0;
  strip.opacity = (effects.opacity * section.density) | 0;
  // Seen from above or below, the halves of the circle differ in size on the screen, so each has a scale of its own.
  const texels = (IMPOSTOR_SIZE - 1) * 0x8000;
  for (let lower = 0; lower < 2; lower++) {
    const from = lower ? middle : top;
    const until = lower ? bottom : middle;
    strip.step = ((half * texels) / Math.max(0.01, until - from)) | 0;
    strip.first = Math.max(0, from + 0.5) | 0;
    strip.start = ((lower ? 1 : 1 - half) * texels + (strip.first + 0.5 - from) * strip.step) | 0;
    strip.end = Math.min(until + 0.5, section.end) | 0;
    fillStrip(effects.frameBuffer);
  }
}

/** @param {EffectRenderer} effects @param {number} time */
function resetImpostor({ camera, distance, right }, time) {
  const bearing = camera.yaw + Math.atan2(right, distance);
  animation.sunRight = (46 * (SUN_Y * Math.cos(bearing) - SUN_X * Math.sin(bearing))) | 0;
  animation.sunFacing = (22 - 24 * (SUN_X * Math.cos(bearing) + SUN_Y * Math.sin(bearing))) | 0;
  // Scroll with the bearing, so that walking round the cloud shows its other sides.
  animation.turn = ((-bearing / Math.PI) * NOISE_SIZE * 256 + time * 0.5) | 0;
  animation.drift = (time * 0.9) | 0;
  paintedRows.fill(0);
}

/** @param {number} column @param {number} rows */
function paintColumn(column, rows) {
  const { sunRight, sunFacing, turn, drift } = animation;
  const { brightness, coverage } = impostor;
  const first = column * IMPOSTOR_SIZE + paintedRows[column];
  paintedRows[column] = Math.max(paintedRows[column], rows);
  for (let at = first; at < column * IMPOSTOR_SIZE + rows; at++) {
    if (INSIDE[at] < -128) continue;
    // Domain warping: a second noise sample, drifting the other way, bends the first into swirls.
    const swirl = noiseAt(2 * V[at] - drift, 2 * (U[at] + turn) + drift);
    const u = U[at] + turn + swirl * 4;
    const v = V[at] + drift + swirl * 3;
    const puff = noiseAt(u, v);
    const towardsSun = noiseAt(u + sunRight * 8, v - 600);
    const light = (RIGHT[at] * sunRight + UP[at] * 72 + FACING[at] * sunFacing) >> 8;
    brightness[at] = clamp(92 + light + ((puff + swirl) >> 4) + (((puff - towardsSun) * 110) >> 8), 0, 255);
    coverage[at] = clamp(INSIDE[at] * 2 + ((puff * 5) >> 2) - 319 + (INSIDE[at] >> 2), 0, 255);
  }
}

/** The pair of columns being filled. Positions in the impostor are in 256ths across and 65,536ths down. */
const strip = {
  column: 0,
  pair: 0,
  opacity: 0,
  across: 0,
  start: 0,
  step: 0,
  first: 0,
  end: 0,
};

/** @param {EffectRenderer['frameBuffer']} frameBuffer */
function fillStrip(frameBuffer) {
  const { brightness, coverage, stripBrightness, stripCoverage } = impostor;
  const { first, end, step } = strip;
  if (first >= end) return;
  const column = Math.min(strip.across >> 8, IMPOSTOR_SIZE - 2);
  const share = strip.across & 255;
  const start = (strip.start = Math.max(0, strip.start));
  const rows = Math.min(IMPOSTOR_SIZE, ((start + (end - first) * step) >> 16) + 2);
  paintColumn(column, rows);
  paintColumn(column + 1, rows);
  for (let texel = start >> 16, at = column * IMPOSTOR_SIZE + texel; texel < rows; texel++, at++) {
    stripBrightness[texel] = brightness[at] + (Math.imul(brightness[at + IMPOSTOR_SIZE] - brightness[at], share) >> 8);
    stripCoverage[texel] = coverage[at] + (Math.imul(coverage[at + IMPOSTOR_SIZE] - coverage[at], share) >> 8);
  }
  stripBrightness[rows] = stripBrightness[rows - 1];
  stripCoverage[rows] = stripCoverage[rows - 1];

  let top = start >> 16;
  while (top < rows && stripCoverage[top] < 255) top++;
  let bottom = top;
  while (bottom < rows && stripCoverage[bottom + 1] === 255) bottom++;
  const clearUntil = strip.opacity < 256 ? first : Math.max(first, Math.min(end, section.fadeFrom, section.wallFrom));
  const solidFrom = clamp(first + Math.ceil(((top << 16) - start) / step), first, clearUntil) | 0;
  const solidUntil = clamp(first + Math.ceil(((bottom << 16) - start) / step), solidFrom, clearUntil) | 0;
  blendRows(frameBuffer, first, solidFrom);
  fillRows(frameBuffer, solidFrom, solidUntil);
  blendRows(frameBuffer, solidUntil, end);
}

/**
 * Fills opaque rows, two at a time.
 * @param {EffectRenderer['frameBuffer']} frameBuffer @param {number} from @param {number} until
 */
function fillRows({ pixels, width }, from, until) {
  const { stripBrightness, hazedColours } = impostor;
  const pair = strip.pair | 0;
  const pitch = width | 0;
  const stride = strip.step << 1;
  const end = Math.imul(until, pitch);
  let position = (strip.start + Math.imul(from - strip.first, strip.step)) | 0;
  for (
    let at = (Math.imul(from, pitch) + strip.column) | 0;
    at < end;
    at = (at + pitch) | 0, position = (position + stride) | 0
  ) {
    const colour = (pixels[at] = pixels[(at + pair) | 0] = hazedColours[filtered(stripBrightness, position)]);
    if ((at = (at + pitch) | 0) < end) pixels[at] = pixels[(at + pair) | 0] = colour;
  }
}

/** @param {EffectRenderer['frameBuffer']} frameBuffer @param {number} from @param {number} until */
function blendRows({ pixels, width }, from, until) {
  const { stripBrightness, stripCoverage, hazedColours } = impostor;
  const { opacity, pair, step } = strip;
  const { end, fadeFrom, wallFrom, wallOpacity } = section;
  const fade = (0x10000 / Math.max(1, end - fadeFrom)) | 0;
  let position = (strip.start + Math.imul(from - strip.first, step)) | 0;
  for (let row = from; row < until; row++, position = (position + step) | 0) {
    let amount = Math.imul(filtered(stripCoverage, position), opacity) >> 8;
    if (amount === 0) continue;
    if (row >= wallFrom) amount = Math.imul(amount, wallOpacity) >> 8;
    if (row >= fadeFrom) amount = Math.imul(amount, Math.imul(end - row, fade)) >> 16;
    const colour = hazedColours[filtered(stripBrightness, position)];
    const at = (Math.imul(row, width) + strip.column) | 0;
    const behindPair = pixels[(at + pair) | 0];
    pixels[at] = mix(pixels[at], colour, amount) | OPAQUE;
    pixels[(at + pair) | 0] = mix(behindPair, colour, amount) | OPAQUE;
  }
}

/** @param {Int32Array} texels @param {number} position in 65,536ths */
function filtered(texels, position) {
  const above = texels[position >> 16];
  return (above + (Math.imul(texels[(position >> 16) + 1] - above, position & 0xffff) >> 16)) | 0;
}
