// Puts questions to the coach over the game's socket, one at a time, since an answer does not name its question.
import { element } from '../../shared/dom.js';
import { gamePath } from '../net/api.js';
/** @import { Answer, Question } from '../net/messages.js' */
/** @import { Game } from '../play/game.js' */

/** @typedef {Extract<Answer, { answer: 'declined' }>} Declined */
/** @typedef {Exclude<Answer, { answer: 'progress' }>} FinalAnswer */

/** @type {Declined} */
const DISCONNECTED = { answer: 'declined', message: 'The connection was lost. Try again.', undecided_game: null };

export class CoachClient {
  /** @type {(percent: number) => void} */
  onProgress = () => {};
  #game;
  /** @type {Promise<unknown>} */
  #lastAnswer = Promise.resolve();
  /** @type {((answer: FinalAnswer) => void) | null} */
  #resolve = null;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    game.onCoach = (answer) => (answer.answer === 'progress' ? this.onProgress(answer.percent) : this.#settle(answer));
  }

  /** @param {Question} question @returns {Promise<FinalAnswer>} */
  ask(question) {
    /** @returns {Promise<FinalAnswer>} */
    const send = () =>
      new Promise((resolve) => {
        this.#resolve = resolve;
        this.#game.send({ type: 'coach', ...question });
        this.checkConnection();
      });
    const answer = this.#lastAnswer.then(send);
    this.#lastAnswer = answer;
    return answer;
  }

  /** A question is lost with its socket. */
  checkConnection() {
    if (this.#game.connection !== 'open') this.#settle(DISCONNECTED);
  }

  /** @param {FinalAnswer} answer */
  #settle(answer) {
    this.#resolve?.(answer);
    this.#resolve = null;
  }
}

/** @param {Declined} declined */
export const whyDeclined = ({ message, undecided_game }) => [
  `${message} `,
  undecided_game && element('a', { href: gamePath(undecided_game) }, 'Open that game'),
];
