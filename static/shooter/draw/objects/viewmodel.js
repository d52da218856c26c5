// The viewmodel: the player's own hands and weapon, in centimetres from the eye. It has its own projection, so the
// field of view never distorts it.
import { GOLD, abilityRgb } from './colours.js';
import { clamp01, ease, sampleKeyframes } from './easing.js';
import { AGENTS } from './models/agents.js';
import { DEFUSER, DEFUSER_CELL, GEM, SHARDS, SPIKE } from './models/gear.js';
import { makeHands } from './models/hands.js';
import { MUZZLE_FLASH, WEAPONS } from './models/weapons.js';
import { ViewmodelMotion } from './viewmodel-motion.js';
import { drawGlow } from '../rasteriser/shadows-and-glows.js';
import { Transform } from '../rasteriser/transform.js';
import { SCOPE_ZOOM, drawScope } from './scope.js';

/** @typedef {import('../../scene.js').WorldScene} WorldScene */
/** @typedef {import('../../net/records.js').Me} Me */

const MUZZLE_FLASH_MILLISECONDS = 45;
const SLASH_MILLISECONDS = 420;
const DEFUSER_CELLS = 8;

// Keyframes: time from 0 to 1; forward, right and up; then yaw, pitch and roll.
const EQUIP = [
  [0, -6, 5, -22, -0.5, -0.5, 0.6],
  [0.55, 0, 0.5, 0.4, -0.08, 0.07, 0.16],
  [0.75, -0.8, 0, -0.4, 0, -0.01, -0.03],
  [1, 0, 0, 0, 0, 0, 0],
];
const RELOAD = [
  [0, 0, 0, 0, 0, 0, 0],
  [0.14, 6, 2, 3, -0.08, 0.27, 0.5],
  [0.3, 6, 2, 2.2, -0.09, 0.24, 0.56],
  [0.62, 6, 2, 2.6, -0.08, 0.26, 0.5],
  [0.68, 6, 2.6, 4, -0.07, 0.31, 0.58],
  [0.8, 1, 1, 0, -0.02, 0.05, 0.15],
  [0.87, -1.6, 1, 0, -0.01, 0.03, 0.1],
  [1, 0, 0, 0, 0, 0, 0],
];
const SLASH = [
  [0, 0, 0, 0, 0, 0, 0],
  [0.08, 0, 5, 3, 0.4, 0.2, 0.4],
  [0.36, 12, -32, -3, -0.5, -0.3, -0.7],
  [0.55, 6, -28, -9, -0.5, -0.35, -0.6],
  [1, 0, 0, 0, 0, 0, 0],
];
/**
 * Keyframes for a reload: time; how far the left hand is on the magazine; how far that is out; how far the slide is
 * back.
 */
const MAGAZINE_CHANGE = [
  [0, 0, 0, 0],
  [0.16, 1, 0, 0],
  [0.22, 1, 3, 0],
  [0.38, 1, 36, 0],
  [0.45, 1, 36, 0],
  [0.61, 1, 4, 0],
  [0.67, 1, 0, 0],
  [0.8, 0, 0, 0],
  [0.87, 0, 0, 1],
  [0.91, 0, 0, 0],
];

const RIGHT_ELBOW = [24, 36, -30];
const LEFT_ELBOW = [44, -10, -34];
const CASTING_ELBOW = [30, -32, -32];
const ABOVE = [0, 0, 100];
const HANDS = Object.fromEntries(Object.entries(AGENTS).map(([agent, { outfit }]) => [agent, makeHands(outfit)]));

export class Viewmodel {
  motion = new ViewmodelMotion();
  #renderer;
  #projection = { focal: 1, horizon: 0, yaw: 0 };
  #shade = { light: 1, haze: 0, hazeColour: 0 };
  #root = new Transform();
  #held = new Transform();
  #part = new Transform();
  #limb = new Transform();
  #light = new Transform();
  #wrist = new Float64Array(3);
  #elbow = new Float64Array(3);
  #keys = new Float64Array(6);
  #change = new Float64Array(3);
  #castColour = 0;
  /** The action's progress in ticks, extrapolated between snapshots. */
  #ticksDone = 0;

  /** @param {import('../rasteriser/mesh-renderer.js').MeshRenderer} renderer */
  constructor(renderer) {
    this.#renderer = renderer;
  }

  /**
   * @param {import('../surface.js').Surface} surface @param {WorldScene} scene @param {import('../surface.js').Shade} shade
   * @param {import('../../scene.js').DrawOptions} options
   */
  draw(surface, scene, shade, options) {
    const { me } = scene.view;
    const { motion } = this;
    motion.advance(scene, this.#isCasting(scene), options.reducedMotion);
    if (me.action === 'dead') return;
    if (scene.eye.zoom >= SCOPE_ZOOM) return drawScope(surface, motion.recoil);

    const ticks = this.#ticksDone + (scene.elapsed * scene.rules.ticks_per_second) / 1000;
    this.#ticksDone = Math.max(me.action_done, Math.min(me.action_done + 1, ticks));
    const progress = clamp01(this.#ticksDone / Math.max(1, me.action_ticks));
    // Scale by the height, or by the width on a narrow screen, and anchor to the bottom edge.
    const frame = Math.min(surface.height, surface.width * 0.7);
    const projection = this.#projection;
    projection.focal = frame * 1.25;
    projection.horizon = surface.height - frame / 2;
    projection.yaw = scene.eye.yaw;
    this.#shade.light += (shade.light - this.#shade.light) * (1 - Math.exp(-scene.elapsed / 120));
    this.#renderer.begin(surface, projection, this.#shade);
    this.#renderer.hiddenByWalls = false;
    this.#root
      .reset()
      .yaw(motion.sway * 0.5)
      .move(0, motion.bobRight, motion.bobUp + motion.lift);

    if (me.action === 'plant') this.#addSpike(me, progress);
    else if (me.action === 'defuse') this.#addDefuser(me, progress, scene.now);
    else {
      this.#addWeapon(surface, me, progress);
      if (motion.casting > 0.02) this.#addCastingHand(surface, me, scene.now);
    }
    this.#renderer.finish(surface);
  }

  /** Also updates the colour of the ability being cast. @param {WorldScene} scene */
  #isCasting({ entities, view: { me } }) {
    for (let at = 0; at < entities.length; at++) {
      const { preview, ability } = entities[at];
      if (!preview || !ability) continue;
      this.#castColour = abilityRgb(ability);
      return true;
    }
    if (this.motion.casting < 0.02) this.#castColour = AGENTS[me.agent].outfit.colour;
    return me.action === 'cast' || me.action === 'orb';
  }

  /** @param {import('../surface.js').Surface} surface @param {Me} me @param {number} progress */
  #addWeapon(surface, me, progress) {
    const renderer = this.#renderer;
    const { recoil, zoom, casting, crouch, sway, shotAge, shots } = this.motion;
    const weapon = WEAPONS[me.weapon];
    const { firstPerson } = weapon;
    const knife = me.weapon === 'knife';
    const keys = this.#keys.fill(0);
    if (me.action === 'equip') sampleKeyframes(EQUIP, progress, keys);
    else if (me.action === 'reload') sampleKeyframes(RELOAD, progress, keys);
    else if (knife) sampleKeyframes(SLASH, shotAge / SLASH_MILLISECONDS, keys);
    const change = sampleKeyframes(MAGAZINE_CHANGE, me.action === 'reload' ? progress : 0, this.#change);

    const held = this.#held.from(this.#root).moveTo(firstPerson.at).moveTo(keys);
    held.move(
      -recoil * firstPerson.back - 3 * zoom - 1.5 * crouch,
      3 * casting - 7 * zoom - 2 * crouch * (1 - zoom),
      0.8 * zoom - 4 * casting,
    );
    held.yaw(firstPerson.yaw * (1 - 0.6 * zoom) + keys[3] + sway * 0.5 + 0.006 * recoil * Math.sin(shots * 2.4));
    held
      .pitch(firstPerson.pitch + keys[4] + recoil * firstPerson.up - 0.12 * casting)
      .roll(firstPerson.roll + keys[5] + sway * 1.5 - 0.16 * crouch * (1 - zoom));

    if (shotAge < MUZZLE_FLASH_MILLISECONDS && weapon.flash) {
      const flame = this.#light.from(held).moveTo(weapon.muzzle);
      // Keep the flash clear of the crosshair.
      const reach = Math.min(15 * weapon.flash, 0.9 * Math.hypot(flame.matrix[10], flame.matrix[11]));
      drawGlow(surface, this.#projection, flame, reach, 0xffd88a, 0.8, false);
      renderer.light.flash = 0.7 * weapon.flash;
      renderer.add(MUZZLE_FLASH, flame.roll(shots * 2.4).scale(reach / 18));
    }

    const part = this.#part;
    const out = change[1];
    const racked = Math.max(change[2], clamp01(1 - shotAge / 90), me.magazine === 0 && !weapon.foregrip ? 1 : 0);
    if (weapon.slide) renderer.add(weapon.slide, part.from(held).move(-3.4 * racked, 0, 0));
    renderer.add(weapon.frame, held);
    if (weapon.magazine) renderer.add(weapon.magazine, part.from(held).move(-0.2 * out, -0.15 * out, -out));
    this.#addHand(me, knife ? 'fist' : 'trigger', held, RIGHT_ELBOW);
    if (knife) return;

    part.from(held).move(-0.2 * out, -0.15 * out - 20 * casting, -out - 45 * casting);
    if (weapon.foregrip) {
      const { foregrip, magazineWell } = weapon;
      part.move(
        foregrip[0] + (magazineWell[0] - foregrip[0]) * change[0],
        0,
        foregrip[2] + (magazineWell[2] - 3 - foregrip[2]) * change[0],
      );
    } else part.moveTo(weapon.magazineWell).move(0, -10 * (1 - change[0]), -1.5 - 30 * (1 - change[0]));
    // A pistol is held in one hand, and the other comes up only to load it.
    if (casting < 0.9 && (weapon.foregrip || change[0] > 0)) this.#addHand(me, 'cradle', part, LEFT_ELBOW);
  }

  /** @param {import('../surface.js').Surface} surface @param {Me} me @param {number} now */
  #addCastingHand(surface, me, now) {
    const { casting } = this.motion;
    const hand = this.#part
      .from(this.#root)
      .move(56, -19, -16 - 22 * (1 - casting))
      .yaw(0.35)
      .pitch(0.45)
      .roll(0.25);
    this.#addHand(me, 'openLeft', hand, CASTING_ELBOW);
    const gem = this.#light
      .from(hand)
      .move(2, 0, 6.4 + 0.4 * Math.sin(now / 260))
      .yaw(now / 500)
      .scale(2.5);
    drawGlow(surface, this.#projection, gem, 11, this.#castColour, 0.9 * casting, false);
    this.#renderer.add(GEM, gem, this.#castColour);
    this.#renderer.add(SHARDS, gem.roll(0.4).yaw(-now / 170), this.#castColour);
  }

  /**
   * The planting animation: the spike is raised, armed with a twist, and set down.
   * @param {Me} me @param {number} progress
   */
  #addSpike(me, progress) {
    const lowered = 1 - ease(progress / 0.08) + ease((progress - 0.86) / 0.14);
    const held = this.#held
      .from(this.#root)
      .move(64, 3, -29 - 26 * lowered)
      .pitch(-0.1);
    const armed = (progress * progress * 14) % 1 < 0.4;
    this.#renderer.add(
      SPIKE,
      this.#part
        .from(held)
        .yaw(2.1 * ease(progress / 0.8))
        .scale(1.75),
      armed ? 0xff5040 : GOLD,
    );
    this.#addHand(
      me,
      'openLeft',
      this.#part.from(held).move(-3, -10.5, 8).yaw(-0.1).pitch(0.6).roll(1.1),
      CASTING_ELBOW,
    );
    this.#addHand(me, 'openRight', this.#part.from(held).move(-3, 10.5, 8).yaw(0.1).pitch(0.6).roll(-1.1), RIGHT_ELBOW);
  }

  /** @param {Me} me @param {number} progress @param {number} now */
  #addDefuser(me, progress, now) {
    const held = this.#held
      .from(this.#root)
      .move(48, 13, -14 - 20 * (1 - ease(progress / 0.04)))
      .yaw(-0.05)
      .pitch(-0.12);
    this.#renderer.add(DEFUSER, held, now % 240 < 120 ? 0x8ff0ff : 0x4fb4ff);
    for (let cell = 0; cell < progress * DEFUSER_CELLS; cell++) {
      this.#renderer.add(
        DEFUSER_CELL,
        this.#part.from(held).move(0, (cell + 0.5 - DEFUSER_CELLS / 2) * 0.75, 0),
        0x8ff0ff,
      );
    }
    this.#addHand(me, 'fist', held, RIGHT_ELBOW);
  }

  /** @param {Me} me @param {import('./models/hands.js').HandPoseName} handPose @param {Transform} place @param {number[]} elbow */
  #addHand(me, handPose, place, elbow) {
    const hands = HANDS[me.agent];
    const { model, wrist } = hands.handPoses[handPose];
    this.#renderer.add(model, place);
    place.transformPoint(this.#wrist, wrist[0], wrist[1], wrist[2]);
    // The elbow drops with the hand, so a lowered arm never swings up into view.
    this.#root.transformPoint(this.#elbow, elbow[0], elbow[1], Math.min(elbow[2], this.#wrist[2] - 8));
    this.#renderer.add(hands.arm, this.#limb.reset().alignLimb(this.#wrist, this.#elbow, ABOVE));
  }
}
