// The damage recap, after a death or a round: who killed the player, and the damage traded with each enemy.
import { display, div, element, span } from '../../../shared/dom.js';
import { pluralise } from '../logic/text.js';
import { RecapTracker } from '../logic/recap.js';
import { portrait } from '../pictures.js';
import { killCause } from './kill-feed.js';

/** @import { Recap } from '../logic/recap.js' */
/** @import { Widget } from '../state.js' */

/** @type {(tone: string, damage: number, hits: number) => HTMLElement} */
const damageCell = (tone, damage, hits) =>
  span(
    { class: 'damage-cell', 'data-tone': hits ? tone : 'none' },
    element('b', '', damage),
    hits > 0 && pluralise(hits, 'hit'),
  );

/** @param {Recap} recap */
const report = ({ death, duels }) => [
  div('cause', element('h3', '', death?.title ?? 'Your round'), death && killCause(death)),
  duels.length > 0 && div('recap-row label', span('name'), span('', 'Dealt'), span('', 'Taken')),
  ...duels.map(({ agent, name, dealt, hits_dealt, taken, hits_taken }) =>
    div(
      'recap-row',
      span('name', portrait(agent), name),
      damageCell('friend', dealt, hits_dealt),
      damageCell('enemy', taken, hits_taken),
    ),
  ),
];

/** @returns {Widget} */
export function recap() {
  const node = div('recap panel');
  const draw = display(node, report);
  const tracker = new RecapTracker();
  return { node, update: (state) => draw(tracker.recap(state)) };
}
