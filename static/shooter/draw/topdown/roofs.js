// Each theme's roofs. They are darker and busier than any floor, so that it is plain where one can walk.
import { scatter } from '../../numbers.js';
import { INK, lit } from './colours.js';
/** @import { Pen } from './pen.js' */
/** @import { Building } from './plan.js' */

/** A roof painter draws about the origin, its ridge from west to east, given half its length and half its depth. */
/** @typedef {(pen: Pen, long: number, deep: number, colour: string, seed: number) => void} Painter */

/** @type {Record<string, [Painter, string][]>} */
const ROOFS = {
  dock: [
    [sheeted, '#4f9098'],
    [sheeted, '#a8624a'],
    [hipped, '#7c92a4'],
    [hipped, '#b0664a'],
  ],
  plaza: [
    [hipped, '#bf6a48'],
    [hipped, '#b35c44'],
    [hipped, '#c47c50'],
    [terrace, '#b89c7c'],
  ],
  temple: [
    [domed, '#4a948c'],
    [terrace, '#c4a070'],
    [hipped, '#5a9484'],
    [hipped, '#b87a54'],
  ],
  works: [
    [plant, '#9c8c74'],
    [sheeted, '#5c9094'],
    [plant, '#a07860'],
    [sheeted, '#b06c48'],
    [sheeted, '#b89450'],
  ],
  garden: [
    [wooded, '#5e8a54'],
    [hipped, '#b87050'],
    [wooded, '#6c9050'],
    [hipped, '#a86048'],
  ],
  market: [
    [striped, '#b8604c'],
    [hipped, '#c0784a'],
    [terrace, '#a88670'],
    [striped, '#8a5f94'],
    [hipped, '#b06048'],
  ],
};
const COPING = 4;
/** Over every roof, so that the lit floor is the brightest thing on the screen. */
const HAZE = '#3a2c48';

/** @param {Pen} pen @param {Building} building */
export function paintRoof(pen, { x, y, width, height, theme, seed }) {
  const choices = ROOFS[theme.name] ?? ROOFS.plaza;
  const [paint, colour] = choices[Math.floor(scatter(seed, 2) * choices.length)];
  pen
    .box(x, y, width, height)
    .fill(lit(theme.walls[seed % 2], -0.12))
    .stroke(INK, 1, 0.5);
  pen.enter(x + width / 2, y + height / 2);
  // Mirrored across the line to the sun, so that what faced the sun still does.
  if (height > width) pen.context.transform(0, -1, -1, 0, 0, 0);
  const [long, deep] = [Math.max(width, height) / 2 - COPING, Math.min(width, height) / 2 - COPING];
  pen
    .box(-long, -deep, long * 2, deep * 2)
    .stroke(INK, 2, 0.45)
    .fill(colour);
  paint(pen, long, deep, lit(colour, scatter(seed, 3) * 0.14 - 0.08), seed);
  pen.leave();
  pen.box(x, y, width, height).fill(HAZE, 0.22);
}

/** @type {Painter} */
function hipped(pen, long, deep, colour, seed) {
  const ridge = long - deep;
  pen.shape([-long, deep, -ridge, 0, ridge, 0, long, deep]).fill(lit(colour, 0.14));
  pen.shape([-long, -deep, -ridge, 0, -long, deep]).fill(lit(colour, 0.28));
  pen.shape([-long, -deep, -ridge, 0, ridge, 0, long, -deep]).fill(lit(colour, -0.24));
  pen.shape([long, -deep, ridge, 0, long, deep]).fill(lit(colour, -0.38));
  for (let inset = 7; inset < deep; inset += 7) {
    pen.box(inset - long, inset - deep, (long - inset) * 2, (deep - inset) * 2).stroke(INK, 1, 0.15);
  }
  for (const end of [-1, 1]) {
    for (const side of [-1, 1]) pen.line(end * long, side * deep, end * ridge, 0).stroke(lit(colour, 0.3), 2);
  }
  pen.line(-ridge, 0, ridge, 0).stroke(lit(colour, 0.42), 3);
  if (deep < 30) return;
  const chimney = (scatter(seed, 4) * 2 - 1) * ridge;
  fitting(pen, chimney, deep * 0.4, 6, 5, '#d8c4a8');
  pen.box(chimney - 3, deep * 0.4 - 2, 6, 4).fill(INK, 0.7);
}

/** @type {Painter} */
function sheeted(pen, long, deep, colour, seed) {
  pen.box(-long, -deep, long * 2, deep).fill(lit(colour, -0.25));
  pen.box(-long, 0, long * 2, deep).fill(lit(colour, 0.12));
  for (let x = 4 - long; x < long; x += 8) pen.box(x, -deep, 1.6, deep * 2).fill(INK, 0.16);
  pen.line(-long, 0, long, 0).stroke(lit(colour, 0.4), 4);
  for (let x = 28 - long; deep > 30 && x < long - 20; x += 44) {
    if (scatter(seed, x) < 0.65)
      pen
        .box(x - 9, deep * 0.25, 18, deep * 0.45)
        .fill('#a9cdd2')
        .stroke(lit(colour, -0.4), 1.5);
  }
}

/** @type {Painter} */
function domed(pen, long, deep, colour, seed) {
  if (deep < 30) return hipped(pen, long, deep, colour, seed);
  flat(pen, long, deep, '#bca484');
  const radius = deep - 9;
  pen
    .circle(7, -5, radius)
    .fill(INK, 0.28)
    .circle(0, 0, radius + 2)
    .fill('#d8c8a8');
  for (let facet = 0; facet < 12; facet++) {
    const angle = (facet * Math.PI) / 6;
    pen.enter(0, 0, angle).wedge(radius, Math.PI / 12);
    pen
      .fill(lit(colour, 0.34 * Math.cos(angle - Math.PI * 0.75)))
      .stroke(INK, 0.8, 0.25)
      .leave();
  }
  pen
    .circle(0, 0, radius * 0.55)
    .fill('#fff1d0', 0.12)
    .circle(0, 0, 4.5)
    .solid('#e0b54e', 0.6);
}

/** @type {Painter} */
function plant(pen, long, deep, colour, seed) {
  flat(pen, long, deep, colour);
  pen
    .line(6 - long, deep - 9, long - 6, deep - 9)
    .stroke(INK, 6, 0.3)
    .stroke('#c49a4a', 3.5);
  for (let x = 24 - long; deep > 30 && x < long - 18; x += 42) {
    const y = (scatter(seed, x) - 0.65) * (deep - 22);
    fitting(pen, x, y, 14, 13, lit(colour, 0.3));
    pen.enter(x, y).circle(0, 0, 10).fill(lit(colour, -0.5)).star(5, 9, 2.5, x).fill(lit(colour, 0.2)).leave();
  }
}

/** @type {Painter} */
function terrace(pen, long, deep, colour, seed) {
  flat(pen, long, deep, colour);
  if (deep < 30) return;
  fitting(pen, long - 24, 22 - deep, 15, 13, lit(colour, 0.35));
  paintTree(pen, long - 18, deep - 18, 11, '#5e8a54');
  pen.circle(33 - long, -4, 19).fill(INK, 0.25);
  pen
    .enter(27 - long, 0, seed)
    .star(4, 20, 20)
    .fill('#e8d8b8')
    .star(4, 20, 6)
    .fill('#b8604c')
    .leave();
}

/** @type {Painter} */
function striped(pen, long, deep, colour) {
  for (let x = -long; x < long; x += 24) pen.box(x, -deep, Math.min(12, long - x), deep * 2).fill('#e0c8a4', 0.7);
  pen.box(-long, -deep, long * 2, deep).fill('#23244d', 0.28);
  pen.line(-long, 0, long, 0).stroke(lit(colour, -0.4), 2.5);
}

/** @type {Painter} */
function wooded(pen, long, deep, colour, seed) {
  flat(pen, long, deep, lit(colour, -0.3));
  for (let x = 17 - long; x < long - 12; x += 33) {
    for (let y = deep - 17; y > 12 - deep; y -= 33) {
      const luck = scatter(seed + x, y);
      const radius = Math.min(15 + luck * 11, long - Math.abs(x) + 2, deep - Math.abs(y) + 2);
      paintTree(pen, x, y, radius, luck > 0.88 ? '#b87c94' : lit(colour, luck * 0.2 - 0.1));
    }
  }
}

/**
 * A flat roof in its parapet's shadow.
 * @param {Pen} pen @param {number} long @param {number} deep @param {string} colour
 */
function flat(pen, long, deep, colour) {
  pen.box(-long, -deep, long * 2, deep * 2).fill(lit(colour, -0.3));
  pen.box(5 - long, -deep, long * 2 - 5, deep * 2 - 4).fill(colour);
}

/**
 * @param {Pen} pen @param {number} x @param {number} y @param {number} long @param {number} deep
 * @param {string} colour
 */
function fitting(pen, x, y, long, deep, colour) {
  pen.box(x - long + 5, y - deep - 4, long * 2, deep * 2).fill(INK, 0.28);
  pen
    .box(x - long, y - deep, long * 2, deep * 2)
    .fill(colour)
    .stroke(INK, 1, 0.4);
}

/** @param {Pen} pen @param {number} x @param {number} y @param {number} radius @param {string} colour */
export function paintTree(pen, x, y, radius, colour) {
  pen
    .enter(x, y)
    .star(4, radius, radius * 0.92, x)
    .fill(lit(colour, -0.12))
    .stroke(INK, 1, 0.25)
    .leave();
  pen
    .enter(x - radius * 0.2, y + radius * 0.16)
    .star(3, radius * 0.66, radius * 0.6, y)
    .fill(lit(colour, 0.16))
    .leave();
}
