// A label over the hex that is pointed at: what an order there would cost, and what it would do.
import { display, div, element, span } from '../../shared/dom.js';
import { unitAt } from '../play/plans.js';
import { capital, ground, points, spread } from '../words.js';
import { describeForecast } from './forecast-text.js';
/** @import { Hex, Position } from '../board/board.js' */
/** @import { Forecast } from '../net/messages.js' */
/** @import { Plan } from '../play/plans.js' */
/** @import { Panel, Parts } from './parts.js' */

/** @typedef {{ title: string, lines: string[], pips?: string[], look?: string, confirm?: boolean }} Tip */

const MARGIN_PIXELS = 8;

/** Each point of a target's health, by what the shot would do to it. @param {number} hp @param {Forecast} forecast */
function pipsOf(hp, { by_roll }) {
  const [least, most] = [Math.min(...by_roll), Math.max(...by_roll)];
  return Array.from({ length: hp }, (_, pip) => (hp - pip <= least ? 'lost' : hp - pip <= most ? 'risked' : 'kept'));
}

/** @param {Plan} plan @param {Position} position @param {number} selected @param {Hex} hex @returns {Tip} */
function describe({ verb, stop, target, forecast }, position, selected, hex) {
  const { units } = position;
  const cost = stop && `${points(stop.cost_halves)} of ${points(units[selected].move_halves)}`;
  if (target === undefined) {
    const { name, note } = ground(position, hex);
    return { title: cost ? `Move ${cost}` : capital(verb), lines: [name, note] };
  }
  const { kind, hp } = units[target];
  if (!forecast) return { title: `${capital(verb)} ${kind}`, lines: [] };
  const lines = [...describeForecast(forecast, units, target), cost ? `Moves ${cost} first` : ''];
  return { title: `${spread(forecast.by_roll)} damage`, lines, pips: pipsOf(hp, forecast), look: 'harm' };
}

/** @param {Tip} tip */
const draw = ({ title, lines, pips, look = '', confirm }) => [
  element('strong', look, title),
  pips && div('pips', ...pips.map((fate) => element('i', fate))),
  ...lines.map((line) => line && span('', line)),
  confirm && element('em', '', 'Tap again to confirm'),
];

/** @param {Parts} parts @returns {Panel & { place(): void }} */
export function tipPanel({ game, hand, board }) {
  const node = div({ class: 'tip', 'aria-live': 'polite' });
  const showTip = display(node, draw);

  // The tap that opens the tooltip ends with a click, which may land on it. Only a press that began on it confirms.
  let pressed = false;
  document.addEventListener('pointerdown', ({ target }) => (pressed = target instanceof Node && node.contains(target)));
  node.addEventListener('click', () => pressed && hand.pick({ hex: hand.cursor, touch: true, secondary: false }));

  /** @param {Position} position @returns {Tip | null} */
  function tipFor(position) {
    const { plan, cursor, selected, touching } = hand;
    if (!cursor) return null;
    if (plan && selected !== null) return { ...describe(plan, position, selected, cursor), confirm: touching };
    const { name, note } = ground(position, cursor);
    return !game.busy && unitAt(position, cursor) === null ? { title: name, lines: [note], look: 'terrain' } : null;
  }

  function place() {
    if (node.hidden || !hand.cursor) return;
    const { x, y } = board.project(hand.cursor);
    const { offsetWidth: width, offsetHeight: height } = node;
    // Clear of the hex's unit and its badge, however close the view is.
    const beside = board.project([hand.cursor[0] + 2, hand.cursor[1]]);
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
      const tip = outcome ? null : tipFor(game.latest?.position ?? position);
      showTip(tip);
      node.classList.toggle('confirms', Boolean(tip?.confirm));
      place();
    },
  };
}
