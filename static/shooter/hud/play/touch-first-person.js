// The touch controls of the first-person view, in place of the aim stick: drag to look, and Fire and Jump.
// It is loaded only when that setting is on.
import { div, show } from '../../../shared/dom.js';
import { icon } from '../icons.js';
import sheet from '../style/touch-first-person.css' with { type: 'css' };

/** @import { IconName } from '../icons.js' */
/** @import { Controls } from '../../input/controls.js' */
/** @import { TouchControls } from './touch-controls.js' */

document.adoptedStyleSheets.push(sheet);

/**
 * @param {TouchControls} touch
 * @param {Controls} controls
 * @returns {() => void} To be called in every frame.
 */
export function addFirstPersonControls(touch, { actions, sticks }) {
  const { node, gestures } = touch;
  /** @type {(deltaX: number, deltaY: number) => void} */
  const move = (deltaX, deltaY) => sticks.look(deltaX, deltaY);
  /** @type {(name: string, picture: IconName, label: string) => HTMLElement} */
  function iconButton(name, picture, label) {
    const button = touch.addButton(name);
    button.classList.add('first-person-only');
    button.ariaLabel = label;
    button.append(icon(picture));
    return button;
  }

  // It goes first, to lie under the move stick's half and the buttons.
  const lookArea = div('look first-person-only');
  node.prepend(lookArea);
  gestures.track(lookArea, { move });

  // The thumb that presses these is the one that aims, so they look too.
  const fire = iconButton('fire', 'fire', 'Fire');
  gestures.track(fire, { start: () => sticks.setTrigger(true), move, end: () => sticks.setTrigger(false) });
  gestures.track(iconButton('jump', 'jump', 'Jump'), { start: () => actions.tap('jump'), move });

  const cancel = iconButton('cancel', 'close', 'Cancel the ability');
  gestures.track(cancel, { start: () => actions.cancelAim() });

  return () => show(cancel, actions.intent.aim);
}
