// Roofs from above, by theme. They are darker and busier than any floor, so that the walkable area stands out.
import { hash01 } from '../../numbers.js';
import { INK, shade } from './colours.js';
/** @import { Graphics } from './graphics.js' */
/** @import { Building } from './map-layout.js' */

/** Draws a roof about the origin, with its ridge from west to east. */
/** @typedef {(gfx: Graphics, halfLength: number, halfDepth: number, colour: string, seed: number) => void} PaintFunction */

/** @type {Record<string, [PaintFunction, string][]>} */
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
    [industrial, '#9c8c74'],
    [sheeted, '#5c9094'],
    [industrial, '#a07860'],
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
const PARAPET_WIDTH = 4;
/** Laid over every roof, so that visible floor is the brightest thing on the screen. */
const HAZE = '#3a2c48';

/** @param {Graphics} gfx @param {Building} building */
export function paintRoof(gfx, { x, y, width, height, theme, seed }) {
  const choices = ROOFS[theme.name] ?? ROOFS.plaza;
  const [paint, colour] = choices[Math.floor(hash01(seed, 2) * choices.length)];
  gfx
    .box(x, y, width, height)
    .fill(shade(theme.walls[seed % 2], -0.12))
    .stroke(INK, 1, 0.5);
  gfx.push(x + width / 2, y + height / 2);
  // Mirror across the direction of the sun, so that the lit slopes still face it.
  if (height > width) gfx.context.transform(0, -1, -1, 0, 0, 0);
  const [halfLength, halfDepth] = [
    Math.max(width, height) / 2 - PARAPET_WIDTH,
    Math.min(width, height) / 2 - PARAPET_WIDTH,
  ];
  gfx
    .box(-halfLength, -halfDepth, halfLength * 2, halfDepth * 2)
    .stroke(INK, 2, 0.45)
    .fill(colour);
  paint(gfx, halfLength, halfDepth, shade(colour, hash01(seed, 3) * 0.14 - 0.08), seed);
  gfx.pop();
  gfx.box(x, y, width, height).fill(HAZE, 0.22);
}

/** @type {PaintFunction} */
function hipped(gfx, halfLength, halfDepth, colour, seed) {
  const ridge = halfLength - halfDepth;
  gfx.shape([-halfLength, halfDepth, -ridge, 0, ridge, 0, halfLength, halfDepth]).fill(shade(colour, 0.14));
  gfx.shape([-halfLength, -halfDepth, -ridge, 0, -halfLength, halfDepth]).fill(shade(colour, 0.28));
  gfx.shape([-halfLength, -halfDepth, -ridge, 0, ridge, 0, halfLength, -halfDepth]).fill(shade(colour, -0.24));
  gfx.shape([halfLength, -halfDepth, ridge, 0, halfLength, halfDepth]).fill(shade(colour, -0.38));
  for (let inset = 7; inset < halfDepth; inset += 7) {
    gfx
      .box(inset - halfLength, inset - halfDepth, (halfLength - inset) * 2, (halfDepth - inset) * 2)
      .stroke(INK, 1, 0.15);
  }
  for (const end of [-1, 1]) {
    for (const side of [-1, 1])
      gfx.line(end * halfLength, side * halfDepth, end * ridge, 0).stroke(shade(colour, 0.3), 2);
  }
  gfx.line(-ridge, 0, ridge, 0).stroke(shade(colour, 0.42), 3);
  if (halfDepth < 30) return;
  const chimney = (hash01(seed, 4) * 2 - 1) * ridge;
  roofBox(gfx, chimney, halfDepth * 0.4, 6, 5, '#d8c4a8');
  gfx.box(chimney - 3, halfDepth * 0.4 - 2, 6, 4).fill(INK, 0.7);
}

/** @type {PaintFunction} */
function sheeted(gfx, halfLength, halfDepth, colour, seed) {
  gfx.box(-halfLength, -halfDepth, halfLength * 2, halfDepth).fill(shade(colour, -0.25));
  gfx.box(-halfLength, 0, halfLength * 2, halfDepth).fill(shade(colour, 0.12));
  for (let x = 4 - halfLength; x < halfLength; x += 8) gfx.box(x, -halfDepth, 1.6, halfDepth * 2).fill(INK, 0.16);
  gfx.line(-halfLength, 0, halfLength, 0).stroke(shade(colour, 0.4), 4);
  for (let x = 28 - halfLength; halfDepth > 30 && x < halfLength - 20; x += 44) {
    if (hash01(seed, x) < 0.65)
      gfx
        .box(x - 9, halfDepth * 0.25, 18, halfDepth * 0.45)
        .fill('#a9cdd2')
        .stroke(shade(colour, -0.4), 1.5);
  }
}

/** @type {PaintFunction} */
function domed(gfx, halfLength, halfDepth, colour, seed) {
  if (halfDepth < 30) return hipped(gfx, halfLength, halfDepth, colour, seed);
  flat(gfx, halfLength, halfDepth, '#bca484');
  const radius = halfDepth - 9;
  gfx
    .circle(7, -5, radius)
    .fill(INK, 0.28)
    .circle(0, 0, radius + 2)
    .fill('#d8c8a8');
  for (let facet = 0; facet < 12; facet++) {
    const angle = (facet * Math.PI) / 6;
    gfx.push(0, 0, angle).wedge(radius, Math.PI / 12);
    gfx
      .fill(shade(colour, 0.34 * Math.cos(angle - Math.PI * 0.75)))
      .stroke(INK, 0.8, 0.25)
      .pop();
  }
  gfx
    .circle(0, 0, radius * 0.55)
    .fill('#fff1d0', 0.12)
    .circle(0, 0, 4.5)
    .fillOutlined('#e0b54e', 0.6);
}

/** @type {PaintFunction} */
function industrial(gfx, halfLength, halfDepth, colour, seed) {
  flat(gfx, halfLength, halfDepth, colour);
  gfx
    .line(6 - halfLength, halfDepth - 9, halfLength - 6, halfDepth - 9)
    .stroke(INK, 6, 0.3)
    .stroke('#c49a4a', 3.5);
  for (let x = 24 - halfLength; halfDepth > 30 && x < halfLength - 18; x += 42) {
    const y = (hash01(seed, x) - 0.65) * (halfDepth - 22);
    roofBox(gfx, x, y, 14, 13, shade(colour, 0.3));
    gfx.push(x, y).circle(0, 0, 10).fill(shade(colour, -0.5)).star(5, 9, 2.5, x).fill(shade(colour, 0.2)).pop();
  }
}

/** @type {PaintFunction} */
function terrace(gfx, halfLength, halfDepth, colour, seed) {
  flat(gfx, halfLength, halfDepth, colour);
  if (halfDepth < 30) return;
  roofBox(gfx, halfLength - 24, 22 - halfDepth, 15, 13, shade(colour, 0.35));
  paintTree(gfx, halfLength - 18, halfDepth - 18, 11, '#5e8a54');
  gfx.circle(33 - halfLength, -4, 19).fill(INK, 0.25);
  gfx
    .push(27 - halfLength, 0, seed)
    .star(4, 20, 20)
    .fill('#e8d8b8')
    .star(4, 20, 6)
    .fill('#b8604c')
    .pop();
}

/** @type {PaintFunction} */
function striped(gfx, halfLength, halfDepth, colour) {
  for (let x = -halfLength; x < halfLength; x += 24)
    gfx.box(x, -halfDepth, Math.min(12, halfLength - x), halfDepth * 2).fill('#e0c8a4', 0.7);
  gfx.box(-halfLength, -halfDepth, halfLength * 2, halfDepth).fill('#23244d', 0.28);
  gfx.line(-halfLength, 0, halfLength, 0).stroke(shade(colour, -0.4), 2.5);
}

/** @type {PaintFunction} */
function wooded(gfx, halfLength, halfDepth, colour, seed) {
  flat(gfx, halfLength, halfDepth, shade(colour, -0.3));
  for (let x = 17 - halfLength; x < halfLength - 12; x += 33) {
    for (let y = halfDepth - 17; y > 12 - halfDepth; y -= 33) {
      const variation = hash01(seed + x, y);
      const radius = Math.min(15 + variation * 11, halfLength - Math.abs(x) + 2, halfDepth - Math.abs(y) + 2);
      paintTree(gfx, x, y, radius, variation > 0.88 ? '#b87c94' : shade(colour, variation * 0.2 - 0.1));
    }
  }
}

/**
 * A flat roof in its parapet's shadow.
 * @param {Graphics} gfx @param {number} halfLength @param {number} halfDepth @param {string} colour
 */
function flat(gfx, halfLength, halfDepth, colour) {
  gfx.box(-halfLength, -halfDepth, halfLength * 2, halfDepth * 2).fill(shade(colour, -0.3));
  gfx.box(5 - halfLength, -halfDepth, halfLength * 2 - 5, halfDepth * 2 - 4).fill(colour);
}

/**
 * @param {Graphics} gfx @param {number} x @param {number} y @param {number} halfLength @param {number} halfDepth
 * @param {string} colour
 */
function roofBox(gfx, x, y, halfLength, halfDepth, colour) {
  gfx.box(x - halfLength + 5, y - halfDepth - 4, halfLength * 2, halfDepth * 2).fill(INK, 0.28);
  gfx
    .box(x - halfLength, y - halfDepth, halfLength * 2, halfDepth * 2)
    .fill(colour)
    .stroke(INK, 1, 0.4);
}

/** @param {Graphics} gfx @param {number} x @param {number} y @param {number} radius @param {string} colour */
function paintTree(gfx, x, y, radius, colour) {
  gfx
    .push(x, y)
    .star(4, radius, radius * 0.92, x)
    .fill(shade(colour, -0.12))
    .stroke(INK, 1, 0.25)
    .pop();
  gfx
    .push(x - radius * 0.2, y + radius * 0.16)
    .star(3, radius * 0.66, radius * 0.6, y)
    .fill(shade(colour, 0.16))
    .pop();
}
