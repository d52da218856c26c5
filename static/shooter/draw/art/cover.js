// The sides and tops of cover. Bullets go through wood and nothing else, so each material keeps one look in every
// theme: wood is orange and braced, metal is blue and ribbed, and stone is pale and laid in courses.
import { LEVEL } from '../../net/terrain.js';
import { FAINT_HIGHLIGHT, FAINT_SHADOW, HIGHLIGHT, SHADOW } from './brush.js';
import { courses, ribs } from './masonry.js';
import { alongSides } from './paving.js';
import { capstones } from './terraces.js';
import { paintersOf } from './wall-painters.js';
/** @import { Brush } from './brush.js' */
/** @import { Theme } from './themes.js' */

export const TIMBERS = ['#e0aa66', '#d69c5c', '#e4b578'];
const STEEL = '#434c5c';
const BRIGHT_STEEL = '#c3ccd4';
const STENCIL = '#f6f1e4';

/**
 * @param {Brush} brush @param {string} wood @param {number} x @param {number} y @param {number} width
 * @param {number} height
 */
function timberBox(brush, wood, x, y, width, height) {
  const frame = Math.min(width, height) < 30 ? 2.5 : 4;
  brush.box(wood, x, y, width, height);
  brush.box('#5a342030', x, y, width, height);
  const plankWidth = (width - 2 * frame) / Math.round(width / 9);
  for (let plank = x + frame; plank < x + width - frame - 1; plank += plankWidth) {
    brush.box(brush.random() < 0.5 ? FAINT_HIGHLIGHT : '#0000', plank, y, plankWidth, height);
    brush.box(
      '#5a34201c',
      plank + brush.random(1.5, plankWidth - 1),
      y + brush.random(0, height / 2),
      0.25,
      height / 2,
    );
    brush.box(SHADOW, plank, y, 0.5, height);
  }
  brush.line(SHADOW, frame, [x + frame, y + frame - 1.25, x + width - frame, y + height - frame - 1.25]);
  brush.line(wood, frame, [x + frame, y + frame, x + width - frame, y + height - frame]);
  for (const left of [x, x + width - frame]) brush.box(wood, left, y, frame, height);
  brush.box(wood, x, y, width, frame);
  brush.box(HIGHLIGHT, x, y + frame - 0.5, width, 0.5);
  brush.ledge(wood, x, y + height - frame, width, frame);
  for (const left of [x, x + width - frame]) {
    for (const low of [y, y + height - frame]) {
      brush.box('#6b5a50', left, low, frame, frame);
      brush.oval('#c4b8a8', left + frame / 2, low + frame / 2, frame / 6);
    }
  }
}

/** A low crate, a tall one, or a tall one with small ones on top. @param {Brush} brush @param {string} wood */
export function crateSide(brush, wood) {
  const height = Math.min(brush.height, 2 * LEVEL);
  for (let y = height; y < brush.height; y += LEVEL) {
    for (const x of [0, 20]) timberBox(brush, TIMBERS[x ? 2 : 1], x, y, 20, LEVEL);
  }
  timberBox(brush, wood, 0, 0, brush.width, height);
  const label = height > LEVEL ? 8 : 4.5;
  brush.ledge('#f1e8d2', 25, label, 9, 6);
  for (const y of [1.25, 2.5, 3.75]) brush.box(SHADOW, 26.25, label + y, brush.random(4, 6.5), 0.75);
}

/** @param {Brush} brush @param {string} wood @param {boolean} isStack */
export function crateTop(brush, wood, isStack) {
  if (!isStack) return timberBox(brush, wood, 0, 0, brush.width, brush.height);
  for (const y of [0, 20]) for (const x of [0, 20]) timberBox(brush, TIMBERS[x === y ? 2 : 1], x, y, 20, 20);
}

/**
 * One tile of a container, which may be several long. A side that is one tile wide has the doors.
 * @param {Brush} brush @param {Theme} theme @param {boolean} endsLeft @param {boolean} endsRight
 */
export function containerSide(brush, { cargo }, endsLeft, endsRight) {
  const { width, height } = brush;
  brush.band(cargo, 0, height);
  if (endsLeft && endsRight) {
    for (let y = 7; y < height - 8; y += 9) {
      for (const x of [4.5, 21.5]) {
        brush.box(SHADOW, x, y, 14, 6);
        brush.box(cargo, x + 0.5, y, 13.5, 5);
        brush.box(HIGHLIGHT, x, y, 14, 0.5);
      }
    }
    brush.box(STEEL, 19.5, 0, 1, height);
    for (const x of [9, 15.5, 23.5, 30]) {
      brush.box(SHADOW, x + 0.5, 0, 1.25, height);
      brush.box(BRIGHT_STEEL, x, 0, 1, height);
      brush.ledge(BRIGHT_STEEL, x < 20 ? x - 3 : x, height * 0.35 + (x % 2) * 2, 4, 1);
    }
  } else {
    for (let pass = 0; pass < 2; pass++) ribs(brush, 0, 0, width, height);
    if (endsLeft) {
      brush.box(cargo, 9, height / 2 - 2, 26, 14);
      brush.text(STENCIL, 'Val', 22, height / 2 + 6.5, 10);
      brush.text(STENCIL, 'Freight Co', 22, height / 2 + 0.25, 2.8);
    }
  }
  for (const y of [0, height - 3.5]) brush.ledge(STEEL, 0, y, width, 3.5);
  for (const x of [...(endsLeft ? [0] : []), ...(endsRight ? [width - 3] : [])]) {
    brush.box(STEEL, x, 0, 3, height);
    brush.box(HIGHLIGHT, x + 0.5, 0, 0.5, height);
    for (const y of [0, height - 3.5]) {
      brush.box(BRIGHT_STEEL, x, y, 3, 3.5);
      brush.oval(STEEL, x + 1.5, y + 1.75, 0.7, 1);
    }
  }
}

/** @param {Brush} brush @param {Theme} theme @param {number} edges a bit for each side where the container ends */
export function containerTop(brush, { cargo }, edges) {
  brush.band(cargo, 0, brush.height);
  brush.band(FAINT_HIGHLIGHT, 0, brush.height);
  // The ribs run across its length.
  const runsNorth = (edges & 0b0101) === 0b0101;
  alongSides(brush, runsNorth ? 0b10 : 0b01, () => {
    for (let pass = 0; pass < 2; pass++) ribs(brush, 0, 0, brush.width, brush.height);
  });
  alongSides(brush, edges, () => {
    brush.box(STEEL, 37, 0, 3, 40);
    brush.box(HIGHLIGHT, 39.25, 0, 0.75, 40);
  });
}

/** @param {Brush} brush @param {Theme} theme */
export function lowWallSide(brush, theme) {
  brush.band(theme.stone, 0, brush.height);
  brush.band(HIGHLIGHT, 0, brush.height);
  courses(brush, { width: 40 / 3, height: 5, joint: '#4a405040' });
  brush.ledge(theme.trim, 0, brush.height - 4, brush.width, 4);
  for (const x of [0, 20]) brush.box(FAINT_SHADOW, x, brush.height - 4, 0.5, 4);
  paintersOf(theme).lowWall.side?.(brush, theme);
}

/** @param {Brush} brush @param {Theme} theme @param {number} edges a bit for each side where the wall ends */
export function lowWallTop(brush, theme, edges) {
  brush.band(theme.stone, 0, brush.height);
  brush.band(HIGHLIGHT, 0, brush.height);
  courses(brush, { width: 20, height: 20, joint: FAINT_SHADOW });
  paintersOf(theme).lowWall.top?.(brush, theme);
  capstones(brush, theme, edges);
}
