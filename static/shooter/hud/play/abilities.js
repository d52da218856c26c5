// The ability bar: four slots, each with its key, charges and cooldown.
import { display, div, span } from '../../../shared/dom.js';
import { icon } from '../icons.js';
import { keyCap } from '../key-caps.js';
import { abilitySpec, livingScene, wholeSeconds } from '../logic/match-info.js';
import { abilityAction } from '../logic/text.js';
import { capacity } from '../logic/shop-items.js';

/** @import { AbilitySlot } from '../../net/records.js' */
/** @import { Widget, Services } from '../state.js' */
/** @typedef {Omit<AbilitySlot, 'cooldown'> & { name: string, max: number, seconds: number, aimed: boolean }} Slot */

/** @type {(held: number, max: number) => HTMLElement} */
export const pips = (held, max) =>
  span(
    { class: 'pips', role: 'img', 'aria-label': `${held} of ${max}` },
    ...Array.from({ length: max }, (_, index) => span(index < held ? 'full' : '')),
  );

/** @type {(services: Services) => Widget} */
export function abilities({ controls, settings }) {
  const node = div('abilities');
  const draw = display(node, (/** @type {Slot[]} */ slots) =>
    slots.map(({ key, ability, name, held, max, ready, seconds, aimed }) =>
      div(
        { class: 'ability panel', 'data-key': key, 'data-ready': ready, 'data-aimed': aimed },
        icon(ability),
        seconds > 0 && span('cooldown', seconds),
        span('name', name),
        pips(held, max),
        keyCap(abilityAction(key), settings),
      ),
    ),
  );
  return {
    node,
    update(state) {
      const view = livingScene(state)?.view;
      draw(
        view?.kit.map(({ key, ability, held, ready, cooldown }) => {
          const spec = abilitySpec(state.rules, ability);
          const seconds = wholeSeconds(state.rules, cooldown);
          return {
            key,
            ability,
            held,
            ready,
            seconds,
            name: spec.name,
            max: capacity(spec),
            aimed: controls.intent.aim === key,
          };
        }),
      );
    },
  };
}
