// Delta states, which leave out the terrain and the advice that the previous state had.
/** @import { State } from './messages.js' */

/** Makes a socket's address ask for them. @param {string} address */
export function withDeltas(address) {
  const url = new URL(address);
  url.searchParams.set('deltas', 'true');
  return url.href;
}

/**
 * Gives the whole state.
 * @param {State | null} previous
 * @param {State} state
 * @returns {State}
 */
export function applyDelta(previous, state) {
  const { unchanged } = state;
  if (!previous || !unchanged) return state;
  const { rows, heights, roads } = (unchanged.terrain ? previous : state).position;
  const keptAdvice = previous.advice.filter(({ unit }) => unchanged.advice.includes(unit));
  return {
    ...state,
    position: { ...state.position, rows, heights, roads },
    advice: [...keptAdvice, ...state.advice].sort((a, b) => a.unit - b.unit),
    unchanged: null,
  };
}
