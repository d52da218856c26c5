// The dialogs over a game: how to play, and the options.
import { div, element, show, span } from '../../shared/dom.js';
import { settings } from '../../shared/settings.js';
import { closeButton, dialog, icon, linkButton } from './controls.js';
/** @import { IconName } from './controls.js' */
/** @import { GameContext } from './context.js' */

/** @type {[IconName, string, string][]} */
const LESSONS = [
  ['move', 'Move and shoot', 'Pick a unit, then a lit hex or a marked enemy. It can move before and after its shot.'],
  [
    'attack',
    'Pick your fights',
    'Tanks beat anti-air, anti-air beats aircraft, aircraft beat tanks. Destroy them all to win.',
  ],
  ['flag', 'Take buildings', 'Walk infantry onto a door. The first there wins a unit, and your buildings heal you.'],
  [
    'flood',
    'Sink the ground',
    'Each rocket lowers a hex by 0.1. At height 0 it floods, and drowns whoever stands on it.',
  ],
];
const KEYS = [
  ['Arrows', 'Point'],
  ['Enter', 'Pick'],
  ['Esc', 'Deselect'],
  ['W A S D', 'Pan'],
  ['Q E', 'Turn'],
  ['+ −', 'Zoom'],
];

export function helpDialog() {
  const lessons = LESSONS.map(([name, title, text]) => div('lesson', icon(name), element('h3', '', title), text));
  const keys = KEYS.map(([key, does]) => span('', element('kbd', '', key), ` ${does}`));
  return dialog(
    'How to play',
    element('h2', '', 'How to play'),
    div('lessons', ...lessons),
    element(
      'p',
      'mouse-only muted',
      'Drag to pan, right-drag to turn, and scroll to zoom. Pick an enemy to see its reach.',
    ),
    element('p', 'touch-only muted', 'Tap once to preview, and again to confirm. Drag to pan; pinch to zoom and turn.'),
    div('keys mouse-only muted', ...keys),
    div('row', closeButton('Got it', 'primary')),
  );
}

/** @param {GameContext} context @param {() => void} showHelp */
export function optionsDialog({ game }, showHelp) {
  const volume = element('input', { type: 'range', max: 1, step: 0.05, value: settings.values.volume });
  volume.addEventListener('input', () => settings.set('volume', volume.valueAsNumber));
  const reduceMotion = element('input', { type: 'checkbox' });
  reduceMotion.checked = settings.values.reducedMotion;
  reduceMotion.addEventListener('change', () => settings.set('reducedMotion', reduceMotion.checked));
  const confirmation = dialog(
    'Resign',
    element('h2', '', 'Resign this game?'),
    element('p', '', 'The other side wins. This cannot be taken back.'),
    div(
      'row',
      closeButton('Resign', 'danger', () => game.submit({ type: 'resign' })),
      closeButton('Keep playing', 'primary'),
    ),
  );
  const resign = closeButton('Resign', 'danger', () => confirmation.showModal());
  const node = dialog(
    'Options',
    element('h2', '', 'Options'),
    element('label', 'setting', 'Volume', volume),
    element('label', 'setting', 'Reduce motion', reduceMotion),
    element('p', 'muted', 'The game is saved after every move. Come back to it by this link, or from the menu.'),
    div('row', resign, closeButton('How to play', '', showHelp), linkButton('/wars', 'Main menu')),
    div('row', closeButton('Back to the game', 'primary')),
  );
  return () => {
    show(resign, game.hello?.sides.length && !game.latest?.outcome);
    node.showModal();
  };
}
