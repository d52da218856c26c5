// Map themes. Each area has its own materials, so that players can tell at a glance where they are.
import { carvedBlock, freightCrate, planter, timberCrate } from './blocks.js';
import { banner, fountain, lantern, lifebuoy, pilaster, pipework, posters } from './wall-decorations.js';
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
 * @property {string} cargo
 * @property {PaintFunction[]} street what a tile of the ground floor may have
 * @property {PaintFunction} frontage what two tiles of it may share
 * @property {PaintFunction[]} upstairs
 * @property {(brush: Brush, theme: Theme, ornate: boolean) => void} roof
 * @property {boolean} [festive] its streets are hung with bunting
 * @property {PaintFunction[]} crates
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
  cargo: '#4f8796',
  street: [door, flowerWindow, lantern, fountain],
  frontage: archedDoor,
  upstairs: [shutteredWindow, balcony],
  roof: terracottaRoof,
  crates: [timberCrate],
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
    cargo: '#4a7fa6',
    street: [door, sashWindow, lifebuoy, posters],
    frontage: boathouseDoors,
    upstairs: [shutteredWindow, porthole],
    roof: slateRoof,
    crates: [timberCrate, freightCrate],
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
    cargo: '#4570b0',
    street: [latticeWindow, pilaster, banner, fountain],
    frontage: archedDoor,
    upstairs: [latticeWindow, banner],
    roof: battlements,
    crates: [carvedBlock, timberCrate],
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
    cargo: '#d39c3c',
    street: [factoryWindow, pipework, door, posters],
    frontage: loadingBay,
    upstairs: [factoryWindow],
    roof: factoryRoof,
    crates: [freightCrate],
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
    cargo: '#67865c',
    street: [ivy, pottedTree, fountain, ivy, latticeWindow],
    frontage: archedDoor,
    upstairs: [flowerWindow],
    roof: hedgeTop,
    crates: [planter],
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
    cargo: '#8a5f94',
    street: [stall, door, posters, lantern],
    frontage: stall,
    upstairs: [flowerWindow, balcony],
    roof: terracottaRoof,
    crates: [timberCrate],
    paving: pavers,
    festive: true,
  },
];

/** @param {string} name */
export function themeNamed(name) {
  return THEMES.find((theme) => theme.name === name) ?? PLAZA;
}
