// The public match's list of other people, where they are muted or put to a vote to kick.
import { actionOf } from '../../input/bindings.js';
import { display, div, element, span } from '../../../shared/dom.js';
import { isFreeForAll } from '../../net/teams.js';
import { teamTone, ownTeam, teamName } from '../logic/match-info.js';
import { portrait } from '../pictures.js';
import { Dialog } from '../screens/dialog.js';
import { confirmButton } from '../screens/fields.js';
import { muteButton, muted } from './mutes.js';

/** @import { Services, State } from '../state.js' */

const RULES =
  'You can call a vote on a teammate, or in a deathmatch on anyone. A majority, and at least two votes, keeps them out for 15 minutes.';

/** @param {State} state */
export const otherPeople = ({ board, roster, seat }) =>
  board.players.filter((player) => player.seat !== seat && roster[player.seat]?.human);

export class PlayersPanel {
  #dialog;
  #session;
  #list = div('teams');
  /** @type {State | null} */
  #state = null;
  #draw = display(this.#list, () => (this.#state ? this.#columns(this.#state) : []));

  /** @param {Services} services */
  constructor({ controls, settings, session }) {
    const onKey = (/** @type {KeyboardEvent} */ { code }) => {
      const closes = actionOf(code, settings) === 'room';
      if (closes) this.#dialog.resume();
      return closes;
    };
    this.#session = session;
    this.#dialog = new Dialog(controls, { name: 'players', label: 'Players', onKey });
    this.node = this.#dialog.node;
    this.node.append(
      element('header', '', element('h2', '', 'Players'), this.#dialog.closeButton),
      div('body', this.#list, element('p', 'muted', RULES)),
    );
  }

  open() {
    if (this.#state && !this.#state.room) this.#dialog.open(this.#dialog.closeButton);
  }

  /** @param {State} state */
  update(state) {
    this.#state = state;
    if (!this.#dialog.isOpen) return;
    this.#draw([state.roster, state.seat, otherPeople(state).map(({ agent }) => agent), [...muted.keys()]]);
  }

  /** @param {State} state */
  #columns(state) {
    // A free-for-all has one list, and a vote can be called on anyone in it.
    const hasTeams = !isFreeForAll(state.board);
    return [ownTeam(state), ...(hasTeams ? [1 - ownTeam(state)] : [])].map((team) => {
      const people = otherPeople(state).filter((player) => !hasTeams || player.team === team);
      const rows = people.map(({ seat, agent }) => {
        const { name, speaker } = state.roster[seat];
        const canKick = state.seat !== null && team === ownTeam(state);
        return element(
          'li',
          '',
          portrait(agent),
          element('bdi', 'name', name),
          speaker !== null && muteButton(speaker, name),
          canKick && confirmButton('Vote to kick', 'Call the vote?', () => this.#callVote(seat)),
        );
      });
      return element(
        'section',
        { 'data-tone': teamTone(state, team) },
        element('header', '', element('h3', '', hasTeams ? teamName(state, team) : 'Other players')),
        element('ol', '', ...rows, !rows.length && element('li', 'nobody', span('muted', 'Only bots'))),
      );
    });
  }

  /** @param {number} seat */
  #callVote(seat) {
    this.#session.request({ type: 'vote_kick', seat });
    this.#dialog.resume();
  }
}
