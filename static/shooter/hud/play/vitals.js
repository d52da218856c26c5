// The player's health, shield and status effects.
import { display, div, meter, span } from '../../../shared/dom.js';
import { icon } from '../icons.js';
import { livingScene, wholeSeconds } from '../logic/match-info.js';
import { portrait } from '../pictures.js';

/** @import { Agent } from '../../net/messages.js' */
/** @import { Widget } from '../state.js' */

const LOW_HEALTH = 30;

/** Each is a field of `me`: a flag, or the ticks that are left. */
const STATUS_EFFECTS = /** @type {const} */ ([
  { field: 'revealed', label: 'Revealed', picture: 'eye', tone: 'enemy' },
  { field: 'slowed', label: 'Slowed', picture: 'frost', tone: 'enemy' },
  { field: 'suppressed', label: 'Cannot fire or cast', picture: 'lockdown', tone: 'enemy' },
  { field: 'nearsighted', label: 'Nearsighted', picture: 'eclipse', tone: 'enemy' },
  { field: 'protected', label: 'Spawn protection', picture: 'shield', tone: 'friend' },
  { field: 'hasted', label: 'Hasted', picture: 'surge', tone: 'friend' },
  { field: 'rekindling', label: 'Rekindling', picture: 'rekindle', tone: 'friend' },
]);

/** @returns {Widget} */
export function vitals() {
  const node = div('vitals panel');
  const draw = display(
    node,
    (
      /** @type {{ agent: Agent, health: number, shield: number, max: { health: number, shield: number } }} */ model,
    ) => {
      const { agent, health, shield, max } = model;
      node.dataset.low = String(health <= LOW_HEALTH);
      return [
        portrait(agent),
        span({ class: 'health figure', title: 'Health' }, health),
        span({ class: 'shield', title: 'Shield', 'data-empty': shield === 0 }, icon('shield'), shield),
        div('bars', meter(health / max.health), meter(shield / max.shield)),
      ];
    },
  );
  return {
    node,
    update(state) {
      const me = livingScene(state)?.view.me;
      const max = { health: state.rules.full_health, shield: state.rules.shields.heavy_shield };
      draw(me && { agent: me.agent, health: me.health, shield: me.shield, max });
    },
  };
}

/** @returns {Widget} */
export function statusEffects() {
  const node = div('status-effects');
  const draw = display(node, (/** @type {(number | boolean)[]} */ remaining) =>
    STATUS_EFFECTS.map(({ label, picture, tone }, index) => {
      const seconds = remaining[index];
      return (
        !!seconds &&
        div({ class: 'chip label', 'data-tone': tone }, icon(picture), label, seconds !== true && ` ${seconds}`)
      );
    }),
  );
  return {
    node,
    update(state) {
      const me = livingScene(state)?.view.me;
      const inSeconds = (/** @type {number | boolean} */ value) =>
        typeof value === 'number' ? wholeSeconds(state.rules, value) : value;
      draw(
        me && STATUS_EFFECTS.some(({ field }) => me[field]) && STATUS_EFFECTS.map(({ field }) => inSeconds(me[field])),
      );
    },
  };
}
