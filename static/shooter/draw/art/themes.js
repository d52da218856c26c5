// Map themes. Each area has its own materials, so that players can tell at a glance where they are.
import { banner, bullseyes, fountain, lantern, lifebuoy, pilaster, pipework, posters } from './wall-decorations.js';
import { ashlar, brick, clapboard, corrugated, plaster } from './masonry.js';
import {
  archedDoor,
  balcony,
  boathouseDoors,
  door,
  factoryWindow,
  flowerWindow,
  latticeWindow,
} from './doors-and-windows.js';
import { loadingBay, porthole, sashWindow, shutteredWindow, stall } from './doors-and-windows.js';
import { boardwalk, concrete, flagstones, lawn, mosaic, pavers } from './paving.js';
import { ivy, pottedTree } from './plants.js';
import { battlements, factoryRoof, hedgeTop, slateRoof, terracottaRoof } from './roofs.js';
import { flowerBed, frieze, hazardStripes, mooringRing, niche, trailingPlants } from './stone-decorations.js';
/** @import { Brush } from './brush.js' */

/** @typedef {(brush: Brush, theme: Theme) => void} PaintFunction */
/**
 * @typedef {object} Theme
 * @property {string} name
 * @property {number[]} storeys how many a building may have above its ground floor
 * @property {string[]} walls a building takes one of these colours,
 * @property {PaintFunction[]} masonry and the material that goes with it
 * @property {string} trim
 * @property {string} accent
 * @property {string} plinth
 * @property {string} stone of retaining walls, steps and low walls
 * @property {string} cargo of metal containers: always a blue, so as not to be taken for wood
 * @property {PaintFunction[]} street what a tile of the ground floor may have
 * @property {PaintFunction} frontage what two tiles of it may share
 * @property {PaintFunction[]} upstairs
 * @property {(brush: Brush, theme: Theme, ornate: boolean) => void} roof
 * @property {boolean} [festive] its streets are hung with bunting
 * @property {boolean} [ramps] a stair of one level is a ramp
 * @property {(PaintFunction | undefined)[]} ledges what the tiles of a retaining wall have, in turn
 * @property {{side?: PaintFunction, top?: PaintFunction}} lowWall
 * @property {(brush: Brush, variant: number) => void} paving
 */

/** @type {Theme} */
const PLAZA = {
  name: 'plaza',
  storeys: [0, 1, 1, 1],
  walls: ['#fbebcb', '#f6cba4'],
  masonry: [plaster, plaster],
  trim: '#fffaee',
  accent: '#3f8794',
  plinth: '#cdbba2',
  stone: '#d6cbbb',
  cargo: '#4386a0',
  street: [door, flowerWindow, lantern, fountain],
  frontage: archedDoor,
  upstairs: [shutteredWindow, balcony],
  roof: terracottaRoof,
  ledges: [undefined, niche, undefined, trailingPlants],
  lowWall: { side: frieze },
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
    masonry: [clapboard, clapboard],
    trim: '#fffdf6',
    accent: '#3a638c',
    plinth: '#9aa0a4',
    stone: '#adb4b8',
    cargo: '#4a7fb0',
    street: [door, sashWindow, lifebuoy, posters],
    frontage: boathouseDoors,
    upstairs: [shutteredWindow, porthole],
    roof: slateRoof,
    ramps: true,
    ledges: [undefined, mooringRing],
    lowWall: {},
    paving: boardwalk,
    festive: true,
  },
  {
    name: 'temple',
    storeys: [0, 0, 1],
    walls: ['#f3d7a0', '#e9bd88'],
    masonry: [ashlar, ashlar],
    trim: '#fcedcb',
    accent: '#4570b0',
    plinth: '#c9a57a',
    stone: '#dfceb0',
    cargo: '#4570b0',
    street: [latticeWindow, pilaster, banner, fountain],
    frontage: archedDoor,
    upstairs: [latticeWindow, banner],
    roof: battlements,
    ledges: [frieze],
    lowWall: { side: frieze },
    paving: mosaic,
  },
  {
    name: 'works',
    storeys: [0, 1, 1],
    walls: ['#c98a6c', '#a3b3ba'],
    masonry: [brick, corrugated],
    trim: '#ddd9cf',
    accent: '#dba23e',
    plinth: '#9b9a9a',
    stone: '#b6b4b0',
    cargo: '#5f86a3',
    street: [factoryWindow, pipework, door, posters],
    frontage: loadingBay,
    upstairs: [factoryWindow],
    roof: factoryRoof,
    ramps: true,
    ledges: [hazardStripes],
    lowWall: { side: hazardStripes },
    paving: concrete,
  },
  {
    name: 'garden',
    storeys: [0, 0, 0, 1],
    walls: ['#f5efd9', '#dddab6'],
    masonry: [plaster, ashlar],
    trim: '#fffaee',
    accent: '#67865c',
    plinth: '#b9b59c',
    stone: '#c4c3ac',
    cargo: '#4a8896',
    street: [ivy, pottedTree, fountain, ivy, latticeWindow],
    frontage: archedDoor,
    upstairs: [flowerWindow],
    roof: hedgeTop,
    ledges: [trailingPlants, undefined, niche],
    lowWall: { side: trailingPlants, top: flowerBed },
    paving: lawn,
  },
  {
    name: 'market',
    storeys: [0, 1, 1],
    walls: ['#fad392', '#eeb0a0'],
    masonry: [plaster, plaster],
    trim: '#fdf3de',
    accent: '#8a5f94',
    plinth: '#b98a6c',
    stone: '#d0b5a4',
    cargo: '#5c76ad',
    street: [stall, door, posters, lantern],
    frontage: stall,
    upstairs: [flowerWindow, balcony],
    roof: terracottaRoof,
    ledges: [niche, undefined],
    lowWall: { side: frieze },
    paving: pavers,
    festive: true,
  },
  // The range's spray wall. It is bare and pale, so that bullet holes show.
  {
    ...PLAZA,
    name: 'range',
    storeys: [1],
    walls: ['#f1ede4'],
    masonry: [() => {}],
    street: [bullseyes],
    frontage: bullseyes,
    upstairs: [],
    paving: concrete,
    festive: false,
  },
];

/** @param {string} name */
export function themeNamed(name) {
  return THEMES.find((theme) => theme.name === name) ?? PLAZA;
}
