// A finished game again, a turn at a time, as the server recalls it.
import { BREATH_MILLISECONDS } from './game.js';
/** @import { Position } from '../board/board.js' */
/** @import { Board } from '../board/index.js' */
/** @import { Recalled } from '../net/messages.js' */
/** @import { Game } from './game.js' */

/** Keeps a dragged slider under the server's 20 requests a second. */
const SEEK_MILLISECONDS = 80;

export class Replay {
  onChange = () => {};
  /** Zero while there is no replay. */
  turn = 0;
  playing = false;
  /** Where the turn on show began. @type {Position | null} */
  position = null;
  #game;
  #board;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  /** The turn being acted out. @type {Recalled | null} */
  #acting = null;

  /** @param {Game} game @param {Board} board */
  constructor(game, board) {
    this.#game = game;
    this.#board = board;
    game.onRecalled = (recalled) => this.#act(recalled);
  }

  get turns() {
    return this.#game.latest?.position.turn ?? 0;
  }

  start() {
    this.playing = true;
    this.seek(1);
  }

  /** @param {number} turn */
  seek(turn, wait = SEEK_MILLISECONDS) {
    this.#interrupt();
    this.turn = Math.max(1, Math.min(this.turns, turn));
    this.#timer = setTimeout(() => this.#game.send({ type: 'recall', turn: this.turn }), wait);
    this.onChange();
  }

  toggle() {
    this.playing = !this.playing;
    this.seek(this.position === this.#game.latest?.position ? 1 : this.turn);
  }

  stop() {
    this.#interrupt();
    [this.turn, this.playing, this.position] = [0, false, null];
    if (this.#game.latest) this.#board.show(this.#game.latest.position);
    this.onChange();
  }

  #interrupt() {
    clearTimeout(this.#timer);
    if (this.#acting) this.#board.skip();
    this.#acting = null;
  }

  /** @param {Recalled} recalled */
  async #act(recalled) {
    if (recalled.turn !== this.turn) return;
    this.#board.show((this.position = recalled.before));
    this.onChange();
    if (!this.playing) return;
    this.#acting = recalled;
    await this.#game.animate(recalled.events, recalled.after);
    if (this.#acting !== recalled) return;
    this.#acting = null;
    if (this.turn < this.turns) return this.seek(this.turn + 1, BREATH_MILLISECONDS);
    [this.playing, this.position] = [false, this.#game.latest?.position ?? null];
    this.onChange();
  }
}
