// Textures for lamps, posters, signs and other things on walls.
import { BRASS } from './doors-and-windows.js';
import { FAINT_SHADOW, HIGHLIGHT, SHADOW } from './brush.js';
/** @import { Brush } from './brush.js' */
/** @import { Theme } from './themes.js' */

const IRON = '#3c4252';
const PAPER = '#f3efe6';
const INK = '#22324a';
export const SITE_PAINT = '#f0b84e';
/** More characters than this on one line would be squeezed too thin to read. */
const MAX_SIGN_LINE = 14;

/** @param {Brush} brush */
export function lantern(brush) {
  brush.shape(FAINT_SHADOW, [21, 27, 26, 27, 27, 37, 20, 42]);
  brush.line(IRON, 0.75, [20, 39, 20, 44]);
  brush.oval(IRON, 20, 44, 1.25);
  brush.shape(IRON, [17.5, 29.5, 22.5, 29.5, 24, 38, 20, 41, 16, 38]);
  brush.shape('#ffe9a8', [18.25, 30.5, 21.75, 30.5, 22.9, 37.25, 17.1, 37.25]);
  brush.box(IRON, 19.75, 30, 0.5, 8);
}

/** @param {Brush} brush */
export function lifebuoy(brush) {
  const { context } = brush;
  /** @param {string} colour @param {number} x @param {number} y @param {number} from @param {number} to */
  const curve = (colour, x, y, from, to) => {
    context.beginPath();
    context.arc(x, y, 5.5, from, to);
    Object.assign(context, { strokeStyle: colour, lineWidth: 3.25 }).stroke();
  };
  curve(SHADOW, 20.75, 27, 0, 7);
  curve(PAPER, 20, 28, 0, 7);
  for (let quarter = 0; quarter < 4; quarter++) curve('#dd8a4a', 20, 28, quarter * 1.571 + 0.4, quarter * 1.571 + 1.17);
  brush.line('#a88c62', 0.6, [16, 33, 20, 40, 24, 33]);
  brush.oval(IRON, 20, 40, 0.8);
}

/** A target in the middle of each tile, at the height of a head. @param {Brush} brush */
export function bullseyes(brush) {
  for (let x = 20; x < brush.width; x += 40) {
    for (const [ring, radius] of [9, 8.4, 6, 5.4, 2.5].entries())
      brush.oval(ring % 2 ? PAPER : '#e0764a', x, 32, radius);
  }
}

/** A travel poster and a notice. @param {Brush} brush @param {Theme} theme */
export function posters(brush, { accent }) {
  brush.ledge(PAPER, 6, 18, 17, 23);
  brush.box('#f0c890', 7, 24, 15, 16);
  brush.oval('#e39a5a', 17.5, 34.5, 3);
  brush.box(accent, 7, 24, 15, 4.5);
  brush.shape(PAPER, [13, 29.5, 13, 38, 8.5, 29.5]);
  brush.shape(INK, [8, 29, 17, 29, 15.5, 27.25, 9.5, 27.25]);
  brush.text(INK, 'Regatta', 14.5, 21, 3.2, 14);
  brush.ledge('#e9dcc0', 25, 22, 10, 13);
  for (let y = 24; y < 31; y += 1.5) brush.box(SHADOW, 26.5, y, brush.random(4.5, 7), 0.5);
  brush.box(accent, 26.5, 31.5, 7, 2);
}

/** @param {Brush} brush @param {Theme} theme */
export function pipework(brush, { accent }) {
  for (const x of [7, 12]) {
    brush.box(FAINT_SHADOW, x, 0, 4.5, 44);
    brush.box('#7f8a94', x, 0, 3, 44);
    brush.box(HIGHLIGHT, x + 0.5, 0, 0.75, 44);
    for (const y of [14, 30, 43]) brush.ledge('#5f6975', x - 0.5, y, 4, 2);
  }
  brush.box(IRON, 27, 0, 1, 22);
  brush.ledge('#c7ccc8', 21, 21, 13, 16);
  brush.shape(accent, [24, 29, 31, 29, 27.5, 35]);
  brush.text(INK, '!', 27.5, 31.25, 3.5);
  for (const y of [23, 24.5, 26]) brush.box(SHADOW, 23, y, 9, 0.5);
}

/** A hanging cloth. @param {Brush} brush @param {Theme} theme */
export function banner(brush, { accent }) {
  brush.shape(SHADOW, [14, 42, 29, 42, 29, 12, 21.5, 16, 14, 12]);
  brush.shape(accent, [12.5, 43, 27.5, 43, 27.5, 13, 20, 17.5, 12.5, 13]);
  brush.line(BRASS, 0.5, [14, 43, 14, 16, 20, 19.5, 26, 16, 26, 43]);
  brush.shape(BRASS, [20, 26, 24, 32, 20, 38, 16, 32]);
  brush.oval(accent, 20, 32, 1.75);
  brush.ledge(IRON, 10.5, 43, 19, 1);
}

/** A fluted column. @param {Brush} brush @param {Theme} theme */
export function pilaster(brush, { trim }) {
  brush.box(SHADOW, 15, 0, 12, 46);
  brush.box(trim, 14.5, 0, 11, 46);
  for (let x = 16; x < 25; x += 2.5) brush.box(FAINT_SHADOW, x, 7, 1, 33);
  brush.ledge(trim, 12.5, 0, 15, 5);
  brush.ledge(trim, 13.5, 41.5, 13, 2);
  brush.ledge(trim, 12, 44, 16, 3);
}

/** A tiled wall fountain. @param {Brush} brush @param {Theme} theme */
export function fountain(brush, { trim, accent }) {
  brush.arch(FAINT_SHADOW, 7.5, 0, 26, 41);
  brush.arch(trim, 7, 0, 26, 42);
  brush.arch(accent, 10, 11, 20, 28);
  for (let y = 14; y < 34; y += 4) {
    for (let x = 14; x < 28; x += 4) brush.shape(HIGHLIGHT, [x - 1.5, y, x, y + 1.5, x + 1.5, y, x, y - 1.5]);
  }
  brush.box('#d5ecf5', 19.5, 12, 1, 14);
  brush.oval(BRASS, 20, 26.5, 2.25);
  brush.shape(trim, [11, 0, 29, 0, 33, 11, 7, 11]);
  brush.shape(FAINT_SHADOW, [24, 0, 29, 0, 33, 11, 26, 11]);
  brush.ledge(trim, 5.5, 11, 29, 2.5);
}

/** @param {Brush} brush @param {string} letter */
export function siteMural(brush, letter) {
  brush.shape(INK, [2, 12.5, 33, 12.5, 38, 17.5, 38, 47, 7, 47, 2, 42]);
  brush.text(SITE_PAINT, letter, 20, 31, 33);
  brush.box(SITE_PAINT, 7, 15, 24, 1.25);
}

/** A name board that fills its texture. @param {Brush} brush @param {string} name */
export function streetSign(brush, name) {
  brush.band(PAPER, 0, brush.height);
  brush.box('#2f4f78', 1, 2.5, brush.width - 2, brush.height - 4);
  const lines = signLines(name);
  lines.forEach((line, index) => {
    const [y, size] = lines.length === 1 ? [8.5, 6.5] : [11 - 5 * index, 4.4];
    brush.text(PAPER, line, brush.width / 2, y, size, brush.width - 6);
  });
  brush.band(SHADOW, 0, 1.5);
}

/** A long name takes two lines, broken at the space nearest its middle, or else at its middle. @param {string} name */
export function signLines(name) {
  const characters = [...name];
  if (characters.length <= MAX_SIGN_LINE) return [name];
  const middle = characters.length >> 1;
  const spaces = [...characters.keys()].filter(
    (at) => characters[at] === ' ' && Math.abs(at - middle) < middle / 2 + 1,
  );
  const [cut = middle] = spaces.sort((a, b) => Math.abs(a - middle) - Math.abs(b - middle));
  return [characters.slice(0, cut), characters.slice(cut)].map((line) => line.join('').trim());
}

/** @param {Brush} brush @param {string} letter @param {number} direction 1 for right, -1 for left */
export function directionSign(brush, letter, direction) {
  brush.band(INK, 0, brush.height);
  brush.text(SITE_PAINT, letter, 20 - direction * 10, 8, 14);
  for (const out of [1, 8]) {
    const x = 20 + direction * out;
    brush.line(PAPER, 2.25, [x, 3.5, x + direction * 4.5, 8, x, 12.5]);
  }
}
