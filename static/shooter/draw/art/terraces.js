// Textures for changes of level: retaining walls, steps and ramps.
import { LEVEL } from '../../net/terrain.js';
import { RISER, STEP_COUNT, TREAD } from '../world/tile-map.js';
import { FAINT_HIGHLIGHT, FAINT_SHADOW, HIGHLIGHT, SHADOW } from './brush.js';
import { courses } from './masonry.js';
import { alongSides } from './paving.js';
/** @import { Brush } from './brush.js' */
/** @import { PaintFunction, Theme } from './themes.js' */

const COPING = 3.5;
const LIP_COLOUR = '#434c5c';

/** @param {Brush} brush @param {Theme} theme */
export function stonework(brush, { stone }) {
  brush.band(stone, 0, brush.height);
  brush.band('#2a235012', 0, brush.height);
  courses(brush, { width: 20, height: 6, joint: '#3a305038' });
}

/** The face of a ledge. Its pale coping, over a deep shadow, marks the lip. @param {Brush} brush @param {Theme} theme @param {PaintFunction} [decorate] */
export function retainingWall(brush, theme, decorate) {
  const lip = brush.height - COPING;
  stonework(brush, theme);
  brush.band(FAINT_SHADOW, lip - 3, 3);
  brush.ledge(theme.trim, 0, lip, brush.width, COPING);
  for (const x of [9.75, 29.75]) brush.box(SHADOW, x, lip, 0.5, COPING);
  decorate?.(brush, theme);
}

/** Runs `paint` as it is for something that rises to the right, or else mirrored. @param {Brush} brush @param {boolean} risesRight @param {() => void} paint */
function rising({ context, width }, risesRight, paint) {
  context.save();
  if (!risesRight) context.transform(-1, 0, 0, 1, width, 0);
  paint();
  context.restore();
}

/** The side of a flight, clear above the steps. @param {Brush} brush @param {Theme} theme @param {boolean} risesRight */
export function stepsSide(brush, theme, risesRight) {
  stonework(brush, theme);
  rising(brush, risesRight, () => {
    for (let step = 0; step < STEP_COUNT; step++) {
      const y = brush.height - LEVEL + step * RISER;
      brush.ledge(theme.trim, step * TREAD, y, 2 * TREAD, RISER);
      brush.context.clearRect(step * TREAD, y + RISER, TREAD, LEVEL);
    }
  });
}

/** The side of a ramp. @param {Brush} brush @param {Theme} theme @param {boolean} risesRight */
export function rampSide(brush, theme, risesRight) {
  const { width, height } = brush;
  stonework(brush, theme);
  rising(brush, risesRight, () => {
    /** @type {(colour: string, from: number, to: number) => void} */
    const stripe = (colour, from, to) =>
      brush.shape(colour, [0, height - LEVEL + from, width, height + from, width, height + to, 0, height - LEVEL + to]);
    stripe(SHADOW, -COPING - 1.25, -COPING);
    stripe(theme.trim, -COPING, 1);
  });
}

/** The top `RISER` units of this texture are one riser. @param {Brush} brush @param {Theme} theme */
export function riser(brush, { stone, trim }) {
  brush.band(stone, 0, brush.height);
  brush.band(FAINT_SHADOW, 0, brush.height);
  brush.band(FAINT_SHADOW, brush.height - 1.5, 1.5);
  brush.band(trim, brush.height - 0.75, 0.75);
}

/** Eight treads from above. Each has a pale nosing, so that they can be told apart from the top. @param {Brush} brush @param {Theme} theme @param {number} up the side that they rise to */
export function treads(brush, { stone, trim }, up) {
  brush.band(stone, 0, brush.height);
  alongSides(brush, 1 << up, () => {
    for (let step = 0; step < STEP_COUNT; step++) {
      const x = step * TREAD;
      for (let y = step % 2 ? -10 : 0; y < brush.height; y += 20) {
        if (y >= 0 && y < 30) brush.box(brush.random() < 0.5 ? FAINT_HIGHLIGHT : '#5a34200d', x, y, TREAD, 20);
        brush.box(FAINT_SHADOW, x, y, TREAD, 0.4);
      }
      brush.box(trim, x, 0, 1.25, brush.height);
      brush.box(FAINT_SHADOW, x + 1.25, 0, 0.3, brush.height);
      for (const shaded of [0.6, 1.4]) brush.box(FAINT_SHADOW, x + TREAD - shaded, 0, shaded, brush.height);
    }
  });
}

/** The theme's paving, with cleats across it for grip. @param {Brush} brush @param {Theme} theme @param {number} up */
export function ramp(brush, theme, up) {
  alongSides(brush, 1 << ((up + 1) & 3), () => {
    theme.paving(brush, 0);
    for (let y = 2; y < brush.height; y += 5) {
      brush.band(SHADOW, y, 1);
      brush.band(HIGHLIGHT, y + 1, 0.5);
    }
  });
}

/** The coping along the edges of a wall or a ledge, from above. @param {Brush} brush @param {Theme} theme @param {number} edges */
export function capstones(brush, { trim }, edges) {
  alongSides(brush, edges, () => brush.box(SHADOW, 33.25, 0, 1, 40));
  alongSides(brush, edges, () => {
    brush.box(trim, 34, 0, 6, 40);
    for (const y of [9.75, 29.75]) brush.box(SHADOW, 34, y, 6, 0.4);
  });
  alongSides(brush, edges, () => brush.box(FAINT_SHADOW, 39.25, 0, 0.75, 40));
}

/**
 * A ledge from above. The floor below may be paved just the same, so its lip has a bold line.
 * @param {Brush} brush @param {Theme} theme @param {number} edges
 * @param {number} corners a bit for each side at whose clockwise end the lips of two other tiles meet
 */
export function ledgeLip(brush, theme, edges, corners) {
  capstones(brush, theme, edges);
  alongSides(brush, corners, () => brush.box(theme.trim, 34, 0, 6, 6));
  for (const [colour, width] of /** @type {const} */ ([
    [theme.accent, 3],
    [LIP_COLOUR, 1],
  ])) {
    alongSides(brush, edges, () => brush.box(colour, 40 - width, 0, width, 40));
    alongSides(brush, corners, () => brush.box(colour, 40 - width, 0, width, width));
  }
}
