// The prompt line: the one thing that is most worth doing or knowing now.
import { weaponSpec } from '../../net/units.js';
import { matchBanner, roundBanner } from './announcements.js';
import { playerNameOf } from './facts.js';
import { counted, key, say } from './phrase.js';

/** @import { Scene } from '../../scene.js' */
/** @import { State } from '../state.js' */
/** @import { Phrase } from './phrase.js' */

/** @type {Record<string, string | undefined>} */
const INTERACTIONS = { plant: 'plant the spike', defuse: 'defuse the spike', orb: 'take the orb' };

/** @type {(state: State, scene: Scene) => Phrase} */
function whileDead(state, { view, seat }) {
  if (view.me.seat === seat || view.me.action === 'dead') return say`You are dead until the next round`;
  const following = say`Following ${playerNameOf(state, view.me.seat)}`;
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
 * @param {Pick<State, 'touch' | 'northUp'>} input
 */
export function castingHint({ delivery }, { touch, northUp }) {
  const ranged = !['instant', 'targeted'].includes(delivery.kind);
  if (touch) return say`${ranged ? 'Drag to aim · ' : ''}Let go to cast`;
  const aiming = northUp ? 'Point where it should land · ' : 'Mouse up and down sets the range · ';
  return say`${ranged ? aiming : ''}Let go to cast · ${key('zoom')} cancels`;
}

/**
 * @param {State} state
 * @returns {Phrase | null}
 */
export function promptLine(state) {
  const { scene, touch, captured, northUp } = state;
  if (state.connection !== 'open') return null;
  const outcome = roundBanner(state) ?? matchBanner(state);
  if (outcome) return say`${outcome.title} · ${outcome.detail}`;
  if (!scene) return null;
  const { link, round } = scene.view;
  if (link.control === 'dead') return whileDead(state, scene);
  if (link.control === 'bot') {
    const how = touch ? 'touch a stick' : 'click or move';
    if (state.roster[scene.seat]?.idle) return say`You are idle · ${how} to keep your seat`;
    return say`A bot is playing for you · ${how} to play`;
  }
  if (!northUp && !captured) return say`Click to capture the mouse`;
  return withinReach(state, scene) ?? (round.phase === 'buy' ? whileBuying(state, scene) : null);
}
