// A hex in words: its terrain or building, and any fire on it.
import { formatHeight, sameHex } from '../board/hexes.js';
import { COLOUR_NAMES, pluralise, TERRAINS } from '../text.js';
/** @import { Building, Hex } from '../board/board.js' */
/** @import { RulesInfo, State } from '../net/messages.js' */

/** @typedef {{ name: string, notes: (string | false)[], warning?: string }} HexText */

/** @param {State} state @param {RulesInfo} rules @param {Hex} hex @returns {HexText} */
export function describeHex(state, rules, hex) {
  const [{ heights, buildings }, [column, row]] = [state.position, hex];
  const ground = describeGround(state, rules, hex);
  const building = buildings.find(({ pieces }) => pieces.some((piece) => sameHex(piece, hex)));
  const { name, notes } = building ? describeBuilding(state, rules, building, hex) : ground;
  const height = heights[row][column] ? `, height ${formatHeight(heights[row][column])}` : '';
  return { name: name + height, notes, warning: ground.warning };
}

/** @param {State} state @param {RulesInfo} rules @param {Hex} hex @returns {HexText} */
function describeGround({ position, outlook }, { fire_turns }, hex) {
  const { rows, roads, turn, fires = [], burnt = [] } = position;
  /** @param {Hex} other */
  const isHere = (other) => sameHex(other, hex);
  const name = roads.some(isHere) ? 'Road' : TERRAINS['wsgfm'.indexOf(rows[hex[1]][hex[0]])];
  const fire = fires.find(({ at }) => isHere(at));
  if (fire) {
    const notes = [`Goes out in ${pluralise(fire.lit_turn + fire_turns - turn, 'turn')}, counting both sides’.`];
    const warning = 'Hurts ground units that enter it or start a turn in it';
    return { name: `Burning ${name.toLowerCase()}`, notes, warning };
  }
  if (name === 'Forest' && burnt.some(isHere)) return { name: 'Burnt forest', notes: ['It cannot burn again.'] };
  return { name, notes: [], warning: outlook?.may_catch_fire.some(isHere) ? 'May catch fire next turn' : undefined };
}

/** @param {State} state @param {RulesInfo} rules @param {Building} building @param {Hex} hex @returns {HexText} */
function describeBuilding({ position, outlook }, rules, { owner, sealed, door, pieces, production }, hex) {
  const colour = owner ? COLOUR_NAMES[owner] : 'Neutral';
  const heals = owner !== null && `Heals ${colour}’s units by ${rules.building_heal} a turn.`;
  const tower = position.units.find(
    ({ kind, at }) => kind === 'Headquarters' && pieces.some((piece) => sameHex(piece, at)),
  );
  if (tower) {
    const notes = [`${tower.hp} health. ${colour} loses if it is destroyed.`, 'It cannot be captured.', heals];
    return { name: `${colour} headquarters`, notes };
  }

  const notes = [heals];
  if (production && owner) {
    const { kind, turns_left } = production;
    if (!door) notes.push('Its door has flooded, so it builds nothing.');
    else if (outlook?.full_armies.includes(owner)) notes.push(`Its next ${kind} waits while the army is full.`);
    else if (turns_left === 0) notes.push(`A ${kind} is ready, and waits for room at the door.`);
    else notes.push(`Builds a ${kind} in ${pluralise(turns_left, 'turn')} of ${colour}’s.`);
  } else if (sealed) {
    notes.push('A prize unit waits inside.');
    if (rules.on.includes('production')) notes.push(`It then builds another every ${rules.production_turns} turns.`);
    if (outlook?.full_armies.includes(position.to_move)) notes.push('A full army loses the prize.');
  }
  if (door) notes.push(sameHex(door, hex) ? 'Infantry captures it here.' : 'Infantry captures it at its door.');
  return { name: `${colour} building`, notes };
}
