// Where trees, rocks and flowers stand. They shrink away from a unit, so that a wood never hides one.
import { centre, hexAt, hexKey, neighbours } from './hexes.js';
import { TAU, hash, lerp, noise, smoothstep } from './maths.js';
/** @import { Hex, Position } from './board.js' */
/** @import { Terrain } from './terrain.js' */

/** @typedef {'pine' | 'oak' | 'palm' | 'rock' | 'flowers'} Species */
/** @typedef {{ species: Species, index: number, x: number, z: number, size: number }} Plant */

export class Scenery {
  /** For each: x, z, size, and a number from 0 to 1 that turns and tints it. @type {Record<Species, number[]>} */
  instances = { pine: [], oak: [], palm: [], rock: [], flowers: [] };
  /** @type {Map<number, Plant[]>} */
  #byHex = new Map();
  /** @type {Map<Plant, number>} */
  #shrunk = new Map();

  /** @param {Terrain} terrain @param {Position} position */
  constructor(terrain, { roads, buildings }) {
    const paved = new Set([...roads, ...buildings.flatMap(({ pieces }) => pieces)].map(hexKey));
    for (const hex of terrain.hexes) if (!paved.has(hexKey(hex))) this.#populate(terrain, hex);
  }

  /** Returns the species that changed. @param {{ x: number, z: number, size: number }[]} units */
  makeRoom(units) {
    const sizes = new Map([...this.#shrunk.keys()].map((plant) => [plant, plant.size]));
    for (const { x, z, size } of units) {
      const hex = hexAt(x, z);
      for (const plant of [hex, ...neighbours(hex)].flatMap((near) => this.#byHex.get(hexKey(near)) ?? [])) {
        const room = lerp(1, smoothstep(Math.hypot(plant.x - x, plant.z - z), 0.35, 0.95), Math.min(1, size));
        if (room < 1) sizes.set(plant, Math.min(plant.size * room, sizes.get(plant) ?? Infinity));
      }
    }
    /** @type {Set<Species>} */
    const changed = new Set();
    for (const [plant, size] of sizes) {
      if (size !== (this.#shrunk.get(plant) ?? plant.size)) changed.add(plant.species);
      this.instances[plant.species][plant.index + 2] = size;
      if (size === plant.size) this.#shrunk.delete(plant);
      else this.#shrunk.set(plant, size);
    }
    return changed;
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
      const spot = {
        x: x + out * Math.cos(TAU * turns),
        z: z + out * Math.sin(TAU * turns),
        size: size * lerp(0.8, 1.2, random()),
      };
      plants.push({ species, index: this.instances[species].length, ...spot });
      this.instances[species].push(spot.x, spot.z, spot.size, random());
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
