// The client's side of one game. States from the server are queued, and animated one after another.
import { reloadIfStale, Socket } from '../../shared/socket.js';
import { localState } from '../local-state.js';
import { unitTable } from '../net/api.js';
import { applyDelta } from '../net/deltas.js';
/** @import { GameEvent, Position } from '../board/board.js' */
/** @import { Board } from '../board/index.js' */
/** @import { Answer, Hello, Notice, Recalled, Request, State } from '../net/messages.js' */

/** The pause between turns in a replay or a game of two computers, so that they can be followed with no animation. */
export const TURN_GAP_MILLISECONDS = 350;

/** After this long without an answer, the page says that it is waiting. */
const STALL_MILLISECONDS = 1000;

export class Game {
  onChange = () => {};
  /** The board has changed without events, after an undo or a reconnection. */
  onJump = () => {};
  /** @type {(message: string) => void} */
  onRefusal = () => {};
  /** @type {(recalled: Recalled) => void} */
  onRecalled = () => {};
  /** @type {(answer: Answer) => void} */
  onCoach = () => {};
  /** @type {Hello | null} */
  hello = null;
  units = unitTable([]);
  /** The newest state, which orders are chosen from. @type {State | null} */
  latest = null;
  /**
   * The newest state that the board has finished animating. Panels show this one, to avoid spoilers.
   * @type {State | null}
   */
  shown = null;
  /** Whether a game between two computers is frozen on this page. */
  paused = false;
  #board;
  #socket;
  /** @type {State[]} */
  #queuedStates = [];
  #showing = false;
  #skipping = false;
  #awaitingAnswer = false;
  #answerIsLate = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #stallTimer;

  /** @param {string} url @param {Board} board */
  constructor(url, board) {
    this.#board = board;
    this.#socket = new Socket(url, {
      message: (text) => this.#receive(JSON.parse(String(text))),
      lost: () => this.onChange(),
    });
  }

  get connection() {
    return this.#socket.state;
  }

  /** The server's explanation of why it closed or refused the socket, or ''. */
  get closeReason() {
    return this.#socket.reason;
  }

  /** Whether the server has said that it cannot store moves for now. */
  get cannotSave() {
    return this.connection === 'open' && this.latest?.cannot_save === true;
  }

  /** Whether an order has gone unanswered for a while, on a socket that is still open. */
  get stalled() {
    return this.#awaitingAnswer && this.#answerIsLate && this.connection === 'open';
  }

  /** Whether the board is behind the server. */
  get busy() {
    return this.#awaitingAnswer || this.shown !== this.latest;
  }

  /** Whether the turn on show is this visitor's, and still going on. */
  get myTurn() {
    const { latest, shown, hello } = this;
    if (!latest || latest.outcome || shown?.position.turn !== latest.position.turn) return false;
    return hello?.sides.includes(latest.position.to_move) ?? false;
  }

  get canOrder() {
    return this.myTurn && !this.#awaitingAnswer && this.connection === 'open';
  }

  /**
   * Sends requests that change the game, and accepts no more orders until the server answers.
   * @param {Request[]} requests
   */
  submit(...requests) {
    requests.forEach((request) => this.send(request));
    [this.#awaitingAnswer, this.#answerIsLate] = [true, false];
    clearTimeout(this.#stallTimer);
    this.#stallTimer = setTimeout(() => {
      this.#answerIsLate = true;
      if (this.stalled) this.onChange();
    }, STALL_MILLISECONDS);
    this.onChange();
  }

  /** @param {Request} request */
  send(request) {
    this.#socket.send(JSON.stringify(request));
  }

  /** Skips the current animation and all those queued. */
  skip() {
    if (this.paused) return;
    this.#skipping = this.#showing;
    this.#board.skip();
  }

  togglePause() {
    this.#setPaused(!this.paused);
    this.#showQueuedStates();
    this.onChange();
  }

  /** Plays events at the chosen speed. @param {GameEvent[]} events @param {Position} after */
  animate(events, after) {
    const played = this.#board.play(events, after);
    if (this.#skipping || localState.speed === 0) this.#board.skip();
    return played;
  }

  /** @param {boolean} paused */
  #setPaused(paused) {
    this.paused = paused;
    this.#board.configure({ paused });
  }

  /** @param {Notice} notice */
  #receive(notice) {
    if (notice.type === 'beat') return;
    if (notice.type === 'recalled') return this.onRecalled(notice);
    if (notice.type === 'coach') return this.onCoach(notice);
    if (notice.type === 'hello') {
      reloadIfStale(notice.build);
      this.hello = notice;
      this.units = unitTable(notice.units);
      this.#board.configure({ stats: this.units, viewpoint: notice.sides[0] ?? 'south' });
      return;
    }
    this.#awaitingAnswer = false;
    if (notice.type === 'refused') this.onRefusal(notice.message);
    else {
      this.#queuedStates.push((this.latest = applyDelta(this.latest, notice)));
      this.#showQueuedStates();
    }
    this.onChange();
  }

  async #showQueuedStates() {
    if (this.#showing) return;
    this.#showing = true;
    const computersOnly = this.hello?.terms.mode === 'ai-vs-ai';
    for (let state; !this.paused && (state = this.#queuedStates.shift());) {
      if (state.events) await this.animate(state.events, state.position);
      else {
        this.#board.show(state.position);
        this.onJump();
      }
      // A finished game has no Pause button to resume it with.
      if (state.outcome) this.#setPaused(false);
      this.shown = state;
      this.#skipping &&= this.#queuedStates.length > 0;
      this.onChange();
      if (!computersOnly) continue;
      this.send({ type: 'shown', turn: state.position.turn });
      await new Promise((resolve) => setTimeout(resolve, TURN_GAP_MILLISECONDS));
    }
    this.#showing = this.#skipping = false;
  }
}
