// Who had each seat at each moment of a replay. People change team, leave, and take over bots.
import { playerNameOf, publicTeamName } from '../hud/logic/match-info.js';

/** @import { RosterEntry } from '../net/messages.js' */
/** @import { Header } from './replay.js' */

/**
 * The roster as the live match had it at this tick. Older replays know only who had each seat at the end.
 * @param {Pick<Header, 'players' | 'people'>} header
 * @param {number} tick
 * @returns {RosterEntry[]}
 */
export function rosterAt({ players, people = [] }, tick) {
  /** @type {RosterEntry[]} */
  const roster = players.map(({ name, human }) => ({ name, human, speaker: null }));
  for (const { name, human, stints } of people) {
    const current = stints.filter((stint) => stint.from_tick <= tick && tick <= stint.to_tick);
    const own = current.find((stint) => !stint.takeover);
    if (!own) continue;
    Object.assign(roster[own.seat], { name, human });
    for (const { seat, takeover } of current) if (takeover) roster[seat].played_by = own.seat;
  }
  return roster;
}

/**
 * The name of whoever played a seat's body at this tick.
 * @param {Pick<Header, 'players' | 'people'>} header @param {number} seat @param {number} tick
 */
export const playerNameAt = (header, seat, tick) => playerNameOf({ roster: rosterAt(header, tick) }, seat);

/** @param {Pick<Header, 'team_names'>} header @param {number} team */
export const teamNameIn = (header, team) => publicTeamName(header.team_names, team);
