// Fills in what older replays lack, as they are read, so that the rest of the page sees only today's format.

/** @import { ReplayFrame } from '../net/records.js' */
/** @import { Header } from './replay.js' */

/** The values that these rules had before headers listed them. */
const ORIGINAL_RULES = { full_health: 100, shields: { light_shield: 25, heavy_shield: 50 } };

/** @param {Header} header @returns {Header} */
export function upgradeHeader(header) {
  return { ...header, rules: { ...ORIGINAL_RULES, ...header.rules } };
}

/** Older replays give each seat's team only in the header. @param {ReplayFrame} frame @param {Header} header */
export function upgradeFrame(frame, { players }) {
  if (frame.players.every((player) => 'team' in player)) return frame;
  return { ...frame, players: frame.players.map((player) => ({ ...player, team: players[player.seat]?.team })) };
}
