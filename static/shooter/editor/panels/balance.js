// The balance report: its button and progress, the verdict, and the figures behind it.
import { button, div, element, fill, meter, span, whenChanged } from '../../../shared/dom.js';
import { followReport, isRunning, isStale, runReport } from '../model/report.js';
import { refusesUnplayable } from './header.js';
import { counted, heading, setAria } from './parts.js';
/** @import { BalanceReport } from '../api.js' */
/** @import { Editor, EditorState, ReportState } from '../editor.js' */

/** @type {[EditorState['heatMap'], string][]} */
const HEAT_MAPS = [
  ['both', 'All'],
  ['attack', 'Attackers'],
  ['defence', 'Defenders'],
  ['off', 'Off'],
];

/** @type {(share: number) => string} */
const percent = (share) => `${Math.round(100 * share)}%`;

/** @param {string} name @param {HTMLElement} bar @param {string} value @param {string} detail */
function figure(name, bar, value, detail) {
  return div('figure', span('name', name), bar, element('b', '', value), span('muted', detail));
}

/** A bar with a whisker across its interval. @param {string} name @param {NonNullable<BalanceReport['attack']>} wins */
function sideFigure(name, { share, low, high }) {
  const bar = meter(share);
  bar.classList.add('interval', name.toLowerCase());
  bar.style.setProperty('--low', String(low));
  bar.style.setProperty('--high', String(high));
  return figure(name, bar, percent(share), `${Math.round(100 * low)}–${percent(high)}`);
}

/** @param {BalanceReport} report @param {boolean} isDone */
function figures({ attack, defence, rounds, sites, first_contact: contact, findings }, isDone) {
  const siteFigures = sites.map(({ name, share, plants }) =>
    figure(name, meter(share), percent(share), counted(plants, 'plant')),
  );
  return [
    ...(isDone ? findings.map((finding) => div('note verdict', finding)) : []),
    ...(attack && defence
      ? [
          heading(`Wins in ${counted(rounds, 'round')}, with 95% intervals`),
          sideFigure('Attackers', attack),
          sideFigure('Defenders', defence),
        ]
      : []),
    sites.length > 0 && heading('Share of plants'),
    ...siteFigures,
    contact && heading('Time to first contact'),
    contact &&
      div(
        'times',
        ...Object.entries({ Quick: contact.quick, Typical: contact.median, Slow: contact.slow }).map(
          ([name, seconds]) => span('', element('b', '', `${seconds.toFixed(1)} s`), span('muted', name)),
        ),
      ),
  ];
}

/** @param {ReportState} report */
function progressOf({ progress }) {
  const { played = 0, total = 1, state = 'queued' } = progress ?? {};
  const text = state === 'queued' ? 'Waiting for a turn…' : `The bots have played ${played} of ${total} matches…`;
  return div({ class: 'progress', role: 'status' }, span('', text), meter(played / total));
}

/** @param {Editor} editor */
export function balancePanel(editor) {
  const { state, update } = editor;
  const run = button('button', () => {
    // A second press would only start the same report again.
    if (!(isRunning(state.report) && !isStale(state)) && !refusesUnplayable(editor)) runReport(editor);
  });
  const heatMaps = HEAT_MAPS.map(([name, label]) =>
    button('choice', () => update(() => (state.heatMap = name)), label),
  );
  const [status, results] = [div('stack'), div('stack results')];
  const heatMapChoice = div('stack', heading('Deaths on the plan'), div('choices', ...heatMaps));
  const node = element('section', 'balance', run, status, results, heatMapChoice);

  const showReport = whenChanged(
    (/** @type {ReportState | null} */ report, /** @type {boolean} */ stale, /** @type {string} */ mode) => {
      const sofar = report?.progress?.played ? report.progress.report : null;
      run.textContent = report ? 'Run the report again' : 'Run a balance report';
      run.classList.toggle('primary', !report || stale);
      run.hidden = isRunning(report) && !stale;
      fill(
        status,
        !report &&
          span(
            'muted',
            'Bots play your map on the server, and show who wins, where they plant and where they die. You can go on drawing meanwhile.',
          ),
        report?.failure && div('note warning', report.failure),
        stale && div('note warning stale', 'Out of date: the map has changed since the bots played it.'),
        report && isRunning(report) && progressOf(report),
      );
      fill(results, ...(sofar ? figures(sofar, report?.progress?.state === 'done') : []));
      results.classList.toggle('faded', stale);
      heatMapChoice.hidden = !sofar;
      for (const side of heatMaps.slice(1, -1)) side.hidden = mode !== 'spike';
    },
  );

  function draw() {
    if (state.panel === 'balance') showReport(state.report, isStale(state), state.map.mode);
    for (const [index, choice] of heatMaps.entries()) setAria(choice, 'pressed', HEAT_MAPS[index][0] === state.heatMap);
  }

  queueMicrotask(() => followReport(editor));
  return { node, draw };
}
