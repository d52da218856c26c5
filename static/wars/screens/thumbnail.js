// A small top-down picture of a map, for the menu.
import { element } from '../../shared/dom.js';
import { centre } from '../board/hexes.js';
import { SIDE_COLOURS } from '../board/index.js';
/** @import { Hex } from '../board/board.js' */
/** @import { MapPreview } from '../net/messages.js' */

const PIXELS = 192;
/** @type {Record<string, string>} */
const COLOURS = { w: '#2b7fa8', s: '#e2cf9a', g: '#7fae56', f: '#3f7a45', m: '#9b9792' };
const [ROAD, BUILDING, OUTLINE] = ['#6d6459', '#ffc857', '#0e1620'];

/** @param {MapPreview['position']} position */
export function thumbnail({ rows, roads, buildings, units }) {
  const canvas = element('canvas', { width: PIXELS, height: PIXELS, 'aria-hidden': true });
  const ctx = canvas.getContext('2d');
  if (!ctx) return canvas;
  const [width, height] = centre([rows[0].length - 1, rows.length - 1]);
  const scale = PIXELS / (Math.max(width, height) + 2.5);
  ctx.setTransform(scale, 0, 0, scale, (PIXELS - width * scale) / 2, (PIXELS - height * scale) / 2);

  /** @type {(hex: Hex, colour: string, radius: number) => void} */
  const paint = (hex, colour, radius) => {
    const [x, y] = centre(hex);
    ctx.beginPath();
    for (let corner = 0; corner < 6; corner++) {
      ctx.lineTo(x + radius * Math.cos((corner * Math.PI) / 3), y + radius * Math.sin((corner * Math.PI) / 3));
    }
    ctx.fillStyle = colour;
    ctx.fill();
  };
  rows.forEach((letters, row) => [...letters].forEach((letter, column) => paint([column, row], COLOURS[letter], 1.06)));
  for (const hex of roads) paint(hex, ROAD, 0.7);
  for (const hex of buildings.flatMap(({ pieces }) => pieces)) paint(hex, BUILDING, 0.9);
  for (const { at } of units) paint(at, OUTLINE, 0.95);
  for (const { at, side } of units) paint(at, SIDE_COLOURS[side], 0.72);
  return canvas;
}
