// Poses an agent. A pose says where the hands and feet are, and the elbows and knees follow.
// Whatever the pose, the body turns and leans about its head, which stays where shots are judged to hit it.
import { EYE_HEIGHT } from '../camera.js';
import { GOLD } from './colours.js';
import { clamp01, ease, sample } from './easing.js';
import { AGENTS, FOREARM, SHIN, THIGH, UPPER_ARM } from './models/agents.js';
import { DEFUSER, GEM, SPIKE } from './models/gear.js';
import { MUZZLE_FLASH, WEAPONS, addWeapon } from './models/weapons.js';
import { Transform, lengthAt } from './polygons/transform.js';

/**
 * @typedef {Pick<import('../../scene.js').SceneBody,
 *   'seat' | 'agent' | 'weapon' | 'action' | 'blind' | 'yaw' | 'speed' | 'heading' | 'walked' | 'actionAge' | 'shotAge'>} Pose
 */

export const HEAD_HEIGHT = EYE_HEIGHT;
export const FLASH_MS = 55;
export const FALL_MS = 620;
/** World units in a centimetre, a little over life size so that a gun can be told from afar. */
export const WEAPON_SCALE = 0.21;

const SHOULDER_HEIGHT = 27.4;
const HIP_HEIGHT = 17.8;
const ANKLE_HEIGHT = 1.6;
/** Units walked in two steps. */
const STRIDE = 58;
export const RUNNING_SPEED = 108;
const SETTLE_MS = 160;
const RELOAD_LOOP_MS = 1500;

// Where the right hand is, and the pitch and yaw of what it holds.
const LONG_GUN = [4, 1.9, 26.3, 0, 0];
const SIDEARM = [8.6, 0.7, 27.4, 0, 0];
const KNIFE = [5.4, 5.4, 24, -0.7, -0.2];
const LOWERED = [3.6, 3.6, 22, -0.7, -0.45];
const WORKING = [6, 1.9, 20.5, -0.6, -0.1];
/** @type {Partial<Record<Pose['action'], number[]>>} */
const HOLDS = {
  equip: [4, 2.8, 23.6, -0.35, -0.3],
  reload: [4.4, 2.2, 24, 0.4, -0.5],
  plant: WORKING,
  defuse: WORKING,
  orb: LOWERED,
  cast: LOWERED,
  dead: [2, 9, 21, 0, 0],
};
/** Where the left hand is, when it is not on the weapon. @type {Partial<Record<Pose['action'], number[]>>} */
const GESTURES = {
  plant: [6, -1.9, 20.5],
  defuse: [6.4, -2.4, 19.6],
  orb: [9, -2.4, 23],
  cast: [9.4, -4.6, 28],
  dead: [-0.6, -9.6, 33],
};
const GUARD = [5, -4.6, 24.6];
const SHIELDING = [3.6, 2.2, 32.4];
/** From the magazine to the belt and back. */
const RELOADING = [
  [0, 6.6, 0.6, 23],
  [0.3, 2.6, -3.4, 19.6],
  [0.45, 2.6, -3.4, 19.6],
  [0.75, 6.8, 0.6, 22],
  [0.85, 6.6, 0.6, 23.4],
  [1, 6.6, 0.6, 23],
];
/** How far over a falling body is, and how far its knees have given. */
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
  #painter;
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
  /** By seat, so that one action eases into the next. @type {{now: Pose['action'], before: Pose['action']}[]} */
  #actions = [];

  /** @param {import('./polygons/painter.js').Painter} painter */
  constructor(painter) {
    this.#painter = painter;
  }

  /** Adds the posed body to the painter's figure. @param {Pose} pose @param {Transform} floor Where it stands. */
  add(pose, floor) {
    const agent = AGENTS[pose.agent];
    const dead = pose.action === 'dead';
    const body = this.#body.from(floor);
    let buckle = 0;
    if (dead) {
      const fall = sample(FALLING, pose.actionAge / FALL_MS, this.#values);
      buckle = fall[1];
      body.move(16 * fall[0], 0, 2.4 * fall[0] - 3 * buckle * (1 - fall[0])).pitch((fall[0] * Math.PI) / 2);
    }

    const pace = dead ? 0 : clamp01(pose.speed / RUNNING_SPEED);
    const course = pose.heading - pose.yaw;
    const phase = (pose.walked / STRIDE) * 2 * Math.PI;
    const kick = Math.exp(-pose.shotAge / 70);
    const stooped = pose.action === 'plant' || pose.action === 'defuse' || pose.blind ? 1 : 0;
    this.#painter.add(
      agent.head,
      this.#part
        .from(body)
        .move(0, 0, HEAD_HEIGHT)
        .yaw(dead ? 0.7 : 0)
        .pitch(dead ? 0 : -0.14 * stooped),
    );

    const lean = 0.03 + 0.08 * stooped + 0.07 * pace * Math.cos(course) - 0.03 * kick;
    const hips = this.#hips.from(body).move(0, 0, HEAD_HEIGHT);
    hips
      .pitch(dead ? 0 : -lean)
      .roll(0.06 * pace * Math.sin(course))
      .move(0, 0, -HEAD_HEIGHT - 0.3 * pace * Math.cos(2 * phase));
    const twist = WEAPONS[pose.weapon].foregrip && !dead && !stooped ? 0.3 : 0;
    this.#painter.add(agent.torso, this.#chest.from(hips).yaw(twist + 0.08 * pace * Math.sin(phase)));
    this.#addLegs(pose, pace, phase, buckle);
    this.#addArms(pose, kick, 0.35 * pace * Math.sin(2 * phase));
  }

  /** @param {Pose} pose @param {number} pace @param {number} phase @param {number} buckle */
  #addLegs(pose, pace, phase, buckle) {
    const agent = AGENTS[pose.agent];
    const course = pose.heading - pose.yaw;
    const swing = 7 * Math.sqrt(pace);
    // The toes turn towards the line of travel, whether that is forwards or backwards along it.
    const turn = 0.45 * pace * Math.sin(2 * course);
    for (let side = -1; side <= 1; side += 2) {
      const step = side * Math.sin(phase) * swing;
      const lift = Math.max(0, side * Math.cos(phase + 0.5)) * (1.6 * Math.sqrt(pace) + 3.4 * pace * pace);
      const stagger = -side * 1.9 * (1 - pace * Math.abs(Math.cos(course)));
      const x = stagger + step * Math.cos(course) - 0.6 - pace * Math.cos(course);
      const y = side * (3.9 - 1.5 * pace * Math.abs(Math.cos(course))) + step * Math.sin(course) * 0.62;
      const toe = turn + side * 0.25 * (1 - pace);
      this.#hips.locate(this.#joint, 0, side * 1.9, HIP_HEIGHT);
      this.#body.locate(this.#end, pose.action === 'dead' ? 0.4 : x, y, ANKLE_HEIGHT + lift + 3 * buckle);
      this.#body.locate(this.#pole, 30 * Math.cos(toe), 30 * Math.sin(toe), 10);
      this.#addLimb(agent.thigh, THIGH, agent.shin, SHIN);
      this.#part
        .from(this.#body)
        .yaw(toe)
        .pitch(-0.13 * lift)
        .m.set(this.#end, 9);
      this.#painter.add(agent.foot, this.#part);
    }
  }

  /** @param {Pose} pose @param {number} kick @param {number} bounce */
  #addArms(pose, kick, bounce) {
    const { action } = pose;
    const weapon = WEAPONS[pose.weapon];
    const knife = pose.weapon === 'knife';
    const settled = ease(pose.actionAge / SETTLE_MS);
    const ready = knife ? KNIFE : weapon.foregrip ? LONG_GUN : SIDEARM;
    const before = this.#actionBefore(pose);
    const from = HOLDS[before] ?? ready;
    const hold = HOLDS[action] ?? ready;
    const at = this.#values;
    for (let i = 0; i < 5; i++) at[i] = from[i] + (hold[i] - from[i]) * settled;
    const slash = knife ? Math.sin(Math.PI * clamp01(pose.shotAge / 260)) : 0;
    const held = this.#held
      .from(this.#body)
      .move(at[0] - kick * 0.9 + slash * 4, at[1] - slash * 7, at[2] + bounce + slash * 3);
    held
      .yaw(at[4] - slash)
      .pitch(at[3] + kick * 0.1)
      .scale(WEAPON_SCALE);
    held.locate(this.#end, -1, 0, -4);
    this.#addArm(pose, 1);

    this.#locateLeftHand(this.#pole, pose, before);
    this.#locateLeftHand(this.#end, pose, action);
    for (let i = 0; i < 3; i++) this.#end[i] += (this.#pole[i] - this.#end[i]) * (1 - settled);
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
    let gesture = GESTURES[action] ?? (weapon === 'knife' ? GUARD : undefined);
    if (action === 'reload') gesture = sample(RELOADING, (actionAge / RELOAD_LOOP_MS) % 1 || 0, this.#values);
    if (blind && action !== 'dead') gesture = SHIELDING;
    if (gesture) this.#body.locate(out, gesture[0], gesture[1], gesture[2]);
    else if (foregrip) this.#held.locate(out, foregrip[0] - 3, -1, -2);
    else this.#held.locate(out, 1, -3, -6);
  }

  /** Reaches for `#end`. @param {Pose} pose @param {number} side */
  #addArm(pose, side) {
    const agent = AGENTS[pose.agent];
    this.#chest.locate(this.#joint, 0, side * 4.5, SHOULDER_HEIGHT);
    if (pose.blind && side < 0) this.#body.locate(this.#pole, 20, -14, 32);
    else this.#body.locate(this.#pole, -1, side * 20, 12);
    this.#addLimb(agent.upperArm, UPPER_ARM, agent.forearm, FOREARM);
  }

  /** @param {Pose} pose */
  #addHeld({ action, agent, weapon, shotAge }) {
    const painter = this.#painter;
    const part = this.#part;
    this.muzzle.from(this.#held).moveTo(WEAPONS[weapon].muzzle);
    if (action === 'plant') painter.add(SPIKE, part.from(this.#body).move(7, 0, 14).scale(0.75), GOLD);
    else if (action === 'defuse') painter.add(DEFUSER, part.from(this.#held).scale(1.8), 0x8ff0ff);
    else if (action !== 'dead') addWeapon(painter, WEAPONS[weapon], this.#held);
    if (action === 'cast')
      painter.add(GEM, part.from(this.#body).move(10.6, -4.8, 29.4).scale(1.5), AGENTS[agent].outfit.colour);
    if (shotAge < FLASH_MS && WEAPONS[weapon].flash) {
      painter.add(
        MUZZLE_FLASH,
        part
          .from(this.muzzle)
          .roll(shotAge * 0.04)
          .scale(WEAPONS[weapon].flash * 1.3),
      );
    }
  }

  /**
   * Two bones from `#joint` to `#end`, bent towards `#pole`. `#end` is drawn in if it is out of reach.
   * @param {import('./polygons/model.js').Model} upper @param {number} upperLength
   * @param {import('./polygons/model.js').Model} lower @param {number} lowerLength
   */
  #addLimb(upper, upperLength, lower, lowerLength) {
    const joint = this.#joint;
    const along = this.#along;
    const bend = this.#bend;
    const size = lengthAt(this.#body.m, 0);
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
    this.#painter.add(upper, this.#part.from(this.#body).hang(joint, bend, this.#pole));
    this.#painter.add(lower, this.#part.hang(bend, this.#end, this.#pole));
  }
}
