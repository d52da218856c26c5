// Over the game: what the lobby is waiting for, or a move or pause that is waiting for the round to end.
import { display, div, span } from '../../../shared/dom.js';
import { icon } from '../icons.js';
import { keyCap } from '../key-caps.js';
import { buttonRow } from '../play/toolbar.js';
import { actionButton } from './parts.js';
import { statusText } from './room-view.js';

/** @import { Services } from '../state.js' */
/** @import { RoomWidget } from './room.js' */

/** @type {(services: Services) => RoomWidget} */
export function statusBar({ controls, settings }) {
  /** @type {(action: 'ready' | 'room', label: string, isOn: boolean) => HTMLElement} */
  const shortcut = (action, label, isOn) =>
    actionButton(
      isOn ? 'button primary' : 'button',
      () => controls.actions.tap(action),
      isOn && icon('tick'),
      label,
      keyCap(action, settings),
    );
  const node = buttonRow('room-status');
  const draw = display(
    node,
    (/** @type {{ text: string, inLobby: boolean, ready: boolean | null }} */ { text, inLobby, ready }) => {
      node.classList.toggle('in-lobby', inLobby);
      if (!inLobby) return [span('label', text)];
      return [
        div('words', span('title', 'Warm-up'), span('label', text)),
        ready === null ? shortcut('room', 'Lobby', false) : shortcut('ready', 'Ready', ready),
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
