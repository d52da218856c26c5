// The room's panel: who is here, the options, the link, the results and the chat.
import { actionOf } from '../../input/bindings.js';
import { div, element, span, whenChanged } from '../../../shared/dom.js';
import { Dialog } from '../screens/dialog.js';
import { muted } from '../social/mutes.js';
import { chatBox } from './chat-box.js';
import { invitation } from './invitation.js';
import { lineup } from './lineup.js';
import { matchControls } from './match-controls.js';
import { observerSection } from './observers.js';
import { optionsForm } from './options.js';
import { results } from './results.js';
import { statusText, summary } from './room-view.js';
import { Selection } from './selection.js';
import { Tabs } from './tabs.js';

/** @import { Toast } from '../play/toast.js' */
/** @import { Chat } from '../social/chat.js' */
/** @import { Name } from '../social/name.js' */
/** @import { Services } from '../state.js' */
/** @import { RoomView, RoomWidget } from './room.js' */
/** @import { TabName } from './tabs.js' */

export class RoomPanel {
  #dialog;
  #tabs;
  #selection;
  /** @type {Pick<RoomWidget, 'update'>[]} */
  #parts;
  #drawHeadings;

  /**
   * @param {Services} services
   * @param {{ name: Name, chat: Chat, toast: Toast }} shared
   */
  constructor({ controls, session, settings }, { name, chat, toast }) {
    const onKey = (/** @type {KeyboardEvent} */ { code, target }) => {
      const closes = !(target instanceof HTMLInputElement) && actionOf(code, settings) === 'room';
      if (closes) this.#dialog.resume();
      return closes;
    };
    this.#dialog = new Dialog(controls, { name: 'room', label: 'Room', onKey });
    this.node = this.#dialog.node;
    const selection = (this.#selection = new Selection(session));
    const [people, options, finished, talk] = [
      lineup(session, selection),
      optionsForm(session),
      results(),
      chatBox(chat),
    ];
    const buttons = matchControls(session, () => this.#dialog.resume());
    const observers = observerSection(session);
    this.#parts = [selection, observers, people, options, finished, talk, buttons];
    this.#tabs = new Tabs({
      Players: [div('scroller', name.field(), people.node), selection.node],
      Settings: [options.node],
      Invite: [invitation(), observers.node],
      Results: [finished.node],
      Chat: [talk.node],
    });

    const [title, subtitle, status] = [element('h2', ''), span('label muted'), span('status label')];
    this.#drawHeadings = whenChanged((/** @type {(string | null)[]} */ ...texts) => {
      [title.textContent, subtitle.textContent, status.textContent] = texts;
    });
    const leave = element('a', { class: 'button leave', href: '/play' }, 'Leave');
    this.node.append(
      element('header', '', title, subtitle, leave, this.#dialog.closeButton),
      div('panes', this.#tabs.list, ...this.#tabs.panes),
      element('footer', '', div('notes', status, toast.createOutlet()), buttons.node),
    );
    this.node.tabIndex = -1;
  }

  /** @param {TabName} [beside] What a wide screen shows beside the players. As last time, unless given. */
  open(beside) {
    if (beside) this.#tabs.select(beside);
    this.#tabs.select('Players');
    this.#selection.clear();
    // No button has the focus, since the panel may open by itself under a finger that is on Space or Enter.
    if (!this.#dialog.isOpen) this.#dialog.open(this.node);
  }

  /** @param {TabName} tab */
  show(tab) {
    this.#tabs.select(tab);
  }

  close() {
    this.#dialog.close();
  }

  /** @param {RoomView} view */
  update(view) {
    if (!this.#dialog.isOpen) return;
    if (view.state.chat.some(({ speaker }) => !muted.has(speaker))) this.#tabs.markUnread('Chat');
    const isPaused = view.state.board.round.phase === 'paused';
    this.#drawHeadings(view.inLobby ? 'Lobby' : 'Room', summary(view), statusText(view) ?? (isPaused ? 'Paused' : ''));
    for (const part of this.#parts) part.update(view);
  }
}
