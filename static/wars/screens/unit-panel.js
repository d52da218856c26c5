// The unit panel: the selected unit and its skills, or else the army to choose from.
import { button, display, div, element, meter, span } from '../../shared/dom.js';
import { adviceFor, isOnBoard, unitAt } from '../play/plans.js';
import { className, matchups, formatMovement, formatRange, TERRAINS } from '../text.js';
import { describeHex } from './hex-text.js';
import { portrait } from './portraits.js';
import { skillBar } from './skill-bar.js';
/** @import { Unit } from '../board/board.js' */
/** @import { UnitTable } from '../net/messages.js' */
/** @import { Panel, GameContext } from './context.js' */

/**
 * @typedef {object} UnitModel
 * @property {Unit} unit
 * @property {boolean} moving It is its side's turn.
 * @property {string} [passenger]
 * @property {string} terrain
 * @property {number[]} [woundedDamage]
 * @property {boolean} [isBurning]
 */

/** @param {string} label @param {string} value */
const statistic = (label, value, classes = '') => div(classes, element('dt', '', label), element('dd', '', value));

/** @param {UnitTable} table @param {UnitModel} model */
function drawUnit(table, { unit, moving, passenger, terrain, woundedDamage, isBurning }) {
  const stats = table[unit.kind];
  const role = [className(stats), stats.captures && 'captures', passenger && `carries ${passenger}`].filter(Boolean);
  const costs = stats.entry_halves.map((halves, terrain) =>
    statistic(TERRAINS[terrain], halves ? formatMovement(halves) : '–'),
  );
  const move = formatMovement(stats.move_halves);
  const header = element(
    'header',
    { 'data-side': unit.side },
    portrait(unit.kind, unit.side),
    div(
      '',
      element('h2', '', unit.kind),
      span('muted', role.join(' · ')),
      span('muted', terrain),
      meter(unit.hp / stats.hp),
    ),
  );
  const health = statistic('Health', `${unit.hp}/${stats.hp}`);
  if (stats.class === 'structure') {
    const note = span('', 'Its side loses if it is destroyed. It cannot move, shoot or be captured.');
    return [header, element('dl', 'stats', health), div('matchups', note)];
  }
  return [
    header,
    element(
      'dl',
      'stats',
      health,
      statistic('Move', moving ? `${formatMovement(unit.move_halves)}/${move}` : move),
      statistic('Range', formatRange(stats.range)),
      statistic('Damage', formatRange(woundedDamage ?? stats.damage), woundedDamage && 'lowered'),
    ),
    element('dl', { class: 'stats costs', 'aria-label': 'Cost to enter' }, ...costs),
    div(
      'matchups',
      isBurning && span('danger', 'It burns next turn if it stays here'),
      woundedDamage && span('danger', `Wounds lower its damage from ${formatRange(stats.damage)}`),
      ...matchups(table, stats).map(({ good, label, classes }) =>
        span(good ? 'good' : 'bad', `${label} `, element('b', '', classes)),
      ),
    ),
  ];
}

/** @param {GameContext} context @returns {Panel} */
export function unitPanel({ game, selection }) {
  const [details, skills, roster] = [div('details'), skillBar(selection), div('roster')];
  const node = element('section', { class: 'unit-panel', 'aria-label': 'Units' }, details, skills.node, roster);
  const showUnit = display(details, (/** @type {UnitModel} */ model) => drawUnit(game.units, model));
  const showRoster = display(roster, (/** @type {(Unit & { id: number, spent: boolean })[]} */ units) =>
    units.map(({ id, kind, side, hp, spent }) =>
      button(
        { class: spent ? 'spent' : '', 'data-side': side, title: kind, 'aria-label': `${kind}, ${hp} health` },
        () => selection.focusUnit(id),
        portrait(kind, side),
        meter(hp / game.units[kind].hp),
      ),
    ),
  );
  return {
    node,
    update(state, { sides, rules }) {
      const { position, outcome } = state;
      node.hidden = outcome !== null;
      const { units, to_move } = position;
      const { ready, selected } = selection;
      const selectedAdvice =
        game.myTurn && units[selected ?? -1]?.side === to_move ? adviceFor(state, selected) : undefined;
      node.classList.toggle('hover-only', selected === null);
      const id = selected ?? (selection.touching ? null : unitAt(position, selection.cursor));
      const unit = id !== null && units[id];
      const passenger = units.find((other) => other.hp > 0 && other.inside === id)?.kind;
      const advice = adviceFor(state, id);
      showUnit(
        unit && {
          unit,
          moving: unit.side === to_move,
          passenger,
          terrain: describeHex(state, rules, unit.at).name,
          woundedDamage: advice?.wounded_damage,
          isBurning: advice?.burns_next_turn,
        },
      );
      skills.update(
        selectedAdvice && { advice: selectedAdvice, stats: game.units[units[selectedAdvice.unit].kind], rules },
      );
      const side = sides.length === 1 ? sides[0] : to_move;
      const army = units.map((each, index) => {
        const spent = game.myTurn && !ready.some((advice) => advice.unit === index);
        return { ...each, id: index, spent };
      });
      const orderable = army.filter((each) => each.side === side && isOnBoard(each) && each.kind !== 'Headquarters');
      showRoster(selected === null && orderable);
    },
  };
}
