// How the first-person weapon moves. Each quantity is a function of time or an exact decay, so no frame rate matters.
import { clamp } from '../../numbers.js';
import { clamp01 } from './easing.js';
import { RUNNING_SPEED } from './rig.js';

const KICK_MS = 75;
const SWAY_MS = 110;
const BLEND_MS = 70;
/** Units walked in two steps. */
const STRIDE = 70;
/** The weapon lags a turn by this many radians for each radian a second, up to a limit. */
const LAG = 0.014;
const MAX_LAG = 0.06;

export class Motion {
  /** 1 just after a shot, and up to 1.5 in a burst. */
  kick = 0;
  shotAge = Infinity;
  shots = 0;
  /** Radians of yaw. */
  sway = 0;
  /** Centimetres. */
  bobRight = 0;
  bobUp = 0;
  /** From 0 to 1: how far the weapon is drawn in to aim, and how far the left hand is raised to cast. */
  zoom = 0;
  casting = 0;
  #yaw = NaN;
  #pace = 0;
  #phase = 0;

  /** @param {import('../../scene.js').WorldScene} scene @param {boolean} casting @param {boolean} still */
  advance({ elapsed, eye, fired, now }, casting, still) {
    this.kick *= Math.exp(-elapsed / KICK_MS);
    this.shotAge += elapsed;
    if (fired) {
      this.kick = Math.min(1.5, this.kick + 1);
      this.shotAge = 0;
      this.shots++;
    }

    const blend = 1 - Math.exp(-elapsed / BLEND_MS);
    this.zoom += ((eye.zoom > 1 ? 1 : 0) - this.zoom) * blend;
    this.casting += ((casting ? 1 : 0) - this.casting) * blend;
    this.#pace += (clamp01(eye.speed / RUNNING_SPEED) - this.#pace) * blend;
    this.#phase += ((eye.speed * elapsed) / 1000 / STRIDE) * 2 * Math.PI;

    const freedom = still ? 0 : 1 - 0.75 * this.zoom;
    const turned = Math.atan2(Math.sin(eye.yaw - this.#yaw), Math.cos(eye.yaw - this.#yaw));
    const lag = clamp((-LAG * turned * 1000) / elapsed || 0, -MAX_LAG, MAX_LAG);
    this.#yaw = eye.yaw;
    this.sway += (lag * freedom - this.sway) * (1 - Math.exp(-elapsed / SWAY_MS));
    this.bobRight = freedom * this.#pace * 0.6 * Math.sin(this.#phase);
    this.bobUp = freedom * (this.#pace * (0.35 * Math.cos(2 * this.#phase) - 0.6) + 0.1 * Math.sin(now / 650));
  }
}
