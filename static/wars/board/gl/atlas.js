// The sprite atlas: digits and shapes, as alpha masks.
import { LETTERS, SHAPES } from '../badges.js';
import { TAU } from '../maths.js';

export const ATLAS_COLUMNS = 8;
export const ATLAS_ROWS = 4;
const CELL = 128;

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
