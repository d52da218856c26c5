// Textures for pillars and Mender's barrier.
import { BRASS } from './doors-and-windows.js';
import { FAINT_HIGHLIGHT, FAINT_SHADOW, HIGHLIGHT } from './brush.js';
/** @import { Brush } from './brush.js' */
/** @import { Theme } from './themes.js' */

/** @param {Brush} brush @param {Theme} theme */
export function pillar(brush, { trim, accent, plinth }) {
  brush.band(trim, 0, brush.height);
  for (let x = 3.5; x < brush.width - 3; x += 6) {
    brush.arch(FAINT_SHADOW, x, 17, 3, brush.height - 39);
    brush.box(FAINT_SHADOW, x, 17, 1, brush.height - 41);
  }
  brush.ledge(plinth, 0, 0, brush.width, 10);
  brush.ledge(trim, 0, 10, brush.width, 3);
  brush.ledge(accent, 0, brush.height - 17, brush.width, 7);
  for (let x = 4; x < brush.width; x += 8) brush.oval(BRASS, x, brush.height - 13.5, 1.5);
  brush.ledge(trim, 0, brush.height - 10, brush.width, 4);
  brush.ledge(trim, 0, brush.height - 5, brush.width, 5);
}

/** Faceted jade. @param {Brush} brush @param {number} damage 0 when whole */
export function barrier(brush, damage) {
  const { width, height } = brush;
  brush.band('#5fae9c', 0, height);
  brush.seed(1);
  const facets = ['#4f9c92', '#6dbca6', '#86cdb6', '#58a69a', '#a3dcc8'];
  for (let y = 0; y < height; y += height / 4) {
    for (let x = y % (height / 2) ? -10 : 0; x < width; x += 20) {
      brush.shape(facets[Math.floor(brush.random(0, 5))], [x, y, x + 20, y, x + 10, y + height / 4]);
      brush.line(FAINT_HIGHLIGHT, 0.5, [x, y, x + 10, y + height / 4, x + 20, y]);
    }
  }
  brush.line('#d6f7e8', 2, [0, 0, width, 0, width, height, 0, height, 0, 0]);
  brush.line(HIGHLIGHT, 6, [0, 0, width, 0, width, height, 0, height, 0, 0]);
  for (let crack = 0; crack < damage * 4; crack++) {
    const angle = crack * 2.4;
    const path = [20, 26];
    for (let out = 5; out < 9 + damage * 8; out += 5) {
      path.push(20 + Math.cos(angle) * out + brush.random(-2, 2), 26 + Math.sin(angle) * out + brush.random(-2, 2));
    }
    brush.line('#e8fff6', 1.25, path);
    brush.line('#1f4a50', 0.6, path);
  }
}
