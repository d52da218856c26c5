// The prompt line: the one thing that is most worth doing or knowing now.
import { goesByReach } from '../../input/actions.js';
import { systemKeyboard } from '../../input/ctrl-key.js';
import { weaponSpec } from '../../net/units.js';
import { matchBanner, roundBanner } from './banner-text.js';
import { playerNameOf } from './match-info.js';
import { pluralise, key, richText } from './text.js';

/** @import { Scene } from '../../scene.js' */
/** @import { State } from '../state.js' */
/** @import { RichText } from './text.js' */

/** @type {Record<string, string | undefined>} */
const INTERACTIONS = { plant: 'plant the spike', defuse: 'defuse the spike', orb: 'take the orb' };

/** @type {(state: State, scene: Scene) => RichText} */
function whileDead(state, { view, seat }) {
  if (view.me.seat === seat || view.me.action === 'dead') return richText`You are dead until the next round`;
  const following = richText`Following ${playerNameOf(state, view.me.seat)}`;
  if (state.touch) return following;
  const takeOver = view.link.can_take_over ? richText` · ${key('takeOver')} take over` : [];
  return [...following, ...richText` · ${key('watchNext')} next`, ...takeOver];
}

/** @type {(state: State, scene: Scene) => RichText | null} */
function whileBuying({ touch }, { view: { link } }) {
  if (link.ready)
    return link.unready ? richText`Ready · waiting for ${pluralise(link.unready, 'player')}` : richText`Ready`;
  return touch ? null : richText`${key('buy')} buy · ${key('ready')} ready`;
}

/** @type {(state: State, scene: Scene) => RichText | null} */
function withinReach({ rules }, { view: { me } }) {
  if (me.action in INTERACTIONS) return null;
  const interaction = me.interaction && INTERACTIONS[me.interaction];
  if (interaction) return richText`Hold ${key('interact')} to ${interaction}`;
  return me.pick_up && richText`${key('pickUp')} to pick up the ${weaponSpec(rules, me.pick_up).name}`;
}

/**
 * How to cast the ability that is being aimed.
 * @param {import('../../net/messages.js').AbilitySpec} spec
 * @param {Pick<State, 'touch' | 'northUp' | 'topDown'>} input
 */
export function castingHint(spec, input) {
  const aiming = ['instant', 'targeted'].includes(spec.delivery.kind) ? '' : `${howToAim(spec, input)} · `;
  return input.touch ? richText`${aiming}Let go to cast` : richText`${aiming}Let go to cast · ${key('zoom')} cancels`;
}

/** @type {(...args: Parameters<typeof castingHint>) => string} */
function howToAim(spec, { touch, northUp, topDown }) {
  if (northUp) return touch ? 'Drag to aim' : 'Point where it should land';
  if (goesByReach(spec, topDown)) return `${touch ? 'Dragging' : 'Mouse'} up and down sets the range`;
  if (touch) return 'Drag to aim';
  return spec.delivery.kind === 'thrown' ? 'Look higher to throw further' : 'Look where it should go';
}

/** What to tell someone who pressed Ctrl where it cannot crouch. @param {string} crouchKey */
export const ctrlHint = (crouchKey) =>
  `Press ${crouchKey} to crouch. ${systemKeyboard() ? 'Ctrl works only in full screen' : 'The browser keeps Ctrl'}`;

/**
 * @param {State} state
 * @returns {RichText | null}
 */
export function promptLine(state) {
  const { scene, touch, captured, northUp } = state;
  if (state.connection !== 'open') return null;
  const outcome = roundBanner(state) ?? matchBanner(state);
  if (outcome) return richText`${outcome.title} · ${outcome.detail}`;
  if (!scene) return null;
  const { link, round } = scene.view;
  if (link.control === 'dead') return whileDead(state, scene);
  if (link.control === 'bot') {
    const how = touch ? 'touch a stick' : 'click or move';
    if (state.roster[scene.seat]?.idle) return richText`You are idle · ${how} to keep your seat`;
    return richText`A bot is playing for you · ${how} to play`;
  }
  if (!touch && !northUp && !captured) return richText`Click to capture the mouse`;
  return withinReach(state, scene) ?? (round.phase === 'buy' ? whileBuying(state, scene) : null);
}
