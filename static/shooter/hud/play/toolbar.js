// On-screen buttons for actions, shown while the mouse is free and on touch screens.
import { button, div, isRepeatClick, show, span } from '../../../shared/dom.js';
import { icon } from '../icons.js';
import { keyCap } from '../key-caps.js';
import { isBuying } from '../logic/match-info.js';
import { fullScreenButton } from '../screens/menu.js';

/** @import { IconName } from '../icons.js' */
/** @import { Widget, Services } from '../state.js' */

/**
 * @param {Services} services
 * @param {import('../../input/bindings.js').Action} action
 * @param {IconName} picture
 * @param {string} label
 */
function actionButton({ controls, settings }, action, picture, label) {
  // A double click on Ready would take it back.
  const press = (/** @type {MouseEvent} */ event) => {
    if (action !== 'ready' || !isRepeatClick(event)) controls.actions.tap(action);
  };
  return button(
    { class: 'button', 'aria-label': label },
    press,
    icon(picture),
    span('button-text', label),
    keyCap(action, settings),
  );
}

/**
 * A row of buttons that never take the focus, which would take Space and Enter from the game.
 * @param {string} name
 * @param {HTMLElement[]} buttons
 */
export function buttonRow(name, ...buttons) {
  const node = div(name, ...buttons);
  node.addEventListener('mousedown', (event) => event.preventDefault());
  return node;
}

/** @type {(services: Services, toggleOverview: () => void) => Widget} */
export function toolbar(services, toggleOverview) {
  const scores = button(
    { class: 'button touch-only', 'aria-label': 'Map and scoreboard' },
    toggleOverview,
    icon('map'),
  );
  const help = actionButton(services, 'help', 'help', 'Help');
  help.classList.add('mouse-only');
  const fullScreen = fullScreenButton();
  fullScreen.classList.add('full-screen');
  const node = buttonRow('toolbar', scores, help, actionButton(services, 'settings', 'menu', 'Menu'), fullScreen);
  return {
    node,
    update(state) {
      show(node, !state.captured);
      show(scores, state.scene);
    },
  };
}

/**
 * Buttons that depend on the situation: Buy and Ready, or Next and Take over while dead.
 * @type {(services: Services) => Widget}
 */
export function contextButtons(services) {
  const buy = actionButton(services, 'buy', 'cart', 'Buy');
  const ready = actionButton(services, 'ready', 'tick', 'Ready');
  const next = actionButton(services, 'watchNext', 'next', 'Next');
  const takeOver = actionButton(services, 'takeOver', 'swap', 'Take over');
  const node = buttonRow('context-buttons', buy, ready, next, takeOver);
  return {
    node,
    update({ scene, captured, connection }) {
      const view = scene?.view;
      if (!view) return show(node, false);
      const { round, link, me } = view;
      const canPress = !captured && !services.controls.suspended && connection === 'open';
      show(node, canPress && (isBuying(round) || link.control === 'dead'));
      show(buy, isBuying(round));
      show(ready, round.phase === 'buy');
      show(next, link.control === 'dead' && me.action !== 'dead');
      show(takeOver, link.can_take_over);
      if (ready.ariaPressed !== String(link.ready)) ready.ariaPressed = String(link.ready);
    },
  };
}
