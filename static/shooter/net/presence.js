// Other bodies from frame to frame: how they come into sight, stride, act, and leave an outline behind.
import { poseAt } from './interp.js';
import { sameTeam } from './teams.js';
import { blend } from './units.js';

/** @import { Outline, SceneBody } from '../scene.js' */
/** @import { Rules } from './messages.js' */
/** @import { Body } from './records.js' */
/** @import { Moment } from './timeline.js' */

const ARRIVAL_MILLISECONDS = 100;
const FIRST_OPACITY = 0.7;
const FIRST_SCALE = 0.9;
const OUTLINE_MILLISECONDS = 1000;
/** A body slides in from where it was last seen, if that was this recent and this many units near. */
const LATELY_MILLISECONDS = 250;
const NEARBY = 24;
/** A person's body takes no step or two in some ticks. The stride follows its velocity smoothed over this time. */
const STRIDE_MILLISECONDS = 50;
/** A body that is further than this from where its velocity was taking it has restarted. */
const LARGEST_SMOOTH_STEP = 12;

/** One seat's body. The `SceneBody` is written over in each frame. */
class Track {
  seenAt = -Infinity;
  inSight = false;
  shotAt = -Infinity;
  #arrivedAt = -Infinity;
  #actedAt = -Infinity;
  #slide = { x: 0, y: 0 };
  #velocity = { x: 0, y: 0 };

  /** @param {Body} record */
  constructor(record) {
    const motion = { speed: 0, heading: 0, walked: 0 };
    /** @type {SceneBody} */
    this.body = { ...record, ...motion, friendly: false, actionAge: 0, shotAge: 0, opacity: 1, scale: 1 };
  }

  /**
   * @param {ReturnType<typeof poseAt>} pose
   * @param {number} now
   */
  arrive(pose, now) {
    const slide = { x: this.body.x - pose.x, y: this.body.y - pose.y };
    const slides = now - this.seenAt <= LATELY_MILLISECONDS && Math.hypot(slide.x, slide.y) <= NEARBY;
    this.#slide = slides ? slide : { x: 0, y: 0 };
    this.#velocity = { x: pose.vx, y: pose.vy };
    this.#arrivedAt = now;
    this.#actedAt = -Infinity;
  }

  /**
   * @param {Body} record
   * @param {ReturnType<typeof poseAt>} pose
   * @param {number} now
   * @returns {boolean} Whether it jumped.
   */
  move(record, pose, now) {
    const { body } = this;
    const velocity = this.#velocity;
    const elapsed = this.inSight ? now - this.seenAt : 0;
    const arrived = Math.min(1, (now - this.#arrivedAt) / ARRIVAL_MILLISECONDS);
    const x = pose.x + this.#slide.x * (1 - arrived);
    const y = pose.y + this.#slide.y * (1 - arrived);
    const surprise = Math.hypot(x - body.x - (velocity.x * elapsed) / 1000, y - body.y - (velocity.y * elapsed) / 1000);
    if (this.inSight && record.action !== body.action) this.#actedAt = now;
    const easing = 1 - Math.exp(-elapsed / STRIDE_MILLISECONDS);
    velocity.x = blend(velocity.x, pose.vx, easing);
    velocity.y = blend(velocity.y, pose.vy, easing);

    Object.assign(body, record);
    body.x = x;
    body.y = y;
    body.yaw = pose.yaw;
    body.speed = Math.hypot(velocity.x, velocity.y);
    if (body.speed > 1) body.heading = Math.atan2(velocity.y, velocity.x);
    body.walked += (body.speed * elapsed) / 1000;
    body.actionAge = now - this.#actedAt;
    body.shotAge = now - this.shotAt;
    body.opacity = blend(FIRST_OPACITY, 1, arrived);
    body.scale = blend(FIRST_SCALE, 1, arrived);

    const jumped = this.inSight && surprise > LARGEST_SMOOTH_STEP;
    this.inSight = true;
    this.seenAt = now;
    return jumped;
  }
}

export class Presence {
  /** @type {Map<number, Track>} */
  #tracks = new Map();
  #rules;

  /** @param {Rules} rules */
  constructor(rules) {
    this.#rules = rules;
  }

  /** Forgets everybody, when the view has moved to another place or time. */
  clear() {
    this.#tracks.clear();
  }

  /**
   * @param {number} seat
   * @param {number} now
   */
  shot(seat, now) {
    const track = this.#tracks.get(seat);
    if (track) track.shotAt = now;
  }

  /**
   * @param {Moment} moment
   * @param {number} now
   */
  at(moment, now) {
    /** @type {SceneBody[]} */
    const bodies = [];
    let restarted = 0;
    for (const record of moment.to.bodies) {
      const track = this.#tracks.get(record.seat) ?? new Track(record);
      this.#tracks.set(record.seat, track);
      const before = moment.from.bodies.find(({ seat }) => seat === record.seat);
      const pose = poseAt(before, record, moment, this.#rules);
      if (!track.inSight) track.arrive(pose, now);
      if (track.move(record, pose, now)) restarted++;
      track.body.friendly = sameTeam(moment.to, record.seat, moment.to.me.seat);
      bodies.push(track.body);
    }

    /** @type {Outline[]} */
    const outlines = [];
    for (const track of this.#tracks.values()) {
      track.inSight = bodies.includes(track.body);
      const { x, y, yaw, seat, agent, friendly, action } = track.body;
      const opacity = 1 - (now - track.seenAt) / OUTLINE_MILLISECONDS;
      if (!track.inSight && !friendly && action !== 'dead' && opacity > 0)
        outlines.push({ x, y, yaw, seat, agent, opacity });
    }
    return { bodies, outlines, restarted };
  }
}
