// A private room's panel: its link, its teams and its options.
import { actionOf } from '../../input/bindings.js';
import { button, display, div, element, span } from '../../../shared/dom.js';
import { ownTeam, scoreOf } from '../logic/match-info.js';
import { Dialog } from '../screens/dialog.js';
import { invitation } from './invitation.js';
import { lastMatchLink, publicMatchLink } from './links.js';
import { setup } from './setup.js';
import { teams } from './teams.js';

/** @import { Toast } from '../play/toast.js' */
/** @import { Services, State } from '../state.js' */
/** @import { Name } from './name.js' */

/** @param {State} state */
export const playerCount = ({ roster }) => roster.filter(({ human, away }) => human && !away).length;

/** @param {State} state */
function matchSummary(state) {
  const { board, scene } = state;
  const score = `${scoreOf(board, ownTeam(state))} – ${scoreOf(board, 1 - ownTeam(state))}`;
  return [scene?.map.name, `Round ${board.round.number}`, score].filter(Boolean).join(' · ');
}

export class RoomPanel {
  #dialog;
  #body;
  #parts;
  #settings;
  #play = button('button primary', () => this.#dialog.resume(), 'Play');
  /** Made once the server has said that this is a room. @type {ReturnType<typeof invitation> | null} */
  #invitation = null;

  /**
   * @param {Services} services
   * @param {Name} name
   * @param {Toast} toast
   */
  constructor(services, name, toast) {
    const onKey = (/** @type {KeyboardEvent} */ { code, target }) => {
      const closes = !(target instanceof HTMLInputElement) && actionOf(code, services.settings) === 'room';
      if (closes) this.#dialog.resume();
      return closes;
    };
    this.#dialog = new Dialog(services.controls, { name: 'room', label: 'Private room', onKey });
    this.node = this.#dialog.node;
    this.#settings = services.settings;
    const line = span('label muted');
    const drawLine = display(line, (/** @type {string} */ text) => [text]);
    const [seats, options, lastMatch] = [teams(services), setup(services), lastMatchLink('Last match')];
    this.#parts = [
      seats,
      options,
      lastMatch,
      { update: (/** @type {State} */ state) => drawLine(matchSummary(state)) },
    ];
    this.#body = div('body', name.field(), seats.node, options.node);
    this.node.append(
      element('header', '', element('h2', '', 'Private room'), line, this.#dialog.closeButton),
      this.#body,
      element('footer', '', publicMatchLink(), lastMatch.node, toast.createOutlet(), this.#play),
    );
  }

  open() {
    if (this.#invitation) this.#dialog.open(this.#invitation.copyButton);
  }

  /** @param {State} state */
  update(state) {
    if (state.room && !this.#invitation) {
      this.#invitation = invitation();
      this.#body.prepend(this.#invitation.node);
      if (state.room.maker && playerCount(state) === 1) this.open();
      // A newcomer has a name and a team to choose.
      else if (!this.#settings.values.name) this.#dialog.open(this.#play);
    }
    if (this.#dialog.isOpen) for (const part of this.#parts) part.update(state);
  }
}
