// The planted spike's rhythm, which its blink and its beep both keep.
/** @import { Rules } from './net/messages.js' */
/** @import { Round } from './net/records.js' */

/** Beeps a second, when the fuse is lit and as it ends. */
const FIRST_RATE = 1;
const LAST_RATE = 7;

/**
 * Passes a whole number at each beep. The rate rises with the cube of the fuse burnt, so most of the hurry
 * comes once it is too late to defuse.
 * @param {Round} round @param {Rules} rules
 */
export function beepsSoFar({ clock, phase_ticks }, { ticks_per_second }) {
  const burnt = 1 - clock / phase_ticks;
  return (phase_ticks / ticks_per_second) * (FIRST_RATE * burnt + ((LAST_RATE - FIRST_RATE) * burnt ** 4) / 4);
}
