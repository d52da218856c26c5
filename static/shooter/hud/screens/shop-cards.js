// The buy menu's buttons. Each stays in place and is redrawn inside, so that it keeps the focus.
import { teamOf } from '../../net/teams.js';
import { button, display, div, element, show, span } from '../../../shared/dom.js';
import { icon } from '../icons.js';
import { agentSpec, lineOf, nameOf, playersOf } from '../logic/facts.js';
import { wareOf } from '../logic/wares.js';
import { credits, gunPicture, portrait } from '../pictures.js';
import { pips } from '../play/abilities.js';

/** @import { Agent } from '../../net/messages.js' */
/** @import { ShopOffer } from '../../net/records.js' */
/** @import { Scene } from '../../scene.js' */
/** @import { Item, Ware } from '../logic/wares.js' */
/** @import { State } from '../state.js' */

/**
 * Calls `listener` when `node` is pointed at, pressed or focused.
 * @param {HTMLElement} node
 * @param {() => void} listener
 */
function onHoverOrFocus(node, listener) {
  for (const type of ['pointerenter', 'focusin']) node.addEventListener(type, listener);
}

/** @param {Ware} ware */
function picture(ware) {
  if (ware.kind === 'gun') return gunPicture(ware.spec.weapon);
  if (ware.kind === 'charge') return span('item-icon', icon(ware.spec.ability), pips(ware.held, ware.max));
  return span('item-icon', icon(ware.heavy ? 'heavyShield' : 'shield'), ware.points);
}

/**
 * @param {Item} item
 * @param {{ trade(type: 'buy' | 'sell', item: Item): void, describe(): void }} shop
 */
export function wareCard(item, { trade, describe }) {
  const buy = button({ class: 'shop-item', 'data-item': item }, () => trade('buy', item));
  const sell = button('sell label', () => trade('sell', item), 'Sell');
  const node = div('card', buy, sell);
  onHoverOrFocus(node, describe);
  node.addEventListener('contextmenu', (event) => {
    event.preventDefault();
    if (!sell.hidden) trade('sell', item);
  });
  const draw = display(buy, (/** @type {{ offer: ShopOffer, ware: Ware, key: string }} */ { offer, ware, key }) => {
    const { owned, refusal, price, sellable } = offer;
    Object.assign(buy.dataset, { owned, refusal });
    buy.ariaDisabled = String(refusal !== null);
    sell.ariaLabel = `Sell ${ware.name}`;
    show(sell, sellable);
    const cost =
      owned && refusal === 'already_owned' ? span('label', 'Owned') : price ? credits(price) : span('label', 'Free');
    return [key && element('kbd', '', key), picture(ware), span('caption', element('b', '', ware.name), cost)];
  });
  return {
    node,
    item,
    /** @param {Scene} scene @param {string} key The label of the key that buys it. */
    update({ view, rules }, key) {
      const offer = view.shop.find((candidate) => candidate.item === item);
      draw(offer && { offer, ware: wareOf(item, view, rules), key });
    },
  };
}

/**
 * One of the team's agents: who plays it, their credits, and a swap if that is a bot.
 * @param {Agent} agent
 * @param {{ swap(): void, describe(): void }} shop
 */
export function agentCard(agent, { swap, describe }) {
  const node = button({ class: 'mate', 'data-agent': agent }, () => node.ariaPressed === 'false' && swap());
  onHoverOrFocus(node, describe);
  const draw = display(
    node,
    (/** @type {{ title: string, name: string, balance: number, own: boolean, human: boolean }} */ player) => {
      node.ariaPressed = String(player.own);
      node.ariaDisabled = String(player.human && !player.own);
      const offer = player.own ? 'You' : player.human ? 'Taken' : 'Swap';
      return [
        portrait(agent),
        element('b', '', player.title),
        span('label', offer),
        span('name muted', player.name),
        credits(player.balance),
      ];
    },
  );
  return {
    node,
    /** @type {(state: State, scene: Scene) => void} */
    update(state, scene) {
      const { seat, credits: balance } = lineOf(
        playersOf(state.board, teamOf(state.board, scene.seat)),
        (player) => player.agent === agent,
      );
      const title = agentSpec(state.rules, agent).name;
      draw({
        title,
        name: nameOf(state, seat),
        balance: balance ?? 0,
        own: seat === scene.seat,
        human: state.roster[seat].human,
      });
    },
  };
}
