// Everything that the viewer can do, with its keys. The buttons, the keyboard and the list of shortcuts all use this.

/** @import { Playback } from './playback.js' */
/**
 * @typedef {object} Command
 * @property {string} label
 * @property {string} key As `KeyboardEvent.key` has it, in lower case.
 * @property {string} [cap] What is printed on the key, if not that.
 * @property {() => void} run
 */

const SKIP_SECONDS = 5;
const STEP_SECONDS = 1 / 16;

/**
 * @param {Playback} playback
 * @param {{ share: () => void, help: () => void }} page
 */
export function commandsFor(playback, { share, help }) {
  const step = (/** @type {number} */ direction) => {
    playback.paused = true;
    playback.skip(direction * STEP_SECONDS);
  };
  const fullScreen = () =>
    document.fullscreenElement ? document.exitFullscreen() : document.body.requestFullscreen?.();
  return /** @satisfies {Record<string, Command>} */ ({
    pause: { label: 'Play or pause', key: ' ', cap: 'Space', run: () => playback.togglePause() },
    view: { label: 'Change view', key: 'v', run: () => playback.nextView() },
    back: { label: `Back ${SKIP_SECONDS} s`, key: 'arrowleft', cap: '←', run: () => playback.skip(-SKIP_SECONDS) },
    on: { label: `On ${SKIP_SECONDS} s`, key: 'arrowright', cap: '→', run: () => playback.skip(SKIP_SECONDS) },
    stepBack: { label: 'Back one pose', key: ',', run: () => step(-1) },
    stepOn: { label: 'On one pose', key: '.', run: () => step(1) },
    lastKill: { label: 'Previous kill', key: 'j', run: () => playback.stepKill(-1) },
    nextKill: { label: 'Next kill', key: 'k', run: () => playback.stepKill(1) },
    lastRound: { label: 'Previous round', key: 'p', run: () => playback.stepRound(-1) },
    nextRound: { label: 'Next round', key: 'n', run: () => playback.stepRound(1) },
    slower: { label: 'Slower', key: 'arrowdown', cap: '↓', run: () => playback.changeSpeed(-1) },
    faster: { label: 'Faster', key: 'arrowup', cap: '↑', run: () => playback.changeSpeed(1) },
    xRay: { label: 'See through walls', key: 'x', run: () => (playback.xRay = !playback.xRay) },
    mute: { label: 'Mute', key: 'm', run: () => (playback.muted = !playback.muted) },
    share: { label: 'Copy a link to this moment', key: 'c', run: share },
    fullScreen: { label: 'Full screen', key: 'f', run: fullScreen },
    help: { label: 'Shortcuts', key: '?', run: help },
  });
}

/** @typedef {ReturnType<typeof commandsFor>} Commands */

/** @param {Command} command */
export const capOf = ({ key, cap }) => cap ?? key.toUpperCase();

/** The keys 1 to 9, then 0, are the seats. @param {number} seat */
export const digitOf = (seat) => (seat + 1) % 10;

/** @param {Commands} commands @param {Playback} playback @param {number} seats */
export function listenForKeys(commands, playback, seats) {
  addEventListener('keydown', (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toLowerCase();
    if (key === ' ' && event.target instanceof HTMLButtonElement) return;
    const command = Object.values(commands).find((command) => command.key === key);
    const seat = [...Array(seats).keys()].find((seat) => event.code === `Digit${digitOf(seat)}`);
    if (command) command.run();
    else if (seat !== undefined) playback.seat = seat;
    else return;
    event.preventDefault();
  });
  // A button that was clicked must not keep the space bar.
  addEventListener('click', ({ detail }) => {
    if (detail > 0 && document.activeElement instanceof HTMLButtonElement) document.activeElement.blur();
  });
}
