// In a playtest: the way back to the editor, by a click or a key.
import { element, show, span } from '../../../shared/dom.js';
import { actionOf } from '../../input/bindings.js';
import { roomIcon } from './parts.js';

/** @import { Services, Widget } from '../state.js' */

const EDITOR = '/editor';
const KEY = 'Backspace';

/** @type {(services: Services) => Widget} */
export function backToEditor({ controls, settings }) {
  const keyCap = element('kbd', '', KEY);
  const node = element(
    'a',
    { class: 'button back-to-editor', href: EDITOR, 'aria-label': 'Back to the editor', hidden: true },
    roomIcon('edit'),
    span('', 'Back to the editor'),
    keyCap,
  );
  const isKeyFree = () => !actionOf(KEY, settings);
  addEventListener('keydown', ({ code, repeat }) => {
    // The controls are suspended while the player types, or has a menu open.
    if (code === KEY && !repeat && !node.hidden && !controls.suspended && isKeyFree()) location.assign(EDITOR);
  });
  return {
    node,
    update({ room }) {
      show(node, room?.playtest && room.maker);
      if (!node.hidden) show(keyCap, isKeyFree());
    },
  };
}
