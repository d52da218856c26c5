// A ball of cloud, sunk into the floor. Each column cuts it in a circle, which gives the column its true outline and
// depth; what fills the outline is a small picture of a lit, billowing ball, repainted as it churns.
import { OPAQUE, mix } from '../colour.js';
import { clamp, ramp } from '../numbers.js';
import { SUN_X, SUN_Y } from '../world/sunlight.js';
import { BILLOW_SIZE, billowAt } from './billows.js';
/** @import { Brush } from './brush.js' */

const SIZE = 60;
const CENTRE_HEIGHT = 18;
/** The ragged edge lies outside the radius that must be opaque, and ends this many times as far out. */
export const FRINGE = 1.16;
const CORE = 1.06 / FRINGE;
/** A wall or floor this far into the cloud is wholly hidden. */
const SOFTNESS = 9;

/** The picture's texels, column by column: the distance from the middle, the normal, and the place on the ball. */
const BALL = Array.from({ length: SIZE * SIZE }, (_, at) => {
  const right = (2 * Math.floor(at / SIZE)) / (SIZE - 1) - 1;
  const up = 1 - (2 * (at % SIZE)) / (SIZE - 1);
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

const tones = new Uint8Array(SIZE * SIZE);
const covers = new Uint8Array(SIZE * SIZE);
const hazed = new Int32Array(256);

/**
 * Draws it round the brush's point, as opaque as the brush.
 * @param {Brush} brush
 * @param {number} radius
 * @param {Int32Array} shades from shadow to highlight
 * @param {number} churn milliseconds
 */
export function dome(brush, radius, shades, churn) {
  const { viewport, camera, distance, right, air } = brush;
  const outer = radius * FRINGE;
  const haze = air.hazeAt(Math.max(0, Math.sqrt(distance * distance + right * right) - radius));
  const sunk = CENTRE_HEIGHT - camera.height;
  let painted = false;
  // Columns go in pairs: nothing about a cloud is sharp.
  for (let x = 0; x < viewport.width; x += 2) {
    const lean = (x + 1 - viewport.width / 2) / camera.focal;
    const stretch = Math.sqrt(1 + lean * lean);
    const middle = (distance + right * lean) / stretch;
    const offset = (distance * lean - right) / stretch;
    const square = outer * outer - offset * offset;
    if (square <= 0 || middle <= 0) continue;
    const half = Math.sqrt(square);
    const clearance = Math.max(middle * middle - square, 0.1 * square);
    const rise = (camera.focal * stretch) / clearance;
    const top = camera.horizon - rise * (middle * sunk + half * Math.sqrt(clearance + sunk * sunk));
    const bottom = camera.horizon - rise * (middle * sunk - half * Math.sqrt(clearance + sunk * sunk));
    const entry = Math.max(1, middle - half) / stretch;
    const pair = Math.min(x + 1, viewport.width - 1);
    const end = Math.min(bottom, Math.max(viewport.hiddenFrom(x, entry), viewport.hiddenFrom(pair, entry)));
    if (end <= Math.max(0, top)) continue;
    if (!painted) {
      paintBall(brush, churn);
      for (let tone = 0; tone < 256; tone++) hazed[tone] = mix(shades[tone], air.colour, haze) | OPAQUE;
      painted = true;
    }

    const foot = Math.max(1, middle - Math.sqrt(Math.max(0, square - CENTRE_HEIGHT ** 2))) / stretch;
    const floorRows = camera.focal * camera.height;
    const wall = Math.max(viewport.depth[x], viewport.depth[pair]);
    strip.column = x;
    strip.pair = pair - x;
    strip.across = (((offset / outer + 1) / 2) * (SIZE - 1) * 256) | 0;
    strip.step = (((half / outer) * (SIZE - 1) * 0x10000) / (bottom - top)) | 0;
    strip.first = Math.max(0, top + 0.5) | 0;
    strip.start = (((1 - half / outer) / 2) * (SIZE - 1) * 0x10000 + (strip.first + 0.5 - top) * strip.step) | 0;
    strip.end = Math.min(end, camera.horizon + floorRows / foot) | 0;
    strip.fadeFrom = Math.min(strip.end, camera.horizon + floorRows / (foot + SOFTNESS / stretch)) | 0;
    strip.wallFrom = wall < entry + SOFTNESS ? viewport.hiddenFrom(x, entry + SOFTNESS) : strip.end;
    strip.wallOpacity = wall < entry ? 256 : (256 * ramp(entry, entry + SOFTNESS, wall)) | 0;
    // From within the fringe, the cloud thins out towards the side that faces away from it.
    strip.opacity = (brush.opacity * ramp(0, half / 2, middle)) | 0;
    fillStrip(viewport);
  }
}

/** @param {Brush} brush @param {number} churn */
function paintBall({ camera, distance, right }, churn) {
  const bearing = camera.yaw + Math.atan2(right, distance);
  const sunRight = (46 * (SUN_Y * Math.cos(bearing) - SUN_X * Math.sin(bearing))) | 0;
  const sunFacing = (22 - 24 * (SUN_X * Math.cos(bearing) + SUN_Y * Math.sin(bearing))) | 0;
  // Walking round the cloud brings its other sides into view.
  const turn = ((-bearing / Math.PI) * BILLOW_SIZE * 256 + churn * 0.5) | 0;
  const lift = (churn * 0.9) | 0;
  for (let at = 0; at < tones.length; at++) {
    if (INSIDE[at] < -128) continue;
    // A second field, drifting the other way, bends the first into swirls.
    const swirl = billowAt(2 * V[at] - lift, 2 * (U[at] + turn) + lift);
    const u = U[at] + turn + swirl * 4;
    const v = V[at] + lift + swirl * 3;
    const puff = billowAt(u, v);
    const towardsSun = billowAt(u + sunRight * 8, v - 600);
    const light = (RIGHT[at] * sunRight + UP[at] * 72 + FACING[at] * sunFacing) >> 8;
    tones[at] = clamp(92 + light + ((puff + swirl) >> 4) + (((puff - towardsSun) * 110) >> 8), 0, 255);
    covers[at] = clamp(INSIDE[at] * 2 + ((puff * 5) >> 2) - 319 + (INSIDE[at] >> 2), 0, 255);
  }
}

/** The pair of columns being filled: rows, and positions in the picture in 256ths across and 65,536ths down. */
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

/** @param {Brush['viewport']} viewport */
function fillStrip({ words, width }) {
  const { opacity, pair, end, fadeFrom, wallFrom, wallOpacity, step } = strip;
  const left = Math.min(strip.across >> 8, SIZE - 2) * SIZE;
  const share = strip.across & 255;
  const solidUntil = opacity < 256 ? 0 : Math.min(fadeFrom, wallFrom);
  let position = Math.max(0, strip.start);
  let row = strip.first;
  let at = row * width + strip.column;
  while (row < end) {
    const texel = left + Math.min(position >> 16, SIZE - 2);
    const tone = between(tones, texel, share);
    const toneChange = between(tones, texel + 1, share) - tone;
    const cover = between(covers, texel, share);
    const coverChange = between(covers, texel + 1, share) - cover;
    const solid = cover === 255 && coverChange === 0;
    for (const next = (position | 0xffff) + 1; position < next && row < end; position += step, row++, at += width) {
      const down = (position >> 8) & 255;
      const colour = hazed[tone + ((toneChange * down) >> 8)];
      if (solid && row < solidUntil) {
        words[at] = words[at + pair] = colour;
        continue;
      }
      let amount = ((cover + ((coverChange * down) >> 8)) * opacity) >> 8;
      if (row >= wallFrom) amount = (amount * wallOpacity) >> 8;
      if (row >= fadeFrom) amount = ((amount * (end - row)) / (end - fadeFrom)) | 0;
      words[at] = mix(words[at], colour, amount) | OPAQUE;
      words[at + pair] = mix(words[at + pair], colour, amount) | OPAQUE;
    }
  }
}

/** @param {Uint8Array} picture @param {number} texel @param {number} share of the next column, in 256ths */
function between(picture, texel, share) {
  return picture[texel] + (((picture[texel + SIZE] - picture[texel]) * share) >> 8);
}
