// The score panel: the two armies, and between them whose turn it is.
import { display, div, element, meter, span } from '../../shared/dom.js';
import { sameHex } from '../board/hexes.js';
import { threatsTo } from '../play/plans.js';
import { pluralise, isThinking, playerName, SIDES, statusText, turnNumber } from '../text.js';
import { icon } from './controls.js';
/** @import { Position, Side } from '../board/board.js' */
/** @import { UnitTable } from '../net/messages.js' */
/** @import { Panel, GameContext } from './context.js' */

/** A headquarters counts as neither a unit nor a building. @param {Position} position @param {Side} side @param {UnitTable} table */
export function armyStats({ units, buildings }, side, table) {
  const own = units.filter((unit) => unit.side === side);
  const headquarters = own.find(({ kind }) => kind === 'Headquarters');
  const army = own.filter((unit) => unit !== headquarters);
  const held = buildings.filter(
    ({ owner, pieces }) => owner === side && !pieces.some((hex) => sameHex(hex, headquarters?.at)),
  );
  return {
    alive: army.filter((unit) => unit.hp > 0).length,
    health: army.reduce((sum, unit) => sum + unit.hp, 0),
    fullHealth: army.reduce((sum, unit) => sum + table[unit.kind].hp, 0),
    buildings: held.length,
    headquarters,
  };
}

/** @param {number} hp @param {boolean} isThreatened */
function headquartersHealth(hp, isThreatened) {
  const title = `Headquarters: ${hp} health${isThreatened ? ', and within the enemy’s reach' : ''}`;
  const classes = `headquarters ${isThreatened ? 'threatened' : ''}`;
  return span({ class: classes, role: 'img', title, 'aria-label': title }, icon('headquarters'), hp);
}

/** @param {{ name: string, isThreatened: boolean } & ReturnType<typeof armyStats>} army */
const drawArmy = ({ name, alive, health, fullHealth, headquarters, isThreatened }) => [
  element('b', '', name),
  meter(health / fullHealth),
  div(
    'figures',
    span('muted', pluralise(alive, 'unit'), span('health', ` · ${health} hp`)),
    headquarters && headquartersHealth(headquarters.hp, isThreatened),
  ),
];

/** @param {{ headline: string, detail: string, waiting: boolean }} status */
const drawStatus = ({ headline, detail, waiting }) => [
  element('strong', '', headline),
  span(waiting ? 'waiting' : '', detail),
];

/** @param {GameContext} context @returns {Panel} */
export function scorePanel({ game, replay }) {
  const armies = SIDES.map((side) => div({ class: 'army', 'data-side': side }));
  const status = div({ class: 'status', role: 'status' });
  const showArmies = armies.map((node) => display(node, drawArmy));
  const showStatus = display(status, drawStatus);
  return {
    node: div('score', armies[0], status, armies[1]),
    update(state, hello) {
      const position = replay.position ?? state.position;
      const stats = SIDES.map((side) => armyStats(position, side, game.units));
      // Where armies keep growing, there is no full strength to measure against, so they are measured by the stronger.
      const scale = hello.rules.on.includes('production') && {
        fullHealth: Math.max(1, ...stats.map(({ health }) => health)),
      };
      SIDES.forEach((side, index) => {
        const at = !state.outcome && stats[index].headquarters?.at;
        const isThreatened = at ? threatsTo(state, side).some((hex) => sameHex(hex, at)) : false;
        showArmies[index]({ name: playerName(hello, side), isThreatened, ...stats[index], ...scale });
      });
      // A coach's line ends in the next turn, but its caption keeps the colour of the side that played it.
      const isAfterLine = replay.caption !== '' && position.turn !== replay.turn;
      if (!isAfterLine) status.dataset.side = (!replay.turn && state.outcome?.winner) || position.to_move;
      const waiting = isThinking(hello, state) && !game.busy && !game.paused;
      const note = game.paused ? ' · paused' : waiting ? ' · thinking' : '';
      const headline = replay.turn ? replay.caption || 'Replay' : statusText(hello, state);
      const detail =
        replay.turn === replay.end
          ? 'Final position'
          : `Turn ${turnNumber(state, replay.turn || position.turn)}${note}`;
      showStatus({ headline, detail, waiting });
    },
  };
}
