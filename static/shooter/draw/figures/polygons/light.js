import { SUN_X, SUN_Y } from '../../world/sunlight.js';
import { GLOW, METAL, blend, toPixel } from './paint.js';
import { lengthAt } from './transform.js';

/** Towards the sun. */
const SUN = { east: SUN_X * 0.82, south: SUN_Y * 0.82, up: 0.57 };
/** A soft lamp over the viewer's left shoulder, so that a figure keeps its form in shadow. */
const LAMP = [-0.35, -0.5, 0.79];

const SUN_AT = 0;
const SKY_AT = 3;
const LAMP_AT = 6;
const EYE_AT = 9;

/** Shades faces. The lights are turned into each model's space, which is cheaper than turning its normals out. */
export class Light {
  #inEyeSpace = new Float64Array([0, 0, SUN.up, 0, 0, 1, ...LAMP, -1, 0, 0]);
  #inModelSpace = new Float64Array(12);
  #sun = 1;
  #haze = 0;
  #hazeColour = 0;
  /** Warm light from a muzzle flash, from 0 to 1. */
  flash = 0;

  /** @param {number} yaw The viewer's. @param {import('../../surface.js').Shade} shade */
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
  enter({ m }) {
    const size = lengthAt(m, 0);
    const lights = this.#inEyeSpace;
    const range = Math.sqrt(m[9] ** 2 + m[10] ** 2 + m[11] ** 2) || 1;
    for (let i = 0; i < 3; i++) lights[EYE_AT + i] = -m[9 + i] / range;
    for (let at = 0; at < 12; at += 3) {
      for (let i = 0; i < 3; i++) {
        this.#inModelSpace[at + i] =
          (lights[at] * m[i * 3] + lights[at + 1] * m[i * 3 + 1] + lights[at + 2] * m[i * 3 + 2]) / size;
      }
    }
  }

  /** The pixel for a face. @param {number} paint @param {Float32Array} planes @param {number} at */
  shade(paint, planes, at) {
    if (paint & GLOW) return toPixel(paint);
    const to = this.#inModelSpace;
    const x = planes[at];
    const y = planes[at + 1];
    const z = planes[at + 2];
    const sun = this.#sun * Math.max(0, x * to[SUN_AT] + y * to[SUN_AT + 1] + z * to[SUN_AT + 2]);
    const sky = 0.5 + 0.5 * (x * to[SKY_AT] + y * to[SKY_AT + 1] + z * to[SKY_AT + 2]);
    const lamp = Math.max(0, x * to[LAMP_AT] + y * to[LAMP_AT + 1] + z * to[LAMP_AT + 2]);
    const grazing = 1 - Math.abs(x * to[EYE_AT] + y * to[EYE_AT + 1] + z * to[EYE_AT + 2]);
    const rim = grazing * grazing * grazing * sky * 26;
    const gleam = paint & METAL ? lamp * lamp * lamp * lamp * lamp * 46 + sun * sun * sun * 34 : 0;
    const warm = sun + this.flash * grazing;
    // From below comes the warm floor, and from above the blue sky.
    const red = ((paint >> 16) & 255) * (0.66 + 0.04 * sky + 0.38 * lamp + 0.38 * warm) + gleam + rim * 0.8;
    const green = ((paint >> 8) & 255) * (0.61 + 0.12 * sky + 0.38 * lamp + 0.29 * warm) + gleam + rim * 0.9;
    const blue = (paint & 255) * (0.6 + 0.26 * sky + 0.36 * lamp + 0.13 * warm) + gleam + rim * 1.1;
    return blend(
      Math.min(255, red) | (Math.min(255, green) << 8) | (Math.min(255, blue) << 16),
      this.#hazeColour,
      this.#haze,
    );
  }
}
