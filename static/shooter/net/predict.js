// Client-side prediction: the server's last position for the player, with the commands that it has not yet run replayed
// on top.
import { clearOfWalls, stepMovement } from './movement.js';
import { sameTeam } from './teams.js';
import { lerp } from './units.js';

/** @import { IsSolid, Motion, Steering } from './movement.js' */
/** @import { GameMap, Point, Rules } from './messages.js' */
/** @import { Snapshot } from './records.js' */

/** A prediction error of more world units than this snaps. */
const MAX_SMOOTHED_ERROR = 32;
/** A smaller error decays with this time constant. */
const SMOOTHING_MILLISECONDS = 70;

/**
 * @param {GameMap} map
 * @param {string} [role] Only floor of this role is open.
 * @returns {IsSolid}
 */
export function collisionMapOf(map, role) {
  const floors = new Set(map.places.filter((place) => !role || place.role === role).map((place) => place.letter));
  return (column, row) => !floors.has(map.rows[row]?.[column]);
}

/** Lengths here are in the wire's units. */
export class Prediction {
  /** What remains of past prediction errors. It is added to the drawn position. */
  error = { x: 0, y: 0 };
  #rules;
  #walls;
  #spawnAreas;
  /** @type {Motion} */
  #motion = { position: { x: 0, y: 0 }, velocity: { x: 0, y: 0 } };
  #previous = this.#motion;
  #speed = 0;
  /** @type {Point[]} */
  #blockers = [];
  /** @type {Point[]} */
  #barriers = [];
  #spawnArea;
  #stepsLeftInSpawn = 0;
  /** The last drawn position, or null after a snap. @type {Point | null} */
  #drawn = null;

  /**
   * @param {GameMap} map
   * @param {Rules} rules
   */
  constructor(map, rules) {
    this.#rules = rules;
    this.#walls = collisionMapOf(map);
    this.#spawnAreas = { attack: collisionMapOf(map, 'attack-pen'), defence: collisionMapOf(map, 'defence-pen') };
    this.#spawnArea = this.#spawnAreas.attack;
  }

  /** @type {IsSolid} */
  #isSolid = (column, row) => {
    if ((this.#stepsLeftInSpawn > 0 ? this.#spawnArea : this.#walls)(column, row)) return true;
    const { tile } = this.#rules.physics;
    return this.#barriers.some(({ x, y }) => Math.floor(x / tile) === column && Math.floor(y / tile) === row);
  };

  /** @param {Steering} steering */
  #next(steering) {
    return stepMovement(this.#motion, steering, this.#speed, this.#isSolid, this.#blockers, this.#rules);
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
    this.#previous = this.#motion = { position: { x: me.x, y: me.y }, velocity: { x: me.vx, y: me.vy } };
    this.#speed = me.speed;
    this.#blockers = bodies.filter((body) => body.action !== 'dead' && !sameTeam(snapshot, body.seat, me.seat));
    this.#barriers = things.filter((entity) => entity.kind === 'barrier' && !entity.preview);
    this.#spawnArea = this.#spawnAreas[me.side];
    this.#stepsLeftInSpawn = round.phase === 'buy' ? round.clock : 0;
    this.error = { x: 0, y: 0 };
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
    const { position } = this.#motion;
    const drawnPosition = { x: position.x + this.error.x, y: position.y + this.error.y };
    const drawn = this.#drawn;
    this.restart(snapshot, pending);
    const isSmoothed = this.smoothFrom(drawnPosition);
    if (isSmoothed) this.#drawn = drawn;
    return isSmoothed;
  }

  /**
   * @param {Point} drawnPosition
   * @returns {boolean} False if it is too far away to smooth from.
   */
  smoothFrom(drawnPosition) {
    const error = { x: drawnPosition.x - this.#motion.position.x, y: drawnPosition.y - this.#motion.position.y };
    const small = Math.hypot(error.x, error.y) <= MAX_SMOOTHED_ERROR * this.#rules.unit;
    if (small) this.error = error;
    return small;
  }

  /** @param {number} milliseconds */
  decayError(milliseconds) {
    const kept = Math.exp(-milliseconds / SMOOTHING_MILLISECONDS);
    this.error.x = Math.trunc(this.error.x * kept);
    this.error.y = Math.trunc(this.error.y * kept);
  }

  /**
   * Where to draw the player. The next, unsent step is simulated with the current input, so that a key acts within the
   * frame.
   * @param {number} progress Through the next step, from 0 to 1; below 0, the last step is still being shown.
   * @param {Steering} steering
   */
  drawnState(progress, steering) {
    const early = progress < 0;
    const from = (early ? this.#previous : this.#motion).position;
    const to = early ? this.#motion : this.#next(steering);
    const fraction = early ? progress + 1 : progress;
    const exact = { x: lerp(from.x, to.position.x, fraction), y: lerp(from.y, to.position.y, fraction) };
    this.#preventBackwardStep(exact, to.velocity);
    this.#drawn = this.#withError(exact);
    return { position: this.#drawn, speed: Math.hypot(to.velocity.x, to.velocity.y) };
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

  /** Adds the error, without letting it push the camera into a wall. @param {Point} exact */
  #withError(exact) {
    if (!this.error.x && !this.error.y) return exact;
    const { physics } = this.#rules;
    const moved = { x: exact.x + this.error.x, y: exact.y + this.error.y };
    if (this.#walls(Math.floor(moved.x / physics.tile), Math.floor(moved.y / physics.tile))) return exact;
    return clearOfWalls(moved, this.#walls, physics);
  }
}
