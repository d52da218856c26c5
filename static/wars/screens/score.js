// The score panel: the two armies, and between them whose turn it is.
import { display, div, element, meter, span } from '../../shared/dom.js';
import { pluralise, isThinking, playerName, SIDES, statusText } from '../text.js';
/** @import { Position, Side } from '../board/board.js' */
/** @import { UnitTable } from '../net/messages.js' */
/** @import { Panel, GameContext } from './context.js' */

/** @param {Position} position @param {Side} side @param {UnitTable} table */
export function armyStats({ units, buildings }, side, table) {
  const army = units.filter((unit) => unit.side === side);
  const alive = army.filter((unit) => unit.hp > 0).length;
  return {
    alive,
    lost: army.length - alive,
    health: army.reduce((sum, unit) => sum + unit.hp, 0),
    fullHealth: army.reduce((sum, unit) => sum + table[unit.kind].hp, 0),
    buildings: buildings.filter((building) => building.owner === side).length,
  };
}

/** @param {{ name: string } & ReturnType<typeof armyStats>} army */
const drawArmy = ({ name, alive, health, fullHealth }) => [
  element('b', '', name),
  meter(health / fullHealth),
  span('muted', `${pluralise(alive, 'unit')} · ${health} hp`),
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
      SIDES.forEach((side, index) =>
        showArmies[index]({ name: playerName(hello, side), ...armyStats(position, side, game.units) }),
      );
      status.dataset.side = (!replay.turn && state.outcome?.winner) || position.to_move;
      const waiting = isThinking(hello, state) && !game.busy && !game.paused;
      const note = game.paused ? ' · paused' : waiting ? ' · thinking' : '';
      const headline = replay.turn ? 'Replay' : statusText(hello, state);
      const detail = replay.turn === replay.end ? 'Final position' : `Turn ${replay.turn || position.turn}${note}`;
      showStatus({ headline, detail, waiting });
    },
  };
}
