// Client-side prediction: the server's last position for the player, with the commands that it has not yet run replayed
// on top.
import { WALL_LEVELS, clearOfWalls, heightFieldOf, isCrouched, stepMovement, tileAt } from './movement.js';
import { sameTeam } from './teams.js';
import { terrainOf } from './terrain.js';
import { lerp } from './units.js';

/** @import { HeightField, Motion, Steering } from './movement.js' */
/** @import { GameMap, Point, Rules } from './messages.js' */
/** @import { Me, Snapshot } from './records.js' */
/** @import { Point3 } from './terrain.js' */

/** A prediction error of more world units than this snaps. */
const MAX_SMOOTHED_ERROR = 32;
/** A smaller error decays with this time constant. */
const SMOOTHING_MILLISECONDS = 70;

/** @type {(motion: Motion) => Point3} */
const feetOf = ({ position, z }) => ({ ...position, z });

/** @type {(me: Me) => Motion} */
function motionOf({ x, y, z, vx, vy, vz, airborne, crouch, crouch_fatigue }) {
  return { position: { x, y }, velocity: { x: vx, y: vy }, z, vz, airborne, crouch, crouch_fatigue };
}

/** Lengths here are in the wire's units. */
export class Prediction {
  /** What remains of past prediction errors. It is added to the drawn position. */
  error = { x: 0, y: 0, z: 0 };
  #map;
  #rules;
  #terrain;
  #ground;
  #motion;
  #previous;
  #speed = 0;
  /** @type {Point3[]} */
  #blockers = [];
  /** The terrain's tiles that have a Barrier block. @type {number[]} */
  #barriers = [];
  /** The letters of the places that the player cannot leave while buying. @type {string[]} */
  #spawnZone = [];
  #stepsLeftInSpawn = 0;
  /** The last drawn position, or null after a snap. @type {Point | null} */
  #drawn = null;

  /**
   * @param {GameMap} map
   * @param {Rules} rules
   * @param {Me} me
   */
  constructor(map, rules, me) {
    this.#map = map;
    this.#rules = rules;
    this.#terrain = terrainOf(map);
    this.#ground = heightFieldOf(this.#terrain, rules.physics);
    this.#previous = this.#motion = motionOf(me);
  }

  /** After the last step. */
  get isCrouched() {
    return isCrouched(this.#motion.crouch, this.#rules.physics);
  }

  /** The ground, with barriers and the walls of the spawn zone on it. @type {HeightField} */
  #heightAt = (tile, point) => {
    const { physics, unit } = this.#rules;
    if (this.#stepsLeftInSpawn > 0 && !this.#spawnZone.includes(this.#map.floor[tile.row]?.[tile.column])) {
      return WALL_LEVELS * physics.level;
    }
    const index = this.#terrain.tile(tile.column, tile.row);
    return this.#barriers.includes(index) ? this.#terrain.barrierTop(index) * unit : this.#ground(tile, point);
  };

  /** @param {Steering} steering */
  #next(steering) {
    return stepMovement(this.#motion, steering, this.#speed, this.#heightAt, this.#blockers, this.#rules);
  }

  /** @param {Steering} steering */
  step(steering) {
    this.#previous = this.#motion;
    this.#motion = this.#next(steering);
    this.#stepsLeftInSpawn--;
  }

  /**
   * Snaps to the server's state and replays the pending commands.
   * @param {Snapshot} snapshot
   * @param {{ command: Steering }[]} pending
   */
  restart(snapshot, pending) {
    const { me, round, bodies, things } = snapshot;
    this.#previous = this.#motion = motionOf(me);
    this.#speed = me.speed;
    this.#blockers = bodies.filter((body) => body.action !== 'dead' && !sameTeam(snapshot, body.seat, me.seat));
    this.#barriers = things
      .filter((entity) => entity.kind === 'barrier' && !entity.preview)
      .map(({ x, y }) => this.#terrain.tileAt(x / this.#rules.unit, y / this.#rules.unit));
    this.#spawnZone = this.#map.places.filter(({ role }) => role === `${me.side}-pen`).map(({ letter }) => letter);
    this.#stepsLeftInSpawn = round.phase === 'buy' ? round.clock : 0;
    this.error = { x: 0, y: 0, z: 0 };
    this.#drawn = null;
    for (const { command } of pending) this.step(command);
  }

  /**
   * Like `restart`, but smooths over the difference from the predicted position.
   * @param {Snapshot} snapshot
   * @param {{ command: Steering }[]} pending
   * @returns {boolean} False if the difference was too large to smooth, so it snapped.
   */
  reconcile(snapshot, pending) {
    const { x, y, z } = feetOf(this.#motion);
    const drawnPosition = { x: x + this.error.x, y: y + this.error.y, z: z + this.error.z };
    const drawn = this.#drawn;
    this.restart(snapshot, pending);
    const isSmoothed = this.smoothFrom(drawnPosition);
    if (isSmoothed) this.#drawn = drawn;
    return isSmoothed;
  }

  /**
   * @param {Point3} drawnPosition
   * @returns {boolean} False if it is too far away to smooth from.
   */
  smoothFrom(drawnPosition) {
    const { x, y, z } = feetOf(this.#motion);
    const error = { x: drawnPosition.x - x, y: drawnPosition.y - y, z: drawnPosition.z - z };
    const small = Math.hypot(error.x, error.y, error.z) <= MAX_SMOOTHED_ERROR * this.#rules.unit;
    if (small) this.error = error;
    return small;
  }

  /** @param {number} milliseconds */
  decayError(milliseconds) {
    const kept = Math.exp(-milliseconds / SMOOTHING_MILLISECONDS);
    this.error.x = Math.trunc(this.error.x * kept);
    this.error.y = Math.trunc(this.error.y * kept);
    this.error.z = Math.trunc(this.error.z * kept);
  }

  /**
   * Where to draw the player. The next, unsent step is simulated with the current input, so that a key acts within the
   * frame.
   * @param {number} progress Through the next step, from 0 to 1; below 0, the last step is still being shown.
   * @param {Steering} steering
   */
  drawnState(progress, steering) {
    const early = progress < 0;
    const from = early ? this.#previous : this.#motion;
    const to = early ? this.#motion : this.#next(steering);
    const fraction = early ? progress + 1 : progress;
    const exact = {
      x: lerp(from.position.x, to.position.x, fraction),
      y: lerp(from.position.y, to.position.y, fraction),
      z: lerp(from.z, to.z, fraction),
    };
    this.#preventBackwardStep(exact, to.velocity);
    return {
      feet: (this.#drawn = this.#withError(exact)),
      crouch: lerp(from.crouch, to.crouch, fraction),
      airborne: from.airborne || to.airborne,
      speed: Math.hypot(to.velocity.x, to.velocity.y),
    };
  }

  /**
   * When the player is slowed, the error can decay faster than they move. Hold the camera still, and do not move it
   * back.
   * @param {Point} exact
   * @param {Point} velocity
   */
  #preventBackwardStep(exact, velocity) {
    const { error } = this;
    if (!this.#drawn || error.x * velocity.x + error.y * velocity.y <= 0) return;
    const gain = (exact.x + error.x - this.#drawn.x) * velocity.x + (exact.y + error.y - this.#drawn.y) * velocity.y;
    if (gain >= 0) return;
    const ticksLost = -gain / (velocity.x ** 2 + velocity.y ** 2);
    error.x += velocity.x * ticksLost;
    error.y += velocity.y * ticksLost;
  }

  /**
   * Adds the error, without letting it push the camera into a wall or the floor.
   * @param {Point3} exact
   * @returns {Point3}
   */
  #withError(exact) {
    const { error } = this;
    if (!error.x && !error.y && !error.z) return exact;
    const { physics } = this.#rules;
    const moved = { x: exact.x + error.x, y: exact.y + error.y };
    const ground = this.#ground(tileAt(moved, physics), moved);
    const z = Math.max(exact.z + error.z, Math.min(exact.z, ground) - physics.crouched_height / 2);
    const highest = Math.max(z, exact.z);
    if (ground > highest + physics.crouched_height / 2) return exact;
    return { ...clearOfWalls(moved, highest, this.#ground, physics), z };
  }
}
