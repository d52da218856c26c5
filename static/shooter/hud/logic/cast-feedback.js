// Tells the player why an ability cannot be cast, or was not. The server ignores such a cast without a reply.
import { tickMilliseconds } from '../../net/units.js';
import { abilitySpec, wholeSeconds } from './match-info.js';
import { pluralise } from './text.js';

/** @import { AbilitySpec, Key } from '../../net/messages.js' */
/** @import { AbilitySlot } from '../../net/records.js' */
/** @import { Scene } from '../../scene.js' */
/** @import { State } from '../state.js' */

/** How many commands, beyond those in flight, the server must have run before its answer is counted as given. */
const MARGIN_COMMANDS = 12;

/** @type {Record<string, string | undefined>} */
const BUSY_WITH = { plant: 'planting', defuse: 'defusing', orb: 'taking the orb', cast: 'casting' };

/**
 * Why an ability cannot be cast now, wherever it is aimed. Null if it can.
 * @param {Scene} scene
 * @param {AbilitySlot} slot
 */
export function whyUnavailable({ view: { round, me }, rules }, { ability, ready, held, cooldown }) {
  const { name, supply } = abilitySpec(rules, ability);
  if (!ready) {
    if (supply.kind === 'cooldown') return `${name} is back in ${wholeSeconds(rules, cooldown)} s`;
    if (supply.kind !== 'ultimate') return `You have no ${name}: buy it before a round`;
    return `${name} needs ${pluralise(supply.points - held, 'more point')}, from kills, plants or orbs`;
  }
  if (round.phase !== 'live' && round.phase !== 'planted') return `${name} can be cast once the round starts`;
  if (me.suppressed) return `You are locked down, and cannot cast for ${wholeSeconds(rules, me.suppressed)} s`;
  return null;
}

/**
 * Why an ability that is available has nowhere to land.
 * @param {AbilitySpec} spec
 * @param {Scene['rules']} rules
 */
function whyNoTarget({ name, effect, reach }, rules) {
  const range = `within ${Math.round(reach / rules.metre)} m`;
  if (effect.kind === 'heal') return `Nobody to heal: face a hurt teammate ${range}`;
  if (effect.kind === 'revive') return `Nobody to revive: face a dead teammate ${range}`;
  return effect.kind === 'barrier' ? `There is no room for ${name} there` : null;
}

/** The command sequence by which the server will have answered what the player does now. @param {State} state */
function answerDue({ scene, net, rules }) {
  return (scene?.view.link.sequence ?? 0) + net.ping / tickMilliseconds(rules) + MARGIN_COMMANDS;
}

export class CastFeedback {
  /** @type {{ key: Key, due: number } | null} */
  #aiming = null;
  /** A cast that has been sent, with why it would have failed. @type {{ key: Key, held: number, due: number, reason: string } | null} */
  #sent = null;

  /**
   * Why the ability being aimed would do nothing: the server previews where it would land, and has sent no preview.
   * @param {State} state
   * @param {Key | null} key The ability being aimed.
   */
  aimWarning(state, key) {
    if (key !== this.#aiming?.key) this.#aiming = key && { key, due: answerDue(state) };
    const { scene, rules } = state;
    const slot = scene?.view.kit.find((candidate) => candidate.key === key);
    if (!scene || !slot || !this.#aiming || scene.view.link.sequence < this.#aiming.due) return null;
    if (whyUnavailable(scene, slot) || scene.view.me.action in BUSY_WITH) return null;
    return scene.view.things.some(({ preview }) => preview)
      ? null
      : whyNoTarget(abilitySpec(rules, slot.ability), rules);
  }

  /**
   * Call when the player casts. A quick tap gets no preview, so the cast is judged by whether it spends a charge.
   * @param {State} state
   * @param {AbilitySlot} slot
   */
  onCast(state, slot) {
    const { scene, rules } = state;
    if (!scene || whyUnavailable(scene, slot)) return;
    const spec = abilitySpec(rules, slot.ability);
    const busy = BUSY_WITH[scene.view.me.action];
    const reason = busy ? `${spec.name} cannot be cast while you are ${busy}` : whyNoTarget(spec, rules);
    this.#sent = {
      key: slot.key,
      held: slot.held,
      due: answerDue(state),
      reason: reason ?? `${spec.name} was not cast`,
    };
  }

  /**
   * Call every frame. Returns the reason, once, when a cast turns out to have failed.
   * @param {State} state
   */
  failure({ scene }) {
    const sent = this.#sent;
    if (!sent) return null;
    const slot = scene?.view.kit.find(({ key }) => key === sent.key);
    const unspent = scene?.view.link.control === 'you' && slot && slot.held >= sent.held;
    if (unspent && scene.view.link.sequence < sent.due) return null;
    this.#sent = null;
    return unspent ? sent.reason : null;
  }
}
