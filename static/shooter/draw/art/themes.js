// Map themes. Each area has its own materials, so that players can tell at a glance where they are. What only the
// first-person view draws is in `wall-painters.js`, so that the page does not download it as well as the worker.
import { boardwalk, concrete, flagstones, lawn, mosaic, pavers } from './paving.js';
/** @import { Brush } from './brush.js' */

/** @typedef {(brush: Brush, theme: Theme) => void} PaintFunction */
/**
 * @typedef {object} Theme
 * @property {string} name
 * @property {number[]} storeys how many a building may have above its ground floor
 * @property {string[]} walls a building takes one of these colours
 * @property {string} trim
 * @property {string} accent
 * @property {string} plinth
 * @property {string} stone of retaining walls, steps and low walls
 * @property {string} cargo of metal containers: always a blue, so as not to be taken for wood
 * @property {boolean} [festive] its streets are hung with bunting
 * @property {boolean} [ramps] a stair of one level is a ramp
 * @property {(brush: Brush, variant: number) => void} paving
 */

/** @type {Theme} */
const PLAZA = {
  name: 'plaza',
  storeys: [0, 1, 1, 1],
  walls: ['#fbebcb', '#f6cba4'],
  trim: '#fffaee',
  accent: '#3f8794',
  plinth: '#cdbba2',
  stone: '#d6cbbb',
  cargo: '#4386a0',
  paving: flagstones,
  festive: true,
};

/** @type {Theme[]} */
const THEMES = [
  PLAZA,
  {
    name: 'dock',
    storeys: [0, 0, 1, 1],
    walls: ['#f4efe2', '#8fbbd2'],
    trim: '#fffdf6',
    accent: '#3a638c',
    plinth: '#9aa0a4',
    stone: '#adb4b8',
    cargo: '#4a7fb0',
    ramps: true,
    paving: boardwalk,
    festive: true,
  },
  {
    name: 'temple',
    storeys: [0, 0, 1],
    walls: ['#f3d7a0', '#e9bd88'],
    trim: '#fcedcb',
    accent: '#4570b0',
    plinth: '#c9a57a',
    stone: '#dfceb0',
    cargo: '#4570b0',
    paving: mosaic,
  },
  {
    name: 'works',
    storeys: [0, 1, 1],
    walls: ['#c98a6c', '#a3b3ba'],
    trim: '#ddd9cf',
    accent: '#dba23e',
    plinth: '#9b9a9a',
    stone: '#b6b4b0',
    cargo: '#5f86a3',
    ramps: true,
    paving: concrete,
  },
  {
    name: 'garden',
    storeys: [0, 0, 0, 1],
    walls: ['#f5efd9', '#dddab6'],
    trim: '#fffaee',
    accent: '#67865c',
    plinth: '#b9b59c',
    stone: '#c4c3ac',
    cargo: '#4a8896',
    paving: lawn,
  },
  {
    name: 'market',
    storeys: [0, 1, 1],
    walls: ['#fad392', '#eeb0a0'],
    trim: '#fdf3de',
    accent: '#8a5f94',
    plinth: '#b98a6c',
    stone: '#d0b5a4',
    cargo: '#5c76ad',
    paving: pavers,
    festive: true,
  },
  // The range's spray wall. It is bare and pale, so that bullet holes show.
  {
    ...PLAZA,
    name: 'range',
    storeys: [1],
    walls: ['#f1ede4'],
    paving: concrete,
    festive: false,
  },
];

/** @param {string} name */
export function themeNamed(name) {
  return THEMES.find((theme) => theme.name === name) ?? PLAZA;
}
