// The viewmodel's recoil, sway and bob. Each is a function of time or an exact decay, so none depends on the frame
// rate.
import { clamp } from '../../numbers.js';
import { clamp01 } from './easing.js';
import { RUNNING_SPEED } from './rig.js';

const RECOIL_MILLISECONDS = 75;
const SWAY_MILLISECONDS = 110;
const BLEND_MILLISECONDS = 70;
/** Units walked in two steps. */
const STRIDE = 70;
/** Sway, in radians per radian a second of turning, and its limit. */
const LAG = 0.014;
const MAX_LAG = 0.06;

export class ViewmodelMotion {
  /** 1 just after a shot, and up to 1.5 in a burst. */
  recoil = 0;
  shotAge = Infinity;
  shots = 0;
  /** Radians of yaw. */
  sway = 0;
  /** Centimetres. */
  bobRight = 0;
  bobUp = 0;
  /** From 0 to 1: how far the weapon is raised to aim, and how far the left hand is raised to cast. */
  zoom = 0;
  casting = 0;
  #yaw = NaN;
  #speedFraction = 0;
  #phase = 0;

  /** @param {import('../../scene.js').WorldScene} scene @param {boolean} casting @param {boolean} reducedMotion */
  advance({ elapsed, eye, fired, now }, casting, reducedMotion) {
    this.recoil *= Math.exp(-elapsed / RECOIL_MILLISECONDS);
    this.shotAge += elapsed;
    if (fired) {
      this.recoil = Math.min(1.5, this.recoil + 1);
      this.shotAge = 0;
      this.shots++;
    }

    const blend = 1 - Math.exp(-elapsed / BLEND_MILLISECONDS);
    this.zoom += ((eye.zoom > 1 ? 1 : 0) - this.zoom) * blend;
    this.casting += ((casting ? 1 : 0) - this.casting) * blend;
    this.#speedFraction += (clamp01(eye.speed / RUNNING_SPEED) - this.#speedFraction) * blend;
    this.#phase += ((eye.speed * elapsed) / 1000 / STRIDE) * 2 * Math.PI;

    const amplitude = reducedMotion ? 0 : 1 - 0.75 * this.zoom;
    const turned = Math.atan2(Math.sin(eye.yaw - this.#yaw), Math.cos(eye.yaw - this.#yaw));
    const lag = clamp((-LAG * turned * 1000) / elapsed || 0, -MAX_LAG, MAX_LAG);
    this.#yaw = eye.yaw;
    this.sway += (lag * amplitude - this.sway) * (1 - Math.exp(-elapsed / SWAY_MILLISECONDS));
    this.bobRight = amplitude * this.#speedFraction * 0.6 * Math.sin(this.#phase);
    this.bobUp =
      amplitude * (this.#speedFraction * (0.35 * Math.cos(2 * this.#phase) - 0.6) + 0.1 * Math.sin(now / 650));
  }
}
