// Every model by name. Each mesh is built on first use.
import { BUILDINGS } from './buildings.js';
import { HEADQUARTERS } from './headquarters.js';
import { mesh } from './primitives.js';
import { NATURE } from './nature.js';
import { TROOPS } from './troops.js';
import { VEHICLES } from './vehicles.js';
/** @import { Kind } from '../board.js' */

export const MODELS = { ...TROOPS, ...VEHICLES, ...BUILDINGS, ...HEADQUARTERS, ...NATURE };
/** @typedef {keyof typeof MODELS} ModelName */
/** @typedef {'walk' | 'roll' | 'fly' | 'sail'} Gait */

/** @type {Partial<Record<Kind, Gait>>} */
const GAITS = { Pike: 'walk', Nightjar: 'fly', Shrike: 'fly', Gunboat: 'sail' };
/** @type {Map<ModelName, Float32Array>} */
const meshes = new Map();

/** @param {ModelName} name */
export function meshOf(name) {
  const built = meshes.get(name) ?? mesh(MODELS[name]());
  meshes.set(name, built);
  return built;
}

/** How a unit's model gets about. @param {Kind} kind @returns {Gait} */
export const gaitOf = (kind) => GAITS[kind] ?? 'roll';
