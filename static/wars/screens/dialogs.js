// A game's options dialog.
import { div, element, show } from '../../shared/dom.js';
import { settings } from '../../shared/settings.js';
import { closeButton, dialog, linkButton } from './controls.js';
/** @import { GameContext } from './context.js' */

/** @param {GameContext} context @param {HTMLElement} actions The row that other features add to. @param {() => void} showHelp */
export function optionsDialog({ game }, actions, showHelp) {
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
  actions.prepend(resign);
  const node = dialog(
    'Options',
    element('h2', '', 'Options'),
    element('label', 'setting', 'Volume', volume),
    element('label', 'setting', 'Reduce motion', reduceMotion),
    element('p', 'muted', 'The game is saved after every move. Come back to it by this link, or from the menu.'),
    actions,
    div('row', closeButton('How to play', '', showHelp), linkButton('/wars', 'Main menu')),
    div('row', closeButton('Back to the game', 'primary')),
  );
  return () => {
    show(resign, game.hello?.sides.length && !game.latest?.outcome);
    node.showModal();
  };
}
