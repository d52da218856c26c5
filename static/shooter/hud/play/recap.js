// After a death or a round: who killed the player, and the damage traded with each enemy.
import { display, div, element, span } from '../../../shared/dom.js';
import { nameOf, tallyOf } from '../logic/facts.js';
import { counted } from '../logic/phrase.js';
import { portrait } from '../pictures.js';
import { means } from './feed.js';

/** @import { Agent } from '../../net/messages.js' */
/** @import { Duel, Kill } from '../../net/records.js' */
/** @import { Part, State } from '../state.js' */
/**
 * @typedef {Pick<Kill, 'id' | 'weapon' | 'ability' | 'head_shot'> & { title: string }} Death
 * @typedef {{ death: Death | null, duels: (Duel & { name: string, agent: Agent })[] }} Recap
 */

const SHOWN_MILLISECONDS = 8000;

/** @type {(tone: string, damage: number, hits: number) => HTMLElement} */
const traded = (tone, damage, hits) =>
  span(
    { class: 'traded', 'data-tone': hits ? tone : 'none' },
    element('b', '', damage),
    hits > 0 && counted(hits, 'hit'),
  );

/** @param {Recap} recap */
const report = ({ death, duels }) => [
  div('cause', element('h3', '', death?.title ?? 'Your round'), death && means(death)),
  duels.length > 0 && div('duel label', span('name'), span('', 'Dealt'), span('', 'Taken')),
  ...duels.map(({ agent, name, dealt, hits_dealt, taken, hits_taken }) =>
    div(
      'duel',
      span('name', portrait(agent), name),
      traded('friend', dealt, hits_dealt),
      traded('foe', taken, hits_taken),
    ),
  ),
];

/** @type {(state: State, kill: Kill) => Death} */
function deathFrom(state, { id, killer, victim, weapon, ability, head_shot }) {
  const unowned = ability ? 'You died' : 'Killed by the spike';
  const title = killer === null || killer === victim ? unowned : `Killed by ${nameOf(state, killer)}`;
  return { id, title, weapon, ability, head_shot };
}

/** @returns {Part} */
export function recap() {
  const node = div('recap panel');
  const draw = display(node, report);
  /** @type {Death | null} */
  let death = null;
  let until = 0;
  /** The seat that was last played: the visitor's own, or a bot's that was taken over. */
  let played = -1;

  return {
    node,
    update(state) {
      const view = state.scene?.view;
      if (!view) return draw(null);
      const { link, me, round } = view;
      if (link.control !== 'dead') [played, death] = [me.seat, null];
      const kill = link.control === 'dead' && view.feed.findLast(({ victim }) => victim === played);
      if (kill && kill.id !== death?.id) [death, until] = [deathFrom(state, kill), state.now + SHOWN_MILLISECONDS];
      const due = round.phase === 'over' ? death || view.recap.length > 0 : death && state.now < until;
      const named = (/** @type {Duel} */ duel) => ({
        ...duel,
        name: nameOf(state, duel.seat),
        agent: tallyOf(view, duel.seat).agent,
      });
      draw(due ? { death, duels: view.recap.map(named) } : null);
    },
  };
}
