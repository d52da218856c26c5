// The buy menu's buttons. Each stays in place and is redrawn inside, so that it keeps the focus.
import { teamOf } from '../../net/teams.js';
import { button, display, div, element, show, span } from '../../../shared/dom.js';
import { icon } from '../icons.js';
import { agentSpec, findRequired, nameOf } from '../logic/match-info.js';
import { describeItem } from '../logic/shop-items.js';
import { credits, gunPicture, portrait } from '../pictures.js';
import { pips } from '../play/abilities.js';

/** @import { Agent } from '../../net/messages.js' */
/** @import { ShopOffer } from '../../net/records.js' */
/** @import { Scene } from '../../scene.js' */
/** @import { Item, ShopItem } from '../logic/shop-items.js' */
/** @import { State } from '../state.js' */

/**
 * Calls `listener` when `node` is pointed at, pressed or focused.
 * @param {HTMLElement} node
 * @param {() => void} listener
 */
export function onHoverOrFocus(node, listener) {
  for (const type of ['pointerenter', 'focusin']) node.addEventListener(type, listener);
}

/** @param {ShopItem} details */
function picture(details) {
  if (details.kind === 'gun') return gunPicture(details.spec.weapon);
  if (details.kind === 'charge') return span('item-icon', icon(details.spec.ability), pips(details.held, details.max));
  return span('item-icon', icon(details.heavy ? 'heavyShield' : 'shield'), details.points);
}

/**
 * @param {Item} item
 * @param {{ trade(type: 'buy' | 'sell', item: Item): void, describe(): void }} shop
 */
export function itemCard(item, { trade, describe }) {
  const buy = button({ class: 'shop-item', 'data-item': item }, () => trade('buy', item));
  const sell = button('sell label', () => trade('sell', item), 'Sell');
  const node = div('card', buy, sell);
  onHoverOrFocus(node, describe);
  node.addEventListener('contextmenu', (event) => {
    event.preventDefault();
    if (!sell.hidden) trade('sell', item);
  });
  const draw = display(
    buy,
    (/** @type {{ offer: ShopOffer, details: ShopItem, key: string }} */ { offer, details, key }) => {
      const { owned, refusal, price, sellable } = offer;
      Object.assign(buy.dataset, { owned, refusal });
      buy.ariaDisabled = String(refusal !== null);
      sell.ariaLabel = `Sell ${details.name}`;
      show(sell, sellable);
      const status = owned && refusal === 'already_owned' ? 'Owned' : !price && (owned ? 'Selected' : 'Free');
      const cost = status ? span('label', status) : credits(price);
      return [key && element('kbd', '', key), picture(details), span('caption', element('b', '', details.name), cost)];
    },
  );
  return {
    node,
    item,
    /** @param {Scene} scene @param {string} key The label of the key that buys it. */
    update({ view, rules }, key) {
      const offer = view.shop.find((candidate) => candidate.item === item);
      draw(offer && { offer, details: describeItem(item, view, rules), key });
    },
  };
}

/** @param {string} name @param {{ node: HTMLElement }[]} cards */
export function categorySection(name, cards) {
  const heading = element('h3', 'label', name);
  const section = element('section', { 'data-category': name }, heading, ...cards.map(({ node }) => node));
  section.style.setProperty('--columns', String(cards.length));
  return section;
}

/**
 * One of the team's agents: who plays it, their credits, and a swap if that is a bot.
 * @param {Agent} agent
 * @param {{ swap(): void, describe(): void }} shop
 */
export function agentCard(agent, { swap, describe }) {
  const node = button({ class: 'agent-card', 'data-agent': agent }, () => node.ariaPressed === 'false' && swap());
  onHoverOrFocus(node, describe);
  const draw = display(
    node,
    (/** @type {{ title: string, name: string, balance: number | null, own: boolean, human: boolean }} */ player) => {
      node.ariaPressed = String(player.own);
      node.ariaDisabled = String(player.human && !player.own);
      const offer = player.own ? 'You' : player.human ? 'Taken' : 'Swap';
      return [
        portrait(agent),
        element('b', '', player.title),
        span('label', offer),
        span('name muted', player.name),
        player.balance !== null && credits(player.balance),
      ];
    },
  );
  return {
    node,
    /** @type {(state: State, scene: Scene) => void} */
    update(state, scene) {
      // In a small team, an agent that nobody plays belongs to an empty seat.
      const {
        seat,
        credits: balance,
        empty,
      } = findRequired(
        state.board.players,
        (player) => player.agent === agent && player.team === teamOf(state.board, scene.seat),
      );
      const title = agentSpec(state.rules, agent).name;
      draw({
        title,
        name: empty ? 'Nobody' : nameOf(state, seat),
        balance: empty ? null : (balance ?? 0),
        own: seat === scene.seat,
        human: state.roster[seat].human,
      });
    },
  };
}
