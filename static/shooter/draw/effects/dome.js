// A ball of cloud, sunk into the floor. Each column cuts it in a circle, which gives the column its true outline and
// depth; what fills the outline is a small picture of a lit, billowing ball, repainted as it churns.
import { OPAQUE, mix } from '../colour.js';
import { clamp, ramp } from '../../numbers.js';
import { SUN_X, SUN_Y } from '../world/sunlight.js';
import { BILLOW_SIZE, billowAt } from './billows.js';
/** @import { Brush } from './brush.js' */

const SIZE = 60;
const CENTRE_HEIGHT = 18;
/** The ragged edge lies outside the radius that must be opaque, and ends this many times as far out. */
export const FRINGE = 1.16;
const CORE = 1.06 / FRINGE;
/** Within this, even a filtered texel of the picture is opaque. */
const SOLID = CORE - 3 / SIZE;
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

const picture = {
  tones: new Uint8Array(SIZE * SIZE),
  covers: new Uint8Array(SIZE * SIZE),
  /** The strip being filled, which lies between two of its columns: tone and cover for each texel. */
  stripTones: new Int32Array(SIZE + 1),
  stripCovers: new Int32Array(SIZE + 1),
  /** The colour of each tone. */
  hazed: new Int32Array(256),
};
/** For each column of the picture, the texels painted so far. Only those that show are. */
const paintedRows = new Uint8Array(SIZE);
/** The light on the picture, and how far its billows have drifted. */
const mood = { sunRight: 0, sunFacing: 0, turn: 0, lift: 0 };

/** Where a pair of columns cuts a ball. Distances are forward distances. */
class Cut {
  radius = 0.5;
  /** The rows of the circle's top and bottom. */
  top = 0.5;
  bottom = 0.5;
  /** How far from the ball's middle the cut is, and the circle's radius, as shares of `radius`. */
  offset = 0.5;
  half = 0.5;
  /** Where the ray meets the ball, where the ball meets the floor, and where it has wholly hidden the floor. */
  entry = 0.5;
  foot = 0.5;
  buried = 0.5;
  /** From within the fringe, the cloud thins out towards the side that faces away from it. */
  density = 0.5;

  /** Answers whether it cuts the ball round the brush's point at all. @param {Brush} brush @param {number} x */
  take({ viewport, camera, distance, right }, x) {
    const lean = (x + 1 - viewport.width / 2) / camera.focal;
    const stretch = Math.sqrt(1 + lean * lean);
    const middle = (distance + right * lean) / stretch;
    const offset = (distance * lean - right) / stretch;
    const square = this.radius * this.radius - offset * offset;
    if (square <= 0 || middle <= 0) return false;
    const half = Math.sqrt(square);
    const sunk = CENTRE_HEIGHT - camera.height;
    const clearance = Math.max(middle * middle - square, 0.1 * square);
    const rise = (camera.focal * stretch) / clearance;
    this.top = camera.horizon - rise * (middle * sunk + half * Math.sqrt(clearance + sunk * sunk));
    this.bottom = camera.horizon - rise * (middle * sunk - half * Math.sqrt(clearance + sunk * sunk));
    this.offset = offset / this.radius;
    this.half = half / this.radius;
    this.entry = Math.max(1, middle - half) / stretch;
    this.foot = Math.max(1, middle - Math.sqrt(Math.max(0, square - CENTRE_HEIGHT ** 2))) / stretch;
    this.buried = this.foot + SOFTNESS / stretch;
    this.density = ramp(0, half / 2, middle);
    return true;
  }
}

const cut = new Cut();

/**
 * Tells the viewport what an opaque dome round the brush's point is going to cover.
 * @param {Brush} brush @param {number} radius
 */
export function reserveDome(brush, radius) {
  const { width, depth, cloudTops, cloudDistances } = brush.viewport;
  const { horizon, focal, height: eye } = brush.camera;
  cut.radius = radius * FRINGE;
  for (let x = 0; x < width; x += 2) {
    if (!cut.take(brush, x) || cut.density < 1 || Math.abs(cut.offset) >= SOLID) continue;
    const solid = (Math.sqrt(SOLID * SOLID - cut.offset * cut.offset) / cut.half / 2) * (cut.bottom - cut.top);
    const middle = (cut.top + cut.bottom) / 2;
    const top = Math.max(0, middle - solid + 1) | 0;
    const lowest = Math.min(middle + solid, horizon + (focal * eye) / cut.buried) - 2;
    if (top >= cloudTops[x] || top >= horizon || lowest <= horizon) continue;
    const pair = Math.min(x + 1, width - 1);
    const wall = Math.max(depth[x], depth[pair]);
    // A wall just inside the cloud shows through it.
    if (wall >= cut.entry && wall < cut.entry + SOFTNESS) continue;
    cloudTops[x] = cloudTops[pair] = top;
    cloudDistances[x] = cloudDistances[pair] = Math.max((focal * eye) / (lowest - horizon), cut.entry + SOFTNESS);
  }
}

/**
 * Draws it round the brush's point, as opaque as the brush.
 * @param {Brush} brush
 * @param {number} radius
 * @param {Int32Array} shades from shadow to highlight
 * @param {number} churn milliseconds
 */
export function dome(brush, radius, shades, churn) {
  const { viewport, distance, right, air } = brush;
  const haze = air.hazeAt(Math.max(0, Math.sqrt(distance * distance + right * right) - radius));
  let painted = false;
  cut.radius = radius * FRINGE;
  // Columns go in pairs, since nothing about a cloud is sharp, unless a wall's edge parts them.
  for (let x = 0; x < viewport.width; x += 2) {
    if (!cut.take(brush, x)) continue;
    const pair = Math.min(x + 1, viewport.width - 1);
    const hiddenFrom = viewport.hiddenFrom(x, cut.entry);
    const pairHiddenFrom = viewport.hiddenFrom(pair, cut.entry);
    if (Math.min(cut.bottom, Math.max(hiddenFrom, pairHiddenFrom)) <= Math.max(0, cut.top)) continue;
    if (!painted) {
      startPicture(brush, churn);
      for (let tone = 0; tone < 256; tone++) picture.hazed[tone] = mix(shades[tone], air.colour, haze) | OPAQUE;
      painted = true;
    }
    if (hiddenFrom === pairHiddenFrom) {
      drawStrip(brush, x, pair, hiddenFrom);
    } else {
      drawStrip(brush, x, x, hiddenFrom);
      drawStrip(brush, pair, pair, pairHiddenFrom);
    }
  }
}

/** Draws `cut` in one column or two. @param {Brush} brush @param {number} x @param {number} pair @param {number} hiddenFrom */
function drawStrip({ viewport, camera, opacity }, x, pair, hiddenFrom) {
  const { top, bottom, half, entry } = cut;
  const floorRows = camera.focal * camera.height;
  const wall = Math.max(viewport.depth[x], viewport.depth[pair]);
  strip.column = x;
  strip.pair = pair - x;
  strip.across = (((cut.offset + 1) / 2) * (SIZE - 1) * 256) | 0;
  strip.step = ((half * (SIZE - 1) * 0x10000) / (bottom - top)) | 0;
  strip.first = Math.max(0, top + 0.5) | 0;
  strip.start = (((1 - half) / 2) * (SIZE - 1) * 0x10000 + (strip.first + 0.5 - top) * strip.step) | 0;
  strip.end = Math.min(bottom, hiddenFrom, camera.horizon + floorRows / cut.foot) | 0;
  strip.fadeFrom = Math.min(strip.end, camera.horizon + floorRows / cut.buried) | 0;
  strip.wallFrom = wall < entry + SOFTNESS ? viewport.hiddenFrom(x, entry + SOFTNESS) : strip.end;
  strip.wallOpacity = wall < entry ? 256 : (256 * ramp(entry, entry + SOFTNESS, wall)) | 0;
  strip.opacity = (opacity * cut.density) | 0;
  fillStrip(viewport);
}

/** @param {Brush} brush @param {number} churn */
function startPicture({ camera, distance, right }, churn) {
  const bearing = camera.yaw + Math.atan2(right, distance);
  mood.sunRight = (46 * (SUN_Y * Math.cos(bearing) - SUN_X * Math.sin(bearing))) | 0;
  mood.sunFacing = (22 - 24 * (SUN_X * Math.cos(bearing) + SUN_Y * Math.sin(bearing))) | 0;
  // Walking round the cloud brings its other sides into view.
  mood.turn = ((-bearing / Math.PI) * BILLOW_SIZE * 256 + churn * 0.5) | 0;
  mood.lift = (churn * 0.9) | 0;
  paintedRows.fill(0);
}

/** @param {number} column @param {number} rows */
function paintColumn(column, rows) {
  const { sunRight, sunFacing, turn, lift } = mood;
  const { tones, covers } = picture;
  const first = column * SIZE + paintedRows[column];
  paintedRows[column] = Math.max(paintedRows[column], rows);
  for (let at = first; at < column * SIZE + rows; at++) {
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
function fillStrip(viewport) {
  const { tones, covers, stripTones, stripCovers } = picture;
  const { first, end, step } = strip;
  if (first >= end) return;
  const column = Math.min(strip.across >> 8, SIZE - 2);
  const share = strip.across & 255;
  const start = (strip.start = Math.max(0, strip.start));
  const rows = Math.min(SIZE, ((start + (end - first) * step) >> 16) + 2);
  paintColumn(column, rows);
  paintColumn(column + 1, rows);
  for (let texel = start >> 16, at = column * SIZE + texel; texel < rows; texel++, at++) {
    stripTones[texel] = tones[at] + (Math.imul(tones[at + SIZE] - tones[at], share) >> 8);
    stripCovers[texel] = covers[at] + (Math.imul(covers[at + SIZE] - covers[at], share) >> 8);
  }
  stripTones[rows] = stripTones[rows - 1];
  stripCovers[rows] = stripCovers[rows - 1];

  let top = start >> 16;
  while (top < rows && stripCovers[top] < 255) top++;
  let bottom = top;
  while (bottom < rows && stripCovers[bottom + 1] === 255) bottom++;
  const clearUntil = strip.opacity < 256 ? first : Math.max(first, Math.min(end, strip.fadeFrom, strip.wallFrom));
  const solidFrom = clamp(first + Math.ceil(((top << 16) - start) / step), first, clearUntil) | 0;
  const solidUntil = clamp(first + Math.ceil(((bottom << 16) - start) / step), solidFrom, clearUntil) | 0;
  blendRows(viewport, first, solidFrom);
  coverRows(viewport, solidFrom, solidUntil);
  blendRows(viewport, solidUntil, end);
}

/** Rows go in pairs too, but for an odd one at the end. @param {Brush['viewport']} viewport @param {number} from @param {number} until */
function coverRows({ words, width }, from, until) {
  const { stripTones, hazed } = picture;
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
    const colour = (words[at] = words[(at + pair) | 0] = hazed[filtered(stripTones, position)]);
    if ((at = (at + pitch) | 0) < end) words[at] = words[(at + pair) | 0] = colour;
  }
}

/** @param {Brush['viewport']} viewport @param {number} from @param {number} until */
function blendRows({ words, width }, from, until) {
  const { stripTones, stripCovers, hazed } = picture;
  const { opacity, pair, end, fadeFrom, wallFrom, wallOpacity, step } = strip;
  const fade = (0x10000 / Math.max(1, end - fadeFrom)) | 0;
  let position = (strip.start + Math.imul(from - strip.first, step)) | 0;
  for (let row = from; row < until; row++, position = (position + step) | 0) {
    let amount = Math.imul(filtered(stripCovers, position), opacity) >> 8;
    if (amount === 0) continue;
    if (row >= wallFrom) amount = Math.imul(amount, wallOpacity) >> 8;
    if (row >= fadeFrom) amount = Math.imul(amount, Math.imul(end - row, fade)) >> 16;
    const colour = hazed[filtered(stripTones, position)];
    const at = (Math.imul(row, width) + strip.column) | 0;
    const behindPair = words[(at + pair) | 0];
    words[at] = mix(words[at], colour, amount) | OPAQUE;
    words[(at + pair) | 0] = mix(behindPair, colour, amount) | OPAQUE;
  }
}

/** @param {Int32Array} texels @param {number} position in 65,536ths */
function filtered(texels, position) {
  const above = texels[position >> 16];
  return (above + (Math.imul(texels[(position >> 16) + 1] - above, position & 0xffff) >> 16)) | 0;
}
