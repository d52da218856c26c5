// The observer's control bar: the viewer's own controls, the way back to live, and the automatic camera.
import { button, div, element, span, whenChanged } from '../../../shared/dom.js';
import { actionsFor, keyLabelOf, listenForKeys } from '../actions.js';
import { shortcuts, viewerControls } from '../controls.js';

/** @import { Action } from '../actions.js' */
/** @import { LivePlayback } from './playback.js' */

/** @type {(action: Action, kind: string, ...text: import('../../../shared/dom.js').Child[]) => HTMLButtonElement} */
const toggleButton = (action, kind, ...text) =>
  button({ class: `button ${kind}`, title: `${action.label} (${keyLabelOf(action)})` }, action.run, ...text);

/** Adds them to the page. @param {LivePlayback} playback @param {number} seats @param {number} delay In seconds. */
export function liveControls(playback, seats, delay) {
  const actions = {
    live: { label: 'Back to live', key: 'l', run: () => playback.goLive() },
    automatic: { label: 'Automatic camera', key: 'a', run: () => playback.toggleAutomatic() },
    ...actionsFor(playback, () => help.showModal()),
  };
  const help = shortcuts(actions);
  const shared = viewerControls(playback, actions);
  const live = toggleButton(actions.live, 'go-live', 'Live', delay > 0 && span('delay', `−${delay} s`));
  const automatic = toggleButton(actions.automatic, '', span('', 'Auto', span('wide-only', ' camera')));
  const node = element(
    'section',
    { class: 'replay-controls', 'aria-label': 'Observer controls' },
    shared.transport,
    div('feed-controls', live, automatic),
    shared.views,
    shared.extras,
  );
  const showPressed = whenChanged((/** @type {boolean} */ isLive, /** @type {boolean} */ isAutomatic) => {
    live.setAttribute('aria-pressed', String(isLive));
    automatic.setAttribute('aria-pressed', String(isAutomatic));
  });
  const listening = new AbortController();
  listenForKeys(actions, playback, seats, listening.signal);
  document.body.append(node, help);
  return {
    update() {
      shared.update();
      showPressed(playback.isLive, playback.isAutomatic);
    },
    remove() {
      listening.abort();
      node.remove();
      help.remove();
    },
  };
}
