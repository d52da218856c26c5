// The inventory: weapons, ammunition, credits and the spike.
import { weaponSpec } from '../../net/units.js';
import { display, div, span, whenChanged } from '../../../shared/dom.js';
import { icon } from '../icons.js';
import { keyCap } from '../key-caps.js';
import { livingScene } from '../logic/match-info.js';
import { credits, gunPicture } from '../pictures.js';

/** @import { Weapon, WeaponSpec } from '../../net/messages.js' */
/** @import { Widget, Services } from '../state.js' */

const SLOTS = ['primary', 'sidearm', 'knife'];
const LOW_MAGAZINE_SHARE = 0.25;

/** The count changes with every shot, so it is kept apart from the rest and only its text is rewritten. */
function ammunition() {
  const count = new Text();
  const magazine = span({ class: 'magazine figure', title: 'Magazine' }, count);
  const node = div('ammunition panel');
  const drawCount = whenChanged((/** @type {number} */ rounds) => (count.data = String(rounds)));
  const drawPanel = display(
    node,
    (/** @type {{ spec: WeaponSpec, low: boolean, reserve: number, reloading: boolean, balance: number }} */ model) => {
      magazine.dataset.low = String(model.low);
      return [
        div('about', span('label', model.reloading ? 'Reloading' : model.spec.name), credits(model.balance)),
        model.spec.magazine > 0 && magazine,
        model.spec.magazine > 0 && span({ class: 'reserve', title: 'Reserve' }, model.reserve),
      ];
    },
  );
  return { node, drawCount, drawPanel };
}

/** @type {(services: Services) => Widget} */
export function inventory({ settings }) {
  const slots = div('slots');
  const drawSlots = display(
    slots,
    (/** @type {{ weapons: (Weapon | null)[], inHand: string, spike: boolean }} */ model) => [
      model.spike && div({ class: 'chip label', 'data-tone': 'spike' }, icon('spike'), 'Spike'),
      ...model.weapons.map((weapon, index) => {
        const slot = SLOTS[index];
        return (
          weapon &&
          div({ class: 'slot', 'data-held': slot === model.inHand }, gunPicture(weapon), keyCap(slot, settings))
        );
      }),
    ],
  );
  const counter = ammunition();
  return {
    node: div('inventory', slots, counter.node),
    update(state) {
      const view = livingScene(state)?.view;
      if (!view) {
        drawSlots(null);
        counter.drawPanel(null);
        return;
      }
      const { primary, sidearm, slot, seat, weapon, magazine, reserve, action, credits: balance } = view.me;
      drawSlots({ weapons: [primary, sidearm, 'knife'], inHand: slot, spike: view.spike.carrier === seat });
      const spec = weaponSpec(state.rules, weapon);
      const low = magazine <= spec.magazine * LOW_MAGAZINE_SHARE;
      counter.drawPanel({ spec, low, reserve, reloading: action === 'reload', balance });
      counter.drawCount(magazine);
    },
  };
}
