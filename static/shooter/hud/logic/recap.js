// The damage recap of the seat that the player last controlled. It shows for a while after a death, and at a round's end.
import { nameOf, playerNameOf, playerScoreOf } from './match-info.js';

/** @import { Agent } from '../../net/messages.js' */
/** @import { DamageRecap, Kill } from '../../net/records.js' */
/** @import { State } from '../state.js' */
/**
 * @typedef {Pick<Kill, 'id' | 'weapon' | 'ability' | 'head_shot' | 'fall'> & { title: string }} Death
 * @typedef {{ death: Death | null, duels: (DamageRecap & { name: string, agent: Agent })[] }} Recap
 */

const SHOWN_MILLISECONDS = 8000;

/** @type {(state: State, kill: Kill) => Death} */
function deathFrom(state, { id, killer, victim, weapon, ability, head_shot, fall }) {
  const withoutKiller = fall ? 'You fell' : ability ? 'You died' : 'Killed by the spike';
  const title = killer === null || killer === victim ? withoutKiller : `Killed by ${playerNameOf(state, killer)}`;
  return { id, title, weapon, ability, head_shot, fall };
}

export class RecapTracker {
  /** @type {Death | null} */
  #death = null;
  #until = 0;
  /** The seat that was last played: the player's own, or a bot's that was taken over. @type {number | null} */
  #played = null;
  /** @type {DamageRecap[]} */
  #duels = [];

  /**
   * @param {State} state
   * @returns {Recap | null}
   */
  recap(state) {
    const view = state.scene?.view;
    if (!view) return null;
    const { link, me, round } = view;
    if (link.control !== 'dead') [this.#played, this.#death] = [me.seat, null];
    const played = this.#played ?? state.seat;
    // Once the view moves on, the server goes back to the recap of the player's own seat.
    if (played === me.seat || played === state.seat) this.#duels = view.recap;
    const kill = link.control === 'dead' && view.feed.findLast(({ victim }) => victim === played);
    if (kill && kill.id !== this.#death?.id) {
      [this.#death, this.#until] = [deathFrom(state, kill), state.now + SHOWN_MILLISECONDS];
    }
    const death = this.#death;
    const isShown = round.phase === 'over' ? death || this.#duels.length > 0 : death && state.now < this.#until;
    if (!isShown) return null;
    const named = (/** @type {DamageRecap} */ duel) => ({
      ...duel,
      name: nameOf(state, duel.seat),
      agent: playerScoreOf(view, duel.seat).agent,
    });
    return { death, duels: this.#duels.map(named) };
  }
}
