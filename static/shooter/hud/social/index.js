// Playing with other people: rooms, chat, votes, and the buttons that lead to them.
import { button, display, div, show, span } from '../../../shared/dom.js';
import { icon } from '../icons.js';
import { keyCap } from '../key-caps.js';
import { buttonRow } from '../play/toolbar.js';
import { Chat } from './chat.js';
import { lazyRoomHud } from './lazy-room.js';
import { newRoomButton, playLink } from './links.js';
import { PlayersPanel, otherPeople } from './players.js';
import { voteCard } from './vote.js';

/** @import { Toast } from '../play/toast.js' */
/** @import { Widget, Services, State } from '../state.js' */
/** @import { Name } from './name.js' */

/**
 * A stray thumb must not leave the match in the middle of a fight.
 * @param {State} state
 */
const isFighting = ({ scene, board }) =>
  scene?.view.link.control === 'you' && ['live', 'planted'].includes(board.round.phase);

/** @type {(services: Services, name: Name, toast: Toast) => { buttons: Widget, chat: Widget, panel: Widget }} */
export function social(services, name, toast) {
  const { controls, settings } = services;
  const players = new PlayersPanel(services);
  const chat = new Chat(services, toast, players);
  const node = buttonRow('social-buttons');
  const panel = lazyRoomHud(services, { name, chat, toast, buttons: node });
  const overlays = [panel, players, voteCard(services)];
  // Each panel opens only in its own kind of match.
  const openPanel = () => [panel, players].forEach((each) => each.open());
  controls.onAction((action, down) => {
    if (!down || controls.suspended) return;
    if (action === 'chatTeam') chat.open('team');
    else if (action === 'chatAll') chat.open('all');
    else if (action === 'room') openPanel();
  });

  const [newRoom, otherWays] = [newRoomButton('Play with friends'), playLink()];
  const room = button('button', openPanel);
  const drawRoom = display(room, (/** @type {string} */ label) => [
    icon('friends'),
    span('', label),
    keyCap('room', settings),
  ]);
  const chatButton = button(
    { class: 'button open-chat', 'aria-label': 'Chat' },
    () => chat.open(),
    icon('chat'),
    keyCap('chatTeam', settings),
  );
  node.append(otherWays, newRoom, room, chatButton);
  /** @param {State} state */
  function update(state) {
    if (state.alert) toast.showInfo(state.alert);
    node.classList.toggle('away', state.captured);
    // A spectator's card has buttons of its own. A phone has space for one, and that page offers a room too.
    const mayLeave = state.mode === 'range' || (!state.room && state.scene && !(state.touch && isFighting(state)));
    show(otherWays, mayLeave);
    show(newRoom, mayLeave && !state.touch);
    // A phone has no room for another button, so there the list opens from the chat box.
    const listsPlayers = otherPeople(state).length > 0 && !state.touch;
    drawRoom(
      state.roomState
        ? `Room · ${state.roomState.members.filter(({ away }) => !away).length}`
        : listsPlayers && 'Players',
    );
    const warning = name.update(state);
    if (warning) chat.warn(warning);
  }
  return {
    buttons: { node, update },
    chat,
    panel: {
      node: div('', ...overlays.map((part) => part.node)),
      update: (state) => overlays.forEach((part) => part.update(state)),
    },
  };
}
