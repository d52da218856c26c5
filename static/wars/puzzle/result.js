// A puzzle's part of the result dialog: whether it counts, the streak, another try and the solution.
import { div, element, fill, whenChanged } from '../../shared/dom.js';
import { fetchPuzzle } from '../net/api.js';
import { closeButton, linkButton } from '../screens/controls.js';
import { nextPuzzleTime, streakFigures } from './parts.js';
/** @import { Outcome, PuzzleProgress } from '../net/messages.js' */
/** @import { GameContext, Panel, ResultPart } from '../screens/context.js' */

/** @type {Partial<Record<Outcome['ending'], string>>} */
const FAILURES = {
  out_of_turns: 'The turn is over. There is a way, whatever the dice.',
  vital_unit_lost: 'You lost a unit, and had to keep them all.',
  elimination: 'Your last unit has fallen.',
  needed_luck:
    'It worked this time, but the same orders fail on other rolls: a unit in the way may survive, or a splash may hurt your own.',
};

/** The record is stored with the winning move, so it is up to date by now. @param {PuzzleProgress} puzzle */
function streakNote({ date, earned }) {
  const node = div('puzzle-streak');
  fetchPuzzle(date).then(
    ({ record, record_unavailable }) => {
      const note = earned === 'late' ? 'An earlier day’s puzzle does not add to your streak.' : nextPuzzleTime(record);
      if (!record_unavailable) fill(node, streakFigures(record), element('p', 'muted', note));
    },
    () => {},
  );
  return node;
}

/** @param {GameContext} context @param {() => void} retry @param {() => void} showSolution @returns {Panel} */
export function puzzleResult({ game, result }, retry, showSolution) {
  /** @param {PuzzleProgress} puzzle @param {Outcome} outcome @returns {ResultPart} */
  function verdict(puzzle, { winner, ending }) {
    if (winner !== 'south') {
      const title = ending === 'needed_luck' ? 'That was luck' : 'Not solved';
      return { title, why: FAILURES[ending] ?? 'You gave it up.', notes: [element('p', 'advice', puzzle.tip)] };
    }
    const next = linkButton('/wars/puzzle', 'More puzzles');
    if (!puzzle.solution) {
      const notes = game.hello?.sides.length ? [streakNote(puzzle)] : [];
      return { title: 'Solved', why: 'Those orders win on every roll of the dice.', notes, next };
    }
    const why = puzzle.earned ? 'You had solved this one already.' : 'It was shown, so it does not count as solved.';
    const steps = element('ol', 'solution', ...puzzle.solution.map((text) => element('li', '', text)));
    return { title: 'The solution', why, notes: [steps], next };
  }

  /** @param {PuzzleProgress} puzzle @returns {ResultPart} */
  function buttons({ date }) {
    if (!game.hello?.sides.length) return { again: linkButton(`/wars/puzzle#${date}`, 'Try it yourself') };
    return { again: closeButton('Try again', '', retry), action: closeButton('Show the solution', '', showSolution) };
  }

  const showResult = whenChanged((/** @type {PuzzleProgress=} */ puzzle, /** @type {Outcome?=} */ outcome) =>
    result.set(
      'puzzle',
      puzzle && outcome ? { hidesTable: true, ...verdict(puzzle, outcome), ...buttons(puzzle) } : null,
    ),
  );
  return { node: div({ hidden: true }), update: ({ puzzle, outcome }) => showResult(puzzle, outcome) };
}
