// The menu's Puzzle tab: the chosen day's task, the player's streak, and the earlier days.
import { div, element, fill, span } from '../../shared/dom.js';
import campaignStyles from '../campaign/campaign.css' with { type: 'css' };
import { briefing, objectiveMarks } from '../campaign/parts.js';
import { createGame, fetchPuzzle } from '../net/api.js';
import { choice, group, icon } from '../screens/controls.js';
import { DICE_RULE, formatDate, nextPuzzleTime, streakFigures } from './parts.js';
import styles from './puzzle.css' with { type: 'css' };
/** @import { DailyPuzzle, PuzzleDay } from '../net/messages.js' */
/** @import { Menu } from '../screens/context.js' */

document.adoptedStyleSheets.push(campaignStyles, styles);

const STANDINGS = { on_the_day: 'solved on the day', late: 'solved later', unsolved: 'not solved' };

/** @param {PuzzleDay} day */
function dayTile({ date, name, solved }) {
  const weekday = span('weekday', formatDate(date, { weekday: 'short' }));
  const tile = choice('day', date, weekday, formatDate(date, { day: 'numeric' }), solved && icon('check'));
  tile.dataset.solved = solved ?? '';
  tile.title = tile.children[0].ariaLabel = `${formatDate(date)}: ${name}, ${STANDINGS[solved ?? 'unsolved']}`;
  return tile;
}

/** @param {DailyPuzzle} puzzle @param {boolean} isToday */
function streakNote({ solved, record }, isToday) {
  if (!isToday) return 'Only a puzzle that you start on its own day adds to your streak.';
  return solved
    ? nextPuzzleTime(record)
    : 'Try as often as you like. Solve it without the solution to add to your streak.';
}

/** @param {Menu} menu */
export async function menuTab(menu) {
  let wanted = location.hash.slice(1);
  const first = await fetchPuzzle(wanted).catch((error) => {
    if (!wanted) throw error;
    menu.showError(error.message);
    return fetchPuzzle('');
  });
  const { record, first_date } = first;
  const today = record.recent_days[record.recent_days.length - 1].date;
  const [details, note] = [div(''), element('p', 'muted')];
  const calendar = element('input', { type: 'date', min: first_date, max: today });
  // The menu's form must not refuse to start because of a date that is half typed.
  calendar.setAttribute('form', 'none');
  const node = div(
    'puzzle',
    details,
    streakFigures(record),
    note,
    group(
      'Earlier days',
      div('days', ...record.recent_days.map(dayTile)),
      element('label', 'any-day', 'Any day', calendar),
    ),
  );

  /** @param {DailyPuzzle} puzzle */
  function display(puzzle) {
    const { date, name, tip, objective, position, solved } = puzzle;
    const isToday = date === today;
    for (const radio of node.querySelectorAll('input')) radio.checked = radio.type === 'radio' && radio.value === date;
    if (calendar.value !== date) calendar.value = date;
    fill(details, briefing([DICE_RULE, tip], objective));
    fill(note, streakNote(puzzle, isToday));
    menu.preview(position, element('h2', '', name), span('', `${formatDate(date)}${solved ? ' · solved' : ''}`));
    menu.mark(objectiveMarks(objective));
    const day = isToday ? 'today’s puzzle' : formatDate(date, { month: 'short', day: 'numeric' });
    menu.setStart(`${solved ? 'Open' : 'Solve'} ${day}`, () => createGame(`?puzzle=${date}`));
  }

  /** @param {string} date */
  async function choose(date) {
    wanted = date;
    menu.showError('');
    menu.setStart('Loading', null);
    try {
      const puzzle = await fetchPuzzle(date);
      if (wanted !== date || !node.isConnected) return;
      history.replaceState(null, '', date === today ? location.pathname : `#${date}`);
      display(puzzle);
    } catch (error) {
      if (wanted !== date) return;
      menu.showError(/** @type {Error} */ (error).message);
      menu.setStart('Try again', () => createGame(`?puzzle=${date}`));
    }
  }

  node.addEventListener('change', ({ target }) => {
    if (target instanceof HTMLInputElement && target.value && target.validity.valid) choose(target.value);
  });
  display(first);
  if (first.record_unavailable) menu.showError('Your streak cannot be read just now. It is not lost.');
  return node;
}
