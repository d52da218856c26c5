// Offering a draw, from the options, and answering one.
import { show } from '../../../shared/dom.js';
import { closeButton } from '../controls.js';
/** @import { FriendsState } from '../../net/messages.js' */
/** @import { GameContext } from '../context.js' */
/** @import { Answer, Notice } from './notice.js' */

/** @param {GameContext} context @param {() => void} onChange */
export function draws({ game, addOption }, onChange) {
  const offer = closeButton('Offer a draw', '', () => game.send({ type: 'offer_draw' }));
  addOption(offer);
  /** The notice that has been put away, since it covers part of the board. @type {FriendsState['draw']} */
  let dismissed = null;

  const decline = () => game.send({ type: 'decline_draw' });
  /** @type {Answer} */
  const accept = { label: 'Accept the draw', press: () => game.send({ type: 'accept_draw' }) };
  /** @type {Answer} */
  const playOn = {
    label: 'Play on',
    press() {
      dismissed = game.latest?.friends?.draw ?? null;
      onChange();
    },
  };
  /** @type {Record<NonNullable<FriendsState['draw']>, Notice>} */
  const notices = {
    received: { text: 'Your friend offers a draw.', answers: [accept, { label: 'Decline', press: decline }] },
    offered: { text: 'You have offered a draw.', answers: [playOn, { label: 'Withdraw', press: decline }] },
    declined: { text: 'Your friend has declined the draw.', answers: [playOn] },
  };

  /** @param {FriendsState} friends */
  return ({ draw, can_offer_draw, claim_in_seconds, has_friend_left }) => {
    show(offer, can_offer_draw);
    if (draw !== dismissed) dismissed = null;
    // An offer to someone who has gone must not hide the claim.
    const isClaimShown = has_friend_left || claim_in_seconds === 0;
    return draw && !dismissed && (draw === 'received' || !isClaimShown) ? notices[draw] : null;
  };
}
