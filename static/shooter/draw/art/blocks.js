// Solids that stand alone: crates, pillars and Mender's barrier.
import { ashlar, ribs } from './masonry.js';
import { BRASS } from './openings.js';
import { FAINT_HIGHLIGHT, FAINT_SHADOW, HIGHLIGHT, SHADOW } from './pen.js';
import { foliage } from './plants.js';
/** @import { Pen } from './pen.js' */
/** @import { Theme } from './themes.js' */

/** One crate is this high; a taller panel has small ones stacked on it. */
const CRATE = 48;

/**
 * @param {Pen} pen @param {string} wood @param {number} x @param {number} y @param {number} width
 * @param {number} height
 */
function timberBox(pen, wood, x, y, width, height) {
  const frame = width / 10;
  pen.box(wood, x, y, width, height);
  pen.box('#5a342030', x, y, width, height);
  for (let plank = x + frame; plank < x + width - frame; plank += 2 * frame) {
    pen.box(pen.roll() < 0.5 ? FAINT_HIGHLIGHT : '#0000', plank, y, 2 * frame, height);
    pen.box(SHADOW, plank, y, 0.5, height);
  }
  pen.line(SHADOW, frame, [x + frame, y + frame - 1.25, x + width - frame, y + height - frame - 1.25]);
  pen.line(wood, frame, [x + frame, y + frame, x + width - frame, y + height - frame]);
  for (const left of [x, x + width - frame]) pen.box(wood, left, y, frame, height);
  pen.ledge(wood, x, y, width, frame);
  pen.ledge(wood, x, y + height - frame, width, frame);
  for (const left of [x, x + width - frame]) {
    for (const low of [y, y + height - frame]) {
      pen.box('#5c6470', left, low, frame, frame);
      pen.oval('#aeb5bb', left + frame / 2, low + frame / 2, frame / 6);
    }
  }
}

/** @param {Pen} pen */
export function timberCrate(pen) {
  for (let x = 0; x < pen.width; x += 20) timberBox(pen, x ? '#d9b27c' : '#c99c68', x, CRATE, 20, 24);
  timberBox(pen, '#dcb076', 0, 0, pen.width, CRATE);
  pen.ledge('#f1e8d2', 23, 8, 10, 7);
  for (const y of [9.5, 11, 12.5]) pen.box(SHADOW, 24.5, y, pen.roll(4, 7), 0.75);
}

/** @param {Pen} pen @param {Theme} theme */
export function freightCrate(pen, { cargo }) {
  pen.band('#c9ccc6', CRATE, 24);
  ribs(pen, 2, CRATE, 36, 24);
  pen.ledge('#6f7885', 0, CRATE + 21.5, pen.width, 2.5);
  pen.band(cargo, 0, CRATE);
  ribs(pen, 2, 0, 36, CRATE);
  pen.box(cargo, 8, 24, 24, 12);
  pen.text('#f6f1e4', 'Val', 20, 31.5, 9);
  pen.text('#f6f1e4', 'Freight Co', 20, 25.75, 2.8);
  for (const x of [0, 37.5]) pen.box('#4a5362', x, 0, 2.5, pen.height);
  for (const y of [0, CRATE - 3.5]) pen.ledge('#56606e', 0, y, pen.width, 3.5);
}

/** @param {Pen} pen @param {Theme} theme */
export function carvedBlock(pen, { trim, accent, walls }) {
  pen.band(walls[0], 0, pen.height);
  ashlar(pen);
  pen.box(trim, 5, 10, 30, 30);
  pen.box(accent, 7, 12, 26, 26);
  pen.shape(trim, [20, 13, 32, 25, 20, 37, 8, 25]);
  pen.box(trim, 11.5, 16.5, 17, 17);
  pen.oval(accent, 20, 25, 6);
  pen.oval(BRASS, 20, 25, 3.5);
  pen.box(SHADOW, 7, 37, 26, 1);
  for (const y of [0, CRATE - 5, pen.height - 5]) pen.ledge(trim, 0, y, pen.width, 5);
}

/** @param {Pen} pen @param {Theme} theme */
export function planter(pen, { trim, plinth }) {
  pen.band('#48633c', 0, pen.height - 2);
  for (let y = pen.height - 8; y > 12; y -= 8) for (let x = 0; x <= pen.width; x += 10) foliage(pen, x, y, 7);
  pen.band(plinth, 0, 15);
  pen.box(FAINT_SHADOW, 4, 4, 32, 8);
  pen.ledge(trim, 0, 15, pen.width, 3);
}

/** @param {Pen} pen @param {Theme} theme */
export function pillar(pen, { trim, accent, plinth }) {
  pen.band(trim, 0, pen.height);
  for (let x = 3.5; x < pen.width - 3; x += 6) {
    pen.arch(FAINT_SHADOW, x, 17, 3, pen.height - 39);
    pen.box(FAINT_SHADOW, x, 17, 1, pen.height - 41);
  }
  pen.ledge(plinth, 0, 0, pen.width, 10);
  pen.ledge(trim, 0, 10, pen.width, 3);
  pen.ledge(accent, 0, pen.height - 17, pen.width, 7);
  for (let x = 4; x < pen.width; x += 8) pen.oval(BRASS, x, pen.height - 13.5, 1.5);
  pen.ledge(trim, 0, pen.height - 10, pen.width, 4);
  pen.ledge(trim, 0, pen.height - 5, pen.width, 5);
}

/** Faceted jade. @param {Pen} pen @param {number} damage 0 when whole */
export function barrier(pen, damage) {
  const { width, height } = pen;
  pen.band('#5fae9c', 0, height);
  pen.seed(1);
  const facets = ['#4f9c92', '#6dbca6', '#86cdb6', '#58a69a', '#a3dcc8'];
  for (let y = 0; y < height; y += height / 4) {
    for (let x = y % (height / 2) ? -10 : 0; x < width; x += 20) {
      pen.shape(facets[Math.floor(pen.roll(0, 5))], [x, y, x + 20, y, x + 10, y + height / 4]);
      pen.line(FAINT_HIGHLIGHT, 0.5, [x, y, x + 10, y + height / 4, x + 20, y]);
    }
  }
  pen.line('#d6f7e8', 2, [0, 0, width, 0, width, height, 0, height, 0, 0]);
  pen.line(HIGHLIGHT, 6, [0, 0, width, 0, width, height, 0, height, 0, 0]);
  for (let crack = 0; crack < damage * 4; crack++) {
    const angle = crack * 2.4;
    const path = [20, 30];
    for (let out = 5; out < 9 + damage * 8; out += 5) {
      path.push(20 + Math.cos(angle) * out + pen.roll(-2, 2), 30 + Math.sin(angle) * out + pen.roll(-2, 2));
    }
    pen.line('#e8fff6', 1.25, path);
    pen.line('#1f4a50', 0.6, path);
  }
}
