// Adds a puzzle's panels to its game: the goal, Start again, and the solution a step at a time.
import { display, div, element, show, span } from '../../shared/dom.js';
import { briefingDialog } from '../campaign/briefing.js';
import { adoptObjectiveStyles, objectivePanel, restart } from '../campaign/objective.js';
import { briefing } from '../campaign/parts.js';
import { closeButton, control, dialog, enable, linkButton } from '../screens/controls.js';
import { DICE_RULE, formatDate } from './parts.js';
import { puzzleResult } from './result.js';
import styles from './puzzle.css' with { type: 'css' };
/** @import { GameContext, Panel } from '../screens/context.js' */

/** Returns the function that opens it. @param {GameContext} context */
function puzzleBriefing({ game }) {
  const frame = briefingDialog(closeButton('To the board', 'primary'), linkButton('/wars/puzzle', 'All puzzles'));
  return () => {
    const { puzzle, objective } = game.shown ?? {};
    if (puzzle && objective)
      frame.open(formatDate(puzzle.date), puzzle.name, briefing([DICE_RULE, puzzle.tip], objective));
  };
}

/** Returns the function that starts the solution. It asks first if that would cost anything. @param {GameContext} context */
function solutionRequest(context) {
  const reveal = () => restart(context, { type: 'solution' });
  const confirmation = dialog(
    'Show the solution',
    element('h2', '', 'Show the solution?'),
    element('p', '', 'This puzzle will then no longer count as solved, or add to your streak.'),
    div('row', closeButton('Show it', 'danger', reveal), closeButton('Keep trying', 'primary')),
  );
  return () => {
    const puzzle = context.game.latest?.puzzle;
    if (puzzle?.earned || puzzle?.solution) reveal();
    else confirmation.showModal();
  };
}

/** @param {{ number: number, count: number, text: string }} step */
const drawStep = ({ number, count, text }) => [span('muted', `Solution, step ${number} of ${count}`), span('', text)];

/** @param {GameContext} context @param {() => void} retry @param {() => void} showSolution @returns {Panel} */
function puzzleBar(context, retry, showSolution) {
  const { game, replay } = context;
  const objective = objectivePanel(context, puzzleBriefing(context), 'In one turn, with the worst dice');
  const step = div({ class: 'solution-step', role: 'status' });
  const showStep = display(step, drawStep);
  const again = control({ label: 'Start again', icon: 'restart', classes: 'square' }, retry);
  const solution = control({ label: 'Show the solution', icon: 'solution', classes: 'square' }, showSolution);
  const playStep = control({ label: 'Play this step', icon: 'play', classes: 'square primary' }, () =>
    game.submit({ type: 'solution' }),
  );
  const node = div('puzzle-bar', objective.node, step, again, solution, playStep);
  return {
    node,
    update(state, hello) {
      objective.update(state, hello);
      const [steps, played] = [state.puzzle?.solution ?? [], state.puzzle?.steps_played ?? null];
      const next = played !== null &&
        !state.outcome && { number: played + 1, count: steps.length, text: steps[played] };
      const isPlayer = hello.sides.length > 0;
      show(node, !replay.turn);
      show(objective.node, !next);
      showStep(next);
      show(again, isPlayer);
      show(solution, isPlayer && !next);
      show(playStep, isPlayer && next);
      enable(playStep, game.canOrder && !game.busy);
    },
  };
}

/** @param {GameContext} context */
export function addObjective(context) {
  adoptObjectiveStyles();
  document.adoptedStyleSheets.push(styles);
  const [retry, showSolution] = [() => restart(context, { type: 'retry' }), solutionRequest(context)];
  context.addPanel(puzzleBar(context, retry, showSolution));
  context.addPanel(puzzleResult(context, retry, showSolution));
}
