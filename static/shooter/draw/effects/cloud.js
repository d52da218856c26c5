// Draws a smoke or fireball as a sphere sunk into the floor. Each screen column intersects it in a circle, which gives
// the exact silhouette and depth. That is filled from an impostor: a small, animated image of a lit sphere.
import { OPAQUE, mix } from '../colour.js';
import { clamp, smoothstep } from '../../numbers.js';
import { SUN_X, SUN_Y } from '../world/sunlight.js';
import { NOISE_SIZE, noiseAt } from './noise.js';
/** @import { EffectRenderer } from './effect-renderer.js' */

const IMPOSTOR_SIZE = 60;
const CENTRE_HEIGHT = 18;
/** The soft edge extends to this multiple of the radius, so that the radius itself is fully opaque. */
export const FRINGE = 1.16;
const CORE = 1.06 / FRINGE;
/** Within this share of the radius, even a filtered texel of the impostor is opaque. */
const SOLID = CORE - 3 / IMPOSTOR_SIZE;
/** Soft particles: a wall or floor fades out over this depth inside the cloud. */
const SOFTNESS = 9;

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

/** The circle in which a pair of screen columns intersects the sphere. Distances are depths. */
class CrossSection {
  radius = 0.5;
  /** The rows of the circle's top and bottom. */
  top = 0.5;
  bottom = 0.5;
  /** The circle's offset from the sphere's centre, and its radius, as fractions of `radius`. */
  offset = 0.5;
  half = 0.5;
  /** Where the ray enters the sphere, where the sphere meets the floor, and where the floor is fully hidden. */
  entry = 0.5;
  foot = 0.5;
  floorHidden = 0.5;
  /** With the camera in the soft edge, the cloud thins out on the side that faces away from its centre. */
  density = 0.5;

  /**
   * Returns false if the columns miss the sphere, which is centred on the current position.
   * @param {EffectRenderer} effects @param {number} x
   */
  intersect({ frameBuffer, camera, distance, right }, x) {
    const rayOffset = (x + 1 - frameBuffer.width / 2) / camera.focal;
    const stretch = Math.sqrt(1 + rayOffset * rayOffset);
    const middle = (distance + right * rayOffset) / stretch;
    const offset = (distance * rayOffset - right) / stretch;
    const square = this.radius * this.radius - offset * offset;
    if (square <= 0 || middle <= 0) return false;
    const half = Math.sqrt(square);
    const centreOffset = CENTRE_HEIGHT - camera.height;
    const clearance = Math.max(middle * middle - square, 0.1 * square);
    const rise = (camera.focal * stretch) / clearance;
    this.top =
      camera.horizon - rise * (middle * centreOffset + half * Math.sqrt(clearance + centreOffset * centreOffset));
    this.bottom =
      camera.horizon - rise * (middle * centreOffset - half * Math.sqrt(clearance + centreOffset * centreOffset));
    this.offset = offset / this.radius;
    this.half = half / this.radius;
    this.entry = Math.max(1, middle - half) / stretch;
    this.foot = Math.max(1, middle - Math.sqrt(Math.max(0, square - CENTRE_HEIGHT ** 2))) / stretch;
    this.floorHidden = this.foot + SOFTNESS / stretch;
    this.density = smoothstep(0, half / 2, middle);
    return true;
  }
}

const section = new CrossSection();

/**
 * Records what an opaque cloud at the current position will cover, so that it need not be drawn.
 * @param {EffectRenderer} effects @param {number} radius
 */
export function addCloudOccluder(effects, radius) {
  const { width, depth, cloudTops, cloudDistances } = effects.frameBuffer;
  const { horizon, focal, height: eye } = effects.camera;
  section.radius = radius * FRINGE;
  for (let x = 0; x < width; x += 2) {
    if (!section.intersect(effects, x) || section.density < 1 || Math.abs(section.offset) >= SOLID) continue;
    const solid =
      (Math.sqrt(SOLID * SOLID - section.offset * section.offset) / section.half / 2) * (section.bottom - section.top);
    const middle = (section.top + section.bottom) / 2;
    const top = Math.max(0, middle - solid + 1) | 0;
    const lowest = Math.min(middle + solid, horizon + (focal * eye) / section.floorHidden) - 2;
    if (top >= cloudTops[x] || top >= horizon || lowest <= horizon) continue;
    const pair = Math.min(x + 1, width - 1);
    const wall = Math.max(depth[x], depth[pair]);
    // A wall just inside the cloud shows through it.
    if (wall >= section.entry && wall < section.entry + SOFTNESS) continue;
    cloudTops[x] = cloudTops[pair] = top;
    cloudDistances[x] = cloudDistances[pair] = Math.max((focal * eye) / (lowest - horizon), section.entry + SOFTNESS);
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
  for (let x = 0; x < frameBuffer.width; x += 2) {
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
    if (firstHiddenRow === pairFirstHiddenRow) {
      drawStrip(effects, x, pair, firstHiddenRow);
    } else {
      drawStrip(effects, x, x, firstHiddenRow);
      drawStrip(effects, pair, pair, pairFirstHiddenRow);
    }
  }
}

/** Draws `section` in one column or two. @param {EffectRenderer} effects @param {number} x @param {number} pair @param {number} firstHiddenRow */
function drawStrip({ frameBuffer, camera, opacity }, x, pair, firstHiddenRow) {
  const { top, bottom, half, entry } = section;
  const floorRows = camera.focal * camera.height;
  const wall = Math.max(frameBuffer.depth[x], frameBuffer.depth[pair]);
  strip.column = x;
  strip.pair = pair - x;
  strip.across = (((section.offset + 1) / 2) * (IMPOSTOR_SIZE - 1) * 256) | 0;
  strip.step = ((half * (IMPOSTOR_SIZE - 1) * 0x10000) / (bottom - top)) | 0;
  strip.first = Math.max(0, top + 0.5) | 0;
  strip.start = (((1 - half) / 2) * (IMPOSTOR_SIZE - 1) * 0x10000 + (strip.first + 0.5 - top) * strip.step) | 0;
  strip.end = Math.min(bottom, firstHiddenRow, camera.horizon + floorRows / section.foot) | 0;
  strip.fadeFrom = Math.min(strip.end, camera.horizon + floorRows / section.floorHidden) | 0;
  strip.wallFrom = wall < entry + SOFTNESS ? frameBuffer.firstHiddenRow(x, entry + SOFTNESS) : strip.end;
  strip.wallOpacity = wall < entry ? 256 : (256 * smoothstep(entry, entry + SOFTNESS, wall)) | 0;
  strip.opacity = (opacity * section.density) | 0;
  fillStrip(frameBuffer);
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
  fadeFrom: 0,
  wallFrom: 0,
  wallOpacity: 0,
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
  const clearUntil = strip.opacity < 256 ? first : Math.max(first, Math.min(end, strip.fadeFrom, strip.wallFrom));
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
  const { opacity, pair, end, fadeFrom, wallFrom, wallOpacity, step } = strip;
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
