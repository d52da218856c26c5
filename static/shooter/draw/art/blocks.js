// Textures for free-standing solids: crates, pillars and Mender's barrier.
import { ashlar, ribs } from './masonry.js';
import { BRASS } from './doors-and-windows.js';
import { FAINT_HIGHLIGHT, FAINT_SHADOW, HIGHLIGHT, SHADOW } from './brush.js';
import { foliage } from './plants.js';
/** @import { Brush } from './brush.js' */
/** @import { Theme } from './themes.js' */

/** The height of one crate. A taller texture has small crates stacked on top. */
const CRATE = 48;

/**
 * @param {Brush} brush @param {string} wood @param {number} x @param {number} y @param {number} width
 * @param {number} height
 */
function timberBox(brush, wood, x, y, width, height) {
  const frame = width / 10;
  brush.box(wood, x, y, width, height);
  brush.box('#5a342030', x, y, width, height);
  for (let plank = x + frame; plank < x + width - frame; plank += 2 * frame) {
    brush.box(brush.random() < 0.5 ? FAINT_HIGHLIGHT : '#0000', plank, y, 2 * frame, height);
    brush.box(SHADOW, plank, y, 0.5, height);
  }
  brush.line(SHADOW, frame, [x + frame, y + frame - 1.25, x + width - frame, y + height - frame - 1.25]);
  brush.line(wood, frame, [x + frame, y + frame, x + width - frame, y + height - frame]);
  for (const left of [x, x + width - frame]) brush.box(wood, left, y, frame, height);
  brush.ledge(wood, x, y, width, frame);
  brush.ledge(wood, x, y + height - frame, width, frame);
  for (const left of [x, x + width - frame]) {
    for (const low of [y, y + height - frame]) {
      brush.box('#5c6470', left, low, frame, frame);
      brush.oval('#aeb5bb', left + frame / 2, low + frame / 2, frame / 6);
    }
  }
}

/** @param {Brush} brush */
export function timberCrate(brush) {
  for (let x = 0; x < brush.width; x += 20) timberBox(brush, x ? '#d9b27c' : '#c99c68', x, CRATE, 20, 24);
  timberBox(brush, '#dcb076', 0, 0, brush.width, CRATE);
  brush.ledge('#f1e8d2', 23, 8, 10, 7);
  for (const y of [9.5, 11, 12.5]) brush.box(SHADOW, 24.5, y, brush.random(4, 7), 0.75);
}

/** @param {Brush} brush @param {Theme} theme */
export function freightCrate(brush, { cargo }) {
  brush.band('#c9ccc6', CRATE, 24);
  ribs(brush, 2, CRATE, 36, 24);
  brush.ledge('#6f7885', 0, CRATE + 21.5, brush.width, 2.5);
  brush.band(cargo, 0, CRATE);
  ribs(brush, 2, 0, 36, CRATE);
  brush.box(cargo, 8, 24, 24, 12);
  brush.text('#f6f1e4', 'Val', 20, 31.5, 9);
  brush.text('#f6f1e4', 'Freight Co', 20, 25.75, 2.8);
  for (const x of [0, 37.5]) brush.box('#4a5362', x, 0, 2.5, brush.height);
  for (const y of [0, CRATE - 3.5]) brush.ledge('#56606e', 0, y, brush.width, 3.5);
}

/** @param {Brush} brush @param {Theme} theme */
export function carvedBlock(brush, { trim, accent, walls }) {
  brush.band(walls[0], 0, brush.height);
  ashlar(brush);
  brush.box(trim, 5, 10, 30, 30);
  brush.box(accent, 7, 12, 26, 26);
  brush.shape(trim, [20, 13, 32, 25, 20, 37, 8, 25]);
  brush.box(trim, 11.5, 16.5, 17, 17);
  brush.oval(accent, 20, 25, 6);
  brush.oval(BRASS, 20, 25, 3.5);
  brush.box(SHADOW, 7, 37, 26, 1);
  for (const y of [0, CRATE - 5, brush.height - 5]) brush.ledge(trim, 0, y, brush.width, 5);
}

/** @param {Brush} brush @param {Theme} theme */
export function planter(brush, { trim, plinth }) {
  brush.band('#48633c', 0, brush.height - 2);
  for (let y = brush.height - 8; y > 12; y -= 8) for (let x = 0; x <= brush.width; x += 10) foliage(brush, x, y, 7);
  brush.band(plinth, 0, 15);
  brush.box(FAINT_SHADOW, 4, 4, 32, 8);
  brush.ledge(trim, 0, 15, brush.width, 3);
}

/** @param {Brush} brush @param {Theme} theme */
export function pillar(brush, { trim, accent, plinth }) {
  brush.band(trim, 0, brush.height);
  for (let x = 3.5; x < brush.width - 3; x += 6) {
    brush.arch(FAINT_SHADOW, x, 17, 3, brush.height - 39);
    brush.box(FAINT_SHADOW, x, 17, 1, brush.height - 41);
  }
  brush.ledge(plinth, 0, 0, brush.width, 10);
  brush.ledge(trim, 0, 10, brush.width, 3);
  brush.ledge(accent, 0, brush.height - 17, brush.width, 7);
  for (let x = 4; x < brush.width; x += 8) brush.oval(BRASS, x, brush.height - 13.5, 1.5);
  brush.ledge(trim, 0, brush.height - 10, brush.width, 4);
  brush.ledge(trim, 0, brush.height - 5, brush.width, 5);
}

/** Faceted jade. @param {Brush} brush @param {number} damage 0 when whole */
export function barrier(brush, damage) {
  const { width, height } = brush;
  brush.band('#5fae9c', 0, height);
  brush.seed(1);
  const facets = ['#4f9c92', '#6dbca6', '#86cdb6', '#58a69a', '#a3dcc8'];
  for (let y = 0; y < height; y += height / 4) {
    for (let x = y % (height / 2) ? -10 : 0; x < width; x += 20) {
      brush.shape(facets[Math.floor(brush.random(0, 5))], [x, y, x + 20, y, x + 10, y + height / 4]);
      brush.line(FAINT_HIGHLIGHT, 0.5, [x, y, x + 10, y + height / 4, x + 20, y]);
    }
  }
  brush.line('#d6f7e8', 2, [0, 0, width, 0, width, height, 0, height, 0, 0]);
  brush.line(HIGHLIGHT, 6, [0, 0, width, 0, width, height, 0, height, 0, 0]);
  for (let crack = 0; crack < damage * 4; crack++) {
    const angle = crack * 2.4;
    const path = [20, 30];
    for (let out = 5; out < 9 + damage * 8; out += 5) {
      path.push(20 + Math.cos(angle) * out + brush.random(-2, 2), 30 + Math.sin(angle) * out + brush.random(-2, 2));
    }
    brush.line('#e8fff6', 1.25, path);
    brush.line('#1f4a50', 0.6, path);
  }
}
