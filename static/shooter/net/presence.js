// Tracks other players from frame to frame: fading in when they come into sight, the state for their animations, and
// the outline left where an enemy was last seen.
import { poseAt } from './interp.js';
import { sameTeam } from './teams.js';
import { lerp } from './units.js';

/** @import { Outline, SceneBody } from '../scene.js' */
/** @import { Rules } from './messages.js' */
/** @import { Body } from './records.js' */
/** @import { Interpolation } from './snapshot-buffer.js' */

const FADE_IN_MILLISECONDS = 100;
const INITIAL_OPACITY = 0.7;
const INITIAL_SCALE = 0.9;
const OUTLINE_MILLISECONDS = 1000;
/** A body slides in from its last seen position, if that was this recent and within this many units. */
const MAX_SLIDE_GAP_MILLISECONDS = 250;
const MAX_SLIDE_DISTANCE = 24;
/**
 * A human's commands arrive unevenly, so in some ticks they take no step or two. The walk animation uses a smoothed
 * velocity.
 */
const VELOCITY_SMOOTHING_MILLISECONDS = 50;
/** A body this far from its extrapolated position counts as a snap in the statistics. */
const SNAP_DISTANCE = 12;

/** One seat's body. Its `SceneBody` is overwritten in each frame. */
class TrackedBody {
  seenAt = -Infinity;
  inSight = false;
  shotAt = -Infinity;
  #appearedAt = -Infinity;
  #actionStartedAt = -Infinity;
  #landedAt = -Infinity;
  #slide = { x: 0, y: 0 };
  #velocity = { x: 0, y: 0 };

  /** @param {Body} record */
  constructor(record) {
    const motion = { speed: 0, heading: 0, walked: 0, landedAge: Infinity };
    /** @type {SceneBody} */
    this.body = { ...record, ...motion, friendly: false, actionAge: 0, shotAge: 0, opacity: 1, scale: 1 };
  }

  /**
   * @param {ReturnType<typeof poseAt>} pose
   * @param {number} now
   */
  appear(pose, now) {
    const slide = { x: this.body.x - pose.x, y: this.body.y - pose.y };
    const slides =
      now - this.seenAt <= MAX_SLIDE_GAP_MILLISECONDS && Math.hypot(slide.x, slide.y) <= MAX_SLIDE_DISTANCE;
    this.#slide = slides ? slide : { x: 0, y: 0 };
    this.#velocity = { x: pose.vx, y: pose.vy };
    this.#appearedAt = now;
    this.#actionStartedAt = this.#landedAt = -Infinity;
  }

  /**
   * @param {Body} record
   * @param {ReturnType<typeof poseAt>} pose
   * @param {number} now
   * @returns {boolean} Whether it snapped.
   */
  move(record, pose, now) {
    const { body } = this;
    const velocity = this.#velocity;
    const elapsed = this.inSight ? now - this.seenAt : 0;
    const fadeIn = Math.min(1, (now - this.#appearedAt) / FADE_IN_MILLISECONDS);
    const x = pose.x + this.#slide.x * (1 - fadeIn);
    const y = pose.y + this.#slide.y * (1 - fadeIn);
    const deviation = Math.hypot(
      x - body.x - (velocity.x * elapsed) / 1000,
      y - body.y - (velocity.y * elapsed) / 1000,
    );
    if (this.inSight && record.action !== body.action) this.#actionStartedAt = now;
    if (this.inSight && body.airborne && !pose.airborne) this.#landedAt = now;
    const easing = 1 - Math.exp(-elapsed / VELOCITY_SMOOTHING_MILLISECONDS);
    velocity.x = lerp(velocity.x, pose.vx, easing);
    velocity.y = lerp(velocity.y, pose.vy, easing);

    Object.assign(body, record);
    body.x = x;
    body.y = y;
    body.z = pose.z;
    body.yaw = pose.yaw;
    body.pitch = pose.pitch;
    body.crouch = pose.crouch;
    body.airborne = pose.airborne;
    body.speed = Math.hypot(velocity.x, velocity.y);
    if (body.speed > 1) body.heading = Math.atan2(velocity.y, velocity.x);
    body.walked += (body.speed * elapsed) / 1000;
    body.actionAge = now - this.#actionStartedAt;
    body.landedAge = now - this.#landedAt;
    body.shotAge = now - this.shotAt;
    body.opacity = lerp(INITIAL_OPACITY, 1, fadeIn);
    body.scale = lerp(INITIAL_SCALE, 1, fadeIn);

    const jumped = this.inSight && deviation > SNAP_DISTANCE;
    this.inSight = true;
    this.seenAt = now;
    return jumped;
  }
}

export class Presence {
  /** @type {Map<number, TrackedBody>} */
  #tracks = new Map();
  #rules;

  /** @param {Rules} rules */
  constructor(rules) {
    this.#rules = rules;
  }

  /** Forgets all bodies. Call it when the view jumps to another place or time. */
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
   * @param {Interpolation} interpolation
   * @param {number} now
   */
  at(interpolation, now) {
    /** @type {SceneBody[]} */
    const bodies = [];
    let restarted = 0;
    for (const record of interpolation.to.bodies) {
      const track = this.#tracks.get(record.seat) ?? new TrackedBody(record);
      this.#tracks.set(record.seat, track);
      const before = interpolation.from.bodies.find(({ seat }) => seat === record.seat);
      const pose = poseAt(before, record, interpolation, this.#rules);
      if (!track.inSight) track.appear(pose, now);
      if (track.move(record, pose, now)) restarted++;
      track.body.friendly = sameTeam(interpolation.to, record.seat, interpolation.to.me.seat);
      bodies.push(track.body);
    }

    /** @type {Outline[]} */
    const outlines = [];
    for (const track of this.#tracks.values()) {
      track.inSight = bodies.includes(track.body);
      const { x, y, z, yaw, pitch, crouch, airborne, seat, agent, friendly, action } = track.body;
      const opacity = 1 - (now - track.seenAt) / OUTLINE_MILLISECONDS;
      if (!track.inSight && !friendly && action !== 'dead' && opacity > 0)
        outlines.push({ x, y, z, yaw, pitch, crouch, airborne, seat, agent, opacity });
    }
    return { bodies, outlines, restarted };
  }
}
