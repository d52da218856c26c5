// The replay page's entry point: fetches the file, and gives the viewer its controls.
import { actionsFor, listenForKeys } from './actions.js';
import { replayControls, shortcuts } from './controls.js';
import { Replay } from './file.js';
import { Playback } from './playback.js';
import { Viewer, showFailure } from './viewer.js';

const resultPath = `/matches/${document.querySelector('meta[name=match]')?.getAttribute('content')}`;

/** @param {unknown} error */
function showError(error) {
  showFailure(`This replay cannot be played: ${error instanceof Error ? error.message : error}`);
}

/** @param {Playback} playback @param {Viewer} viewer */
async function share(playback, viewer) {
  history.replaceState(null, '', playback.link());
  try {
    await navigator.clipboard.writeText(location.href);
    viewer.toast('Copied a link to this moment');
  } catch {
    viewer.toast('The address bar now links to this moment');
  }
}

/** @param {Replay} replay */
function play(replay) {
  const { header } = replay;
  const playback = new Playback(replay);
  const viewer = new Viewer(() => playback.togglePause());
  const actions = {
    ...actionsFor(playback, () => help.showModal()),
    share: { label: 'Copy a link to this moment', key: 'c', run: () => share(playback, viewer) },
  };
  const help = shortcuts(actions);
  const controls = replayControls(header, playback, actions, resultPath);
  viewer.load(replay, playback);
  document.body.append(controls.node, help);

  playback.follow(location.hash);
  addEventListener('hashchange', () => playback.follow(location.hash));
  listenForKeys(actions, playback, header.players.length);
  viewer.run((elapsed) => {
    if (!controls.isHeld()) playback.advance(elapsed);
    controls.update();
  }, showError);
}

async function load() {
  const response = await fetch(`/api${resultPath}/replay`);
  if (!response.ok) throw new Error(await response.text());
  return new Replay(new Uint8Array(await response.arrayBuffer()));
}

load().then(play).catch(showError);
