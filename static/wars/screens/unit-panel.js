// The selected unit with its skills, or else the whole army to choose from.
import { button, display, div, element, meter, span } from '../../shared/dom.js';
import { adviceFor, isFielded, unitAt } from '../play/plans.js';
import { capital, className, counted, ground, matchups, points, spread, TERRAINS } from '../words.js';
import { control, enable } from './controls.js';
import { portrait } from './portraits.js';
/** @import { Unit } from '../board/board.js' */
/** @import { Advice, SkillAdvice, UnitTable } from '../net/messages.js' */
/** @import { Panel, Parts } from './parts.js' */

/** @type {Record<string, string | undefined>} */
const REFUSALS = { action_spent: 'Action used', carrier_full: 'Full', carrier_empty: 'Empty' };

/** @param {SkillAdvice} skill @param {Advice} advice */
function skillState({ skill, wait_turns, refusal, targets, hexes }, advice) {
  const choices = skill === 'attack' ? advice.targets.length : targets.length + hexes.length;
  const usable = skill === 'unload' ? counted(choices, 'place') : counted(choices, 'target');

  const note = wait_turns ? `Ready in ${wait_turns}` : (REFUSALS[refusal ?? ''] ?? (choices ? usable : 'No target'));
  return { skill, note, usable: choices > 0 };
}

/** @param {string} label @param {string} value */
const figure = (label, value) => div('', element('dt', '', label), element('dd', '', value));

/** @param {UnitTable} table @param {{ unit: Unit, moving: boolean, passenger?: string, terrain: string }} model */
function drawUnit(table, { unit, moving, passenger, terrain }) {
  const facts = table[unit.kind];
  const role = [className(facts), facts.captures && 'captures', passenger && `carries ${passenger}`].filter(Boolean);
  const costs = facts.entry_halves.map((halves, terrain) => figure(TERRAINS[terrain], halves ? points(halves) : '–'));
  const move = points(facts.move_halves);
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
        meter(unit.hp / facts.hp),
      ),
    ),
    element(
      'dl',
      'figures',
      figure('Health', `${unit.hp}/${facts.hp}`),
      figure('Move', moving ? `${points(unit.move_halves)}/${move}` : move),
      figure('Range', spread(facts.range)),
      figure('Damage', spread(facts.damage)),
    ),
    element('dl', { class: 'figures costs', 'aria-label': 'Cost to enter' }, ...costs),
    div(
      'matchups',
      ...matchups(table, facts).map(({ good, label, classes }) =>
        span(good ? 'good' : 'bad', `${label} `, element('b', '', classes)),
      ),
    ),
  ];
}

/** @param {Parts} parts @returns {Panel} */
export function unitPanel({ game, hand }) {
  const [details, skills, roster] = [div('details'), div('skills'), div('roster')];
  const node = element('section', { class: 'unit-panel', 'aria-label': 'Units' }, details, skills, roster);
  const showUnit = display(details, (/** @type {Parameters<typeof drawUnit>[1]} */ model) =>
    drawUnit(game.units, model),
  );
  const showSkills = display(skills, (/** @type {(ReturnType<typeof skillState> & { armed: boolean })[]} */ models) =>
    models.map(({ skill, note, usable, armed }, index) => {
      const choice = control({ label: capital(skill), icon: skill, key: String(index + 1) }, () => hand.arm(skill));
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
        () => hand.visit(id),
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
      const { ready, selected } = hand;
      const command = game.myTurn && units[selected ?? -1]?.side === to_move ? adviceFor(state, selected) : undefined;
      node.classList.toggle('glance', selected === null);
      const id = selected ?? (hand.touching ? null : unitAt(position, hand.cursor));
      const unit = id !== null && units[id];
      const passenger = units.find((other) => other.hp > 0 && other.inside === id)?.kind;
      showUnit(unit && { unit, moving: unit.side === to_move, passenger, terrain: ground(position, unit.at).name });
      showSkills(command?.skills.map((each) => ({ ...skillState(each, command), armed: each.skill === hand.skill })));
      const side = sides.length === 1 ? sides[0] : to_move;
      const army = units.map((each, index) => {
        const spent = game.myTurn && !ready.some((advice) => advice.unit === index);
        return { ...each, id: index, spent };
      });
      showRoster(selected === null && army.filter((each) => each.side === side && isFielded(each)));
    },
  };
}
