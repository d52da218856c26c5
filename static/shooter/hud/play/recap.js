// The damage recap, after a death or a round: who killed the player, and the damage traded with each enemy.
import { display, div, element, span } from '../../../shared/dom.js';
import { counted } from '../logic/phrase.js';
import { Recapper } from '../logic/recap.js';
import { portrait } from '../pictures.js';
import { means } from './feed.js';

/** @import { Recap } from '../logic/recap.js' */
/** @import { Part } from '../state.js' */

/** @type {(tone: string, damage: number, hits: number) => HTMLElement} */
const damageCell = (tone, damage, hits) =>
  span(
    { class: 'damage-cell', 'data-tone': hits ? tone : 'none' },
    element('b', '', damage),
    hits > 0 && counted(hits, 'hit'),
  );

/** @param {Recap} recap */
const report = ({ death, duels }) => [
  div('cause', element('h3', '', death?.title ?? 'Your round'), death && means(death)),
  duels.length > 0 && div('recap-row label', span('name'), span('', 'Dealt'), span('', 'Taken')),
  ...duels.map(({ agent, name, dealt, hits_dealt, taken, hits_taken }) =>
    div(
      'recap-row',
      span('name', portrait(agent), name),
      damageCell('friend', dealt, hits_dealt),
      damageCell('foe', taken, hits_taken),
    ),
  ),
];

/** @returns {Part} */
export function recap() {
  const node = div('recap panel');
  const draw = display(node, report);
  const recapper = new Recapper();
  return { node, update: (state) => draw(recapper.recap(state)) };
}
