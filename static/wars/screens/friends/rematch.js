// The rematch: one friend asks, the other accepts, and every open page of both goes to the new game.
import { display, div, fill, span } from '../../../shared/dom.js';
import { gamePath } from '../../net/api.js';
import { enable } from '../controls.js';
import { answerButton } from './notice.js';
/** @import { FriendsState } from '../../net/messages.js' */
/** @import { GameContext } from '../context.js' */
/** @import { Notice } from './notice.js' */

/** @param {GameContext} context */
export function rematch({ game, result }) {
  /** Null until the first state. Someone who comes back to an old game stays in it. @type {boolean | null} */
  let wasAgreed = null;
  let isInDialog = false;

  const go = () => game.latest?.rematch && location.assign(gamePath(game.latest.rematch));
  const ask = () => game.send({ type: 'rematch' });
  const decline = () => game.send({ type: 'decline_rematch' });
  /** @satisfies {Record<string, Notice & { label: string }>} */
  const stages = {
    open: { label: 'Play again', text: '' },
    asked: {
      label: 'Waiting for your friend',
      text: 'You have asked for a rematch. It starts when your friend accepts.',
      answers: [
        { label: 'Go there now', press: go },
        { label: 'Cancel', press: decline },
      ],
    },
    refused: { label: 'Play again', text: 'Your friend has declined the rematch.' },
    received: {
      label: 'Accept the rematch',
      text: 'Your friend wants a rematch.',
      answers: [{ label: 'Decline', press: decline }],
    },
    declined: { label: 'Play after all', text: 'You have declined the rematch.' },
    agreed: { label: 'Go to the rematch', text: '' },
  };
  /** For a player who has closed the result dialog. @type {Notice} */
  const request = {
    text: stages.received.text,
    answers: [{ label: 'Accept', classes: 'button primary', press: ask }, ...stages.received.answers],
  };

  const press = () => again.ariaDisabled !== 'true' && (wasAgreed ? go() : ask());
  const again = answerButton({ label: '', press });
  const note = div({ class: 'rematch-note', role: 'status' });
  const showNote = display(note, (/** @type {Notice} */ { text, answers = [] }) => [
    span('', text),
    ...answers.map((answer) => answerButton({ ...answer, classes: 'text-link' })),
  ]);

  /** @param {FriendsState} friends */
  function stageOf({ own_rematch_answer: own, friends_rematch_answer: theirs }) {
    if (own === 'yes') return theirs === 'yes' ? stages.agreed : theirs === 'no' ? stages.refused : stages.asked;
    if (theirs === 'yes') return own === 'no' ? stages.declined : stages.received;
    return stages.open;
  }

  /** @param {FriendsState} friends @returns {Notice | null} */
  return (friends) => {
    // A spectator, or a host whom nobody joined, gets the usual button and a game of their own.
    const hasFriend = game.hello?.sides.length === 1 && !game.latest?.awaiting_friend;
    const stage = stageOf(friends);
    if (again.textContent !== stage.label) fill(again, stage.label);
    enable(again, friends.own_rematch_answer !== 'yes' || stage === stages.agreed);
    showNote(stage.text !== '' && stage);
    if (hasFriend !== isInDialog) result.set('rematch', hasFriend ? { again, notes: [note] } : null);
    isInDialog = hasFriend;

    if (stage === stages.agreed && wasAgreed === false) go();
    wasAgreed = stage === stages.agreed;
    return stage === stages.received ? request : null;
  };
}
