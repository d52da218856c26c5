// The card that shows a vote to kick, and takes the player's vote.
import { button, div, element, fill, show, span, whenChanged } from '../../../shared/dom.js';
import { keyCap } from '../key-caps.js';
import { buttonRow } from '../play/toolbar.js';

/** @import { VoteStatus } from '../../net/messages.js' */
/** @import { Widget, Services } from '../state.js' */

const RESULT_MILLISECONDS = 4000;

/** @type {(vote: VoteStatus, isTarget: boolean) => (string | HTMLElement)[]} */
function headline({ state, name }, isTarget) {
  const target = element('bdi', '', name);
  if (state === 'passed') return [target, ' was kicked'];
  if (state === 'failed') return isTarget ? ['You stay'] : [target, ' stays'];
  return isTarget ? ['A vote to kick you'] : ['Kick ', target, '?'];
}

/** @type {(services: Services) => Widget} */
export function voteCard({ session, controls, settings, sounds }) {
  /** @type {VoteStatus | null} */
  let vote = null;
  let hidesAt = 0;
  let changedAt = 0;
  session.onNotice((notice) => {
    if (notice.type !== 'vote') return;
    if (notice.can_vote && !vote?.can_vote) sounds.cue('chat');
    vote = notice;
    changedAt = performance.now();
    hidesAt = changedAt + (vote.state === 'open' ? vote.seconds_left * 1000 : RESULT_MILLISECONDS);
  });

  /** @param {boolean} yes */
  function cast(yes) {
    if (!vote?.can_vote) return;
    vote = { ...vote, can_vote: false };
    session.request({ type: 'vote', yes });
  }
  controls.onAction((action, down) => {
    if (down && (action === 'voteYes' || action === 'voteNo')) cast(action === 'voteYes');
  });

  const [title, caller, tally, clock] = [element('h3', ''), element('p', 'muted'), span('tally'), span('muted')];
  const choices = buttonRow(
    'ballot',
    button('button', () => cast(true), 'Yes', keyCap('voteYes', settings)),
    button('button', () => cast(false), 'No', keyCap('voteNo', settings)),
  );
  const card = div('vote panel', div({ role: 'status' }, title, caller), div('count', tally, clock), choices);
  card.hidden = true;
  const drawVote = whenChanged((/** @type {VoteStatus} */ status, /** @type {boolean} */ isTarget) => {
    fill(title, ...headline(status, isTarget));
    fill(caller, 'Vote called by ', element('bdi', '', status.caller));
    fill(tally, `${status.yes} of ${status.needed} needed`, status.no > 0 && ` · ${status.no} against`);
    show(choices, status.can_vote);
    show(clock, status.state === 'open');
  });
  const drawClock = whenChanged((/** @type {number} */ seconds) => fill(clock, `${seconds} s`));
  return {
    node: card,
    update({ now, seat, touch }) {
      if (now >= hidesAt) vote = null;
      // On a phone the card covers the clock, so once there is nothing to answer it only shows each change briefly.
      show(card, vote && (!touch || vote.can_vote || now < changedAt + RESULT_MILLISECONDS));
      if (!vote) return;
      drawVote(vote, vote.seat === seat);
      drawClock(Math.ceil((hidesAt - now) / 1000));
    },
  };
}
