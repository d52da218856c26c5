// Notifications in a game: the battle log, the turn banner and the invitation link.
import { button, div, element, show, span } from '../../shared/dom.js';
import { describeEvent, statusText } from '../text.js';
/** @import { GameEvent } from '../board/board.js' */
/** @import { Recalled } from '../net/messages.js' */
/** @import { Panel, GameContext } from './context.js' */

const LOG_LINES = 6;

/** Shows an element until its animation ends, in place of any other. @param {HTMLElement} parent @param {HTMLElement} node */
export function flash(parent, node) {
  node.addEventListener('animationend', () => node.remove());
  parent.replaceChildren(node);
}

export function battleLog() {
  const node = div({ class: 'log', role: 'log' });
  /** @type {GameEvent | undefined} */
  let previous;
  /** @param {GameEvent} event @param {Parameters<typeof describeEvent>[1]} units */
  function add(event, units) {
    // A fire that spreads to several hexes is one piece of news.
    const isSameSpread = [event, previous].every((each) => each?.event === 'hex_lit' && each.by === null);
    if (event.event !== 'hex_burnt_out') previous = event;
    const line = !isSameSpread && describeEvent(event, units);
    if (!line) return;
    node.append(div({ 'data-side': line.side ?? '' }, line.text));
    if (node.children.length > LOG_LINES) node.firstChild?.remove();
  }
  /** Shows one past turn, or nothing. @param {Recalled} [turn] */
  function replace(turn) {
    node.replaceChildren();
    previous = undefined;
    /** @type {Parameters<typeof describeEvent>[1]} */
    const units = [...(turn?.before.units ?? [])];
    for (const event of turn?.events ?? []) {
      if (event.event === 'unit_built' || event.event === 'prize_released') units[event.unit] = event;
      add(event, units);
    }
  }
  return { node, add, replace };
}

/** Announces each turn of this visitor's. @param {GameContext} context @returns {Panel} */
export function turnBanner({ game, selection }) {
  const node = div({ class: 'banner', 'aria-hidden': true });
  let announced = 0;
  return {
    node,
    update(state, hello) {
      const { turn, to_move } = state.position;
      if (selection.selected !== null) node.replaceChildren();
      if (!game.myTurn || turn === announced) return;
      announced = turn;
      // The link for a friend is in the same place.
      if (state.awaiting_friend) return;
      flash(node, div({ 'data-side': to_move }, statusText(hello, state)));
    },
  };
}

/** @returns {Panel} */
export function invitation() {
  const address = location.origin + location.pathname;
  const link = element('input', { readonly: true, value: address, 'aria-label': 'Link to this game' });
  link.addEventListener('focus', () => link.select());
  const copy = button('button primary', async () => {
    try {
      await navigator.clipboard.writeText(address);
      copy.textContent = 'Copied';
    } catch {
      // There is no clipboard over plain HTTP.
      link.focus();
      copy.textContent = 'Copy it by hand';
    }
  });
  copy.textContent = 'Copy';
  const text = span('', 'Send this link to a friend. You can make your first moves meanwhile.');
  const node = div('invitation', text, link, copy);
  return { node, update: ({ awaiting_friend, outcome }) => show(node, awaiting_friend && !outcome) };
}
