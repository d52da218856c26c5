// What the Campaign tab and a mission's own screen both show.
import { div, element, span } from '../../shared/dom.js';
import { createGame } from '../net/api.js';
import { icon } from '../screens/controls.js';
import { capitalise } from '../text.js';
/** @import { Marks } from '../board/board.js' */
/** @import { Medal, MedalProgress, ObjectiveProgress } from '../net/messages.js' */

/** Returns the new game's path. @param {string} key */
export const startMission = (key) => createGame(`?mission=${encodeURIComponent(key)}`);

/** @param {ObjectiveProgress} objective @returns {Marks} */
export const objectiveMarks = ({ goal_hexes, goal_units, protected_units }) => ({
  goalHexes: goal_hexes,
  goalUnits: goal_units,
  protectedUnits: protected_units,
});

/** @param {Medal | null} medal Null draws an empty one. @param {string | number} face */
export const medalIcon = (medal, face = '★') =>
  span({ class: 'medal', 'data-medal': medal ?? '', 'aria-hidden': true }, face);

/** @param {string[]} lines @param {ObjectiveProgress} objective */
export const briefing = (lines, { task }) =>
  div('briefing', element('p', 'task', icon('flag'), task), ...lines.map((line) => element('p', '', line)));

/**
 * What each medal asks for. Those that are out of reach are struck out, and the one that is won is ticked.
 * @param {MedalProgress[]} medals @param {Medal | null} earned
 */
export function medalList(medals, earned) {
  /** @param {MedalProgress} progress */
  const row = ({ medal, target, is_open }) =>
    element(
      'li',
      { class: medal === earned ? 'earned' : is_open ? '' : 'missed', 'aria-current': medal === earned || '' },
      medalIcon(is_open ? medal : null),
      element('b', '', capitalise(medal)),
      element(is_open ? 'span' : 's', '', target),
      medal === earned && icon('check'),
    );
  return element('ul', 'medal-list', ...medals.map(row));
}
