// The buttons at the foot of the panel: ready and start in the lobby, and pause, restart and end during a match.
import { div } from '../../../shared/dom.js';
import { icon } from '../icons.js';
import { confirmButton } from '../screens/fields.js';
import { actionButton, displayKeepingFocus, roomIcon } from './parts.js';
import { unready } from './room-view.js';

/** @import { Child } from '../../../shared/dom.js' */
/** @import { ClientMessage } from '../../net/messages.js' */
/** @import { Session } from '../../net/session.js' */
/** @import { RoomView, RoomWidget } from './room.js' */

/** @param {RoomView} view */
const describe = (view) => ({
  isHost: view.isHost,
  inLobby: view.inLobby,
  isSeated: view.me.seat !== null,
  ready: view.me.ready,
  isWaiting: unready(view).length > 0,
  hasPlayed: view.room.results.length > 0,
  isOver: view.state.board.round.phase === 'result',
  canPause: view.hasTeams,
  pause: view.room.pause,
  isPaused: view.state.board.round.phase === 'paused',
});

/** @type {(session: Session, play: () => void) => RoomWidget} */
export function matchControls(session, play) {
  const send = (/** @type {ClientMessage} */ request) => () => session.request(request);
  /** @type {(key: string, isPrimary: boolean, act: () => void, ...label: Child[]) => HTMLElement} */
  const control = (key, isPrimary, act, ...label) =>
    actionButton({ class: isPrimary ? 'button primary' : 'button', 'data-key': key }, act, ...label);

  /** @param {ReturnType<typeof describe>} model */
  function lobbyButtons({ isHost, isSeated, ready, isWaiting, hasPlayed }) {
    const label = hasPlayed ? 'Rematch' : 'Start match';
    const start = isWaiting
      ? confirmButton(label, 'Start anyway?', send({ type: 'start' }))
      : control('start', true, send({ type: 'start' }), label);
    start.classList.add('primary');
    const toggleReady = send({ type: 'ready', ready: !ready });
    return [
      isSeated && control('play', false, play, 'Warm up'),
      isHost
        ? start
        : isSeated && control('ready', !ready, toggleReady, !ready && icon('tick'), ready ? 'Not ready' : 'Ready'),
    ];
  }

  /** @param {ReturnType<typeof describe>} model */
  function matchButtons({ isHost, isSeated, canPause, pause, isPaused }) {
    const resume = isPaused ? 'Resume' : 'Cancel pause';
    const hostButtons = [
      confirmButton('End match', 'Abandon it?', send({ type: 'lobby' })),
      confirmButton('Restart', 'Start over?', send({ type: 'restart' })),
      canPause && !pause && control('pause', false, send({ type: 'pause' }), roomIcon('pause'), 'Pause'),
      canPause && pause && control('pause', isPaused, send({ type: 'resume' }), roomIcon('play'), resume),
    ];
    return [...(isHost ? hostButtons : []), control('play', !(isHost && isPaused), play, isSeated ? 'Play' : 'Scores')];
  }

  /** The match is stored by now, so there is nothing to lose and nothing to ask. */
  const resultButtons = () => [
    control('lobby', false, send({ type: 'lobby' }), 'To the lobby'),
    control('start', true, send({ type: 'start' }), 'Rematch'),
  ];

  const node = div('match-controls row');
  const draw = displayKeepingFocus(node, (/** @type {ReturnType<typeof describe>} */ model) => {
    if (model.inLobby) return lobbyButtons(model);
    return model.isHost && model.isOver ? resultButtons() : matchButtons(model);
  });
  return { node, update: (view) => draw(describe(view)) };
}
