// The prompt line: the one thing that is most worth doing or knowing now.
import { weaponSpec } from '../../net/units.js';
import { matchBanner, roundBanner } from './announcements.js';
import { abilitySpec, nameOf, wholeSeconds } from './facts.js';
import { counted, key, say } from './phrase.js';

/** @import { Scene } from '../../scene.js' */
/** @import { State } from '../state.js' */
/** @import { Phrase } from './phrase.js' */

/** @type {Record<string, string | undefined>} */
const INTERACTIONS = { plant: 'plant the spike', defuse: 'defuse the spike', orb: 'take the orb' };

/** @type {(state: State, scene: Scene) => Phrase} */
function whileDead(state, { view, seat }) {
  if (view.me.seat === seat || view.me.action === 'dead') return say`You are dead until the next round`;
  const following = say`Following ${nameOf(state, view.me.seat)}`;
  if (state.touch) return following;
  const takeOver = view.link.can_take_over ? say` · ${key('takeOver')} take over` : [];
  return [...following, ...say` · ${key('watchNext')} next`, ...takeOver];
}

/** @type {(state: State, scene: Scene) => Phrase | null} */
function whileBuying({ touch }, { view: { link } }) {
  if (link.ready) return link.unready ? say`Ready · waiting for ${counted(link.unready, 'player')}` : say`Ready`;
  return touch ? null : say`${key('buy')} buy · ${key('ready')} ready`;
}

/** @type {(state: State, scene: Scene) => Phrase | null} */
function withinReach({ rules }, { view: { me } }) {
  if (me.action in INTERACTIONS) return null;
  const interaction = me.interaction && INTERACTIONS[me.interaction];
  if (interaction) return say`Hold ${key('interact')} to ${interaction}`;
  return me.pick_up && say`${key('pickUp')} to pick up the ${weaponSpec(rules, me.pick_up).name}`;
}

/**
 * How to send off the ability that is being aimed.
 * @param {import('../../net/messages.js').AbilitySpec} spec
 * @param {boolean} touch
 */
export function castingHint({ delivery }, touch) {
  const ranged = !['instant', 'targeted'].includes(delivery.kind);
  if (touch) return say`${ranged ? 'Drag to aim · ' : ''}Let go to cast`;
  return say`${ranged ? 'Mouse up and down sets the range · ' : ''}Let go to cast · ${key('zoom')} cancels`;
}

/**
 * Why an ability's key does nothing just now, or null if it works.
 * @param {Scene} scene
 * @param {import('../../net/records.js').AbilitySlot} charge
 */
export function whyUnready({ view, rules }, { ability, ready, held, cooldown }) {
  const { name, supply } = abilitySpec(rules, ability);
  if (ready) return view.round.phase === 'buy' ? `${name} can be cast once the round starts` : null;
  if (supply.kind === 'ultimate') {
    return `${name} needs ${counted(supply.points - held, 'more point')}, from kills, plants or orbs`;
  }
  if (supply.kind === 'cooldown') return `${name} is back in ${wholeSeconds(rules, cooldown)} s`;
  return `You have no ${name}: buy it before a round`;
}

/**
 * @param {State} state
 * @returns {Phrase | null}
 */
export function promptLine(state) {
  const { scene, touch, captured } = state;
  if (state.connection !== 'open') return null;
  const outcome = roundBanner(state) ?? matchBanner(state);
  if (outcome) return say`${outcome.title} · ${outcome.detail}`;
  if (!scene) return null;
  const { link, round } = scene.view;
  if (link.control === 'dead') return whileDead(state, scene);
  if (link.control === 'bot') {
    return say`A bot is playing for you · ${touch ? 'touch a stick' : 'click or move'} to play`;
  }
  if (!touch && !captured) return say`Click to capture the mouse`;
  return withinReach(state, scene) ?? (round.phase === 'buy' ? whileBuying(state, scene) : null);
}
