// Procedural animation for agents. A pose places the hands and feet, and inverse kinematics places the elbows and
// knees. The body always turns and leans about the head, so that the head stays on its hitbox. Nothing but the gun
// leaves the hitboxes, since the server tests sight only to them and to the muzzle.
import { clamp } from '../../numbers.js';
import { GOLD } from './colours.js';
import { clamp01, ease, sampleKeyframes } from './easing.js';
import { AGENTS, BELT_HEIGHT, FOREARM, SHIN, THIGH, UPPER_ARM } from './models/agents.js';
import { DEFUSER, GEM, SPIKE } from './models/gear.js';
import { MUZZLE_FLASH, WEAPONS, addWeapon } from './models/weapons.js';
import { Transform, lengthAt } from '../rasteriser/transform.js';

/**
 * @typedef {Pick<import('../../scene.js').SceneBody,
 *   'seat' | 'agent' | 'weapon' | 'action' | 'blind' | 'yaw' | 'speed' | 'heading' | 'walked' | 'actionAge' | 'shotAge' |
 *   'pitch' | 'crouch' | 'airborne' | 'landedAge'>} Pose
 */

/** The height of the eyes when standing, and how far a full crouch lowers them. */
export const HEAD_HEIGHT = 32;
const CROUCH_DROP = 12;
/** The gun pivots this far below the eyes, and its muzzle is no further than `MUZZLE_REACH` from there. */
export const AIM_DROP = 6;
const MUZZLE_REACH = 18;
export const LANDING_MILLISECONDS = 280;
export const MUZZLE_FLASH_MILLISECONDS = 55;
export const FALL_MILLISECONDS = 620;
/** World units per centimetre. A little over life size, so that a gun can be recognised from afar. */
export const WEAPON_SCALE = 0.21;

/** The middle of the head is this far above the eyes. */
const HEAD_CENTRE = 0.5;
/** Widens a head to its hitbox. */
const HEAD_WIDTH = 1.14;
/** The share of the aim's pitch that the head follows. */
const HEAD_PITCH = 0.55;
/** Where a body looks while it plants, defuses or is blind. */
const STOOPED_PITCH = -0.4;
/** A crouching body leans forward by this angle, and its torso is shortened by this fraction. */
const CROUCH_LEAN = 0.22;
const CROUCH_HUNCH = 0.19;
/** The legs are fully tucked at this height above the ground. */
const TUCK_HEIGHT = 7;
const SHOULDER_HEIGHT = 27.4;
const HIP_HEIGHT = 17.8;
const ANKLE_HEIGHT = 1.6;
/** Units walked in two steps. */
const STRIDE = 58;
export const RUNNING_SPEED = 108;
const BLEND_MILLISECONDS = 160;
const RELOAD_LOOP_MILLISECONDS = 1500;

// Right-hand poses: forward, right and up, the pitch and yaw of what is held, and how far the arms follow the aim.
// A lowered gun stays under the line of aim, where whatever hides the muzzle hides it too.
const LONG_GUN = [3.2, 1.2, 25, 0, -0.08, 1];
const SIDEARM = [7.2, 0.7, 26.2, 0, 0, 1];
const KNIFE = [3.8, 3.8, 24, -0.7, -0.4, 0.8];
const LOWERED = [3, 3.4, 22, -0.85, -0.4, 0];
const WORKING = [5.6, 1.9, 20.5, -0.6, -0.1, 0];
/** @type {Partial<Record<Pose['action'], number[]>>} */
const RIGHT_HAND_POSES = {
  equip: [2.4, 2.8, 23.8, -0.35, -0.22, 0.85],
  reload: [2.8, 2.6, 23, 0.15, -0.2, 1],
  plant: WORKING,
  defuse: WORKING,
  orb: LOWERED,
  cast: LOWERED,
  dead: [2, 9, 21, 0, 0, 0],
};
/**
 * Left-hand positions (forward, right, up), when it is not on the weapon.
 * @type {Partial<Record<Pose['action'], number[]>>}
 */
const LEFT_HAND_POSES = {
  plant: [6, -1.9, 20.5],
  defuse: [6, -2.2, 19.6],
  orb: [6.6, -2.2, 23],
  cast: [6.6, -3.6, 28],
  dead: [-0.6, -9.6, 33],
};
const GUARD = [5, -4.2, 24.6];
const SHIELDING = [3.8, 1.6, 32.2];
/** Keyframes for the left hand, from the magazine to the belt and back: time, forward, right, up. */
const RELOADING = [
  [0, 6.6, 0.6, 23],
  [0.3, 2.6, -3.4, 19.6],
  [0.45, 2.6, -3.4, 19.6],
  [0.75, 6.8, 0.6, 22],
  [0.85, 6.6, 0.6, 23.4],
  [1, 6.6, 0.6, 23],
];
/** Keyframes for a death: time, how far the body has tipped over, and how far the knees are bent. */
const FALLING = [
  [0, 0, 0],
  [0.35, 0.22, 1],
  [0.8, 1, 0.5],
  [0.9, 0.96, 0.3],
  [1, 1, 0.15],
];

export class Rig {
  /** The muzzle, after `add`. */
  muzzle = new Transform();
  #renderer;
  #body = new Transform();
  #chest = new Transform();
  #hips = new Transform();
  /** The frame of the hands' poses: the standing body's, lowered by the crouch and pitched with the aim. */
  #aim = new Transform();
  #held = new Transform();
  #part = new Transform();
  #joint = new Float64Array(3);
  #bend = new Float64Array(3);
  #end = new Float64Array(3);
  #pole = new Float64Array(3);
  #along = new Float64Array(3);
  #values = new Float64Array(6);
  /** How far the body is in each kind of motion. All but `phase`, the walk cycle's angle, run from 0 to 1. */
  #motion = { speed: 0.5, phase: 0.5, crouch: 0.5, squat: 0.5, tuck: 0.5, landing: 0.5, buckle: 0.5, recoil: 0.5 };
  /**
   * Each seat's current and previous action, for blending between them.
   * @type {{now: Pose['action'], before: Pose['action']}[]}
   */
  #actions = [];

  /** @param {import('../rasteriser/mesh-renderer.js').MeshRenderer} renderer */
  constructor(renderer) {
    this.#renderer = renderer;
  }

  /**
   * Adds the posed body to the renderer's current object.
   * @param {Pose} pose @param {Transform} feet Where it stands. @param {number} altitude Its height above the ground.
   */
  add(pose, feet, altitude) {
    const dead = pose.action === 'dead';
    const motion = this.#motion;
    const body = this.#body.from(feet);
    motion.speed = dead ? 0 : clamp01(pose.speed / RUNNING_SPEED);
    motion.phase = (pose.walked / STRIDE) * 2 * Math.PI;
    motion.crouch = pose.crouch;
    motion.tuck = pose.airborne && !dead ? ease(altitude / TUCK_HEIGHT) : 0;
    motion.landing = pose.airborne || dead ? 0 : landingDip(pose.landedAge);
    motion.recoil = Math.exp(-pose.shotAge / 70);
    motion.buckle = 0;
    if (dead) {
      const fall = sampleKeyframes(FALLING, pose.actionAge / FALL_MILLISECONDS, this.#values);
      motion.buckle = fall[1];
      motion.crouch *= 1 - fall[0];
      body.move(16 * fall[0], 0, 2.4 * fall[0] - 3 * fall[1] * (1 - fall[0])).pitch((fall[0] * Math.PI) / 2);
    }
    // The hips and feet go back early in a crouch, or the knees would leave the hitbox.
    motion.squat = 1 - (1 - motion.crouch) ** 3;
    this.#addHeadAndTorso(pose);
    this.#addLegs(pose);
    this.#addArms(pose);
  }

  /** @param {Pose} pose */
  #addHeadAndTorso(pose) {
    const { head, torso, skirt } = AGENTS[pose.agent];
    const { speed, phase, crouch, squat, tuck, landing, recoil } = this.#motion;
    const dead = pose.action === 'dead';
    const stooped = pose.action === 'plant' || pose.action === 'defuse' || pose.blind ? 1 : 0;
    const pitch = stooped ? STOOPED_PITCH : pose.pitch;
    const body = this.#body;
    const part = this.#part;
    const eyeHeight = eyeHeightOf(crouch);
    part.from(body).move(0, 0, eyeHeight + HEAD_CENTRE);
    if (dead) part.yaw(0.7);
    else part.pitch(HEAD_PITCH * pitch);
    this.#renderer.add(head, part.move(0, 0, -HEAD_CENTRE).stretch(HEAD_WIDTH, 1));

    const travelAngle = pose.heading - pose.yaw;
    const effort = 0.07 * speed * Math.cos(travelAngle) + 0.1 * tuck + 0.1 * landing - 0.07 * pitch;
    const lean = dead ? 0 : 0.03 + CROUCH_LEAN * squat + clamp(effort, -0.02, 0.12) * (1 - 0.8 * squat) - 0.03 * recoil;
    // The head cannot leave its hitbox, so it is the hips that sink in a landing.
    const length = 1 - CROUCH_HUNCH * crouch + 0.08 * landing;
    const hips = this.#hips
      .from(body)
      .move(0, 0, eyeHeight)
      .pitch(-lean)
      .roll(0.06 * speed * Math.sin(travelAngle))
      .stretch(1, length)
      .move(0, 0, -HEAD_HEIGHT - 0.3 * speed * Math.cos(2 * phase));
    const twist = (WEAPONS[pose.weapon].foregrip && !dead && !stooped ? 0.3 : 0) + 0.08 * speed * Math.sin(phase);
    this.#renderer.add(torso, this.#chest.from(hips).yaw(twist));
    if (!skirt) return;
    // A skirt hangs straight down from the belt, and is shortened to clear the ground.
    part.from(body).matrix.set(hips.transformPoint(this.#joint, 0, 0, BELT_HEIGHT), 9);
    part.stretch(1, 1 - 0.4 * crouch).yaw(twist * (1 - crouch));
    this.#renderer.add(skirt, part.move(0, 0, -BELT_HEIGHT));
  }

  /** @param {Pose} pose */
  #addLegs(pose) {
    const agent = AGENTS[pose.agent];
    const { speed, phase, crouch, squat, tuck, landing, buckle } = this.#motion;
    const forward = Math.cos(pose.heading - pose.yaw);
    const sideways = Math.sin(pose.heading - pose.yaw);
    const stepping = Math.sqrt(speed) * (1 - tuck);
    // A crouching body takes steps of half the length.
    const swing = stepping * (5.2 * (1 - squat) * Math.sin(phase) + 3 * squat * Math.sin(2 * phase));
    const rise = (1 - squat) * Math.cos(phase + 0.5) + squat * Math.cos(2 * phase + 0.5);
    // The toes turn towards the line of travel, whether that is forwards or backwards along it.
    const turn = 0.7 * speed * forward * sideways * (1 - squat);
    const striding = stepping * Math.abs(forward);
    for (let side = -1; side <= 1; side += 2) {
      const step = side * swing;
      // In the air the left knee comes up, and the right foot trails.
      const tucked = tuck * (1 - 0.75 * crouch) * (side < 0 ? 5 : 3.2);
      const lift = Math.max(0, side * rise) * stepping * (1.2 + 2 * speed * (1 - squat));
      const stagger = -side * (1.9 * (1 - stepping) + 0.3 * tuck);
      const x = pose.action === 'dead' ? 0.4 : stagger + step * forward - 1 - 1.1 * squat - 2.8 * tuck * (1 - crouch);
      const y = side * (3.6 - 1.3 * striding - 0.9 * tuck + 0.6 * landing) + step * sideways * 0.5;
      const toe = turn + side * 0.2 * (1 - speed);
      this.#hips.transformPoint(this.#joint, 0, side * 1.9, HIP_HEIGHT);
      this.#body.transformPoint(this.#end, x, y, ANKLE_HEIGHT + lift + tucked + 3 * buckle);
      this.#body.transformPoint(this.#pole, 30 * Math.cos(toe), 30 * Math.sin(toe), 10);
      this.#addLimb(agent.thigh, THIGH, agent.shin, SHIN);
      this.#part
        .from(this.#body)
        .yaw(toe)
        .pitch(-0.13 * lift - 0.08 * tucked)
        .matrix.set(this.#end, 9);
      this.#renderer.add(agent.foot, this.#part);
    }
  }

  /** @param {Pose} pose */
  #addArms(pose) {
    const { action } = pose;
    const { speed, phase, crouch, tuck, landing, recoil } = this.#motion;
    const weapon = WEAPONS[pose.weapon];
    const knife = pose.weapon === 'knife';
    const blended = ease(pose.actionAge / BLEND_MILLISECONDS);
    const ready = knife ? KNIFE : weapon.foregrip ? LONG_GUN : SIDEARM;
    const before = this.#actionBefore(pose);
    const from = RIGHT_HAND_POSES[before] ?? ready;
    const hold = RIGHT_HAND_POSES[action] ?? ready;
    const at = this.#values;
    for (let i = 0; i < 6; i++) at[i] = from[i] + (hold[i] - from[i]) * blended;
    const stab = knife ? Math.sin(Math.PI * clamp01(pose.shotAge / 260)) : 0;
    const bounce = 0.35 * speed * (1 - tuck) * Math.sin(2 * phase) - 1.2 * landing;
    const pivot = HEAD_HEIGHT - AIM_DROP;
    this.#aim
      .from(this.#body)
      .move(0, 0, pivot - CROUCH_DROP * crouch)
      .pitch(pose.pitch * at[5] ** 3)
      .move(0, 0, -pivot);
    const held = this.#held
      .from(this.#aim)
      .move(at[0] - recoil * 0.9 + stab * 3.4, at[1] * (1 - stab), at[2] + bounce + stab);
    held
      .yaw(at[4] * (1 - stab))
      .pitch(at[3] + recoil * 0.1 - 0.7 * stab)
      .scale(Math.min(WEAPON_SCALE, (MUZZLE_REACH - ready[0]) / weapon.muzzle[0]));
    held.transformPoint(this.#end, -1, 0, -4);
    this.#addArm(pose, 1);

    this.#locateLeftHand(this.#pole, pose, before);
    this.#locateLeftHand(this.#end, pose, action);
    for (let i = 0; i < 3; i++) this.#end[i] += (this.#pole[i] - this.#end[i]) * (1 - blended);
    this.#addArm(pose, -1);
    this.#addHeld(pose);
  }

  /** @param {Pose} pose */
  #actionBefore({ seat, action }) {
    const actions = (this.#actions[seat] ??= { now: 'idle', before: 'idle' });
    if (actions.now !== action) {
      actions.before = actions.now;
      actions.now = action;
    }
    return actions.before;
  }

  /** @param {Float64Array} out @param {Pose} pose @param {Pose['action']} action */
  #locateLeftHand(out, { blind, weapon, actionAge }, action) {
    const { foregrip } = WEAPONS[weapon];
    /** @type {ArrayLike<number> | undefined} */
    let gesture = LEFT_HAND_POSES[action] ?? (weapon === 'knife' ? GUARD : undefined);
    if (action === 'reload')
      gesture = sampleKeyframes(RELOADING, (actionAge / RELOAD_LOOP_MILLISECONDS) % 1 || 0, this.#values);
    if (blind && action !== 'dead') this.#chest.transformPoint(out, SHIELDING[0], SHIELDING[1], SHIELDING[2]);
    else if (gesture) this.#aim.transformPoint(out, gesture[0], gesture[1], gesture[2]);
    else if (foregrip) this.#held.transformPoint(out, foregrip[0] - 10, -1, -2);
    else this.#held.transformPoint(out, 1, -3, -6);
  }

  /** Adds an arm that reaches for `#end`. @param {Pose} pose @param {number} side */
  #addArm(pose, side) {
    const agent = AGENTS[pose.agent];
    this.#chest.transformPoint(this.#joint, 0, side * 4.5, SHOULDER_HEIGHT);
    if (pose.blind && side < 0) this.#chest.transformPoint(this.#pole, 20, -12, 30);
    else this.#aim.transformPoint(this.#pole, -1, side * 8, 12);
    this.#addLimb(agent.upperArm, UPPER_ARM, agent.forearm, FOREARM);
  }

  /** @param {Pose} pose */
  #addHeld({ action, agent, weapon, shotAge }) {
    const renderer = this.#renderer;
    const part = this.#part;
    this.muzzle.from(this.#held).moveTo(WEAPONS[weapon].muzzle);
    if (action === 'plant') renderer.add(SPIKE, part.from(this.#aim).move(5.4, 0, 15).scale(0.62), GOLD);
    else if (action === 'defuse') renderer.add(DEFUSER, part.from(this.#held).scale(1.8), 0x8ff0ff);
    else if (action !== 'dead') addWeapon(renderer, WEAPONS[weapon], this.#held);
    if (action === 'cast')
      renderer.add(GEM, part.from(this.#aim).move(6.4, -3.4, 29.4).scale(1.3), AGENTS[agent].outfit.colour);
    if (shotAge < MUZZLE_FLASH_MILLISECONDS && WEAPONS[weapon].flash) {
      renderer.add(
        MUZZLE_FLASH,
        part
          .from(this.muzzle)
          .roll(shotAge * 0.04)
          .scale(WEAPONS[weapon].flash * 1.3),
      );
    }
  }

  /**
   * Two-bone inverse kinematics from `#joint` to `#end`, bending towards `#pole`. `#end` is pulled in if it is out of
   * reach.
   * @param {import('../rasteriser/model.js').Model} upper @param {number} upperLength
   * @param {import('../rasteriser/model.js').Model} lower @param {number} lowerLength
   */
  #addLimb(upper, upperLength, lower, lowerLength) {
    const joint = this.#joint;
    const along = this.#along;
    const bend = this.#bend;
    for (let i = 0; i < 3; i++) along[i] = this.#end[i] - joint[i];
    const wanted = lengthAt(along, 0);
    const span = Math.min(wanted, upperLength + lowerLength - 0.02);
    let poleAlong = 0;
    for (let i = 0; i < 3; i++) poleAlong += (this.#pole[i] - joint[i]) * (along[i] /= wanted);
    for (let i = 0; i < 3; i++) bend[i] = this.#pole[i] - joint[i] - along[i] * poleAlong;
    const down = (upperLength ** 2 - lowerLength ** 2 + span ** 2) / (2 * span);
    const out = Math.sqrt(Math.max(0, upperLength ** 2 - down ** 2)) / lengthAt(bend, 0);
    for (let i = 0; i < 3; i++) {
      bend[i] = joint[i] + along[i] * down + bend[i] * out;
      this.#end[i] = joint[i] + along[i] * span;
    }
    this.#renderer.add(upper, this.#part.from(this.#body).alignLimb(joint, bend, this.#pole));
    this.#renderer.add(lower, this.#part.alignLimb(bend, this.#end, this.#pole));
  }
}

/** Above the feet. @param {number} crouch */
export function eyeHeightOf(crouch) {
  return HEAD_HEIGHT - CROUCH_DROP * crouch;
}

/** How far a body is bent by a landing: quickly up to 1, and slowly back to 0. @param {number} age milliseconds */
export function landingDip(age) {
  const progress = clamp01(age / LANDING_MILLISECONDS);
  return 6.75 * progress * (1 - progress) ** 2;
}
