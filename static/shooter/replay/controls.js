// The replay's control bar, and its list of shortcuts.
import { button, div, element, fill, lineIcon, span, whenChanged } from '../../shared/dom.js';
import { icon } from '../hud/icons.js';
import { keyLabelOf } from './actions.js';
import { SPEEDS, VIEWS } from './playback.js';
import { timeline } from './timeline.js';

/** @import { Action, Actions } from './actions.js' */
/** @import { Playback } from './playback.js' */
/** @import { Header } from './replay.js' */

const VIEW_NAMES = { eyes: 'Eyes', above: 'Above', map: 'Map' };
const PATHS = {
  play: 'M7 4l13 8-13 8z',
  pause: 'M6 5h3v14H6zM15 5h3v14h-3z',
  previous: 'M18 5l-8 7 8 7M6 5v14',
  leave: 'M11 5l-7 7 7 7M4 12h16',
  link: 'M10 14l4-4M11 6l2-2a4.9 4.9 0 0 1 7 7l-2 2M13 18l-2 2a4.9 4.9 0 0 1-7-7l2-2',
  muted: 'M3 9h4l5-4v14l-5-4H3zM16 9l6 6M22 9l-6 6',
};

/** @type {(action: Action, kind: string, picture?: SVGElement) => HTMLButtonElement} */
function actionButton(action, kind, picture) {
  const { label, run } = action;
  return button(
    { class: `button ${kind}`, title: `${label} (${keyLabelOf(action)})`, 'aria-label': label },
    run,
    picture,
  );
}

/**
 * The controls that a recording and a live feed both have.
 * @param {Playback} playback
 * @param {Actions} actions
 * @param {HTMLElement | null} [share]
 */
export function viewerControls(playback, actions, share) {
  const pause = actionButton(actions.pause, 'primary');
  const xRay = actionButton(actions.xRay, '', icon('eye'));
  const mute = actionButton(actions.mute, '', lineIcon(PATHS.muted));
  const views = VIEWS.map((view) => button('button', () => (playback.view = view), VIEW_NAMES[view]));
  const speeds = SPEEDS.map((speed) => element('option', { value: speed }, `${speed}×`));
  const speed = element('select', { class: 'button', 'aria-label': 'Speed' }, ...speeds);
  speed.addEventListener('change', () => (playback.speed = Number(speed.value)));
  const showPause = whenChanged((/** @type {boolean} */ paused) => {
    pause.ariaLabel = paused ? 'Play' : 'Pause';
    fill(pause, lineIcon(paused ? PATHS.play : PATHS.pause));
  });
  const showSpeed = whenChanged((/** @type {number} */ value) => (speed.value = String(value)));
  const showPressed = whenChanged((/** @type {boolean[]} */ pressed) =>
    [xRay, mute, ...views].forEach((node, index) => node.setAttribute('aria-pressed', String(pressed[index]))),
  );
  return {
    views: div({ class: 'views', role: 'group', 'aria-label': 'View' }, ...views),
    transport: div(
      'transport',
      actionButton(actions.previousKill, '', lineIcon(PATHS.previous)),
      pause,
      actionButton(actions.nextKill, '', icon('next')),
      speed,
    ),
    extras: div(
      'extras',
      xRay,
      mute,
      share,
      document.fullscreenEnabled && actionButton(actions.fullScreen, 'wide-only', icon('fullScreen')),
      actionButton(actions.help, 'wide-only', icon('help')),
    ),
    update() {
      showPause(playback.paused);
      showSpeed(playback.speed);
      showPressed([playback.xRay, playback.muted, ...VIEWS.map((view) => view === playback.view)]);
    },
  };
}

/** @param {Header} header @param {Playback} playback @param {Actions & { share: Action }} actions @param {string} resultPath */
export function replayControls(header, playback, actions, resultPath) {
  const scrubbing = timeline(header, playback);
  const shared = viewerControls(playback, actions, actionButton(actions.share, '', lineIcon(PATHS.link)));
  const leave = { class: 'button', href: resultPath, title: 'Scoreboard', 'aria-label': 'Scoreboard' };
  shared.transport.append(scrubbing.time);
  return {
    node: element(
      'section',
      { class: 'replay-controls', 'aria-label': 'Replay controls' },
      div('leave', element('a', leave, lineIcon(PATHS.leave), span('wide-only', 'Scoreboard'))),
      scrubbing.rounds,
      shared.views,
      shared.transport,
      scrubbing.scrubber,
      shared.extras,
    ),
    isHeld: scrubbing.isHeld,
    update() {
      scrubbing.update();
      shared.update();
    },
  };
}

/** @param {Record<string, Action>} actions */
export function shortcuts(actions) {
  const lines = [
    ...Object.values(actions).map((action) => [keyLabelOf(action), action.label]),
    ['1 – 0', 'Watch a player'],
  ];
  const node = element(
    'dialog',
    { class: 'shortcuts', 'aria-label': 'Shortcuts' },
    element('h2', '', 'Shortcuts'),
    div('', ...lines.map(([keyLabel, label]) => element('p', '', element('kbd', '', keyLabel), label))),
    button('button', () => node.close(), 'Close'),
  );
  return node;
}
