// The Hint button, and the card that says what the coach would do next.
import { div, element, fill, show } from '../../shared/dom.js';
import { control, enable } from '../screens/controls.js';
import { whyDeclined } from './client.js';
import styles from './hint.css' with { type: 'css' };
/** @import { Child } from '../../shared/dom.js' */
/** @import { Marks } from '../board/board.js' */
/** @import { Arrows, Hint, Order, Position, Purpose, State } from '../net/messages.js' */
/** @import { GameContext } from '../screens/context.js' */
/** @import { CoachClient } from './client.js' */

/** @type {Record<Purpose, string>} */
const PURPOSES = {
  win: 'to win',
  capture: 'to capture the building',
  make_way: 'to make way for another unit',
  heal: 'to heal',
  escape: 'out of the enemy’s reach',
  advance: 'closer to the enemy',
};

/** @param {Arrows} arrows @returns {Marks} */
export const arrowMarks = ({ paths, attacks }) => ({ suggestedPaths: paths, suggestedAttacks: attacks });

/** @param {Hint} hint @param {Position} position */
function describeHint({ orders, purpose }, { units }) {
  const [first, last] = [orders[0], orders[orders.length - 1]];
  if (first.do === 'end_turn') return 'End your turn. Your units are fine where they are.';
  const unit = `your ${units[first.unit].kind}`;
  if (last.do === 'move') return `Move ${unit} ${purpose ? PURPOSES[purpose] : 'along the arrow'}.`;
  const target = 'target' in last ? units[last.target].kind : '';
  /** @type {Partial<Record<Order['do'], string>>} */
  const actions = {
    attack: `attack the ${target}`,
    repair: `repair your ${target}`,
    load: `pick up your ${target}`,
    unload: 'drop its passenger on the marked hex',
    ignite: 'set the marked forest alight',
  };
  return first === last ? `Have ${unit} ${actions[last.do]}.` : `Move ${unit}, then ${actions[last.do]}.`;
}

/** @param {Hint} hint @param {Position} position @returns {Marks} */
function hintMarks({ orders, arrows }, { units }) {
  const last = orders[orders.length - 1];
  if (last.do === 'end_turn') return {};
  // Trees and buildings can hide a short arrow, so its end has a pointer too.
  return { ...arrowMarks(arrows), pointer: 'to' in last ? last.to : units[last.target].at };
}

/** @param {GameContext} context @param {CoachClient} coach */
export function addHints({ game, board, selection, addPanel }, coach) {
  const text = element('p', { role: 'status' });
  const confirm = control({ label: 'Show it', classes: 'primary' }, ask);
  const follow = control({ label: 'Do it', key: 'O', classes: 'primary' }, followHint);
  const close = control({ label: 'Close the hint', icon: 'close', classes: 'square' }, clear);
  const card = div({ class: 'hint-card', hidden: true }, text, confirm, follow, close);
  const node = control({ label: 'Hint', icon: 'hint', key: 'I', classes: 'minor hint-button' }, ({ detail }) => {
    const isWarned = !card.hidden && !confirm.hidden;
    // The second half of a double click must not accept the warning.
    if (detail > 1) return;
    if (isWarned || !game.latest?.coach.hint_forfeits) ask();
    else say(confirm, `With a hint, this game earns no ${game.hello?.terms.mission ? 'medal' : 'level'}.`);
  });
  /** @type {Hint | null} */
  let hint = null;
  /** Stands for the question whose answer is awaited. @type {object | null} */
  let pending = null;
  /** @type {State | null} */
  let lastState = null;

  /** @param {HTMLElement | null} action @param {Child[]} words */
  function say(action, ...words) {
    selection.cancel();
    fill(text, ...words);
    text.classList.toggle('waiting', pending !== null);
    for (const each of [confirm, follow]) show(each, each === action);
    show(card, true);
  }

  function clear() {
    hint = pending = null;
    show(card, false);
    board.mark({}, 'hint');
  }

  async function ask() {
    if (pending) return;
    const question = (pending = {});
    say(null, 'The coach is thinking');
    const answer = await coach.ask({ question: 'hint' });
    if (pending !== question || !game.latest) return;
    pending = null;
    if (answer.answer === 'declined') say(null, ...whyDeclined(answer));
    if (answer.answer !== 'hint') return;
    const { position } = game.latest;
    hint = answer.hint;
    say(follow, describeHint(hint, position));
    board.mark(hintMarks(hint, position), 'hint');
    const [first] = hint.orders;
    if ('unit' in first) board.focus(position.units[first.unit].at);
  }

  function followHint() {
    const orders = hint?.orders ?? [];
    clear();
    game.submit(...orders.map((order) => ({ type: /** @type {const} */ ('order'), order })));
  }

  document.adoptedStyleSheets.push(styles);
  document.querySelector('.turn-bar')?.prepend(card);
  document.querySelector('.turn-bar .major')?.before(node);
  addPanel({
    node,
    update({ coach: { hints } }) {
      // A state with no new events, such as the one that records a hint, leaves the position as it was.
      if (game.latest !== lastState && game.latest?.events?.length !== 0) clear();
      lastState = game.latest;
      show(node, hints && (game.myTurn || !game.busy));
      enable(node, game.canOrder);
      enable(follow, game.canOrder);
      card.classList.toggle('under-unit-panel', selection.selected !== null);
    },
  });
}
