// Everything that is worked out once for a map, and the barriers that come and go in it.
import { barrier } from '../art/blocks.js';
import { siteBorder, siteGrid, siteRoundel } from '../art/paving.js';
import { TextureCache } from '../art/texture-cache.js';
import { clamp, pick, scatter } from '../../numbers.js';
import { stringBunting } from './bunting.js';
import { Face } from './face.js';
import { FINE, Facades, letterOf } from './facades.js';
import { findGates } from './gates.js';
import { Plan, TILE } from './plan.js';
import { Sky } from './sky.js';
import { FloorLight } from './sunlight.js';
/** @import { GameMap, Place } from '../../net/messages.js' */
/** @import { SceneEntity } from '../../scene.js' */

export const BARRIER_HEIGHT = 56;
const BARRIER_STAGES = 4;
const SIDES = [0, 1, 2, 3];

export class Town {
  studio = new TextureCache();
  /** @type {number[]} */
  #barrierTiles = [];
  #barrierCount = 0;
  #barrierFaces;

  /** @param {GameMap} map @param {number} unit what the map's lengths are divided by */
  constructor(map, unit) {
    const plan = (this.plan = new Plan(map));
    this.light = new FloorLight(plan);
    this.sky = new Sky(this.studio);
    this.#barrierFaces = Array.from({ length: BARRIER_STAGES }, (_, damage) => {
      const size = { width: TILE, height: BARRIER_HEIGHT, density: FINE };
      const sheet = this.studio.panel(`barrier ${damage}`, size, (pen) => barrier(pen, damage));
      return SIDES.map((side) => new Face(side, [{ sheet, base: 0, offset: 0 }]).glow());
    });

    const facades = new Facades(plan, this.studio);
    /** Four for each tile; null where nothing shows. */
    this.faces = Array.from({ length: plan.heights.length * 4 }, (_, index) => {
      const [tile, side] = [index >> 2, index & 3];
      const shows = plan.heights[tile] > plan.heights[plan.beside(tile, side)];
      return shows ? new Face(side, facades.tiersOf(tile, side)).bake(plan, tile) : null;
    });

    this.bunting = stringBunting(plan);
    this.gates = findGates(plan);

    const roundels = map.places.filter((place) => place.role === 'site').map((site) => this.#roundelOf(site, unit));
    /** Each tile's floor. */
    this.slabs = plan.places.map((_, tile) =>
      this.#slabOf(
        tile,
        roundels.find((tiles) => tiles.includes(tile)),
      ),
    );
  }

  /** Makes this frame's barriers solid, and no others. @param {SceneEntity[]} things */
  raiseBarriers(things) {
    while (this.#barrierCount > 0) {
      const first = this.#barrierTiles[--this.#barrierCount] * 4;
      this.faces.fill(null, first, first + 4);
    }
    for (let at = 0; at < things.length; at++) {
      const thing = things[at];
      if (thing.kind !== 'barrier' || thing.preview) continue;
      const tile = this.plan.tileUnder(thing.x, thing.y);
      if (!this.plan.isFloor(tile)) continue;
      const damage = clamp(Math.floor((1 - (thing.health ?? 100) / 100) * BARRIER_STAGES + 0.6), 0, BARRIER_STAGES - 1);
      for (const side of SIDES) this.faces[tile * 4 + side] = this.#barrierFaces[damage][side];
      this.#barrierTiles[this.#barrierCount++] = tile;
    }
  }

  /** The open square of four tiles nearest to a site's centre. @param {Place} site @param {number} unit */
  #roundelOf(site, unit) {
    const { plan } = this;
    /** @param {number[]} square */
    const distance = ([tile]) =>
      Math.hypot(
        (plan.columnOf(tile) + 1) * TILE - site.centre.x / unit,
        (plan.rowOf(tile) + 1) * TILE - site.centre.y / unit,
      );
    const squares = plan.places
      .map((_, tile) => [tile, tile + 1, tile + plan.columns, tile + plan.columns + 1])
      .filter((square) => square.every((tile) => plan.places[tile] === site));
    return squares.sort((a, b) => distance(a) - distance(b))[0] ?? [];
  }

  /** @param {number} tile @param {number[] | undefined} roundel */
  #slabOf(tile, roundel) {
    const { plan } = this;
    const theme = plan.themes[tile];
    const place = plan.places[tile];
    if (place?.role !== 'site') {
      const variant = pick([0, 0, 0, 0, 1, 1, 1, 1, 2], scatter(tile, 5));
      return this.studio.slab(`${theme.name} ${variant}`, (pen) => {
        pen.seed(variant);
        theme.paving(pen, variant);
      });
    }
    let border = 0;
    for (const side of SIDES) {
      const next = plan.beside(tile, side);
      if (plan.isFloor(next) && plan.places[next] !== place) border |= 1 << side;
    }
    const quarter = roundel?.indexOf(tile) ?? -1;
    return this.studio.slab(`${place.name} ${border} ${quarter}`, (pen) => {
      theme.paving(pen, 0);
      siteGrid(pen);
      if (quarter >= 0) siteRoundel(pen, letterOf(place), quarter);
      siteBorder(pen, border);
    });
  }
}
