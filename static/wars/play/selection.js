// The selected unit and the cursor, and the order that a click, tap or key then gives.
import { sameHex } from '../board/hexes.js';
import { adviceFor, hasOptions, optionMarks, planFor, threatsTo, unitAt } from './plans.js';
/** @import { Hex, Marks, Pick } from '../board/board.js' */
/** @import { Board } from '../board/index.js' */
/** @import { Skill } from '../net/messages.js' */
/** @import { Game } from './game.js' */

export class UnitSelection {
  onChange = () => {};
  /** @type {number | null} */
  selected = null;
  /** @type {Skill} */
  skill = 'attack';
  /** @type {Hex | null} */
  cursor = null;
  /** The cursor was put there by a finger, so a second tap confirms. */
  touching = false;
  showsThreats = false;
  #game;
  #board;
  /** The last reachable hex that the cursor crossed: where the unit will attack from, if it can. @type {Hex | null} */
  #approach = null;
  /** The selected unit is carrying out an order. */
  #ordered = false;
  #turn = 0;

  /** @param {Game} game @param {Board} board */
  constructor(game, board) {
    this.#game = game;
    this.#board = board;
  }

  /** The selected unit's advice, if it is this player's to order now. */
  get selectedAdvice() {
    const { latest, myTurn, busy } = this.#game;
    if (!latest || !myTurn || this.selected === null || (busy && this.#ordered)) return undefined;
    const { units, to_move } = latest.position;
    return units[this.selected].side === to_move ? adviceFor(latest, this.selected) : undefined;
  }

  /** What confirming the cursor's hex would do. */
  get plan() {
    const [{ latest }, { selectedAdvice, cursor }] = [this.#game, this];
    return latest && selectedAdvice && cursor
      ? planFor(latest, selectedAdvice, this.skill, cursor, this.#approach)
      : null;
  }

  /** The player's units that can still do something. */
  get ready() {
    const { latest, myTurn } = this.#game;
    return latest && myTurn ? latest.advice.filter(hasOptions) : [];
  }

  /** @returns {Marks} */
  get marks() {
    const { latest, busy, myTurn, hello } = this.#game;
    if (!latest || latest.outcome || (busy && !myTurn)) return { cursor: this.cursor };
    const { selectedAdvice, plan } = this;
    const advice = busy && this.#ordered ? undefined : adviceFor(latest, this.selected);
    const side = myTurn ? latest.position.to_move : (hello?.sides[0] ?? latest.position.to_move);
    const everyThreat = this.showsThreats ? threatsTo(latest, side) : [];
    const spreading = (this.showsThreats || selectedAdvice ? latest.outlook?.may_catch_fire : null) ?? [];
    return {
      ...(selectedAdvice && optionMarks(latest, selectedAdvice, this.skill)),
      cursor: this.cursor,
      selected: advice && latest.position.units[advice.unit].at,
      path: plan?.stop?.path,
      floods: plan?.forecast?.floods.map(({ at }) => at),
      burns: plan?.burns?.hexes,
      mayBurn: plan?.wood?.hexes ?? [...(plan?.forecast?.may_ignite ?? []), ...spreading],
      threats: advice && !selectedAdvice ? advice.threat : everyThreat,
    };
  }

  /** Deselects a unit that has died or has nothing left to do, and any unit when the turn ends. */
  dropIfStale() {
    const { shown, busy } = this.#game;
    if (!shown || busy) return;
    const advice = adviceFor(shown, this.selected);
    if (!advice || shown.position.turn !== this.#turn || (this.#ordered && !hasOptions(advice)))
      this.#setSelected(null);
    this.#turn = shown.position.turn;
    this.#ordered = false;
  }

  /** @param {Hex | null} hex @param {boolean} [touching] */
  setCursor(hex, touching = false) {
    this.cursor = hex;
    this.touching = touching;
    if (this.plan?.verb === 'move') this.#approach = hex;
    this.onChange();
  }

  /** @param {Pick} pick */
  pick({ hex, touch, secondary }) {
    const { latest, busy, myTurn } = this.#game;
    if (!latest) return;
    if (secondary || !hex) return void this.cancel();
    if (busy && !myTurn) return this.#game.skip();
    const confirmed = !touch || (this.touching && sameHex(hex, this.cursor));
    this.setCursor(hex, touch);
    const { plan } = this;
    if (plan) {
      if (!confirmed || !this.#game.canOrder) return;
      this.#ordered = true;
      this.skill = 'attack';
      this.#approach = null;
      if (touch) this.cursor = null;
      return this.#game.submit(...plan.orders.map((order) => ({ type: /** @type {const} */ ('order'), order })));
    }
    const unit = unitAt(latest.position, hex);
    if (unit !== null && unit !== this.selected) this.select(unit);
    else if (!(busy && this.#ordered)) this.cancel();
  }

  /** @param {number} unit */
  select(unit) {
    this.#setSelected(unit);
    this.#board.cue('select');
    this.onChange();
  }

  /** Selects a unit, and brings the view and the cursor to it. @param {number} unit */
  focusUnit(unit) {
    this.cursor = this.#game.latest?.position.units[unit].at ?? null;
    if (this.cursor) this.#board.focus(this.cursor);
    this.select(unit);
  }

  next() {
    const { ready } = this;
    const advice = ready.find(({ unit }) => unit > (this.selected ?? -1)) ?? ready[0];
    if (advice) this.focusUnit(advice.unit);
  }

  /** @param {Skill} skill */
  toggleSkill(skill) {
    this.skill = skill === this.skill ? 'attack' : skill;
    this.onChange();
  }

  /** Cancels the chosen skill, or else the selection. Returns whether a unit was selected. */
  cancel() {
    const held = this.selected !== null;
    if (this.skill === 'attack') this.#setSelected(null);
    this.skill = 'attack';
    this.onChange();
    return held;
  }

  toggleThreats() {
    this.showsThreats = !this.showsThreats;
    this.onChange();
  }

  /** @param {number | null} unit */
  #setSelected(unit) {
    this.selected = unit;
    this.skill = 'attack';
    this.#approach = null;
    this.#ordered = false;
  }
}
