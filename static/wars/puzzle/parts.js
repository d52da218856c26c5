// What the Puzzle tab and a puzzle's own screen both show.
import { div, element } from '../../shared/dom.js';
/** @import { PuzzleRecord } from '../net/messages.js' */

export const DICE_RULE =
  'One turn, and no luck: your shots roll their lowest, and return fire its highest. Your orders must win on every other roll too.';

/** @param {string} date As in 2027-01-31. @param {Intl.DateTimeFormatOptions} parts */
export const formatDate = (date, parts = { weekday: 'long', month: 'long', day: 'numeric', year: 'numeric' }) =>
  new Date(date).toLocaleDateString('en', { ...parts, timeZone: 'UTC' });

/** @param {PuzzleRecord} record */
export function streakFigures({ streak, longest_streak, solved_count }) {
  /** @param {string} label @param {number} value */
  const figure = (label, value) => div('', element('dt', '', label), element('dd', '', value));
  return element(
    'dl',
    'streak',
    figure('Streak', streak),
    figure('Longest', longest_streak),
    figure('Solved', solved_count),
  );
}

/** When the next puzzle comes out, by this device's clock. @param {PuzzleRecord} record */
export function nextPuzzleTime({ recent_days }) {
  const next = new Date(recent_days[recent_days.length - 1].date);
  next.setUTCDate(next.getUTCDate() + 1);
  return `The next puzzle comes out at ${next.toLocaleTimeString('en', { timeStyle: 'short' })}, your time.`;
}
