// Each theme's paving, a tile at a time. Floors are pale and quiet, so that bodies stand out on them.
import { lit } from './colours.js';
import { TILE, scatter } from './plan.js';
/** @import { Pen } from './pen.js' */
/** @import { Plan } from './plan.js' */

/**
 * A tile is laid with `across` by `down` stones. Every other course is moved along by `stagger` of a stone.
 * @typedef {{ colour: string, accent: string, accents: number, across: number, down: number, stagger: number }} Paving
 * @type {Record<string, Paving>}
 */
const PAVINGS = {
  dock: { colour: '#d2b48a', accent: '#c2a47e', accents: 0.25, across: 1, down: 5, stagger: 0.5 },
  plaza: { colour: '#e6d7ba', accent: '#dcc3a0', accents: 0.12, across: 2, down: 2, stagger: 0 },
  temple: { colour: '#ece2d0', accent: '#c3d4c8', accents: 0.14, across: 1, down: 1, stagger: 0 },
  works: { colour: '#c6c6be', accent: '#b6bbb9', accents: 0.25, across: 1, down: 1, stagger: 0 },
  garden: { colour: '#d6cfa4', accent: '#b4c286', accents: 0.2, across: 2, down: 2, stagger: 0.5 },
  market: { colour: '#e0bc9c', accent: '#d6a888', accents: 0.2, across: 3, down: 4, stagger: 0.5 },
};
const JOINT = 0.9;

/** @param {Pen} pen @param {Plan} plan */
export function paintFloors(pen, plan) {
  for (const theme of new Set(plan.places.map((place) => place.theme))) {
    const tiles = plan.tiles.filter((tile) => tile.place?.theme === theme);
    pave(pen, tiles, PAVINGS[theme] ?? PAVINGS.plaza);
  }
  for (const { x, y, column, row, place } of plan.tiles) {
    if (!place) continue;
    const byWall = !plan.at(column - 1, row)?.place || !plan.at(column + 1, row)?.place;
    pen.enter(x + TILE / 2, y + TILE / 2);
    decorate(pen, place.theme, byWall, scatter(column, row), (column + row) % 2 === 0);
    pen.leave();
  }
}

/** @param {Pen} pen @param {Plan['tiles']} tiles @param {Paving} paving */
function pave({ context }, tiles, { colour, accent, accents, across, down, stagger }) {
  const shades = [colour, lit(colour, 0.13), lit(colour, -0.025)];
  const [width, height] = [TILE / across, TILE / down];
  context.fillStyle = lit(colour, -0.12);
  for (const { x, y } of tiles) context.fillRect(x, y, TILE, TILE);
  for (const { x, column, row } of tiles) {
    for (let course = row * down; course < (row + 1) * down; course++) {
      for (let stone = column * across - 1; stone < (column + 1) * across; stone++) {
        const start = (stone + (course % 2) * stagger) * width;
        const [left, right] = [Math.max(x, start + JOINT), Math.min(x + TILE, start + width)];
        const luck = scatter(stone, course);
        context.fillStyle = luck < accents ? accent : shades[Math.floor(luck * 30) % 3];
        if (right > left) context.fillRect(left, course * height + JOINT, right - left, height - JOINT);
      }
    }
  }
}

/**
 * Flat details about a tile's middle, none of which could be taken for cover.
 * @param {Pen} pen @param {string} theme @param {boolean} byWall @param {number} luck @param {boolean} even
 */
function decorate(pen, theme, byWall, luck, even) {
  if (theme === 'temple' && even) {
    pen.star(2, 8, 8).fill('#6fa9a2', 0.35).star(2, 13, 13).stroke('#c9a562', 1, 0.45);
  } else if (theme === 'garden' && (byWall || luck < 0.12)) {
    for (let tuft = 0; tuft < 9; tuft++) {
      const [x, y] = [scatter(tuft, luck * 999) * 32 - 16, scatter(luck * 999, tuft) * 32 - 16];
      if (tuft < 6) pen.circle(x, y, 9 - tuft).fill(tuft % 2 ? '#a3b878' : '#b1c281', 0.8);
      else pen.circle(x, y, 1.3).fill(tuft % 2 ? '#fff6e0' : '#e8a6b4');
    }
  } else if (theme === 'works' && luck < 0.1) {
    pen.box(-13, -9, 26, 18).fill('#8f989b');
    for (let bar = -2; bar <= 2; bar++) pen.box(bar * 4.6 - 1, -6.5, 2, 13).fill('#667078');
  } else if (theme === 'works' && luck > 0.88) {
    for (const x of [-11, 0]) pen.shape([x, -9, x + 5, -9, x + 12, 0, x + 5, 9, x, 9, x + 7, 0]).fill('#e0b54e', 0.6);
  } else if (theme === 'market' && byWall && luck < 0.16) {
    pen.box(-11, -16, 22, 32).fill(luck < 0.08 ? '#6f9f9a' : '#c98a6a', 0.8);
    pen.box(-8, -13, 16, 26).stroke('#f3e3c0', 1.2).star(2, 5, 8).fill('#f3e3c0');
  } else if (theme === 'plaza' && luck < 0.035) {
    pen.circle(0, 0, 16).fill('#d9bf98').stroke('#c4a57c', 1).star(8, 14, 6).fill('#f4ead2');
  }
}
