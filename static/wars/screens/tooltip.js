// The tooltip over the hex under the cursor: its terrain, or the cost and forecast of an order there.
import { display, div, element, span } from '../../shared/dom.js';
import { unitAt } from '../play/plans.js';
import { capitalise, formatMovement, formatRange } from '../text.js';
import { describeBurns, describeForecast, describeIgnition, describeReturnFire } from './forecast-text.js';
import { describeHex } from './hex-text.js';
/** @import { Hex } from '../board/board.js' */
/** @import { Forecast, RulesInfo, State } from '../net/messages.js' */
/** @import { Plan } from '../play/plans.js' */
/** @import { Panel, GameContext } from './context.js' */

/**
 * @typedef {object} Tooltip
 * @property {string} title
 * @property {(string | false)[]} lines
 * @property {(string | undefined)[]} [warnings] What the player stands to lose.
 * @property {string} [relief] A danger that is, or could be, avoided.
 * @property {string[]} [pips]
 * @property {string} [classes]
 * @property {boolean} [confirm]
 */

const MARGIN_PIXELS = 8;

/** Each point of a target's health, by what the shot would do to it. @param {number} hp @param {Forecast} forecast */
function pipsOf(hp, { by_roll }) {
  const [least, most] = [Math.min(...by_roll), Math.max(...by_roll)];
  return Array.from({ length: hp }, (_, pip) => (hp - pip <= least ? 'lost' : hp - pip <= most ? 'risked' : 'kept'));
}

/** @param {Plan} plan @param {State} state @param {RulesInfo} rules @param {number} selected @param {Hex} hex @returns {Tooltip} */
function describe(plan, state, rules, selected, hex) {
  const [{ verb, stop, burns, target, forecast, wood }, { units }] = [plan, state.position];
  const cost = stop && `${formatMovement(stop.cost_halves)} of ${formatMovement(units[selected].move_halves)}`;
  const fire = burns ? describeBurns(burns, units[selected]) : null;
  if (wood) return { title: 'Start a fire', ...describeIgnition(wood, units, selected, rules) };
  if (target === undefined) {
    const { name, notes, warning } = describeHex(state, rules, hex);
    const warnings = fire ?? [warning];
    return { title: cost ? `Move ${cost}` : capitalise(verb), lines: [name, ...notes], warnings };
  }
  const { kind, hp } = units[target];
  if (!forecast) return { title: `${capitalise(verb)} ${kind}`, lines: [] };
  const { warnings, relief } = describeReturnFire(plan, units, selected, rules);
  return {
    title: `${formatRange(forecast.by_roll)} damage`,
    lines: [...describeForecast(forecast, units, target), cost ? `Moves ${cost} first` : ''],
    warnings: [...(fire ?? []), ...warnings],
    relief,
    pips: pipsOf(hp, forecast),
    classes: 'harm',
  };
}

/** @param {Tooltip} tooltip */
const draw = ({ title, lines, warnings = [], relief, pips, classes = '', confirm }) => [
  element('strong', classes, title),
  pips && div('pips', ...pips.map((outcome) => element('i', outcome))),
  ...lines.map((line) => line && span('', line)),
  ...warnings.map((warning) => warning && span('danger', warning)),
  relief && span('relief', relief),
  confirm && element('em', '', 'Tap again to confirm'),
];

/** @param {GameContext} context @returns {Panel & { place(): void }} */
export function tooltipPanel({ game, selection, board }) {
  const node = div({ class: 'tooltip', 'aria-live': 'polite' });
  const showTooltip = display(node, draw);

  // The tap that opens the tooltip ends with a click, which may land on it. Only a press that began on it confirms.
  let pressed = false;
  document.addEventListener('pointerdown', ({ target }) => (pressed = target instanceof Node && node.contains(target)));
  node.addEventListener(
    'click',
    () => pressed && selection.pick({ hex: selection.cursor, touch: true, secondary: false }),
  );

  /** @param {State} state @param {RulesInfo} rules @returns {Tooltip | null} */
  function tooltipFor(state, rules) {
    const { plan, cursor, selected, touching } = selection;
    if (!cursor) return null;
    if (plan && selected !== null) return { ...describe(plan, state, rules, selected, cursor), confirm: touching };
    if (game.busy || unitAt(state.position, cursor) !== null) return null;
    const { name, notes, warning } = describeHex(state, rules, cursor);
    return { title: name, lines: notes, warnings: [warning], classes: 'terrain' };
  }

  function place() {
    if (node.hidden || !selection.cursor) return;
    const { x, y } = board.project(selection.cursor);
    const { offsetWidth: width, offsetHeight: height } = node;
    // Clear of the hex's unit and its badge, however close the view is.
    const beside = board.project([selection.cursor[0] + 2, selection.cursor[1]]);
    const lift = 12 + Math.hypot(beside.x - x, beside.y - y) * 0.45;
    const left = Math.max(MARGIN_PIXELS, Math.min(innerWidth - width - MARGIN_PIXELS, x - width / 2));
    const above = y - lift - height;
    const top = Math.min(above < MARGIN_PIXELS ? y + lift / 2 : above, innerHeight - height - MARGIN_PIXELS);
    node.style.translate = `${Math.round(left)}px ${Math.round(top)}px`;
  }

  return {
    node,
    place,
    update(state, { rules }) {
      const tooltip = state.outcome ? null : tooltipFor(game.latest ?? state, rules);
      showTooltip(tooltip);
      node.classList.toggle('confirms', Boolean(tooltip?.confirm));
      place();
    },
  };
}
