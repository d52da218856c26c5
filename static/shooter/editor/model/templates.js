// The maps to start from: a small one that already plays, and blank ones.
import { applyPaint } from './painting.js';
import { BUILDING, GROUND, NOTHING, indicesIn } from './tiles.js';
/** @import { MapDocument, Place } from '../editor.js' */

const BLANK_SIZE = { spike: { columns: 48, rows: 36 }, deathmatch: { columns: 32, rows: 32 } };
/** @type {Record<'spike' | 'deathmatch', Place[]>} */
const BLANK_PLACES = {
  spike: [
    { letter: 'p', role: 'attack-pen', theme: 'dock', name: 'Attacker Spawn' },
    { letter: 'd', role: 'defence-pen', theme: 'plaza', name: 'Defender Spawn' },
    { letter: 'a', role: 'site', theme: 'temple', name: 'A Site' },
    { letter: 'b', role: 'site', theme: 'works', name: 'B Site' },
    { letter: 'm', role: 'lane', theme: 'plaza', name: 'Mid' },
    { letter: 'g', role: 'lane', theme: 'garden', name: 'A Main' },
    { letter: 's', role: 'lane', theme: 'market', name: 'A Short' },
    { letter: 'r', role: 'lane', theme: 'temple', name: 'A Back' },
    { letter: 'h', role: 'lane', theme: 'dock', name: 'B Main' },
    { letter: 'n', role: 'lane', theme: 'market', name: 'B Short' },
    { letter: 'k', role: 'lane', theme: 'works', name: 'B Back' },
  ],
  deathmatch: [
    { letter: 'm', role: 'lane', theme: 'plaza', name: 'Square' },
    { letter: 'n', role: 'lane', theme: 'market', name: 'Market' },
    { letter: 'g', role: 'lane', theme: 'garden', name: 'Garden' },
    { letter: 'h', role: 'lane', theme: 'dock', name: 'Wharf' },
  ],
};

/** Solid buildings round one yard, with the places that the mode calls for ready to paint. @param {'spike' | 'deathmatch'} mode */
export function blankMap(mode) {
  const size = BLANK_SIZE[mode];
  const [floor, objects, heights] = [BUILDING, NOTHING, GROUND].map((tile) => tile.repeat(size.columns * size.rows));
  /** @type {MapDocument} */
  const solid = { name: 'My Map', mode, places: BLANK_PLACES[mode], ...size, floor, objects, heights };
  const yard = { column: size.columns / 2 - 3, row: size.rows / 2 - 3, columns: 6, rows: 6 };
  return applyPaint(solid, { kind: 'floor', value: 'm' }, new Set(indicesIn(size, yard)));
}
