// A review being read: which turn is picked, what the board shows of it, and where a new game would start.
import { gamePath } from '../net/api.js';
import { arrowMarks } from './hint.js';
/** @import { Answer, GoodTurn, Mistake, Question, Review, Side } from '../net/messages.js' */
/** @import { GameContext } from '../screens/context.js' */
/** @import { CoachClient, Declined } from './client.js' */

/** How long a turn's arrows are shown before it is played. */
const ARROWS_MILLISECONDS = 700;
const CAPTIONS = { played: 'As played', better: 'Better turn' };

export class ReviewState {
  onChange = () => {};
  isOpen = false;
  percent = 0;
  /** @type {Review | null} */
  review = null;
  /** Whose turns are listed. @type {Side} */
  side = 'south';
  /** @type {Mistake | GoodTurn | null} */
  picked = null;
  /** The picked turn's, once it has come. @type {Extract<Answer, { answer: 'playback' }> | null} */
  playback = null;
  /** The way of playing the picked turn that the board is showing. Null while it shows the start. @type {'played' | 'better' | null} */
  line = null;
  /** @type {Declined | null} */
  declined = null;
  /** Stays set while the new game's page loads, so that a second click does nothing. */
  isLeaving = false;
  #context;
  #coach;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /** @param {GameContext} context @param {CoachClient} coach */
  constructor(context, coach) {
    this.#context = context;
    this.#coach = coach;
    coach.onProgress = (percent) => {
      this.percent = percent;
      this.onChange();
    };
  }

  get sideReview() {
    return this.review?.sides.find(({ side }) => side === this.side);
  }

  /** The mistakes, worst first, and then the best turn. */
  get turns() {
    const { mistakes = [], best_turn } = this.sideReview ?? {};
    return best_turn ? [...mistakes, best_turn] : mistakes;
  }

  /** The request for a game from the position on the board, unless the game was over there. @returns {Question | null} */
  get continuation() {
    const { turn, end } = this.#context.replay;
    if (!turn || turn === end || (this.line && this.playback?.[this.line]?.ends_game)) return null;
    const [side, better] = [this.side, this.line === 'better'];
    return { question: 'go_on', turn: this.line === 'played' ? turn + 1 : turn, side, better };
  }

  /** It asks each time, since the server keeps the review and a mission may have been played again. */
  async open() {
    const { game, replay } = this.#context;
    [this.isOpen, this.review, this.percent] = [true, null, 0];
    this.seek(replay.end);
    const answer = await this.#ask({ question: 'review' });
    if (answer.answer !== 'review' || !this.isOpen) return;
    this.review = answer.review;
    const { sides } = answer.review;
    this.showSide((sides.find(({ side }) => game.hello?.sides.includes(side)) ?? sides[0]).side);
  }

  close() {
    this.isOpen = false;
    this.#unpick();
    this.#context.replay.stop();
    this.onChange();
  }

  /** @param {Side} side */
  showSide(side) {
    this.side = side;
    if (this.turns.length > 0) this.pick(this.turns[0]);
    else this.seek(this.#context.replay.end);
  }

  /** Shows the start of any turn. @param {number} turn */
  seek(turn) {
    this.#unpick();
    this.#context.replay.playing = false;
    this.#context.replay.seek(turn);
  }

  /** Shows the start of one of the review's turns, with arrows for what was played. @param {Mistake | GoodTurn} picked */
  async pick(picked) {
    if (picked === this.picked && this.playback) return this.#showStart(null);
    this.#unpick();
    this.picked = picked;
    const answer = await this.#ask({ question: 'playback', turn: picked.turn });
    if (answer.answer !== 'playback' || this.picked !== picked) return;
    this.playback = answer;
    this.#showStart(null);
  }

  /** @param {'played' | 'better'} line */
  play(line) {
    const playback = this.playback?.[line];
    if (!playback) return;
    this.#showStart(line);
    this.#timer = setTimeout(() => this.#context.replay.playLine(playback), ARROWS_MILLISECONDS);
  }

  async goOn() {
    const { continuation } = this;
    if (!continuation || this.isLeaving) return;
    this.isLeaving = true;
    const answer = await this.#ask(continuation);
    if (answer.answer === 'new_game') return location.assign(gamePath(answer.id));
    this.isLeaving = false;
    this.onChange();
  }

  /** Lets go of the picked turn if the replay has moved off it, as by its own keys. */
  followReplay() {
    if (this.playback && !this.#context.replay.caption) this.#unpick();
  }

  /** @param {'played' | 'better' | null} line */
  #showStart(line) {
    const { board, replay } = this.#context;
    if (!this.playback) return;
    const { start, played } = this.playback;
    const { arrows } = this.playback[line ?? 'played'] ?? played;
    clearTimeout(this.#timer);
    this.line = line;
    replay.showLine(start, CAPTIONS[line ?? 'played']);
    board.mark(arrowMarks(arrows), 'review');
    const action = arrows.attacks[0]?.[1] ?? arrows.paths[0]?.[0];
    if (action) board.focus(action);
  }

  #unpick() {
    clearTimeout(this.#timer);
    this.picked = this.playback = this.line = null;
    this.#context.board.mark({}, 'review');
  }

  /** @param {Question} question */
  async #ask(question) {
    this.declined = null;
    this.onChange();
    const answer = await this.#coach.ask(question);
    this.declined = answer.answer === 'declined' ? answer : null;
    this.onChange();
    return answer;
  }
}
