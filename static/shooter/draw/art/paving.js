// Floor textures, one tile each. Their contrast is low, since most floor is seen at a glancing angle.
import { SITE_PAINT } from './wall-decorations.js';
import { courses } from './masonry.js';
/** @import { Brush } from './brush.js' */

const JOINT = '#5a403a30';

/** @param {Brush} brush */
export function flagstones(brush) {
  brush.band('#e9d9bd', 0, brush.height);
  courses(brush, { width: 20, height: 10, joint: JOINT, thickness: 0.4 });
}

/** @param {Brush} brush */
export function boardwalk(brush) {
  brush.band('#d3b893', 0, brush.height);
  courses(brush, { width: 40, height: 5, joint: '#4a34304a', thickness: 0.35 });
  for (let y = 0; y < brush.height; y += 5) {
    // Every other plank runs on into the next tile, and must keep its colour there.
    if (y % 10 === 0) brush.band(brush.random() < 0.5 ? '#ffffff14' : '#6a44200f', y, 4.5);
    brush.box('#6a442014', brush.random(2, 20), y + brush.random(1, 3.5), brush.random(8, 18), 0.3);
    for (const x of y % 10 ? [18.8, 21.6] : [1.6, 38.8]) for (const up of [1.2, 3.2]) brush.oval(JOINT, x, y + up, 0.3);
  }
}

/** @param {Brush} brush */
export function mosaic(brush) {
  brush.band('#ecd6aa', 0, brush.height);
  for (let x = 0; x <= brush.width; x += 20) {
    for (let y = 0; y <= brush.height; y += 20) {
      brush.box(brush.random() < 0.5 ? '#ffffff1f' : '#8a54200f', x, y, 20, 20);
      brush.box(JOINT, x - 0.2, y, 0.4, 20);
      brush.box(JOINT, x, y - 0.2, 20, 0.4);
    }
  }
  for (let x = 0; x <= brush.width; x += 20) {
    for (let y = 0; y <= brush.height; y += 20) brush.shape('#8ba2bd', [x - 3, y, x, y + 3, x + 3, y, x, y - 3]);
  }
}

/** @param {Brush} brush @param {number} variant */
export function concrete(brush, variant) {
  brush.band(variant === 1 ? '#c6c3bd' : '#cdc9c1', 0, brush.height);
  for (let stain = 0; stain < 7; stain++) {
    brush.oval(
      stain % 2 ? '#ffffff0d' : '#40385008',
      brush.random(10, 30),
      brush.random(10, 30),
      brush.random(4, 9),
      4,
      brush.random(0, 3),
    );
  }
  brush.line(JOINT, 0.6, [0, 0, 40, 0, 40, 40, 0, 40, 0, 0]);
  for (const x of [4, 36]) for (const y of [4, 36]) brush.oval(JOINT, x, y, 0.6);
  if (variant < 2) return;
  brush.box('#9a9ca0', 13, 14, 14, 12);
  for (let x = 14.25; x < 26; x += 2) brush.box('#6a6e7a', x, 15.25, 1, 9.5);
}

/** Stepping stones in a lawn. @param {Brush} brush */
export function lawn(brush) {
  brush.band('#a9b673', 0, brush.height);
  for (let tuft = 0; tuft < 160; tuft++) {
    brush.oval(
      tuft % 2 ? '#b8c27e' : '#99aa68',
      brush.random(1, 39),
      brush.random(1, 39),
      1.1,
      0.5,
      brush.random(0, 3),
    );
  }
  for (let stone = 0; stone < 4; stone++) {
    const corners = [];
    for (let corner = 0; corner < 8; corner++) {
      const angle = ((corner >> 1) + 0.5) * (Math.PI / 2) + (corner % 2 ? 0.16 : -0.16);
      const out = brush.random(10, 11.3);
      corners.push(10 + (stone % 2) * 20 + Math.cos(angle) * out, 10 + (stone >> 1) * 20 + Math.sin(angle) * out);
    }
    brush.line('#8f9c68', 0.9, [...corners, corners[0], corners[1]]);
    brush.shape(brush.random() < 0.5 ? '#ddd5b8' : '#d4cdb2', corners);
  }
}

/** Terracotta in a basket weave. @param {Brush} brush */
export function pavers(brush) {
  brush.band('#c39a80', 0, brush.height);
  const clays = ['#dfb293', '#d9aa8b', '#e3ba9c', '#dcae8c'];
  for (let x = 0; x < brush.width; x += 10) {
    for (let y = 0; y < brush.height; y += 10) {
      for (const half of [0.2, 5.2]) {
        const clay = clays[Math.floor(brush.random(0, 4))];
        if ((x + y) % 20) brush.box(clay, x + half, y + 0.2, 4.6, 9.6);
        else brush.box(clay, x + 0.2, y + half, 9.6, 4.6);
      }
    }
  }
}

/**
 * Paints something on each of some sides of a tile, by turning the brush. `paint` draws it for the east side.
 * @param {Brush} brush @param {number} sides a bit for each, east first @param {() => void} paint
 */
export function alongSides(brush, sides, paint) {
  for (let side = 0; side < 4; side++) {
    if (sides & (1 << side)) paint();
    brush.context.transform(0, -1, 1, 0, 0, brush.height);
  }
}

/** Hatching along the sides where plantable floor ends. @param {Brush} brush @param {number} sides */
export function siteBorder(brush, sides) {
  alongSides(brush, sides, () => {
    brush.box('#3a4256', 34, 0, 6, 40);
    for (let y = -10; y < 40; y += 10) brush.shape(SITE_PAINT, [34, y, 40, y + 5, 40, y + 10, 34, y + 5]);
  });
}

/** Corner ticks, which every plantable tile has. @param {Brush} brush */
export function siteGrid(brush) {
  for (const x of [0, 40]) {
    for (const y of [0, 40]) {
      brush.box(SITE_PAINT, x - 5, y - 0.7, 10, 1.4);
      brush.box(SITE_PAINT, x - 0.7, y - 5, 1.4, 10);
    }
  }
}

/**
 * One quarter of a site's round marking, which is two tiles wide.
 * @param {Brush} brush @param {string} letter @param {number} quarter in reading order
 */
export function siteMarkingQuarter(brush, letter, quarter) {
  const x = quarter % 2 ? 0 : 40;
  const y = quarter < 2 ? 0 : 40;
  brush.oval(SITE_PAINT, x, y, 37);
  brush.oval('#56627c', x, y, 34);
  brush.text(SITE_PAINT, letter, x, y, 58, 80);
}
