// Fills in what older replays lack, as they are read, so that the rest of the page sees only today's format.
import { hash01, pick } from '../numbers.js';

/** @import { ReplayFrame } from '../net/records.js' */
/** @import { Header } from './replay.js' */

/** The values that these rules had before headers listed them. */
const ORIGINAL_RULES = {
  full_health: 100,
  shields: { light_shield: 25, heavy_shield: 50 },
  band_metres: [12, 28],
  fire_rate_tolerance: 512,
};

/** Before maps had heights, a hash of a crate's tile chose one of these. */
const ORIGINAL_CRATE_HEIGHTS = ['2', '2', '3'];

/** @param {string[]} rows */
function originalHeights(rows) {
  /** @type {(letter: string, tile: number) => string} */
  const heightOf = (letter, tile) => {
    if (letter === 'x') return pick(ORIGINAL_CRATE_HEIGHTS, hash01(tile, 1));
    return letter === '#' || letter === '=' ? '#' : '0';
  };
  return rows.map((letters, row) =>
    [...letters].map((letter, column) => heightOf(letter, row * letters.length + column)).join(''),
  );
}

/** @param {Header} header @returns {Header} */
export function upgradeHeader(header) {
  const map = { ...header.map, heights: header.map.heights ?? originalHeights(header.map.rows) };
  return { ...header, map, rules: { ...ORIGINAL_RULES, ...header.rules } };
}

/** Older replays give each seat's team only in the header. @param {ReplayFrame} frame @param {Header} header */
export function upgradeFrame(frame, { players }) {
  if (frame.players.every((player) => 'team' in player)) return frame;
  return { ...frame, players: frame.players.map((player) => ({ ...player, team: players[player.seat]?.team })) };
}
