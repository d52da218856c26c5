// The gates that keep each team in its spawn area during the buy phase.
import { SIDE_X, SIDE_Y, TILE } from './tile-map.js';
/** @import { GroundSegment } from '../effects/light-walls.js' */
/** @import { TileMap } from './tile-map.js' */

export const GATE_HEIGHT = 60;

/** The tile edges where a spawn area's floor meets other floor. @param {TileMap} tileMap @returns {GroundSegment[]} */
export function findGates(tileMap) {
  return tileMap.places.flatMap((place, tile) => {
    if (!place?.role.endsWith('-pen')) return [];
    const open = [0, 1, 2, 3].filter((side) => {
      const next = tileMap.places[tileMap.neighbour(tile, side)];
      return next && next.role !== place.role;
    });
    return open.map((side) => {
      const x = tileMap.columnOf(tile) + (1 + SIDE_X[side]) / 2;
      const y = tileMap.rowOf(tile) + (1 + SIDE_Y[side]) / 2;
      const [halfX, halfY] = [SIDE_Y[side] / 2, SIDE_X[side] / 2];
      const gate = {
        fromX: (x - halfX) * TILE,
        fromY: (y - halfY) * TILE,
        x: (x + halfX) * TILE,
        y: (y + halfY) * TILE,
      };
      /** @type {(x: number, y: number) => number} */
      const groundAt = (x, y) =>
        Math.max(...[tile, tileMap.neighbour(tile, side)].map((each) => tileMap.terrain.heightIn(each, x, y)));
      return { ...gate, fromZ: groundAt(gate.fromX, gate.fromY), z: groundAt(gate.x, gate.y) };
    });
  });
}
