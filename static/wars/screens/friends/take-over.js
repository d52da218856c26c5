// Moving the invited side to this browser, which is possible until its first move.
/** @import { FriendsState } from '../../net/messages.js' */
/** @import { GameContext } from '../context.js' */
/** @import { Answer, Notice } from './notice.js' */

/** @param {GameContext} context @param {() => void} onChange */
export function takeOver({ game }, onChange) {
  let [hadSide, onlyWatches] = [false, false];
  const watch = () => {
    onlyWatches = true;
    onChange();
  };
  /** @type {Answer[]} */
  const answers = [
    { label: 'Play here', classes: 'button primary', press: () => game.send({ type: 'take_side' }) },
    { label: 'Just watch', press: watch },
  ];

  /** @param {FriendsState} friends @returns {Notice | null} */
  return ({ can_take_side }) => {
    hadSide ||= game.hello?.sides[0] === 'north';
    if (!can_take_side || onlyWatches) return null;
    const text = hadSide
      ? 'Orange has moved to another browser. Until its first move, you can bring it back.'
      : 'Were you invited? This link was first opened in another browser. Until Orange moves, you can play it here instead.';
    return { text, answers };
  };
}
