// The planted spike's beep rate, which both its light and its sound follow.
/** @import { Rules } from './net/messages.js' */
/** @import { Round } from './net/records.js' */

/** Beeps per second, at the start and the end of the fuse. */
const FIRST_RATE = 1;
const LAST_RATE = 7;

/**
 * The fractional number of beeps so far. The rate rises with the cube of the elapsed fuse, so most of the speed-up
 * comes once it is too late to defuse.
 * @param {Round} round @param {Rules} rules
 */
export function beepsSoFar({ clock, phase_ticks }, { ticks_per_second }) {
  const burnt = 1 - clock / phase_ticks;
  return (phase_ticks / ticks_per_second) * (FIRST_RATE * burnt + ((LAST_RATE - FIRST_RATE) * burnt ** 4) / 4);
}
