// The tooltip over the hex under the cursor: its terrain, or the cost and forecast of an order there.
import { display, div, element, span } from '../../shared/dom.js';
import { unitAt } from '../play/plans.js';
import { capitalise, describeHex, formatMovement, formatRange } from '../text.js';
import { describeForecast } from './forecast-text.js';
/** @import { Hex, Position } from '../board/board.js' */
/** @import { Forecast } from '../net/messages.js' */
/** @import { Plan } from '../play/plans.js' */
/** @import { Panel, GameContext } from './context.js' */

/** @typedef {{ title: string, lines: string[], pips?: string[], classes?: string, confirm?: boolean }} Tooltip */

const MARGIN_PIXELS = 8;

/** Each point of a target's health, by what the shot would do to it. @param {number} hp @param {Forecast} forecast */
function pipsOf(hp, { by_roll }) {
  const [least, most] = [Math.min(...by_roll), Math.max(...by_roll)];
  return Array.from({ length: hp }, (_, pip) => (hp - pip <= least ? 'lost' : hp - pip <= most ? 'risked' : 'kept'));
}

/** @param {Plan} plan @param {Position} position @param {number} selected @param {Hex} hex @returns {Tooltip} */
function describe({ verb, stop, target, forecast }, position, selected, hex) {
  const { units } = position;
  const cost = stop && `${formatMovement(stop.cost_halves)} of ${formatMovement(units[selected].move_halves)}`;
  if (target === undefined) {
    const { name, note } = describeHex(position, hex);
    return { title: cost ? `Move ${cost}` : capitalise(verb), lines: [name, note] };
  }
  const { kind, hp } = units[target];
  if (!forecast) return { title: `${capitalise(verb)} ${kind}`, lines: [] };
  const lines = [...describeForecast(forecast, units, target), cost ? `Moves ${cost} first` : ''];
  return { title: `${formatRange(forecast.by_roll)} damage`, lines, pips: pipsOf(hp, forecast), classes: 'harm' };
}

/** @param {Tooltip} tooltip */
const draw = ({ title, lines, pips, classes = '', confirm }) => [
  element('strong', classes, title),
  pips && div('pips', ...pips.map((outcome) => element('i', outcome))),
  ...lines.map((line) => line && span('', line)),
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

  /** @param {Position} position @returns {Tooltip | null} */
  function tooltipFor(position) {
    const { plan, cursor, selected, touching } = selection;
    if (!cursor) return null;
    if (plan && selected !== null) return { ...describe(plan, position, selected, cursor), confirm: touching };
    const { name, note } = describeHex(position, cursor);
    return !game.busy && unitAt(position, cursor) === null ? { title: name, lines: [note], classes: 'terrain' } : null;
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
    update({ position, outcome }) {
      const tooltip = outcome ? null : tooltipFor(game.latest?.position ?? position);
      showTooltip(tooltip);
      node.classList.toggle('confirms', Boolean(tooltip?.confirm));
      place();
    },
  };
}
