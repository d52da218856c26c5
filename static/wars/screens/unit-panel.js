// The unit panel: the selected unit and its skills, or else the army to choose from.
import { button, display, div, element, meter, span } from '../../shared/dom.js';
import { adviceFor, isOnBoard, unitAt } from '../play/plans.js';
import {
  capitalise,
  className,
  pluralise,
  describeHex,
  matchups,
  formatMovement,
  formatRange,
  TERRAINS,
} from '../text.js';
import { control, enable } from './controls.js';
import { portrait } from './portraits.js';
/** @import { Unit } from '../board/board.js' */
/** @import { Advice, SkillAdvice, UnitTable } from '../net/messages.js' */
/** @import { Panel, GameContext } from './context.js' */

/** @type {Record<string, string | undefined>} */
const REFUSALS = { action_spent: 'Action used', carrier_full: 'Full', carrier_empty: 'Empty' };

/** @param {SkillAdvice} skill @param {Advice} advice */
function skillState({ skill, wait_turns, refusal, targets, hexes }, advice) {
  const choices = skill === 'attack' ? advice.targets.length : targets.length + hexes.length;
  const usable = skill === 'unload' ? pluralise(choices, 'place') : pluralise(choices, 'target');

  const note = wait_turns ? `Ready in ${wait_turns}` : (REFUSALS[refusal ?? ''] ?? (choices ? usable : 'No target'));
  return { skill, note, usable: choices > 0 };
}

/** @param {string} label @param {string} value */
const statistic = (label, value) => div('', element('dt', '', label), element('dd', '', value));

/** @param {UnitTable} table @param {{ unit: Unit, moving: boolean, passenger?: string, terrain: string }} model */
function drawUnit(table, { unit, moving, passenger, terrain }) {
  const stats = table[unit.kind];
  const role = [className(stats), stats.captures && 'captures', passenger && `carries ${passenger}`].filter(Boolean);
  const costs = stats.entry_halves.map((halves, terrain) =>
    statistic(TERRAINS[terrain], halves ? formatMovement(halves) : '–'),
  );
  const move = formatMovement(stats.move_halves);
  return [
    element(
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
    ),
    element(
      'dl',
      'stats',
      statistic('Health', `${unit.hp}/${stats.hp}`),
      statistic('Move', moving ? `${formatMovement(unit.move_halves)}/${move}` : move),
      statistic('Range', formatRange(stats.range)),
      statistic('Damage', formatRange(stats.damage)),
    ),
    element('dl', { class: 'stats costs', 'aria-label': 'Cost to enter' }, ...costs),
    div(
      'matchups',
      ...matchups(table, stats).map(({ good, label, classes }) =>
        span(good ? 'good' : 'bad', `${label} `, element('b', '', classes)),
      ),
    ),
  ];
}

/** @param {GameContext} context @returns {Panel} */
export function unitPanel({ game, selection }) {
  const [details, skills, roster] = [div('details'), div('skills'), div('roster')];
  const node = element('section', { class: 'unit-panel', 'aria-label': 'Units' }, details, skills, roster);
  const showUnit = display(details, (/** @type {Parameters<typeof drawUnit>[1]} */ model) =>
    drawUnit(game.units, model),
  );
  const showSkills = display(skills, (/** @type {(ReturnType<typeof skillState> & { armed: boolean })[]} */ models) =>
    models.map(({ skill, note, usable, armed }, index) => {
      const choice = control({ label: capitalise(skill), icon: skill, key: String(index + 1) }, () =>
        selection.toggleSkill(skill),
      );
      choice.append(element('small', '', note));
      choice.ariaPressed = String(armed && usable);
      enable(choice, usable);
      return choice;
    }),
  );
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
    update(state, { sides }) {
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
      showUnit(
        unit && { unit, moving: unit.side === to_move, passenger, terrain: describeHex(position, unit.at).name },
      );
      showSkills(
        selectedAdvice?.skills.map((each) => ({
          ...skillState(each, selectedAdvice),
          armed: each.skill === selection.skill,
        })),
      );
      const side = sides.length === 1 ? sides[0] : to_move;
      const army = units.map((each, index) => {
        const spent = game.myTurn && !ready.some((advice) => advice.unit === index);
        return { ...each, id: index, spent };
      });
      showRoster(selected === null && army.filter((each) => each.side === side && isOnBoard(each)));
    },
  };
}
