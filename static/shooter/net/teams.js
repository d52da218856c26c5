// Who is on which team. The server says so in every snapshot, because that depends on the game mode.

/** @typedef {{ players: { seat: number, team: number }[] }} Scoreboard A snapshot, or a spectator's or replay's frame. */

/** @param {Scoreboard} board @param {number} seat */
export function teamOf({ players }, seat) {
  return /** @type {Scoreboard['players'][number]} */ (players.find((player) => player.seat === seat)).team;
}

/** Whether each player is a team of their own. @param {{ teams: unknown[] }} board */
export const isFreeForAll = ({ teams }) => teams.length > 2;

/** @param {Scoreboard} board @param {number} seat @param {number} otherSeat */
export function sameTeam(board, seat, otherSeat) {
  return teamOf(board, seat) === teamOf(board, otherSeat);
}
