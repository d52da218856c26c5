// The viewmodel's recoil, sway and bob, and how it follows pitch, crouching and jumping. Each is a function of time or
// an exact decay, so none depends on the frame rate.
import { clamp } from '../../numbers.js';
import { clamp01 } from './easing.js';
import { RUNNING_SPEED, landingDip } from './rig.js';

const RECOIL_MILLISECONDS = 75;
const SWAY_MILLISECONDS = 110;
const BLEND_MILLISECONDS = 70;
/** Units walked in two steps. */
const STRIDE = 70;
/** Sway, in radians per radian a second of turning, and its limit. */
const LAG = 0.014;
const MAX_LAG = 0.06;
/** The weapon lags by this many centimetres for each unit a second of climb, and each radian a second of pitch. */
const CLIMB_LAG = 0.012;
const PITCH_LAG = 0.4;
const MAX_VERTICAL_LAG = 1.6;
/** In centimetres: how far the weapon dips in a landing, sinks in a crouch, and sinks for each radian of looking up. */
const LANDING_DIP = 2.6;
const CROUCH_SINK = 0.7;
const PITCH_SINK = 1.6;
/** How far a weapon at rest can rise without covering the crosshair. One that is being reloaded cannot rise at all. */
const MAX_RISE = 1.2;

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
  /** Centimetres upwards, from pitch, crouching and jumping. */
  lift = 0;
  /** From 0 to 1: how far the weapon is raised to aim, and how far the left hand is raised to cast. */
  zoom = 0;
  casting = 0;
  /** From 0 to 1. A crouch draws a weapon at rest in and cants it. */
  crouch = 0;
  #yaw = NaN;
  #pitch = NaN;
  #feet = NaN;
  #verticalLag = 0;
  #wasAirborne = false;
  #landedAge = Infinity;
  #headroom = 0;
  #speedFraction = 0;
  #phase = 0;

  /** @param {import('../../scene.js').WorldScene} scene @param {boolean} casting @param {boolean} reducedMotion */
  advance({ elapsed, eye, fired, now, view }, casting, reducedMotion) {
    this.recoil *= Math.exp(-elapsed / RECOIL_MILLISECONDS);
    this.shotAge += elapsed;
    if (fired) {
      this.recoil = Math.min(1.5, this.recoil + 1);
      this.shotAge = 0;
      this.shots++;
    }

    const isAtRest = view.me.action === 'idle';
    const blend = 1 - Math.exp(-elapsed / BLEND_MILLISECONDS);
    this.zoom += ((eye.zoom > 1 ? 1 : 0) - this.zoom) * blend;
    this.casting += ((casting ? 1 : 0) - this.casting) * blend;
    this.crouch += ((isAtRest ? eye.crouch : 0) - this.crouch) * blend;
    this.#speedFraction += ((eye.airborne ? 0 : clamp01(eye.speed / RUNNING_SPEED)) - this.#speedFraction) * blend;
    this.#phase += ((eye.speed * elapsed) / 1000 / STRIDE) * 2 * Math.PI;

    const amplitude = reducedMotion ? 0 : 1 - 0.75 * this.zoom;
    const turned = Math.atan2(Math.sin(eye.yaw - this.#yaw), Math.cos(eye.yaw - this.#yaw));
    const climbed = eye.airborne ? eye.feet - this.#feet : 0;
    const settle = 1 - Math.exp(-elapsed / SWAY_MILLISECONDS);
    this.sway += (lagOf(LAG * turned, elapsed, MAX_LAG) * amplitude - this.sway) * settle;
    const raised = CLIMB_LAG * (climbed || 0) + PITCH_LAG * (eye.pitch - this.#pitch);
    this.#verticalLag += (lagOf(raised, elapsed, MAX_VERTICAL_LAG) - this.#verticalLag) * settle;
    this.#landedAge = this.#wasAirborne && !eye.airborne ? 0 : this.#landedAge + elapsed;
    this.#yaw = eye.yaw;
    this.#pitch = eye.pitch;
    this.#feet = eye.feet;
    this.#wasAirborne = eye.airborne;

    this.bobRight = amplitude * this.#speedFraction * 0.6 * Math.sin(this.#phase);
    this.bobUp =
      amplitude * (this.#speedFraction * (0.35 * Math.cos(2 * this.#phase) - 0.6) + 0.1 * Math.sin(now / 650));
    const lift = this.#verticalLag - LANDING_DIP * landingDip(this.#landedAge) - PITCH_SINK * eye.pitch;
    this.#headroom += ((isAtRest ? MAX_RISE : 0) - this.#headroom) * blend;
    this.lift = Math.min(this.#headroom, amplitude * lift) - CROUCH_SINK * this.crouch;
  }
}

/** An offset against a change, in proportion to its rate. @param {number} change @param {number} elapsed @param {number} limit */
function lagOf(change, elapsed, limit) {
  return clamp((-change * 1000) / elapsed || 0, -limit, limit);
}
