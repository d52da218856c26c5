// The textures, lighting and scenery that are built once for a map. Barriers are added to its faces each frame.
import { barrier } from '../art/blocks.js';
import { siteBorder, siteGrid, siteMarkingQuarter } from '../art/paving.js';
import { TextureCache } from '../art/texture-cache.js';
import { clamp, pick, hash01 } from '../../numbers.js';
import { placeBunting } from './bunting.js';
import { Face } from './face.js';
import { HIGH_RESOLUTION, Facades, letterOf } from './facades.js';
import { findGates } from './gates.js';
import { TileMap, TILE } from './tile-map.js';
import { Sky } from './sky.js';
import { FloorLightmap } from './sunlight.js';
/** @import { GameMap, Place } from '../../net/messages.js' */
/** @import { SceneEntity } from '../../scene.js' */

export const BARRIER_HEIGHT = 56;
const BARRIER_STAGES = 4;
/** Texture variants, repeated by how common they are. */
const FLOOR_VARIANTS = [0, 0, 0, 0, 1, 1, 1, 1, 2];
const SIDES = [0, 1, 2, 3];

export class StaticWorld {
  textures = new TextureCache();
  /** @type {number[]} */
  #barrierTiles = [];
  #barrierCount = 0;
  #barrierFaces;

  /** @param {GameMap} map @param {number} unit what the map's lengths are divided by */
  constructor(map, unit) {
    const tileMap = (this.tileMap = new TileMap(map));
    this.light = new FloorLightmap(tileMap);
    this.sky = new Sky(this.textures);
    this.#barrierFaces = Array.from({ length: BARRIER_STAGES }, (_, damage) => {
      const size = { width: TILE, height: BARRIER_HEIGHT, texelsPerUnit: HIGH_RESOLUTION };
      const lazyTexture = this.textures.wallTexture(`barrier ${damage}`, size, (brush) => barrier(brush, damage));
      return SIDES.map((side) => new Face(side, [{ lazyTexture, base: 0, offset: 0 }]).makeEmissive());
    });

    const facades = new Facades(tileMap, this.textures);
    /** Four for each tile; null where nothing shows. */
    this.faces = Array.from({ length: tileMap.heights.length * 4 }, (_, index) => {
      const [tile, side] = [index >> 2, index & 3];
      const shows = tileMap.heights[tile] > tileMap.heights[tileMap.neighbour(tile, side)];
      return shows ? new Face(side, facades.sectionsOf(tile, side)).bake(tileMap, tile) : null;
    });

    this.bunting = placeBunting(tileMap);
    this.gates = findGates(tileMap);

    const siteMarkings = map.places
      .filter((place) => place.role === 'site')
      .map((site) => this.#siteMarkingOf(site, unit));
    /** Each tile's floor texture. */
    this.floorTextures = tileMap.places.map((_, tile) =>
      this.#floorTextureOf(
        tile,
        siteMarkings.find((tiles) => tiles.includes(tile)),
      ),
    );
  }

  /** Replaces the last frame's barriers with this frame's. @param {SceneEntity[]} entities */
  updateBarriers(entities) {
    while (this.#barrierCount > 0) {
      const first = this.#barrierTiles[--this.#barrierCount] * 4;
      this.faces.fill(null, first, first + 4);
    }
    for (let at = 0; at < entities.length; at++) {
      const entity = entities[at];
      if (entity.kind !== 'barrier' || entity.preview) continue;
      const tile = this.tileMap.tileUnder(entity.x, entity.y);
      if (!this.tileMap.isFloor(tile)) continue;
      const damage = clamp(
        Math.floor((1 - (entity.health ?? 100) / 100) * BARRIER_STAGES + 0.6),
        0,
        BARRIER_STAGES - 1,
      );
      for (const side of SIDES) this.faces[tile * 4 + side] = this.#barrierFaces[damage][side];
      this.#barrierTiles[this.#barrierCount++] = tile;
    }
  }

  /** The 2×2 tiles of open floor nearest to a site's centre. @param {Place} site @param {number} unit */
  #siteMarkingOf(site, unit) {
    const { tileMap } = this;
    /** @param {number[]} square */
    const distance = ([tile]) =>
      Math.hypot(
        (tileMap.columnOf(tile) + 1) * TILE - site.centre.x / unit,
        (tileMap.rowOf(tile) + 1) * TILE - site.centre.y / unit,
      );
    const squares = tileMap.places
      .map((_, tile) => [tile, tile + 1, tile + tileMap.columns, tile + tileMap.columns + 1])
      .filter((square) => square.every((tile) => tileMap.places[tile] === site));
    return squares.sort((a, b) => distance(a) - distance(b))[0] ?? [];
  }

  /** @param {number} tile @param {number[] | undefined} siteMarking */
  #floorTextureOf(tile, siteMarking) {
    const { tileMap } = this;
    const theme = tileMap.themes[tile];
    const place = tileMap.places[tile];
    if (place?.role !== 'site') {
      const variant = pick(FLOOR_VARIANTS, hash01(tile, 5));
      return this.textures.floorTexture(`${theme.name} ${variant}`, (brush) => {
        brush.seed(variant);
        theme.paving(brush, variant);
      });
    }
    let border = 0;
    for (const side of SIDES) {
      const next = tileMap.neighbour(tile, side);
      if (tileMap.isFloor(next) && tileMap.places[next] !== place) border |= 1 << side;
    }
    const quarter = siteMarking?.indexOf(tile) ?? -1;
    return this.textures.floorTexture(`${place.name} ${border} ${quarter}`, (brush) => {
      theme.paving(brush, 0);
      siteGrid(brush);
      if (quarter >= 0) siteMarkingQuarter(brush, letterOf(place), quarter);
      siteBorder(brush, border);
    });
  }
}
