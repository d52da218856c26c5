// Over the game: what the lobby is waiting for, or a move or pause that is waiting for the round to end.
import { display, div, span } from '../../../shared/dom.js';
import { icon } from '../icons.js';
import { keyCap } from '../key-caps.js';
import { buttonRow } from '../play/toolbar.js';
import { actionButton } from './parts.js';
import { statusText } from './room-view.js';

/** @import { Child } from '../../../shared/dom.js' */
/** @import { Services } from '../state.js' */
/** @import { RoomWidget } from './room.js' */

/** @type {(services: Services) => RoomWidget} */
export function statusBar({ controls, settings }) {
  /** @type {(classes: string, action: 'ready' | 'room', ...label: Child[]) => HTMLElement} */
  const shortcut = (classes, action, ...label) =>
    actionButton(`button ${classes}`, () => controls.actions.tap(action), ...label, keyCap(action, settings));
  const node = buttonRow('room-status');
  const draw = display(
    node,
    (/** @type {{ text: string, inLobby: boolean, ready: boolean | null }} */ { text, inLobby, ready }) => {
      node.classList.toggle('in-lobby', inLobby);
      if (!inLobby) return [span('label', text)];
      return [
        div('words', span('title', 'Warm-up'), span('label', text)),
        ready !== null && shortcut(ready ? 'primary' : '', 'ready', ready && icon('tick'), 'Ready'),
        // A phone has no room for both, and has another button for the panel.
        shortcut(ready === null ? '' : 'mouse-only', 'room', 'Lobby'),
      ];
    },
  );
  return {
    node,
    update(view) {
      const { me, isHost, inLobby } = view;
      const text = statusText(view);
      draw(text ? { text, inLobby, ready: isHost || me.seat === null ? null : me.ready } : null);
    },
  };
}
