// Where trees, rocks and flowers stand. They shrink away from a unit, so that a wood never hides one, and fire
// turns trees into bare trunks.
import { centre, hexAt, hexKey, neighbours } from './hexes.js';
import { TAU, hash, heading, lerp, noise, smoothstep } from './maths.js';
/** @import { Hex, Position } from './board.js' */
/** @import { Look } from './fires.js' */
/** @import { Terrain } from './terrain.js' */

/** @typedef {'pine' | 'oak' | 'palm' | 'trunk' | 'rock' | 'flowers'} Species */
/** @typedef {{ species: Species, index: number, x: number, z: number, size: number }} Plant */

export class Scenery {
  /**
   * For each: x, z, size, a number from 0 to 1 that turns and tints it, how much of it has burnt away, and its heat.
   * @type {Record<Species, number[]>}
   */
  instances = { pine: [], oak: [], palm: [], trunk: [], rock: [], flowers: [] };
  /** @type {Map<number, Plant[]>} */
  #byHex = new Map();
  /** @type {Map<Plant, number>} */
  #shrunk = new Map();
  /** The species that fire has changed since `makeRoom` last ran. @type {Set<Species>} */
  #burnt = new Set();

  /** @param {Terrain} terrain @param {Position} position */
  constructor(terrain, { roads, buildings }) {
    const paved = new Set([...roads, ...buildings.flatMap(({ pieces }) => pieces)].map(hexKey));
    for (const hex of terrain.hexes) if (!paved.has(hexKey(hex))) this.#populate(terrain, hex);
  }

  /** Returns the species that have changed since the last call. @param {{ x: number, z: number, size: number }[]} units */
  makeRoom(units) {
    const sizes = new Map([...this.#shrunk.keys()].map((plant) => [plant, plant.size]));
    for (const { x, z, size } of units) {
      const hex = hexAt(x, z);
      for (const plant of [hex, ...neighbours(hex)].flatMap((near) => this.#byHex.get(hexKey(near)) ?? [])) {
        const room = lerp(1, smoothstep(Math.hypot(plant.x - x, plant.z - z), 0.35, 0.95), Math.min(1, size));
        if (room < 1) sizes.set(plant, Math.min(plant.size * room, sizes.get(plant) ?? Infinity));
      }
    }
    const changed = this.#burnt;
    this.#burnt = new Set();
    for (const [plant, size] of sizes) {
      if (size !== (this.#shrunk.get(plant) ?? plant.size)) changed.add(plant.species);
      this.instances[plant.species][plant.index + 2] = size;
      if (size === plant.size) this.#shrunk.delete(plant);
      else this.#shrunk.set(plant, size);
    }
    return changed;
  }

  /** @param {Hex} hex @param {Look} look */
  burn(hex, { heat, char }) {
    const plants = this.#byHex.get(hexKey(hex)) ?? this.#plantVerge(hex);
    // Trunks are added only now, since a large map has thousands of trees that never burn.
    if (!plants.some(({ species }) => species === 'trunk'))
      plants.push(...plants.map(({ x, z, size }) => this.#add('trunk', x, z, size, hash(x * 99, z * 99))));
    for (const { species, index } of plants) {
      this.instances[species].splice(index + 4, 2, species === 'trunk' ? smoothstep(char, 0.4, 0) : char, heat);
      this.#burnt.add(species);
    }
  }

  /** Where a burning hex's trees stand. @param {Hex} hex */
  trunksOf(hex) {
    return this.#byHex.get(hexKey(hex))?.filter(({ species }) => species === 'trunk') ?? [];
  }

  /** Forest under a road or a building has no trees, so it is given some small trunks to burn. @param {Hex} hex */
  #plantVerge(hex) {
    const [x, z] = centre(hex);
    const plants = [0, 1, 2, 3, 4, 5].map((corner) => {
      const [east, , south] = heading((TAU * corner) / 6);
      return this.#add('trunk', x + 0.66 * east, z + 0.66 * south, 0.7, hash(hex[0], hex[1], corner));
    });
    this.#byHex.set(hexKey(hex), plants);
    return plants;
  }

  /** @param {Species} species @param {number} x @param {number} z @param {number} size @param {number} seed */
  #add(species, x, z, size, seed) {
    const index = this.instances[species].length;
    this.instances[species].push(x, z, size, seed, 0, 0);
    return { species, index, x, z, size };
  }

  /** @param {Terrain} terrain @param {Hex} hex */
  #populate(terrain, hex) {
    const [x, z] = centre(hex);
    let draws = 0;
    const random = () => hash(hex[0], hex[1], ++draws);
    const start = random();
    /** @type {Plant[]} */
    const plants = [];
    /** @param {Species} species @param {number} size @param {number} out @param {number} turns */
    const plant = (species, size, out, turns = random()) => {
      const [east, , south] = heading(TAU * turns);
      plants.push(this.#add(species, x + out * east, z + out * south, size * lerp(0.8, 1.2, random()), random()));
    };
    const letter = terrain.letter(hex);
    if (letter === 'f') {
      const tree = () => (noise(x / 5, z / 5, 9) + random() > 0.25 ? 'pine' : 'oak');
      plant(tree(), 1.3, 0.08);
      for (let step = 0; step < 6; step++) plant(tree(), 1.05, lerp(0.48, 0.7, random()), start + step / 6);
    } else if (letter === 'g') {
      if (start < 0.2) plant('oak', 0.45, 0.66);
      if (start > 0.9) plant('rock', 0.55, 0.62);
      for (let clump = Math.floor(random() * 3); clump > 0; clump--) plant('flowers', 0.8, 0.2 + 0.5 * random());
    } else if (letter === 's') {
      if (start < 0.3) plant('palm', 1, 0.5, start * 9);
      if (start < 0.12) plant('palm', 0.7, 0.55, start * 9 + 0.1);
      if (start > 0.75) plant('rock', 0.5, 0.6);
    } else if (letter === 'm') {
      neighbours(hex).forEach((next, direction) => {
        if ('sgf'.includes(terrain.letter(next)) && random() < 0.6)
          plant('rock', 0.85, 0.72, (direction + 3 + random()) / 6);
      });
    }
    this.#byHex.set(hexKey(hex), plants);
  }
}
