// The notice above the board in a game by link: a line of text, and the answers to it.
import { button, div, isRepeatClick, span } from '../../../shared/dom.js';

/**
 * An answer is made once and reused, since a notice is only drawn again if it differs.
 * @typedef {{ label: string, press: () => void, classes?: string }} Answer
 * @typedef {{ text: string, answers?: Answer[], clock?: string }} Notice
 */

/** A double click must not press whatever has taken the button's place. @param {Answer} answer */
export const answerButton = ({ label, press, classes = 'button' }) =>
  button(classes, (event) => isRepeatClick(event) || press(), label);

/** @param {Notice} notice */
export const drawNotice = ({ text, answers, clock }) => [
  span('', text),
  // Kept from screen readers, which would read the whole notice every second.
  clock && span({ class: 'clock', 'aria-hidden': true }, clock),
  answers && div('row', ...answers.map(answerButton)),
];
