// The textures, lighting and scenery that are built once for a map. Barriers are added to it each frame.
import { BARRIER_HEIGHT } from '../../net/terrain.js';
import { barrier } from '../art/blocks.js';
import { TextureCache } from '../art/texture-cache.js';
import { clamp } from '../../numbers.js';
import { placeBunting } from './bunting.js';
import { Face } from './face.js';
import { HIGH_RESOLUTION, Facades } from './facades.js';
import { findGates } from './gates.js';
import { BARRIER_SIDE_SLOT, BARRIER_TOP_SLOT, RISER_SLOT, SLOTS, SLOT_BITS } from './surfaces.js';
import { TerrainArt } from './terrain-art.js';
import { SHAPE, STEP_COUNT, TILE, TREAD, TileMap } from './tile-map.js';
import { Sky } from './sky.js';
import { LIGHTMAP_SIZE, Sunlight } from './sunlight.js';
/** @import { GameMap } from '../../net/messages.js' */
/** @import { SceneEntity } from '../../scene.js' */
/** @import { FloorTile } from './floor.js' */

const BARRIER_STAGES = 4;
const SIDES = [0, 1, 2, 3];

export class StaticWorld {
  textures = new TextureCache();
  /** Each tile's top; null for a building. @type {(FloorTile | null)[]} */
  #floors;
  /** @type {FloorTile} */
  #barrierTop;
  #barrierTextures;
  /** For each tile, the damage stage that its barrier faces were made for, and their top. */
  #barrierLooks;

  /**
   * @param {GameMap} map @param {number} unit what the map's lengths are divided by
   * @param {StaticWorld} [earlier] Its textures and lightmaps are reused where they fit, so that an edit shows quickly.
   */
  constructor(map, unit, earlier) {
    this.textures.earlier = earlier?.textures;
    const tileMap = (this.tileMap = new TileMap(map));
    const tileCount = tileMap.heights.length;
    this.terrain = tileMap.terrain;
    this.light = new Sunlight(tileMap);
    this.sky = new Sky(this.textures);
    this.bunting = placeBunting(tileMap);
    this.gates = findGates(tileMap);

    /** The z of the top of each tile's Barrier block; 0 if it has none. */
    this.barrierTops = new Float32Array(tileCount);
    this.#barrierLooks = { stages: new Int8Array(tileCount).fill(-1), tops: new Float32Array(tileCount) };
    this.#barrierTextures = Array.from({ length: BARRIER_STAGES }, (_, damage) => {
      const size = { width: TILE, height: BARRIER_HEIGHT, texelsPerUnit: HIGH_RESOLUTION };
      return this.textures.wallTexture(`barrier ${damage}`, size, (brush) => barrier(brush, damage));
    });
    this.#barrierTop = {
      lazyTexture: this.textures.floorTexture('barrier', (brush) => barrier(brush, 0)),
      repeats: true,
      lightmap: new Uint8Array(LIGHTMAP_SIZE * LIGHTMAP_SIZE).fill(255),
      isEvenlyLit: true,
    };

    const facades = new Facades(tileMap, this.textures);
    const terrainArt = new TerrainArt(tileMap, this.textures, unit);
    /** By surface number; null where no wall shows. @type {(Face | null)[]} */
    this.faces = Array.from({ length: tileCount * SLOTS }, () => null);
    tileMap.shapes.forEach((shape, tile) => {
      const art = shape === SHAPE.building ? facades : terrainArt;
      const down = shape === SHAPE.steps ? (tileMap.upSides[tile] + 2) & 3 : -1;
      for (const side of SIDES) {
        if (tileMap.dropAt(tile, side) === 0 && (side !== down || tileMap.neighbour(tile, side) < 0)) continue;
        this.faces[tile * SLOTS + side] = new Face(tileMap, tile, side, art.sectionsOf(tile, side)).bake(tileMap, tile);
      }
      for (let step = 1; down >= 0 && step < STEP_COUNT; step++) {
        const face = new Face(tileMap, tile, down, [terrainArt.riserOf(tile, step)], step * TREAD);
        this.faces[tile * SLOTS + RISER_SLOT + step] = face.bake(tileMap, tile);
      }
    });
    const isRelit = this.light.changesSince(earlier?.tileMap);
    this.#floors = Array.from(tileMap.shapes, (shape, tile) => {
      if (shape === SHAPE.building) return null;
      const { lazyTexture, repeats } = terrainArt.topOf(tile);
      const kept = earlier && !isRelit(tile) ? earlier.#floors[tile] : null;
      const lightmap = kept?.lightmap ?? this.light.bakeLightmap(tile);
      return { lazyTexture, repeats, lightmap, isEvenlyLit: lightmap.every((level) => level === lightmap[0]) };
    });
    this.textures.earlier = undefined;
  }

  /** @param {number} surface a floor's */
  floorOf(surface) {
    if (surface % SLOTS === BARRIER_TOP_SLOT) return this.#barrierTop;
    return /** @type {FloorTile} */ (this.#floors[surface >> SLOT_BITS]);
  }

  /** Replaces the last frame's barriers with this frame's. @param {SceneEntity[]} entities */
  updateBarriers(entities) {
    const { stages, tops } = this.#barrierLooks;
    this.barrierTops.fill(0);
    for (let at = 0; at < entities.length; at++) {
      const entity = entities[at];
      if (entity.kind !== 'barrier' || entity.preview) continue;
      const tile = this.tileMap.tileUnder(entity.x, entity.y);
      if (!this.#floors[tile]) continue;
      const damage = 1 - (entity.health ?? 100) / 100;
      const stage = clamp(Math.floor(damage * BARRIER_STAGES + 0.6), 0, BARRIER_STAGES - 1);
      this.barrierTops[tile] = entity.z + BARRIER_HEIGHT;
      if (stages[tile] === stage && tops[tile] === this.barrierTops[tile]) continue;
      stages[tile] = stage;
      tops[tile] = this.barrierTops[tile];
      this.#makeBarrierFaces(tile, stage, entity.z);
    }
  }

  /** @param {number} tile @param {number} stage @param {number} z */
  #makeBarrierFaces(tile, stage, z) {
    // On a stair, the block also reaches down to the steps.
    const lazyTexture = this.#barrierTextures[stage];
    const sections = [z - BARRIER_HEIGHT, z].map((base) => ({ lazyTexture, base, offset: 0 }));
    for (const side of SIDES) {
      this.faces[tile * SLOTS + BARRIER_SIDE_SLOT + side] = new Face(this.tileMap, tile, side, sections).makeEmissive();
    }
  }
}
