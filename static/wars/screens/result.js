// The dialog that ends a game. Other features add their notes and buttons to it as parts.
import { div, element, fill } from '../../shared/dom.js';
import { describeOutcome, playerName, pluralise, SIDES } from '../text.js';
import { closeButton, dialog } from './controls.js';
import { armyStats } from './score.js';
/** @import { Game } from '../play/game.js' */
/** @import { Replay } from '../play/replay.js' */
/** @import { Hello, State, UnitTable } from '../net/messages.js' */
/** @import { ResultPart } from './context.js' */

/** @param {Hello} hello @param {State} state @param {UnitTable} units */
function armyTable(hello, { position, summary }, units) {
  const armies = SIDES.map((side) => armyStats(position, side, units));
  /** @param {string} label @param {(army: ReturnType<typeof armyStats>, index: number) => number | string | undefined} value */
  const row = (label, value) =>
    element('tr', '', element('th', '', label), ...armies.map((army, index) => element('td', '', value(army, index))));
  const heads = SIDES.map((side) => element('th', { 'data-side': side }, playerName(hello, side)));
  return element(
    'table',
    '',
    element('tr', '', element('td', ''), ...heads),
    row('Units left', ({ alive }) => alive),
    row('Units lost', (_, index) => summary?.units_lost[index]),
    row('Health left', ({ health }) => health),
    row('Buildings held', ({ buildings }) => buildings),
    armies.some(({ headquarters }) => headquarters) &&
      row('Headquarters', ({ headquarters }) => (headquarters ? headquarters.hp || 'Destroyed' : '–')),
  );
}

export class ResultDialog {
  #game;
  /** @type {Map<string, ResultPart>} */
  #parts = new Map();
  #summary = div('result');
  #notes = div('result-notes');
  #buttons = div('row result-buttons');
  #dialog;
  #watch;

  /** @param {Game} game @param {Replay} replay */
  constructor(game, replay) {
    this.#game = game;
    this.#watch = closeButton('Watch the replay', '', () => replay.start());
    const leave = element('a', { class: 'text-link', href: '/wars' }, 'Main menu');
    const stay = closeButton('See the board', '');
    stay.className = 'text-link';
    this.#dialog = dialog('Result', this.#summary, this.#notes, this.#buttons, div('result-links', leave, stay));
  }

  /**
   * Adds, replaces or removes a feature's part, whether or not the dialog is open.
   * @param {string} feature @param {ResultPart | null} part
   */
  set(feature, part) {
    if (part) this.#parts.set(feature, part);
    else this.#parts.delete(feature);
    if (this.#dialog.open) this.#draw();
  }

  open() {
    if (!this.#game.shown?.outcome) return;
    this.#dialog.showModal();
    this.#draw();
  }

  close() {
    this.#dialog.close();
  }

  #draw() {
    const { hello, shown, units } = this.#game;
    if (!hello || !shown?.outcome) return;
    const parts = [...this.#parts.values()];
    const usual = describeOutcome(hello, shown.outcome);
    /** @type {ResultPart} */
    const { title, why, hidesTable, next, again } = Object.assign({}, ...parts);
    fill(
      this.#summary,
      element('h2', { 'data-side': shown.outcome.winner ?? '' }, title ?? usual.title),
      element('p', 'muted', why ?? `${usual.why} It lasted ${pluralise(shown.position.turn, 'turn')}.`),
      !hidesTable && armyTable(hello, shown, units),
    );
    fill(this.#notes, ...parts.flatMap(({ notes = [] }) => notes));

    const buttons = [next, again, ...parts.map(({ action }) => action), this.#watch].filter((node) => !!node);
    buttons.forEach((node, index) => node.classList.toggle('primary', index === 0));
    fill(this.#buttons, ...buttons);
    buttons[0].focus();
  }
}
