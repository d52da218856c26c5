// The spectator's screen: why they have no seat, their place in the queue, and the scores.
import { display, div, element, show, span, whenChanged } from '../../../shared/dom.js';
import { roundBanner } from '../logic/banner-text.js';
import { newRoomButton, playLink } from '../social/links.js';
import { scoreboard } from './scoreboard.js';

/** @import { SpectateReason } from '../../net/messages.js' */
/** @import { BannerText } from '../logic/banner-text.js' */
/** @import { Widget, Services } from '../state.js' */

/** @type {Record<SpectateReason, { title: string, why: string }>} */
const REASONS = {
  full: {
    title: 'The match is full',
    why: 'Every seat is taken, or kept for someone. Keep this page open, and you will be seated when one frees.',
  },
  address: {
    title: 'Your address has a seat',
    why: 'Someone on your network is playing. Seats are limited by address, so that nobody can sit on both teams.',
  },
  team_full: {
    title: 'Your network’s team is full',
    why: 'Players on one network share a team, so that nobody can sit on both. You will be seated when it has room.',
  },
  next_round: {
    title: 'You join when this round ends',
    why: 'You, or someone on your network, played in this round, and nobody may see both teams in one round.',
  },
  benched: {
    title: 'You are on the bench',
    why: 'You can talk to the whole room. Take a free seat from the room’s panel, or wait for the host to bring you on.',
  },
  idle: {
    title: 'You were idle',
    why: 'After two rounds with no key or click, your seat went to someone who was waiting. You are back in the queue.',
  },
};

/** @param {{ reason: SpectateReason, turn: number, spectators: number, outcome: BannerText | null }} status */
const explanation = ({ reason, turn, spectators, outcome }) => [
  div(
    '',
    // The round's banner would cover the explanation, so its words go here.
    span('label', outcome ? `${outcome.title} · ${outcome.detail}` : 'Spectating'),
    element('h2', '', REASONS[reason].title),
    element('p', 'muted', REASONS[reason].why),
  ),
  // Someone who is benched is not seated in turn.
  reason !== 'benched' &&
    div('queue', span('figure', turn === 1 ? 'Next' : `#${turn}`), span('label', `in a queue of ${spectators}`)),
];

/** @type {(services: Services) => Widget} */
export function spectator({ controls }) {
  const header = element('header', '');
  const draw = display(header, explanation);
  const anotherMatch = element('a', 'button primary', 'Join another match');
  const linkTo = whenChanged((/** @type {string} */ mode) => (anotherMatch.href = `/${mode}`));
  const offer = div('offer', anotherMatch, newRoomButton('Play with friends', ''), playLink());
  const table = scoreboard();
  const node = element(
    'section',
    { class: 'spectator screen', 'aria-label': 'Spectating', hidden: true },
    header,
    offer,
    table.node,
  );
  return {
    node,
    update(state) {
      const { spectating } = state;
      // Someone who has just lost their seat may still have the mouse captured.
      if (spectating && state.captured) controls.freeMouse();
      show(node, spectating && state.board.round.phase !== 'result');
      if (!spectating || node.hidden) return;
      const { turn, spectators } = spectating.frame.queue;
      draw({ reason: spectating.reason, turn, spectators, outcome: roundBanner(state) });
      // Another room is no use to someone who is about to join their friends in this one.
      show(offer, !state.room && spectating.reason !== 'next_round');
      linkTo(state.mode);
      table.update(state);
    },
  };
}
