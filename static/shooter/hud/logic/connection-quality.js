// Whether the connection is bad enough to be felt. A warning ends at a lower figure than it starts at, so that it does
// not flicker.

/** @import { NetReport } from '../../scene.js' */
/** @typedef {'unstable' | 'slow' | null} ConnectionProblem */

/** Milliseconds of stalls in the last ten seconds. */
const STALLED = { start: 250, end: 125 };
/** From about here, lag compensation no longer covers a running target. */
const PING = { start: 160, end: 140 };

/**
 * @param {NetReport} net
 * @param {ConnectionProblem} shown
 * @returns {ConnectionProblem}
 */
export function connectionProblem({ stalls, ping }, shown) {
  if (stalls.milliseconds > STALLED[shown === 'unstable' ? 'end' : 'start']) return 'unstable';
  return ping > PING[shown === 'slow' ? 'end' : 'start'] ? 'slow' : null;
}
