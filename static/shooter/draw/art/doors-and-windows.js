// Door and window textures. Each is painted over a plain wall, in the middle of the texture.
import { ribs } from './masonry.js';
import { FAINT_HIGHLIGHT, FAINT_SHADOW, HIGHLIGHT, SHADOW } from './brush.js';
import { BLOSSOM, blooms, foliage } from './plants.js';
/** @import { Brush } from './brush.js' */
/** @import { Theme } from './themes.js' */

const GLASS = '#4d6f8c';
const IRON = '#3c4252';
export const WOOD = '#9a6a48';
export const BRASS = '#e2bd6a';

/**
 * Glass that mirrors the sky.
 * @param {Brush} brush @param {number} x @param {number} y @param {number} width @param {number} height
 */
function glazing(brush, x, y, width, height) {
  brush.box(GLASS, x, y, width, height);
  brush.shape('#a8cbe059', [x, y + height * 0.25, x + width, y + height * 0.7, x + width, y + height, x, y + height]);
  brush.box(SHADOW, x, y + height - 2, width, 2);
  brush.box(SHADOW, x, y, 1, height - 2);
}

/** @param {Brush} brush @param {Theme} theme */
export function sashWindow(brush, { trim }) {
  brush.ledge(trim, 11.5, 17, 17, 24);
  glazing(brush, 13, 18.5, 14, 21);
  brush.box(trim, 19.5, 18, 1, 22);
  brush.box(trim, 13, 31, 14, 1);
  brush.ledge(trim, 10, 15.5, 20, 2);
  brush.ledge(trim, 10.5, 41, 19, 1.5);
}

/** @param {Brush} brush @param {Theme} theme */
export function shutteredWindow(brush, theme) {
  sashWindow(brush, theme);
  for (const x of [4.5, 28.5]) {
    brush.ledge(theme.accent, x, 18, 7, 22);
    for (let y = 19.5; y < 38; y += 2) brush.box(SHADOW, x + 1, y, 5, 0.5);
  }
}

/** @param {Brush} brush @param {Theme} theme */
export function flowerWindow(brush, theme) {
  shutteredWindow(brush, theme);
  foliage(brush, 20, 18.5, 9, 2.5);
  blooms(brush, BLOSSOM, 20, 19.5, 8.5, 2);
  brush.ledge('#c5764e', 10.5, 13, 19, 4);
}

/** @param {Brush} brush @param {Theme} theme */
export function balcony(brush, { trim, accent }) {
  brush.ledge(trim, 11, 8, 18, 33);
  brush.box(accent, 12.5, 8, 15, 31.5);
  glazing(brush, 14, 15, 5.5, 23);
  glazing(brush, 20.5, 15, 5.5, 23);
  brush.ledge(trim, 9.5, 41, 21, 2);
  brush.shape(SHADOW, [5, 6, 35, 6, 37, 1, 9, 1]);
  brush.ledge(trim, 4, 5.5, 32, 2.5);
  for (let x = 5; x < 35; x += 2.5) brush.box(IRON, x, 8, 0.5, 11);
  brush.box(IRON, 4.5, 19, 31, 1);
  brush.box(IRON, 34.5, 8, 0.5, 11);
}

/** @param {Brush} brush @param {Theme} theme */
export function latticeWindow(brush, { trim }) {
  brush.arch(SHADOW, 11, 14, 19, 28);
  brush.arch(trim, 10.5, 15, 19, 28);
  brush.arch('#3d4468', 13, 16, 14, 24.5);
  for (let y = 16; y < 37; y += 3.5) {
    for (let x = 13; x < 27; x += 3.5) {
      brush.line(trim, 0.5, [x, y, x + 3.5, y + 3.5]);
      brush.line(trim, 0.5, [x + 3.5, y, x, y + 3.5]);
    }
  }
  brush.ledge(trim, 9, 14, 22, 2);
}

/** @param {Brush} brush @param {Theme} theme */
export function factoryWindow(brush, { trim }) {
  glazing(brush, 6, 19, 28, 20);
  for (let x = 6; x <= 34; x += 7) brush.box(IRON, x - 0.5, 19, 1, 20);
  for (let y = 19; y <= 39; y += 6.5) brush.box(IRON, 6, y, 28, 1);
  brush.ledge(trim, 4, 17, 32, 2);
  brush.ledge(trim, 4, 39.5, 32, 3);
}

/** @param {Brush} brush @param {Theme} theme */
export function porthole(brush, { trim, accent }) {
  brush.oval(SHADOW, 20.5, 27, 9.5);
  brush.oval(trim, 20, 28, 9.5);
  brush.oval(accent, 20, 28, 7.75);
  brush.oval(GLASS, 20, 28, 6.5);
  brush.oval('#a8cbe059', 18.5, 30, 4.5, 3, 0.7);
  brush.box(trim, 19.5, 21, 1, 14);
  brush.box(trim, 13, 27.5, 14, 1);
}

/** @param {Brush} brush @param {Theme} theme */
export function door(brush, { trim, accent }) {
  brush.box(FAINT_SHADOW, 8, 0, 25, 42);
  brush.box(trim, 8, 0, 24, 42);
  brush.box(accent, 10.5, 0, 19, 40);
  for (const x of [12.5, 21]) {
    glazing(brush, x, 23, 6.5, 13);
    brush.box(FAINT_SHADOW, x, 5, 6.5, 13);
    brush.box(SHADOW, x, 17.5, 6.5, 0.5);
    brush.box(HIGHLIGHT, x, 5, 6.5, 0.5);
  }
  brush.box(SHADOW, 10.5, 38, 19, 2);
  brush.box(SHADOW, 10.5, 0, 1, 38);
  brush.oval(BRASS, 27.5, 20.5, 0.8);
  brush.ledge(trim, 6.5, 42, 27, 2.5);
  brush.ledge(trim, 7, 0, 26, 2);
}

/** Arched double doors, as wide as the texture allows. @param {Brush} brush @param {Theme} theme */
export function archedDoor(brush, { trim, accent }) {
  const middle = brush.width / 2;
  const half = Math.min(brush.width * 0.28, 19);
  brush.arch(FAINT_SHADOW, middle - half - 3.5, 0, 2 * half + 8, 46);
  brush.arch(trim, middle - half - 3.5, 0, 2 * half + 7, 46.5);
  brush.arch(accent, middle - half, 0, 2 * half, 43);
  brush.arch(SHADOW, middle - half, 0, 2 * half, 43);
  brush.arch(accent, middle - half + 1.5, 0, 2 * half - 1.5, 41);
  for (let x = 0; x < half - 1; x += 3.75) {
    const height = 42 - half + Math.sqrt(half * half - x * x);
    for (const at of [middle - x, middle + x]) brush.box(FAINT_SHADOW, at - 0.25, 0, 0.5, height);
  }
  for (const y of [7, 23]) {
    brush.box(IRON, middle - half, y, 2 * half, 1.5);
    for (let x = 2 - half; x < half; x += 3.75) brush.oval(BRASS, middle + x, y + 0.75, 0.4);
  }
  for (const x of [-2, 2]) brush.oval(BRASS, middle + x, 17, 1);
  brush.shape(trim, [middle - 1.5, 41.5, middle + 1.5, 41.5, middle + 2.5, 47.5, middle - 2.5, 47.5]);
  brush.ledge(trim, middle - half - 4, 0, 2 * half + 8, 1.5);
}

/** A roller door two tiles wide. @param {Brush} brush @param {Theme} theme */
export function loadingBay(brush, { accent }) {
  brush.box(IRON, 7, 0, 66, 43);
  brush.box('#b9c0c2', 11, 0, 58, 41);
  brush.box(accent, 11, 15, 58, 9);
  for (let y = 2.5; y < 41; y += 3) brush.box(FAINT_SHADOW, 11, y, 58, 0.75);
  brush.text('#f6f1e4', 'Keep clear', 40, 19.5, 5.5);
  brush.box(SHADOW, 11, 37, 58, 4);
  for (const x of [7, 69]) {
    for (let y = 0; y < 20; y += 6) brush.shape('#e8b84a', [x, y, x + 4, y + 3, x + 4, y + 6, x, y + 3]);
  }
  brush.ledge('#6f7885', 5, 41, 70, 5);
}

/** Braced sliding doors two tiles wide. @param {Brush} brush @param {Theme} theme */
export function boathouseDoors(brush, { trim, accent }) {
  for (const x of [12, 41]) {
    brush.box(SHADOW, x - 1, 0, 30, 41);
    brush.box(accent, x, 0, 27, 41);
    ribs(brush, x, 0, 27, 41);
    brush.line(trim, 1.5, [x + 1, 2, x + 26, 40]);
    brush.line(trim, 1.5, [x + 26, 2, x + 1, 40]);
    brush.line(trim, 2, [x + 1, 0, x + 1, 40, x + 26, 40, x + 26, 2, x + 1, 2]);
  }
  brush.ledge(IRON, 6, 42, 68, 2);
}

/** A shop front under a striped awning, as wide as the texture allows. @param {Brush} brush @param {Theme} theme */
export function stall(brush, { accent }) {
  const width = brush.width - 12;
  brush.box(WOOD, 6, 0, width, 40);
  brush.box('#4a3d4c', 8, 15, width - 4, 25);
  ribs(brush, 6, 0, width, 14);
  brush.box(WOOD, 8, 25, width - 4, 1);
  const goods = ['#e8a13c', '#b9c060', '#c8705a', '#ecd27a', '#8f7aa8'];
  for (let x = 8, tray = 0; x < width; x += 8, tray++) {
    for (let piece = 0; piece < 5; piece++) {
      brush.oval(goods[tray % 5], x + 1.75 + (piece % 3) * 2.25 + (piece > 2 ? 1.1 : 0), piece > 2 ? 20 : 18.2, 1.25);
    }
    brush.ledge('#c79a66', x + 0.5, 15, 7, 3);
    brush.arch(goods[(tray + 2) % 5], x + 2, 26, 3, brush.random(3.5, 6));
  }
  brush.ledge('#b88556', 5, 13, width + 2, 2);
  brush.box(SHADOW, 5, 30, width + 4, 8);
  const stripes = brush.width / 4 - 1;
  for (let stripe = 0; stripe < stripes; stripe++) {
    const colour = stripe % 2 === 0 ? accent : '#faf1de';
    const low = 2 + stripe * 4;
    const pitch = (brush.width - 10) / stripes;
    brush.shape(colour, [low, 38, low + 4.1, 38, 5.1 + (stripe + 1) * pitch, 47, 5 + stripe * pitch, 47]);
    brush.oval(colour, low + 2, 36, 2);
    brush.box(colour, low, 36, 4, 2);
  }
  brush.box(FAINT_SHADOW, 2, 36, brush.width - 4, 2);
  brush.box(FAINT_HIGHLIGHT, 3, 38, brush.width - 6, 2);
}
