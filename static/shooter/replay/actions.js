// The replay viewer's actions and their keys. The buttons, the keyboard and the list of shortcuts all use this table.

/** @import { Playback } from './playback.js' */
/**
 * @typedef {object} Action
 * @property {string} label
 * @property {string} key As `KeyboardEvent.key` has it, in lower case.
 * @property {string} [keyLabel] What is printed on the key, if not that.
 * @property {() => void} run
 */

const SKIP_SECONDS = 5;
const STEP_SECONDS = 1 / 16;

/**
 * @param {Playback} playback
 * @param {() => void} help
 */
export function actionsFor(playback, help) {
  const step = (/** @type {number} */ direction) => {
    playback.paused = true;
    playback.skip(direction * STEP_SECONDS);
  };
  const fullScreen = () =>
    document.fullscreenElement ? document.exitFullscreen() : document.body.requestFullscreen?.();
  return /** @satisfies {Record<string, Action>} */ ({
    pause: { label: 'Play or pause', key: ' ', keyLabel: 'Space', run: () => playback.togglePause() },
    view: { label: 'Change view', key: 'v', run: () => playback.nextView() },
    back: { label: `Back ${SKIP_SECONDS} s`, key: 'arrowleft', keyLabel: '←', run: () => playback.skip(-SKIP_SECONDS) },
    forward: {
      label: `Forward ${SKIP_SECONDS} s`,
      key: 'arrowright',
      keyLabel: '→',
      run: () => playback.skip(SKIP_SECONDS),
    },
    stepBack: { label: 'Previous frame', key: ',', run: () => step(-1) },
    stepForward: { label: 'Next frame', key: '.', run: () => step(1) },
    previousKill: { label: 'Previous kill', key: 'j', run: () => playback.stepKill(-1) },
    nextKill: { label: 'Next kill', key: 'k', run: () => playback.stepKill(1) },
    previousRound: { label: 'Previous round', key: 'p', run: () => playback.stepRound(-1) },
    nextRound: { label: 'Next round', key: 'n', run: () => playback.stepRound(1) },
    slower: { label: 'Slower', key: 'arrowdown', keyLabel: '↓', run: () => playback.changeSpeed(-1) },
    faster: { label: 'Faster', key: 'arrowup', keyLabel: '↑', run: () => playback.changeSpeed(1) },
    xRay: { label: 'See through walls', key: 'x', run: () => (playback.xRay = !playback.xRay) },
    mute: { label: 'Mute', key: 'm', run: () => (playback.muted = !playback.muted) },
    fullScreen: { label: 'Full screen', key: 'f', run: fullScreen },
    help: { label: 'Shortcuts', key: '?', run: help },
  });
}

/** @typedef {ReturnType<typeof actionsFor>} Actions */

/** @param {Action} action */
export const keyLabelOf = ({ key, keyLabel }) => keyLabel ?? key.toUpperCase();

/** The keys 1 to 9, then 0, are the seats. @param {number} seat */
export const digitOf = (seat) => (seat + 1) % 10;

/**
 * @param {Record<string, Action>} actions @param {Playback} playback @param {number} seats
 * @param {AbortSignal} [signal] Stops listening.
 */
export function listenForKeys(actions, playback, seats, signal) {
  addEventListener(
    'keydown',
    (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const key = event.key.toLowerCase();
      if (key === ' ' && event.target instanceof HTMLButtonElement) return;
      const action = Object.values(actions).find((action) => action.key === key);
      const seat = [...Array(seats).keys()].find((seat) => event.code === `Digit${digitOf(seat)}`);
      if (action) action.run();
      else if (seat !== undefined) playback.seat = seat;
      else return;
      event.preventDefault();
    },
    { signal },
  );
  // A clicked button gives up the focus, so that Space still pauses.
  addEventListener(
    'click',
    ({ detail }) => {
      if (detail > 0 && document.activeElement instanceof HTMLButtonElement) document.activeElement.blur();
    },
    { signal },
  );
}
