// Flat shading for meshes: sun, sky, a fill light, rim light and specular highlights.
import { SUN_X, SUN_Y } from '../world/sunlight.js';
import { GLOW, METAL, blend, toPixel } from './material.js';
import { lengthAt } from './transform.js';

/** Towards the sun. */
const SUN = { east: SUN_X * 0.82, south: SUN_Y * 0.82, up: 0.57 };
/** A soft light over the viewer's left shoulder, so that an object keeps its form in shadow. */
const FILL_LIGHT = [-0.35, -0.5, 0.79];

// Each light's strength on each channel. Ambient light is warm from the floor below, and blue from the sky above.
const RED = { ambient: 0.66, sky: 0.04, fill: 0.38, sun: 0.38, rim: 0.8 };
const GREEN = { ambient: 0.61, sky: 0.12, fill: 0.38, sun: 0.29, rim: 0.9 };
const BLUE = { ambient: 0.6, sky: 0.26, fill: 0.36, sun: 0.13, rim: 1.1 };
// These two are added to a channel, out of 255.
const RIM_STRENGTH = 26;
const SPECULAR = { fill: 46, sun: 34 };

// Where each direction is in the arrays of directions.
const SUN_AT = 0;
const SKY_AT = 3;
const FILL_LIGHT_AT = 6;
const EYE_AT = 9;

/** The lights are rotated into each model's space, which is cheaper than rotating all its normals. */
export class Lighting {
  #inEyeSpace = new Float64Array([0, 0, SUN.up, 0, 0, 1, ...FILL_LIGHT, -1, 0, 0]);
  #inModelSpace = new Float64Array(12);
  #sun = 1;
  #haze = 0;
  #hazeColour = 0;
  /** Warm light from a muzzle flash, from 0 to 1. */
  flash = 0;

  /** @param {number} yaw The viewer's. @param {import('../surface.js').Shade} shade */
  set(yaw, shade) {
    const cos = Math.cos(yaw);
    const sin = Math.sin(yaw);
    this.#inEyeSpace[SUN_AT] = SUN.east * cos + SUN.south * sin;
    this.#inEyeSpace[SUN_AT + 1] = SUN.south * cos - SUN.east * sin;
    this.#sun = shade.light;
    this.#haze = Math.round(shade.haze * 256);
    this.#hazeColour = shade.hazeColour | 0;
    this.flash = 0;
  }

  /** @param {import('./transform.js').Transform} transform */
  setModel({ matrix }) {
    const size = lengthAt(matrix, 0);
    const lights = this.#inEyeSpace;
    const range = Math.sqrt(matrix[9] ** 2 + matrix[10] ** 2 + matrix[11] ** 2) || 1;
    for (let i = 0; i < 3; i++) lights[EYE_AT + i] = -matrix[9 + i] / range;
    for (let at = 0; at < 12; at += 3) {
      for (let i = 0; i < 3; i++) {
        this.#inModelSpace[at + i] =
          (lights[at] * matrix[i * 3] + lights[at + 1] * matrix[i * 3 + 1] + lights[at + 2] * matrix[i * 3 + 2]) / size;
      }
    }
  }

  /** A face's lit colour, as a pixel. @param {number} material @param {Float32Array} planes @param {number} at */
  shade(material, planes, at) {
    if (material & GLOW) return toPixel(material);
    const to = this.#inModelSpace;
    const x = planes[at];
    const y = planes[at + 1];
    const z = planes[at + 2];
    const sun = this.#sun * Math.max(0, x * to[SUN_AT] + y * to[SUN_AT + 1] + z * to[SUN_AT + 2]);
    const sky = 0.5 + 0.5 * (x * to[SKY_AT] + y * to[SKY_AT + 1] + z * to[SKY_AT + 2]);
    const fill = Math.max(0, x * to[FILL_LIGHT_AT] + y * to[FILL_LIGHT_AT + 1] + z * to[FILL_LIGHT_AT + 2]);
    const grazing = 1 - Math.abs(x * to[EYE_AT] + y * to[EYE_AT + 1] + z * to[EYE_AT + 2]);
    const rim = grazing * grazing * grazing * sky * RIM_STRENGTH;
    const specular =
      material & METAL ? fill * fill * fill * fill * fill * SPECULAR.fill + sun * sun * sun * SPECULAR.sun : 0;
    const sunlight = sun + this.flash * grazing;
    const red =
      ((material >> 16) & 255) * (RED.ambient + RED.sky * sky + RED.fill * fill + RED.sun * sunlight) +
      specular +
      rim * RED.rim;
    const green =
      ((material >> 8) & 255) * (GREEN.ambient + GREEN.sky * sky + GREEN.fill * fill + GREEN.sun * sunlight) +
      specular +
      rim * GREEN.rim;
    const blue =
      (material & 255) * (BLUE.ambient + BLUE.sky * sky + BLUE.fill * fill + BLUE.sun * sunlight) +
      specular +
      rim * BLUE.rim;
    return blend(
      Math.min(255, red) | (Math.min(255, green) << 8) | (Math.min(255, blue) << 16),
      this.#hazeColour,
      this.#haze,
    );
  }
}
