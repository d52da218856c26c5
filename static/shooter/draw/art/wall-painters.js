// What each theme's walls are made of, and what is on them.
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
import { ivy, pottedTree } from './plants.js';
import { battlements, factoryRoof, hedgeTop, slateRoof, terracottaRoof } from './roofs.js';
import { flowerBed, frieze, hazardStripes, mooringRing, niche, trailingPlants } from './stone-decorations.js';
/** @import { Brush } from './brush.js' */
/** @import { PaintFunction, Theme } from './themes.js' */

/**
 * @typedef {object} WallPainters
 * @property {PaintFunction[]} masonry the material that goes with each of the theme's wall colours
 * @property {PaintFunction[]} street what a tile of the ground floor may have
 * @property {PaintFunction} frontage what two tiles of it may share
 * @property {PaintFunction[]} upstairs
 * @property {(brush: Brush, theme: Theme, ornate: boolean) => void} roof
 * @property {(PaintFunction | undefined)[]} ledges what the tiles of a retaining wall have, in turn
 * @property {{side?: PaintFunction, top?: PaintFunction}} lowWall
 */

/** @type {WallPainters} */
const PLAZA = {
  masonry: [plaster, plaster],
  street: [door, flowerWindow, lantern, fountain],
  frontage: archedDoor,
  upstairs: [shutteredWindow, balcony],
  roof: terracottaRoof,
  ledges: [undefined, niche, undefined, trailingPlants],
  lowWall: { side: frieze },
};

/** By the theme's name. @type {Record<string, WallPainters>} */
const PAINTERS = {
  plaza: PLAZA,
  dock: {
    masonry: [clapboard, clapboard],
    street: [door, sashWindow, lifebuoy, posters],
    frontage: boathouseDoors,
    upstairs: [shutteredWindow, porthole],
    roof: slateRoof,
    ledges: [undefined, mooringRing],
    lowWall: {},
  },
  temple: {
    masonry: [ashlar, ashlar],
    street: [latticeWindow, pilaster, banner, fountain],
    frontage: archedDoor,
    upstairs: [latticeWindow, banner],
    roof: battlements,
    ledges: [frieze],
    lowWall: { side: frieze },
  },
  works: {
    masonry: [brick, corrugated],
    street: [factoryWindow, pipework, door, posters],
    frontage: loadingBay,
    upstairs: [factoryWindow],
    roof: factoryRoof,
    ledges: [hazardStripes],
    lowWall: { side: hazardStripes },
  },
  garden: {
    masonry: [plaster, ashlar],
    street: [ivy, pottedTree, fountain, ivy, latticeWindow],
    frontage: archedDoor,
    upstairs: [flowerWindow],
    roof: hedgeTop,
    ledges: [trailingPlants, undefined, niche],
    lowWall: { side: trailingPlants, top: flowerBed },
  },
  market: {
    masonry: [plaster, plaster],
    street: [stall, door, posters, lantern],
    frontage: stall,
    upstairs: [flowerWindow, balcony],
    roof: terracottaRoof,
    ledges: [niche, undefined],
    lowWall: { side: frieze },
  },
  range: {
    ...PLAZA,
    masonry: [() => {}],
    street: [bullseyes],
    frontage: bullseyes,
    upstairs: [],
  },
};

/** @param {Theme} theme */
export const paintersOf = (theme) => PAINTERS[theme.name];
