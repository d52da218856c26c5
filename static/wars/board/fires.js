// Forest fires as they are drawn: how high each hex's flames stand, and how much of its wood they have burnt.
import { hexKey, neighbours } from './hexes.js';
import { lerp } from './maths.js';
/** @import { Hex, Position } from './board.js' */
/** @import { Scenery } from './scenery.js' */

/** Both are from 0 to 1. @typedef {{ heat: number, char: number }} Look */
/** `litTurn` is null once it has gone out. @typedef {Look & { at: Hex, litTurn: number | null }} Fire */

/** How a fire looks in each turn since it was lit. @type {Look[]} */
const STAGES = [
  { heat: 0.85, char: 0.2 },
  { heat: 1, char: 0.38 },
  { heat: 1, char: 0.54 },
  { heat: 0.85, char: 0.68 },
  { heat: 0.66, char: 0.82 },
  { heat: 0.46, char: 1 },
];
const UNLIT = { heat: 0, char: 0 };
const BURNT_OUT = { heat: 0, char: 1 };

export class Fires {
  /** Rises whenever a fire's look changes. */
  version = 0;
  /** Every hex that is burning or has burnt. @type {Map<number, Fire>} */
  #byHex = new Map();
  #turn = 1;
  #scenery;

  /** @param {Scenery} scenery */
  constructor(scenery) {
    this.#scenery = scenery;
  }

  get all() {
    return [...this.#byHex.values()];
  }

  /** @param {Position} position */
  show({ fires = [], burnt = [], turn }) {
    for (const { at } of this.all) this.remove(at);
    this.#turn = turn;
    for (const { at, lit_turn } of fires) this.#change(at, lit_turn)(1);
    for (const at of burnt) this.#change(at, null)(1);
  }

  /** @param {Hex} hex */
  isBurning(hex) {
    return (this.#byHex.get(hexKey(hex))?.litTurn ?? null) !== null;
  }

  /** A neighbour that was burning before this turn, and so may have lit a hex. @param {Hex} hex */
  sourceOf(hex) {
    return neighbours(hex).find((next) => (this.#byHex.get(hexKey(next))?.litTurn ?? Infinity) < this.#turn);
  }

  /** Returns the update of a tween that shows it. @param {Hex} hex */
  light(hex) {
    return this.#change(hex, this.#turn);
  }

  /** Returns the update of a tween that shows it. @param {Hex} hex */
  putOut(hex) {
    return this.#change(hex, null);
  }

  /** Ages every fire, and returns a tween's update for each. @param {number} turn */
  startTurn(turn) {
    this.#turn = turn;
    return this.all.filter(({ at }) => this.isBurning(at)).map(({ at, litTurn }) => this.#change(at, litTurn));
  }

  /** @param {Hex} hex */
  remove(hex) {
    if (this.#byHex.delete(hexKey(hex))) this.#draw(hex, UNLIT);
  }

  /** @param {Hex} at @param {number | null} litTurn @returns {(progress: number) => void} */
  #change(at, litTurn) {
    const fire = this.#byHex.get(hexKey(at)) ?? { at, litTurn, ...UNLIT };
    fire.litTurn = litTurn;
    this.#byHex.set(hexKey(at), fire);
    const from = { ...fire };
    return (progress) => {
      // The goal is read afresh, since a later event may change or remove the fire while this tween runs.
      if (this.#byHex.get(hexKey(at)) !== fire) return;
      const to = fire.litTurn === null ? BURNT_OUT : STAGES[Math.min(this.#turn - fire.litTurn, STAGES.length - 1)];
      fire.heat = progress < 1 ? lerp(from.heat, to.heat, progress) : to.heat;
      fire.char = progress < 1 ? lerp(from.char, to.char, progress) : to.char;
      this.#draw(at, fire);
    };
  }

  /** @param {Hex} hex @param {Look} look */
  #draw(hex, look) {
    this.#scenery.burn(hex, look);
    this.version++;
  }
}
