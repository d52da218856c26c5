// What the player carries: weapons, ammunition, credits and the spike.
import { weaponSpec } from '../../net/units.js';
import { display, div, span } from '../../../shared/dom.js';
import { icon } from '../icons.js';
import { keyCap } from '../keys.js';
import { livingScene } from '../logic/facts.js';
import { credits, gunPicture } from '../pictures.js';

/** @import { Weapon, WeaponSpec } from '../../net/messages.js' */
/** @import { Part, Services } from '../state.js' */

const SLOTS = ['primary', 'sidearm', 'knife'];
const LOW_MAGAZINE_SHARE = 0.25;

/** @param {{ spec: WeaponSpec, magazine: number, reserve: number, reloading: boolean, purse: number }} held */
function ammunition({ spec, magazine, reserve, reloading, purse }) {
  const low = magazine <= spec.magazine * LOW_MAGAZINE_SHARE;
  return [
    div('about', span('label', reloading ? 'Reloading' : spec.name), credits(purse)),
    spec.magazine > 0 && span({ class: 'magazine figure', title: 'Magazine', 'data-low': low }, magazine),
    spec.magazine > 0 && span({ class: 'reserve', title: 'Reserve' }, reserve),
  ];
}

/** @type {(services: Services) => Part} */
export function arsenal({ settings }) {
  const slots = div('slots');
  const drawSlots = display(
    slots,
    (/** @type {{ weapons: (Weapon | null)[], inHand: string, spike: boolean }} */ held) => [
      held.spike && div({ class: 'chip label', 'data-tone': 'spike' }, icon('spike'), 'Spike'),
      ...held.weapons.map((weapon, index) => {
        const slot = SLOTS[index];
        return (
          weapon &&
          div({ class: 'slot', 'data-held': slot === held.inHand }, gunPicture(weapon), keyCap(slot, settings))
        );
      }),
    ],
  );
  const counter = div('ammunition panel');
  const drawCounter = display(counter, ammunition);
  return {
    node: div('arsenal', slots, counter),
    update(state) {
      const view = livingScene(state)?.view;
      if (!view) {
        drawSlots(null);
        drawCounter(null);
        return;
      }
      const { primary, sidearm, slot, seat, weapon, magazine, reserve, action, credits: purse } = view.me;
      drawSlots({ weapons: [primary, sidearm, 'knife'], inHand: slot, spike: view.spike.carrier === seat });
      drawCounter({ spec: weaponSpec(state.rules, weapon), magazine, reserve, reloading: action === 'reload', purse });
    },
  };
}
