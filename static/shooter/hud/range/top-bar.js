// The range's top bar: the buttons that start and stop things, and a drill's clock and score.
import { button, display, div, isRepeatClick, span } from '../../../shared/dom.js';
import { keyCap } from '../key-caps.js';
import { wholeSeconds } from '../logic/match-info.js';
import { clockText } from '../logic/text.js';
import { buttonRow } from '../play/toolbar.js';
import { activeDrill, activeLesson, choices, start } from './actions.js';
import { DRILLS } from './wording.js';

/** @import { Services, State, Widget } from '../state.js' */
/** @import { Choice } from './actions.js' */
/** @import { PersonalBests } from './personal-bests.js' */
/** @typedef {{ figure: string, label: string, urgent?: boolean }} Gauge */

const URGENT_SECONDS = 5;

/** @type {(state: State, best: number) => Gauge[]} */
function gauges({ practice, board: { round }, rules }, best) {
  const seconds = wholeSeconds(rules, round.clock);
  if (round.phase === 'planted') return [{ figure: clockText(seconds), label: 'Spike planted' }];
  const drill = activeDrill(practice);
  if (!drill) return [];
  const isRunning = drill.stage === 'running';
  return [
    {
      figure: isRunning ? clockText(seconds) : 'Ready',
      label: DRILLS[drill.kind].name,
      urgent: isRunning && seconds <= URGENT_SECONDS,
    },
    { figure: String(drill.score), label: best ? `Best ${best}` : 'Score' },
  ];
}

/** @type {(services: Services, bests: PersonalBests) => Widget} */
export function topBar(services, bests) {
  const { controls, settings } = services;
  const readings = div({ class: 'gauges', role: 'timer' });
  const drawGauges = display(readings, (/** @type {Gauge[]} */ list) =>
    list.map(({ figure, label, urgent = false }) =>
      div({ class: 'clock', 'data-urgent': urgent }, div('time', figure), span('label', label)),
    ),
  );

  /** @type {(label: string, action: string | null, press: () => void) => HTMLElement} */
  const barButton = (label, action, press) =>
    // The buttons change at the first click, so the second of a double click would press another.
    button(
      { class: 'button', 'data-label': label },
      (event) => isRepeatClick(event) || press(),
      action && keyCap(action, settings),
      label,
    );
  /** @param {Choice['activity']} activity */
  const play = (activity) => {
    start(services, activity);
    controls.captureMouse();
  };
  const buttons = buttonRow('range-buttons');
  const drawButtons = display(buttons, (/** @type {{ list: Choice[], isFree: boolean }} */ { list, isFree }) => [
    isFree && barButton('Loadout', 'buy', () => controls.actions.tap('buy')),
    ...list.map(({ label, action, activity }) => barButton(label, action, () => play(activity))),
    isFree && barButton('Lesson', null, () => play('lesson')),
  ]);

  let best = 0;
  let bestReadInRound = 0;
  return {
    node: div('top-bar range-bar', readings, buttons),
    update(state) {
      const { practice, scene, board } = state;
      const drill = activeDrill(practice);
      if (drill && bestReadInRound !== board.round.number) {
        [best, bestReadInRound] = [bests.of(drill.kind), board.round.number];
      }
      const list = gauges(state, best);
      drawGauges(list.length > 0 && list);
      drawButtons(scene && { list: choices(practice), isFree: !drill && !activeLesson(practice) });
    },
  };
}
