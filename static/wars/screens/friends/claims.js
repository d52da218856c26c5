// Claiming a game that the friend has abandoned. The server says how long is left, and this counts it down.
import { element, fill, show, whenChanged } from '../../../shared/dom.js';
import { closeButton } from '../controls.js';
import { pluralise } from '../../text.js';
/** @import { FriendsState } from '../../net/messages.js' */
/** @import { GameContext } from '../context.js' */
/** @import { Notice } from './notice.js' */

/** A friend who only reloads the page is back before anything is said. */
const QUIET_MILLISECONDS = 3000;

/** @param {number} seconds */
const formatClock = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;

/** @param {number} seconds */
const formatWait = (seconds) =>
  seconds > 3600 ? pluralise(Math.ceil(seconds / 3600), 'hour') : pluralise(Math.ceil(seconds / 60), 'minute');

/** @param {GameContext} context @param {() => void} onChange */
export function claims({ game, addOption }, onChange) {
  /** The state that `deadline` was read from. @type {FriendsState | null} */
  let timed = null;
  let deadline = 0;
  let friendLastHereAt = Date.now();
  let keepsWaiting = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;

  /** @param {boolean} waiting */
  function keepWaiting(waiting) {
    keepsWaiting = waiting;
    onChange();
  }
  /** @type {Notice} */
  const claimNotice = {
    text: 'Your friend has abandoned the game.',
    answers: [
      { label: 'Claim the win', classes: 'button primary', press: () => game.send({ type: 'claim', as_draw: false }) },
      { label: 'Call it a draw', press: () => game.send({ type: 'claim', as_draw: true }) },
      { label: 'Keep waiting', press: () => keepWaiting(true) },
    ],
  };
  const reopen = closeButton('Claim the game', '', () => keepWaiting(false));
  const waitText = element('p', 'muted friend-wait');
  const showWait = whenChanged((/** @type {string | false} */ wait) => {
    show(waitText, wait);
    fill(waitText, `If your friend does nothing, you can claim the game in ${wait}.`);
  });
  addOption(reopen);
  addOption(waitText);

  /** @param {FriendsState} friends @returns {Notice | null} */
  return (friends) => {
    const [now, { claim_in_seconds, has_friend_left }] = [Date.now(), friends];
    if (friends !== timed) {
      if (!timed?.has_friend_left) friendLastHereAt = now;
      [timed, deadline] = [friends, now + 1000 * (claim_in_seconds ?? 0)];
    }
    const seconds = claim_in_seconds === null ? null : Math.max(0, Math.ceil((deadline - now) / 1000));
    clearTimeout(timer);
    if (seconds) timer = setTimeout(onChange, (deadline - now) % 1000 || 1000);
    keepsWaiting &&= seconds === 0;
    show(reopen, keepsWaiting);
    showWait(!!seconds && formatWait(seconds));

    if (seconds === 0) return keepsWaiting ? null : claimNotice;
    if (!seconds || !has_friend_left || now < friendLastHereAt + QUIET_MILLISECONDS) return null;
    return {
      text: 'Your friend has left. Unless they come back, you can claim the game.',
      clock: formatClock(seconds),
    };
  };
}
