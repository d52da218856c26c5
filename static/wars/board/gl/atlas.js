// The sprite atlas: digits and shapes, as alpha masks.
import { TAU } from '../maths.js';

/** The atlas holds these, then the same with a thick edge, then the shapes, then the icons. */
export const LETTERS = '0123456789+-.';
export const SHAPES = { disc: 26, diamond: 27, square: 28, halo: 29, rider: 30, house: 31 };
const FIRST_ICON = 32;
/** As SVG paths, within 48 of the middle. */
const ICONS = {
  flame: 'M2-48C6-24 34-14 34 14a34 33 0 0 1-68 0c0-14 8-22 14-30 2 8 4 12 9 14C-14-20-10-36 2-48z',
  star: 'M0-46 13-15 46-12 21 10 29 43 0 25-29 43-21 10-46-12-13-15z',
  crosshair:
    'M36 0a36 36 0 1 1 0-.1zM25 0a25 25 0 1 0 0 .1zM-5-48H5v34H-5zM-5 14H5v34H-5zM-48-5h34V5h-34zM14-5h34V5H14z',
  shield: 'M0-44 36-32V0C36 22 18 38 0 46-18 38-36 22-36 0v-32z',
  pointer: 'M-15-46h30V0h23L0 46-38 0h23z',
  hourglass: 'M-32-44h64v14L8 0l24 30v14h-64V30L-8 0-32-30z',
  reply: 'M-46-12-8-44v20C26-24 46-2 44 40 34 12 18 2-8 2v20z',
};
export const ATLAS_COLUMNS = 8;
export const ATLAS_ROWS = 6;
const CELL = 128;

/** @typedef {keyof typeof ICONS} Icon */

/** The cell after an icon's holds its thick edge. @param {Icon} icon */
export const iconCell = (icon) => FIRST_ICON + 2 * Object.keys(ICONS).indexOf(icon);

export function drawAtlas() {
  const canvas = Object.assign(document.createElement('canvas'), {
    width: ATLAS_COLUMNS * CELL,
    height: ATLAS_ROWS * CELL,
  });
  const ctx = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d', { willReadFrequently: true }));
  /** @param {number} cell */
  const goTo = (cell) =>
    ctx.setTransform(
      1,
      0,
      0,
      1,
      ((cell % ATLAS_COLUMNS) + 0.5) * CELL,
      (Math.floor(cell / ATLAS_COLUMNS) + 0.5) * CELL,
    );
  /** @param {number} y @param {number} radius */
  const disc = (y, radius, arc = TAU) => {
    ctx.beginPath();
    ctx.arc(0, y, radius, TAU - arc, TAU);
    ctx.fill();
  };

  Object.assign(ctx, {
    font: '800 96px Inter, system-ui, sans-serif',
    textAlign: 'center',
    lineWidth: 22,
    lineJoin: 'round',
  });
  const baseline = ctx.measureText('0').actualBoundingBoxAscent / 2;
  [...LETTERS].forEach((letter, cell) => {
    goTo(cell);
    ctx.fillText(letter, 0, baseline, 64);
    goTo(cell + LETTERS.length);
    ctx.strokeText(letter, 0, baseline, 64);
  });
  Object.values(ICONS).forEach((outline, index) => {
    goTo(FIRST_ICON + 2 * index);
    ctx.fill(new Path2D(outline));
    goTo(FIRST_ICON + 2 * index + 1);
    ctx.stroke(new Path2D(outline));
  });
  goTo(SHAPES.disc);
  disc(0, 58);
  goTo(SHAPES.diamond);
  ctx.fill(new Path2D('M-60 0 0-60 60 0 0 60z'));
  goTo(SHAPES.house);
  ctx.fill(new Path2D('M-48 50V-12L0-56 48-12V50z'));
  goTo(SHAPES.square);
  ctx.fillRect(-40, -40, 80, 80);
  goTo(SHAPES.rider);
  disc(-24, 22);
  disc(42, 38, TAU / 2);
  goTo(SHAPES.halo);
  const halo = ctx.createRadialGradient(0, 0, 0, 0, 0, 60);
  [1, 0.7, 0.3, 0.08, 0].forEach((opacity, step) => halo.addColorStop(step / 4, `rgb(0 0 0 / ${opacity})`));
  ctx.fillStyle = halo;
  disc(0, 60);
  return canvas;
}
