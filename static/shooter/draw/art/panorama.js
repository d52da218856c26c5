// The sky's 360° texture, from east through south: clouds, hills, and the far side of the harbour.
import { hexOf, palette } from '../colour.js';
import { HAZE } from '../world/atmosphere.js';
import { SUN_SLOPE, SUN_X, SUN_Y } from '../world/sunlight.js';
/** @import { Brush } from './brush.js' */

export const PANORAMA = { width: 2560, height: 720, texelsPerUnit: 1, mipCount: 0 };
/** A point this many texels above the horizon is 45° up. */
export const TEXELS_PER_SLOPE = 440;
/** The sky pales towards the horizon below this height, and deepens more slowly above it. */
const LOW_SKY = 352;
/** Canvas gradients are dithered, which would defeat the run-length encoding. Stripes this thin are not noticeable. */
const STRIPE = 6;
const CLOUD_COUNT = 36;

/** @param {Brush} brush */
export function bareSky(brush) {
  const low = palette([HAZE, '#efe2d2', '#c9dce4', '#9fc8e6', '#82b7e2', '#6ea8de', '#629dd8']);
  const high = palette(['#629dd8', '#4d88cf']);
  for (let y = 0; y < LOW_SKY; y += STRIPE) brush.band(hexOf(low[Math.floor((y * 256) / LOW_SKY)]), y, STRIPE);
  for (let y = LOW_SKY; y < brush.height; y += 3 * STRIPE) {
    brush.band(hexOf(high[Math.floor(((y - LOW_SKY) * 256) / (brush.height - LOW_SKY))]), y, 3 * STRIPE);
  }
}

/** @param {Brush} brush */
export function panorama(brush) {
  const { width } = brush;
  bareSky(brush);
  sun(brush, (Math.atan2(SUN_Y, SUN_X) / (2 * Math.PI)) * width);
  for (let index = 0; index < CLOUD_COUNT; index++) {
    // Every other cloud is high overhead, and narrow, since the cylinder would bend a wide one.
    const isHigh = index % 2 === 1;
    const y = isHigh ? 330 + ((index * 97) % 290) : 115 + ((index * 71) % 170);
    for (const x of [0, -width]) {
      brush.seed(index);
      cloud(
        brush,
        x + 160 + (index * width) / CLOUD_COUNT,
        y,
        isHigh ? brush.random(24, 40) : 24 + y * 0.17,
        isHigh ? 1.5 : 1,
      );
    }
  }
  hills(brush, '#b3c1d8', 82, 3);
  hills(brush, '#a5b3cd', 56, 5);
  const landmarks = [crane, dome, lighthouse, crane, belfry, dome, belfry, crane, lighthouse, belfry];
  landmarks.forEach((landmark, index) =>
    landmark(brush, ((index + brush.random(0.25, 0.7)) * width) / landmarks.length),
  );
  for (let x = 0; x < width; x += 20) {
    const eaves = brush.random(36, 66);
    brush.shape(x % 60 ? '#bdb9cb' : '#cdc3c9', [x, 0, x + 22, 0, x + 22, eaves, x + 11, eaves + 6, x, eaves]);
  }
  for (let top = 2 * STRIPE; top < 64; top += 2 * STRIPE) brush.band(`${HAZE}22`, 0, top);
}

const FAR_STONE = '#d5cbd0';
const FAR_SHADE = '#aeb0c9';

/** @param {Brush} brush @param {number} x */
function sun(brush, x) {
  const y = SUN_SLOPE * TEXELS_PER_SLOPE;
  for (let radius = 84; radius > 14; radius *= 0.9) brush.oval('#fff3d414', x, y, radius);
  brush.oval('#fffdf2', x, y, 15);
}

/**
 * Flat below, heaped above, and lit from the top.
 * @param {Brush} brush @param {number} x @param {number} y @param {number} size @param {number} heap
 */
function cloud(brush, x, y, size, heap) {
  const puffs = Array.from({ length: 11 }, (_, index) => {
    const across = index / 5 - 1;
    return { x: x + across * size, radius: heap * size * (0.1 + (1 - Math.abs(across)) * brush.random(0.1, 0.3)) };
  });
  const { context } = brush;
  context.save();
  context.beginPath();
  context.rect(x - 2 * size, y, 4 * size, heap * size);
  context.clip();
  ['#d9dcec', '#f4ebe6', '#fffaf0'].forEach((colour, layer) => {
    for (const puff of puffs) {
      const radius = puff.radius * (1 - layer * 0.14);
      brush.oval(colour, puff.x - layer * 1.5, y + puff.radius * (0.35 + layer * 0.2), radius * 1.25, radius);
    }
  });
  context.restore();
  brush.oval('#f4ebe699', x + size * 0.5, y - 5, size * 0.9, 1.6);
}

/** @param {Brush} brush @param {string} colour @param {number} height @param {number} peaks */
function hills(brush, colour, height, peaks) {
  const corners = [brush.width, 0, 0, 0];
  for (let x = 0; x <= brush.width; x += 16) {
    const angle = (x / brush.width) * 2 * Math.PI;
    corners.push(x, height * (1 + 0.3 * Math.sin(angle * peaks) + 0.13 * Math.sin(angle * (4 * peaks + 1))));
  }
  brush.shape(colour, corners);
}

/** @param {Brush} brush @param {number} x */
function crane(brush, x) {
  const steel = '#9aa3c0';
  for (let y = 0; y < 140; y += 14) brush.line(steel, 1.4, [x, y, x + 8, y + 7, x, y + 14]);
  brush.line(steel, 2, [x, 0, x, 140, x + 4, 164, x + 8, 140, x + 8, 0]);
  brush.line(steel, 1.2, [x - 26, 142, x + 4, 164, x + 72, 142, x + 72, 112]);
  brush.box(steel, x - 30, 138, 112, 4);
  brush.box(steel, x - 30, 130, 14, 8);
  brush.box(steel, x + 64, 104, 16, 8);
}

/** @param {Brush} brush @param {number} x */
function dome(brush, x) {
  brush.oval('#94b3c4', x, 104, 27, 32);
  brush.oval('#a9c5cf', x - 5, 107, 19, 27);
  brush.arch(FAR_STONE, x - 3, 132, 6, 15);
  brush.box(FAR_STONE, x - 29, 0, 58, 104);
  brush.box(FAR_SHADE, x + 14, 0, 15, 104);
  for (let at = -22; at < 12; at += 12) brush.arch(FAR_SHADE, x + at, 82, 6, 15);
}

/** @param {Brush} brush @param {number} x */
function belfry(brush, x) {
  brush.box(FAR_STONE, x - 12, 0, 24, 140);
  brush.box(FAR_SHADE, x + 5, 0, 7, 140);
  brush.arch(FAR_SHADE, x - 7, 116, 8, 17);
  brush.shape('#c9a5a2', [x - 15, 140, x + 15, 140, x, 170]);
}

/** @param {Brush} brush @param {number} x */
function lighthouse(brush, x) {
  brush.shape('#ece2df', [x - 15, 0, x + 15, 0, x + 8, 146, x - 8, 146]);
  for (const y of [76, 114]) brush.box('#9aa9c6', x - 14.5 + y / 21, y, 29 - y / 10.5, 17);
  brush.box('#fff3cf', x - 6, 148, 12, 11);
  brush.box('#9aa3c0', x - 12, 145, 24, 4);
  brush.shape('#9aa3c0', [x - 9, 159, x + 9, 159, x, 170]);
}
