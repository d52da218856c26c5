// The buy menu's right-hand column: details of the item or agent that is pointed at.
import { div, element, meter, span } from '../../../shared/dom.js';
import { icon } from '../icons.js';
import { keyCap } from '../key-caps.js';
import { abilitySpec, agentSpec } from '../logic/match-info.js';
import { abilityAction } from '../logic/text.js';
import { damageByRange, gunStatistics, supplyText } from '../logic/shop-items.js';
import { gunPicture } from '../pictures.js';

/** @import { Settings } from '../../../shared/settings.js' */
/** @import { AbilitySpec, Agent, Rules, WeaponSpec } from '../../net/messages.js' */
/** @import { ShopItem } from '../logic/shop-items.js' */

/** Even the worst gun's bar is this full. */
const MIN_BAR = 0.1;
const KIT_KEYS = /** @type {const} */ (['c', 'q', 'e', 'x']);

/** @type {(name: string, kind: string) => HTMLElement} */
const title = (name, kind) => div('title', element('h3', '', name), span('label', kind));

/** @type {(spec: WeaponSpec, rules: Rules) => HTMLElement[]} */
function gunDetails(spec, rules) {
  const zoom = spec.zoom_percent > 100 ? ` · ${spec.zoom_percent / 100}× zoom` : '';
  const heads = ['Damage', 'Head', 'Body', 'Limb'].map((name) => element('th', 'label', name));
  const rows = damageByRange(spec).map(({ range, damage }) =>
    element('tr', '', element('td', '', range), ...damage.map((amount) => element('td', '', amount))),
  );
  return [
    title(spec.name, `${spec.automatic ? 'Automatic' : 'One shot a click'}${zoom}`),
    gunPicture(spec.weapon),
    ...gunStatistics(spec, rules).map(({ label, text, rating }) =>
      div('statistic', span('muted', label), element('b', '', text), meter(MIN_BAR + (1 - MIN_BAR) * rating)),
    ),
    element('table', 'damage', element('tr', '', ...heads), ...rows),
  ];
}

/** @type {(spec: AbilitySpec, supply: string, cap: HTMLElement) => HTMLElement} */
const abilityDetails = (spec, supply, cap) =>
  div(
    'kit-line',
    icon(spec.ability),
    div('', element('b', '', spec.name, cap), element('p', '', spec.summary), supply && span('muted', supply)),
  );

/** @type {(details: Exclude<ShopItem, { kind: 'charge' }>, rules: Rules) => HTMLElement[]} */
export function itemDetails(details, rules) {
  if (details.kind === 'gun') return gunDetails(details.spec, rules);
  const about = `Takes most of each hit until its ${details.points} points are spent. Survive, and you keep what is left.`;
  return [title(details.name, `${details.points} points`), element('p', '', about)];
}

/** @type {(agent: Agent, rules: Rules, settings: Settings, options?: { isFree?: boolean }) => HTMLElement[]} */
export function kitDetails(agent, rules, settings, { isFree = false } = {}) {
  const { name, role, abilities } = agentSpec(rules, agent);
  const lines = abilities.map((ability, index) => {
    const spec = abilitySpec(rules, ability);
    return abilityDetails(
      spec,
      isFree ? '' : supplyText(spec, rules),
      keyCap(abilityAction(KIT_KEYS[index]), settings),
    );
  });
  const note = isFree ? [] : [span('muted', 'Bought charges last one round.')];
  return [title(name, role), div({ 'data-agent': agent }, ...lines), ...note];
}
