// A cache of the units' portraits.
import { element } from '../../shared/dom.js';
import { portraitCanvas } from '../board/portrait.js';
/** @import { Kind, Side } from '../board/board.js' */

const PIXELS = 160;
/** @type {Map<string, HTMLCanvasElement>} */
const painted = new Map();

/** A new picture of a unit. Each is painted once, and copied after that. @param {Kind} kind @param {Side} side */
export function portrait(kind, side) {
  const original = painted.get(kind + side) ?? portraitCanvas(kind, side, PIXELS);
  painted.set(kind + side, original);
  const copy = element('canvas', { class: 'portrait', width: PIXELS, height: PIXELS, 'aria-hidden': true });
  copy.getContext('2d')?.drawImage(original, 0, 0);
  return copy;
}
