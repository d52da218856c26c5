// The graph of who was ahead. An invisible slider lies over it, which gives it the mouse, touch and the arrow keys.
import { div, element, span } from '../../shared/dom.js';
/** @import { GraphPoint, Side } from '../net/messages.js' */

/** @param {string} tag @param {Record<string, string>} attributes @param {Element[]} children */
function svg(tag, attributes, ...children) {
  const node = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

/** The south's lead as a turn starts. A long game has no point for most turns. @param {GraphPoint[]} points @param {number} turn */
export function leadAt(points, turn) {
  const after = points.find((point) => point.turn >= turn) ?? points[points.length - 1];
  const before = points.findLast((point) => point.turn <= turn) ?? after;
  const share = after.turn > before.turn ? (turn - before.turn) / (after.turn - before.turn) : 0;
  return before.lead + share * (after.lead - before.lead);
}

/**
 * @param {GraphPoint[]} points
 * @param {{ side: Side, name: string }[]} players The one whose lead is drawn upwards, and then the other.
 * @param {{ turn: number, badge: string, kind: string }[]} pins
 * @param {(turn: number) => void} onSeek
 */
export function leadGraph(points, players, pins, onSeek) {
  const end = points[points.length - 1].turn;
  /** In percent of the graph. @param {number} turn */
  const across = (turn) => (100 * (turn - 1)) / (end - 1);
  /** @param {number} lead */
  const down = (lead) => 50 + (players[0].side === 'south' ? -lead : lead) * 0.46;
  /** @param {HTMLElement} node @param {number} turn */
  const place = (node, turn) => {
    node.style.setProperty('--x', `${across(turn)}%`);
    node.style.setProperty('--y', `${down(leadAt(points, turn))}%`);
    return node;
  };

  const line = points.map(({ turn, lead }) => `${across(turn)},${down(lead)}`).join(' ');
  const halves = players.map(({ side }, index) =>
    svg('polygon', { points: `0,50 ${line} 100,50`, 'data-side': side, class: index ? 'lower' : 'upper' }),
  );
  const picture = svg(
    'svg',
    { viewBox: '0 0 100 100', preserveAspectRatio: 'none', 'aria-hidden': 'true' },
    ...halves,
    svg('path', { d: 'M0 50H100' }),
    svg('polyline', { points: line }),
  );
  const cursor = span('cursor');
  const slider = element('input', { type: 'range', min: 1, max: end, 'aria-label': 'Who was ahead, by turn' });
  slider.addEventListener('input', () => onSeek(slider.valueAsNumber));
  return {
    node: div(
      'lead-graph',
      picture,
      ...players.map(({ side, name }) => element('small', { 'data-side': side }, `${name} ahead`)),
      cursor,
      ...pins.map(({ turn, badge, kind }) => place(span({ class: 'badge', 'data-kind': kind }, badge), turn)),
      slider,
    ),
    /** @param {number} turn @param {string} words For a screen reader. */
    update(turn, words) {
      place(cursor, turn);
      slider.value = String(turn);
      slider.ariaValueText = words;
    },
  };
}
