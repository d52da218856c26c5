// A private room's part of the HUD, which is fetched only in one. It opens and closes the panel as the evening goes on.
import { div } from '../../../shared/dom.js';
import { observerBadge } from './observers.js';
import { RoomPanel } from './panel.js';
import { backToEditor } from './playtest.js';
import { roomView } from './room-view.js';
import { statusBar } from './status-bar.js';
import statusSheet from './status-bar.css' with { type: 'css' };
import panelSheet from './panel.css' with { type: 'css' };
import lineupSheet from './lineup.css' with { type: 'css' };
import observersSheet from './observers.css' with { type: 'css' };

/** @import { Services, Widget } from '../state.js' */
/** @import { RoomView } from './room.js' */

document.adoptedStyleSheets.push(statusSheet, panelSheet, lineupSheet, observersSheet);

/** @type {(services: Services, shared: ConstructorParameters<typeof RoomPanel>[1] & { buttons: HTMLElement }) => Widget & { open(): void }} */
export function roomHud(services, shared) {
  const { controls, session, settings, sounds } = services;
  const [panel, status] = [new RoomPanel(services, shared), statusBar(services)];
  const [badge, back] = [observerBadge(), backToEditor(services)];
  shared.buttons.prepend(back.node);
  /** @type {RoomView | null} */
  let latest = null;

  controls.onAction((action, down) => {
    const link = latest?.state.scene?.view.link;
    if (action !== 'ready' || !down || controls.suspended || !latest?.inLobby || !link) return;
    if (latest.isHost) return panel.open();
    session.request({ type: 'ready', ready: !link.ready });
    sounds.cue('click');
  });

  /** @param {RoomView} view */
  function greet({ state, room, isHost, inLobby }) {
    // An author is here to play at once.
    if (state.room?.playtest && isHost) return;
    const isAlone = isHost && room.members.length === 1;
    panel.show(isAlone ? 'Invite' : 'Settings');
    // A newcomer has a name and a team to choose.
    if (inLobby || isAlone || !settings.values.name) panel.open();
    if (isAlone) panel.show('Invite');
  }

  /** @param {RoomView} view */
  function followPhase({ room, me, inLobby }) {
    if (!inLobby && me.seat !== null) panel.close();
    // It does not take the keyboard from someone who is typing, or in the menu.
    else if (inLobby && !controls.suspended) panel.open(room.results.length ? 'Results' : 'Settings');
  }

  return {
    node: div('', status.node, badge.node, panel.node),
    open: () => panel.open(),
    update(state) {
      back.update(state);
      const view = roomView(state);
      if (!view) return;
      if (!latest) greet(view);
      else if (view.inLobby !== latest.inLobby) followPhase(view);
      latest = view;
      panel.update(view);
      status.update(view);
      badge.update(view);
    },
  };
}
