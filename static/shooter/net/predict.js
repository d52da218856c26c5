// The own body, ahead of the server: its last answer, with the commands that it has not yet run replayed on top.
import { clearOfWalls, stepMovement } from './movement.js';
import { sameTeam } from './teams.js';
import { blend } from './units.js';

/** @import { IsSolid, Motion, Steering } from './movement.js' */
/** @import { GameMap, Point, Rules } from './messages.js' */
/** @import { Snapshot } from './records.js' */

/** An error of more world units than this is taken outright. */
const LARGEST_FADED_ERROR = 32;
/** A smaller one shrinks by a factor of e in this time. */
const FADE_MILLISECONDS = 70;

/**
 * @param {GameMap} map
 * @param {string} [role] Only floor of this role is open.
 * @returns {IsSolid}
 */
export function solidsOf(map, role) {
  const floors = new Set(map.places.filter((place) => !role || place.role === role).map((place) => place.letter));
  return (column, row) => !floors.has(map.rows[row]?.[column]);
}

/** Lengths here are the wire's. */
export class Prediction {
  /** What is left to fade of past errors. It is added to the place that is drawn. */
  error = { x: 0, y: 0 };
  #rules;
  #walls;
  #pens;
  /** @type {Motion} */
  #motion = { position: { x: 0, y: 0 }, velocity: { x: 0, y: 0 } };
  #before = this.#motion;
  #speed = 0;
  /** @type {Point[]} */
  #blockers = [];
  /** @type {Point[]} */
  #barriers = [];
  #pen;
  #pennedSteps = 0;
  /** Where the body was last drawn, unless it has been moved outright since. @type {Point | null} */
  #drawn = null;

  /**
   * @param {GameMap} map
   * @param {Rules} rules
   */
  constructor(map, rules) {
    this.#rules = rules;
    this.#walls = solidsOf(map);
    this.#pens = { attack: solidsOf(map, 'attack-pen'), defence: solidsOf(map, 'defence-pen') };
    this.#pen = this.#pens.attack;
  }

  /** @type {IsSolid} */
  #isSolid = (column, row) => {
    if ((this.#pennedSteps > 0 ? this.#pen : this.#walls)(column, row)) return true;
    const { tile } = this.#rules.physics;
    return this.#barriers.some(({ x, y }) => Math.floor(x / tile) === column && Math.floor(y / tile) === row);
  };

  /** @param {Steering} steering */
  #next(steering) {
    return stepMovement(this.#motion, steering, this.#speed, this.#isSolid, this.#blockers, this.#rules);
  }

  /** @param {Steering} steering */
  step(steering) {
    this.#before = this.#motion;
    this.#motion = this.#next(steering);
    this.#pennedSteps--;
  }

  /**
   * Starts again from the server's answer, forgetting where the body was thought to be.
   * @param {Snapshot} snapshot
   * @param {{ command: Steering }[]} unanswered
   */
  restart(snapshot, unanswered) {
    const { me, round, bodies, things } = snapshot;
    this.#before = this.#motion = { position: { x: me.x, y: me.y }, velocity: { x: me.vx, y: me.vy } };
    this.#speed = me.speed;
    this.#blockers = bodies.filter((body) => body.action !== 'dead' && !sameTeam(snapshot, body.seat, me.seat));
    this.#barriers = things.filter((thing) => thing.kind === 'barrier' && !thing.preview);
    this.#pen = this.#pens[me.side];
    this.#pennedSteps = round.phase === 'buy' ? round.clock : 0;
    this.error = { x: 0, y: 0 };
    this.#drawn = null;
    for (const { command } of unanswered) this.step(command);
  }

  /**
   * Restarts, and hides the difference from where the body was thought to be.
   * @param {Snapshot} snapshot
   * @param {{ command: Steering }[]} unanswered
   * @returns {boolean} False if the difference was too large to hide.
   */
  reconcile(snapshot, unanswered) {
    const { position } = this.#motion;
    const shown = { x: position.x + this.error.x, y: position.y + this.error.y };
    const drawn = this.#drawn;
    this.restart(snapshot, unanswered);
    const hidden = this.slideFrom(shown);
    if (hidden) this.#drawn = drawn;
    return hidden;
  }

  /**
   * @param {Point} shown
   * @returns {boolean} False if it is too far away to slide from.
   */
  slideFrom(shown) {
    const error = { x: shown.x - this.#motion.position.x, y: shown.y - this.#motion.position.y };
    const small = Math.hypot(error.x, error.y) <= LARGEST_FADED_ERROR * this.#rules.unit;
    if (small) this.error = error;
    return small;
  }

  /** @param {number} milliseconds */
  fade(milliseconds) {
    const kept = Math.exp(-milliseconds / FADE_MILLISECONDS);
    this.error.x = Math.trunc(this.error.x * kept);
    this.error.y = Math.trunc(this.error.y * kept);
  }

  /**
   * Where to draw the body. The step that has not been sent yet is tried out with the keys as they are now, so that
   * they act within the frame.
   * @param {number} progress Through the next step, from 0 to 1; below 0, the last step is still being shown.
   * @param {Steering} steering
   */
  shown(progress, steering) {
    const early = progress < 0;
    const from = (early ? this.#before : this.#motion).position;
    const to = early ? this.#motion : this.#next(steering);
    const fraction = early ? progress + 1 : progress;
    const exact = { x: blend(from.x, to.position.x, fraction), y: blend(from.y, to.position.y, fraction) };
    this.#holdGround(exact, to.velocity);
    this.#drawn = this.#withError(exact);
    return { position: this.#drawn, speed: Math.hypot(to.velocity.x, to.velocity.y) };
  }

  /**
   * After a slow, the error can fade faster than the body moves. Then the eye waits for the body, and does not go back.
   * @param {Point} exact
   * @param {Point} velocity
   */
  #holdGround(exact, velocity) {
    const { error } = this;
    if (!this.#drawn || error.x * velocity.x + error.y * velocity.y <= 0) return;
    const gain = (exact.x + error.x - this.#drawn.x) * velocity.x + (exact.y + error.y - this.#drawn.y) * velocity.y;
    if (gain >= 0) return;
    const ticksLost = -gain / (velocity.x ** 2 + velocity.y ** 2);
    error.x += velocity.x * ticksLost;
    error.y += velocity.y * ticksLost;
  }

  /**
   * A fading error must never carry the eye into a wall.
   * @param {Point} exact
   */
  #withError(exact) {
    if (!this.error.x && !this.error.y) return exact;
    const { physics } = this.#rules;
    const moved = { x: exact.x + this.error.x, y: exact.y + this.error.y };
    if (this.#walls(Math.floor(moved.x / physics.tile), Math.floor(moved.y / physics.tile))) return exact;
    return clearOfWalls(moved, this.#walls, physics);
  }
}
