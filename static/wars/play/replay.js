// Plays a finished game again, fetching each turn from the server.
import { TURN_GAP_MILLISECONDS } from './game.js';
/** @import { Position } from '../board/board.js' */
/** @import { Board } from '../board/index.js' */
/** @import { Recalled } from '../net/messages.js' */
/** @import { Game } from './game.js' */

/** Keeps a dragged slider under the server's 20 requests a second. */
const SEEK_MILLISECONDS = 80;

export class Replay {
  onChange = () => {};
  /** The board has jumped to a position, which this turn led to. @type {(turn?: Recalled) => void} */
  onJump = () => {};
  /** The turn whose start is shown, or `end` for the final position. Zero while there is no replay. */
  turn = 0;
  playing = false;
  /** @type {Position | null} */
  position = null;
  /** Names the way of playing a turn that `showLine` has put on the board. Empty otherwise. */
  caption = '';
  #game;
  #board;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  /** Handles the turn that was last requested. @type {{ turn: number, handle(recalled: Recalled): void } | null} */
  #request = null;
  /** The turn being animated. @type {Pick<Recalled, 'events' | 'after'> | null} */
  #animating = null;

  /** @param {Game} game @param {Board} board */
  constructor(game, board) {
    this.#game = game;
    this.#board = board;
    game.onRecalled = (recalled) => {
      const request = this.#request;
      if (request?.turn !== recalled.turn) return;
      this.#request = null;
      request.handle(recalled);
    };
  }

  /** The step after the last turn. */
  get end() {
    return (this.#game.latest?.position.turn ?? 0) + 1;
  }

  start() {
    this.playing = true;
    this.seek(1);
  }

  /** Shows the start of a turn, and plays on from there unless paused. @param {number} turn */
  seek(turn) {
    this.#interrupt();
    this.turn = Math.max(1, Math.min(this.end, turn));
    const isOpening = this.turn === 1;
    // The turn before holds both this position and the events for the log.
    this.#fetch(isOpening ? 1 : this.turn - 1, SEEK_MILLISECONDS, (recalled) => {
      this.position = isOpening ? recalled.before : recalled.after;
      this.#board.show(this.position);
      this.onJump(isOpening ? undefined : recalled);
      this.#playOn();
    });
    this.onChange();
  }

  /** Pauses and steps to the next or previous turn. @param {1 | -1} turns */
  step(turns) {
    this.playing = false;
    this.seek(this.turn + turns);
  }

  toggle() {
    this.playing = !this.playing;
    if (!this.#animating) return this.seek(this.playing && this.turn === this.end ? 1 : this.turn);
    this.#board.configure({ paused: !this.playing });
    this.onChange();
  }

  /** Pauses at the start of a line: one way to play a turn, which need not be the game's. @param {Position} start @param {string} caption */
  showLine(start, caption) {
    this.#interrupt();
    [this.turn, this.playing, this.position, this.caption] = [start.turn, false, start, caption];
    this.#board.show(start);
    this.onJump();
    this.onChange();
  }

  /** Plays the line whose start is shown, and stays at its end. @param {Pick<Recalled, 'events' | 'after'>} line */
  async playLine({ events, after }) {
    const line = (this.#animating = { events, after });
    await this.#game.animate(events, after);
    if (this.#animating !== line) return;
    [this.#animating, this.playing, this.position] = [null, false, after];
    this.onChange();
  }

  stop() {
    this.#interrupt();
    [this.turn, this.playing, this.position] = [0, false, null];
    if (this.#game.latest) this.#board.show(this.#game.latest.position);
    this.onJump();
    this.onChange();
  }

  #interrupt() {
    clearTimeout(this.#timer);
    if (this.#animating) this.#board.skip();
    this.#board.configure({ paused: false });
    this.#animating = this.#request = null;
    this.caption = '';
  }

  /** @param {number} turn @param {number} delayMilliseconds @param {(recalled: Recalled) => void} handle */
  #fetch(turn, delayMilliseconds, handle) {
    this.#timer = setTimeout(() => {
      this.#request = { turn, handle };
      this.#game.send({ type: 'recall', turn });
    }, delayMilliseconds);
  }

  #playOn() {
    this.playing &&= this.turn < this.end;
    if (this.playing) this.#fetch(this.turn, TURN_GAP_MILLISECONDS, (recalled) => this.#animate(recalled));
    this.onChange();
  }

  /** @param {Recalled} recalled */
  async #animate(recalled) {
    this.#animating = recalled;
    await this.#game.animate(recalled.events, recalled.after);
    if (this.#animating !== recalled) return;
    this.#animating = null;
    this.position = recalled.after;
    this.turn++;
    this.#playOn();
  }
}
