// A mission's part of the result dialog: its medal, another try, and the next mission.
import { button, div, element, fill, whenChanged } from '../../shared/dom.js';
import { closeButton, enable, linkButton } from '../screens/controls.js';
import { capitalise, pluralise } from '../text.js';
import { medalIcon, medalList, startMission } from './parts.js';
/** @import { MissionProgress, Outcome } from '../net/messages.js' */
/** @import { GameContext, Panel, ResultPart } from '../screens/context.js' */

/** @param {string} label @param {string} key @param {HTMLElement} errorText */
function startButton(label, key, errorText) {
  const node = button('button', press, label);
  async function press() {
    if (node.ariaDisabled === 'true') return;
    enable(node, false);
    try {
      location.assign(await startMission(key));
    } catch (error) {
      fill(errorText, /** @type {Error} */ (error).message);
      enable(node, true);
    }
  }
  // The Back button may restore this page as it was left.
  addEventListener('pageshow', () => enable(node, true));
  return node;
}

/** @param {MissionProgress} mission */
function describeWin({ earned, performance: { turns, losses }, next }) {
  const medal = earned ? `${capitalise(earned)} medal` : 'No medal after a hint';
  const cost = `${pluralise(turns, 'turn')}, ${losses ? pluralise(losses, 'unit') : 'no unit'} lost`;
  return `${medal}: ${cost}.${next ? '' : ' That was the last mission: the ladder’s eight levels are under Battle.'}`;
}

/** @type {Partial<Record<Outcome['ending'], string>>} */
const DEFEATS = {
  elimination: 'Your last unit has fallen.',
  headquarters: 'Your Headquarters has fallen.',
  vital_unit_lost: 'You lost a unit that had to survive.',
  out_of_turns: 'You ran out of turns.',
};

/** @param {GameContext} context @param {() => void} retry @returns {Panel} */
export function missionResult({ game, result }, retry) {
  /** @param {MissionProgress} mission @param {Outcome} outcome @returns {ResultPart} */
  function part(mission, { winner, ending }) {
    const { medals, earned, next, briefing } = mission;
    const errorText = element('p', { class: 'error', role: 'alert' });
    const again = game.hello?.sides.length
      ? closeButton('Try again', '', retry)
      : startButton('Play it yourself', game.hello?.terms.mission ?? '', errorText);
    if (winner !== 'south') {
      const notes = [element('p', 'advice', briefing[1]), errorText];
      return { title: 'Mission failed', why: DEFEATS[ending] ?? 'You gave it up.', hidesTable: true, notes, again };
    }
    return {
      title: 'Mission won',
      why: describeWin(mission),
      hidesTable: true,
      notes: [div('award', earned && medalIcon(earned)), medalList(medals, earned), errorText],
      next: next ? startButton('Next mission', next, errorText) : linkButton('/wars/campaign', 'See your medals'),
      again,
    };
  }
  const showResult = whenChanged((/** @type {MissionProgress=} */ mission, /** @type {Outcome?=} */ outcome) =>
    result.set('mission', mission && outcome ? part(mission, outcome) : null),
  );
  return { node: div({ hidden: true }), update: ({ mission, outcome }) => showResult(mission, outcome) };
}
