// Procedural animation for agents. A pose places the hands and feet, and inverse kinematics places the elbows and
// knees. The body always turns and leans about the head, so that the head stays on its hitbox.
import { EYE_HEIGHT } from '../camera.js';
import { GOLD } from './colours.js';
import { clamp01, ease, sampleKeyframes } from './easing.js';
import { AGENTS, FOREARM, SHIN, THIGH, UPPER_ARM } from './models/agents.js';
import { DEFUSER, GEM, SPIKE } from './models/gear.js';
import { MUZZLE_FLASH, WEAPONS, addWeapon } from './models/weapons.js';
import { Transform, lengthAt } from '../rasteriser/transform.js';

/**
 * @typedef {Pick<import('../../scene.js').SceneBody,
 *   'seat' | 'agent' | 'weapon' | 'action' | 'blind' | 'yaw' | 'speed' | 'heading' | 'walked' | 'actionAge' | 'shotAge'>} Pose
 */

export const HEAD_HEIGHT = EYE_HEIGHT;
export const MUZZLE_FLASH_MILLISECONDS = 55;
export const FALL_MILLISECONDS = 620;
/** World units per centimetre. A little over life size, so that a gun can be recognised from afar. */
export const WEAPON_SCALE = 0.21;

const SHOULDER_HEIGHT = 27.4;
const HIP_HEIGHT = 17.8;
const ANKLE_HEIGHT = 1.6;
/** Units walked in two steps. */
const STRIDE = 58;
export const RUNNING_SPEED = 108;
const BLEND_MILLISECONDS = 160;
const RELOAD_LOOP_MILLISECONDS = 1500;

// Right-hand poses: forward, right and up, then the pitch and yaw of what is held.
const LONG_GUN = [4, 1.9, 26.3, 0, 0];
const SIDEARM = [8.6, 0.7, 27.4, 0, 0];
const KNIFE = [5.4, 5.4, 24, -0.7, -0.2];
const LOWERED = [3.6, 3.6, 22, -0.7, -0.45];
const WORKING = [6, 1.9, 20.5, -0.6, -0.1];
/** @type {Partial<Record<Pose['action'], number[]>>} */
const RIGHT_HAND_POSES = {
  equip: [4, 2.8, 23.6, -0.35, -0.3],
  reload: [4.4, 2.2, 24, 0.4, -0.5],
  plant: WORKING,
  defuse: WORKING,
  orb: LOWERED,
  cast: LOWERED,
  dead: [2, 9, 21, 0, 0],
};
/**
 * Left-hand positions (forward, right, up), when it is not on the weapon.
 * @type {Partial<Record<Pose['action'], number[]>>}
 */
const LEFT_HAND_POSES = {
  plant: [6, -1.9, 20.5],
  defuse: [6.4, -2.4, 19.6],
  orb: [9, -2.4, 23],
  cast: [9.4, -4.6, 28],
  dead: [-0.6, -9.6, 33],
};
const GUARD = [5, -4.6, 24.6];
const SHIELDING = [3.6, 2.2, 32.4];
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
  #held = new Transform();
  #part = new Transform();
  #joint = new Float64Array(3);
  #bend = new Float64Array(3);
  #end = new Float64Array(3);
  #pole = new Float64Array(3);
  #along = new Float64Array(3);
  #values = new Float64Array(5);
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
   * @param {Pose} pose @param {Transform} floor Where it stands.
   */
  add(pose, floor) {
    const agent = AGENTS[pose.agent];
    const dead = pose.action === 'dead';
    const body = this.#body.from(floor);
    let buckle = 0;
    if (dead) {
      const fall = sampleKeyframes(FALLING, pose.actionAge / FALL_MILLISECONDS, this.#values);
      buckle = fall[1];
      body.move(16 * fall[0], 0, 2.4 * fall[0] - 3 * buckle * (1 - fall[0])).pitch((fall[0] * Math.PI) / 2);
    }

    const speedFraction = dead ? 0 : clamp01(pose.speed / RUNNING_SPEED);
    const travelAngle = pose.heading - pose.yaw;
    const phase = (pose.walked / STRIDE) * 2 * Math.PI;
    const recoil = Math.exp(-pose.shotAge / 70);
    const stooped = pose.action === 'plant' || pose.action === 'defuse' || pose.blind ? 1 : 0;
    this.#renderer.add(
      agent.head,
      this.#part
        .from(body)
        .move(0, 0, HEAD_HEIGHT)
        .yaw(dead ? 0.7 : 0)
        .pitch(dead ? 0 : -0.14 * stooped),
    );

    const lean = 0.03 + 0.08 * stooped + 0.07 * speedFraction * Math.cos(travelAngle) - 0.03 * recoil;
    const hips = this.#hips.from(body).move(0, 0, HEAD_HEIGHT);
    hips
      .pitch(dead ? 0 : -lean)
      .roll(0.06 * speedFraction * Math.sin(travelAngle))
      .move(0, 0, -HEAD_HEIGHT - 0.3 * speedFraction * Math.cos(2 * phase));
    const twist = WEAPONS[pose.weapon].foregrip && !dead && !stooped ? 0.3 : 0;
    this.#renderer.add(agent.torso, this.#chest.from(hips).yaw(twist + 0.08 * speedFraction * Math.sin(phase)));
    this.#addLegs(pose, speedFraction, phase, buckle);
    this.#addArms(pose, recoil, 0.35 * speedFraction * Math.sin(2 * phase));
  }

  /** @param {Pose} pose @param {number} speedFraction @param {number} phase @param {number} buckle */
  #addLegs(pose, speedFraction, phase, buckle) {
    const agent = AGENTS[pose.agent];
    const travelAngle = pose.heading - pose.yaw;
    const swing = 7 * Math.sqrt(speedFraction);
    // The toes turn towards the line of travel, whether that is forwards or backwards along it.
    const turn = 0.45 * speedFraction * Math.sin(2 * travelAngle);
    for (let side = -1; side <= 1; side += 2) {
      const step = side * Math.sin(phase) * swing;
      const lift =
        Math.max(0, side * Math.cos(phase + 0.5)) *
        (1.6 * Math.sqrt(speedFraction) + 3.4 * speedFraction * speedFraction);
      const stagger = -side * 1.9 * (1 - speedFraction * Math.abs(Math.cos(travelAngle)));
      const x = stagger + step * Math.cos(travelAngle) - 0.6 - speedFraction * Math.cos(travelAngle);
      const y =
        side * (3.9 - 1.5 * speedFraction * Math.abs(Math.cos(travelAngle))) + step * Math.sin(travelAngle) * 0.62;
      const toe = turn + side * 0.25 * (1 - speedFraction);
      this.#hips.transformPoint(this.#joint, 0, side * 1.9, HIP_HEIGHT);
      this.#body.transformPoint(this.#end, pose.action === 'dead' ? 0.4 : x, y, ANKLE_HEIGHT + lift + 3 * buckle);
      this.#body.transformPoint(this.#pole, 30 * Math.cos(toe), 30 * Math.sin(toe), 10);
      this.#addLimb(agent.thigh, THIGH, agent.shin, SHIN);
      this.#part
        .from(this.#body)
        .yaw(toe)
        .pitch(-0.13 * lift)
        .matrix.set(this.#end, 9);
      this.#renderer.add(agent.foot, this.#part);
    }
  }

  /** @param {Pose} pose @param {number} recoil @param {number} bounce */
  #addArms(pose, recoil, bounce) {
    const { action } = pose;
    const weapon = WEAPONS[pose.weapon];
    const knife = pose.weapon === 'knife';
    const blended = ease(pose.actionAge / BLEND_MILLISECONDS);
    const ready = knife ? KNIFE : weapon.foregrip ? LONG_GUN : SIDEARM;
    const before = this.#actionBefore(pose);
    const from = RIGHT_HAND_POSES[before] ?? ready;
    const hold = RIGHT_HAND_POSES[action] ?? ready;
    const at = this.#values;
    for (let i = 0; i < 5; i++) at[i] = from[i] + (hold[i] - from[i]) * blended;
    const slash = knife ? Math.sin(Math.PI * clamp01(pose.shotAge / 260)) : 0;
    const held = this.#held
      .from(this.#body)
      .move(at[0] - recoil * 0.9 + slash * 4, at[1] - slash * 7, at[2] + bounce + slash * 3);
    held
      .yaw(at[4] - slash)
      .pitch(at[3] + recoil * 0.1)
      .scale(WEAPON_SCALE);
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
    if (blind && action !== 'dead') gesture = SHIELDING;
    if (gesture) this.#body.transformPoint(out, gesture[0], gesture[1], gesture[2]);
    else if (foregrip) this.#held.transformPoint(out, foregrip[0] - 3, -1, -2);
    else this.#held.transformPoint(out, 1, -3, -6);
  }

  /** Adds an arm that reaches for `#end`. @param {Pose} pose @param {number} side */
  #addArm(pose, side) {
    const agent = AGENTS[pose.agent];
    this.#chest.transformPoint(this.#joint, 0, side * 4.5, SHOULDER_HEIGHT);
    if (pose.blind && side < 0) this.#body.transformPoint(this.#pole, 20, -14, 32);
    else this.#body.transformPoint(this.#pole, -1, side * 20, 12);
    this.#addLimb(agent.upperArm, UPPER_ARM, agent.forearm, FOREARM);
  }

  /** @param {Pose} pose */
  #addHeld({ action, agent, weapon, shotAge }) {
    const renderer = this.#renderer;
    const part = this.#part;
    this.muzzle.from(this.#held).moveTo(WEAPONS[weapon].muzzle);
    if (action === 'plant') renderer.add(SPIKE, part.from(this.#body).move(7, 0, 14).scale(0.75), GOLD);
    else if (action === 'defuse') renderer.add(DEFUSER, part.from(this.#held).scale(1.8), 0x8ff0ff);
    else if (action !== 'dead') addWeapon(renderer, WEAPONS[weapon], this.#held);
    if (action === 'cast')
      renderer.add(GEM, part.from(this.#body).move(10.6, -4.8, 29.4).scale(1.5), AGENTS[agent].outfit.colour);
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
    const size = lengthAt(this.#body.matrix, 0);
    for (let i = 0; i < 3; i++) along[i] = this.#end[i] - joint[i];
    const wanted = lengthAt(along, 0);
    const span = Math.min(wanted / size, upperLength + lowerLength - 0.02);
    let poleAlong = 0;
    for (let i = 0; i < 3; i++) poleAlong += (this.#pole[i] - joint[i]) * (along[i] /= wanted);
    for (let i = 0; i < 3; i++) bend[i] = this.#pole[i] - joint[i] - along[i] * poleAlong;
    const down = (upperLength ** 2 - lowerLength ** 2 + span ** 2) / (2 * span);
    const out = Math.sqrt(Math.max(0, upperLength ** 2 - down ** 2)) / lengthAt(bend, 0);
    for (let i = 0; i < 3; i++) {
      bend[i] = joint[i] + (along[i] * down + bend[i] * out) * size;
      this.#end[i] = joint[i] + along[i] * span * size;
    }
    this.#renderer.add(upper, this.#part.from(this.#body).alignLimb(joint, bend, this.#pole));
    this.#renderer.add(lower, this.#part.alignLimb(bend, this.#end, this.#pole));
  }
}
