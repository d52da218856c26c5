// What a visitor with no seat sees: why, how long the queue is, and the scores.
import { display, div, element, show, span } from '../../../shared/dom.js';
import { newRoomButton } from '../social/links.js';
import { scoreboard } from './scoreboard.js';

const REASONS = {
  full: {
    title: 'The match is full',
    why: 'All ten seats are taken. Keep this page open, and you will be seated when one frees.',
  },
  address: {
    title: 'Your address has a seat',
    why: 'Someone on your network is playing. Seats are limited by address, so that nobody can sit on both teams.',
  },
};

/** @param {{ reason: keyof typeof REASONS, turn: number, spectators: number }} wait */
const explanation = ({ reason, turn, spectators }) => [
  div(
    '',
    span('label', 'Spectating'),
    element('h2', '', REASONS[reason].title),
    element('p', 'muted', REASONS[reason].why),
  ),
  div('queue', span('figure', turn === 1 ? 'Next' : `#${turn}`), span('label', `in a queue of ${spectators}`)),
];

/** @returns {import('../state.js').Part} */
export function spectator() {
  const header = element('header', '');
  const draw = display(header, explanation);
  const table = scoreboard();
  const node = element(
    'section',
    { class: 'spectator screen', 'aria-label': 'Spectating', hidden: true },
    header,
    div(
      'offer',
      element('p', '', 'No need to wait: make a private room, and share its link.'),
      newRoomButton('Play with friends'),
    ),
    table.node,
  );
  return {
    node,
    update(state) {
      const { spectating } = state;
      show(node, spectating && state.board.round.phase !== 'result');
      if (!spectating || node.hidden) return;
      const { turn, spectators } = spectating.bulletin.queue;
      draw({ reason: spectating.reason, turn, spectators });
      table.update(state);
    },
  };
}
