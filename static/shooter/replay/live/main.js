// The observer page's entry point: feeds the replay viewer from a socket.
import { display, div, show } from '../../../shared/dom.js';
import { Socket, socketUrl } from '../../../shared/socket.js';
import { Viewer, showFailure, showProgress } from '../viewer.js';
import { liveControls } from './controls.js';
import { LiveMatch } from './feed.js';
import sheet from './live.css' with { type: 'css' };
import { LivePlayback } from './playback.js';

/** @import { ObserverMessage } from '../../net/messages.js' */

const STOPPED = {
  playing: '',
  paused: 'The host has paused the match.',
  empty: 'Nobody is in the room, so the match has stopped.',
};

/** @type {Extract<ObserverMessage, { type: 'status' }> | null} */
let status = null;
/** The match whose frames are arriving. @type {LiveMatch | null} */
let incoming = null;
/** @type {{ match: LiveMatch, playback: LivePlayback, controls: ReturnType<typeof liveControls> } | null} */
let shown = null;

const viewer = new Viewer();
const notice = div({ class: 'feed-notice label', role: 'status' });
const drawNotice = display(notice, (/** @type {string} */ text) => [text]);
document.adoptedStyleSheets.push(sheet);
const warmUp = div({ class: 'feed-notice warm-up label', hidden: true }, 'Warm-up · the match has not started');
document.body.append(notice, warmUp);

const socket = new Socket(socketUrl(location), {
  message(data) {
    if (typeof data !== 'string') return incoming?.receive(new Uint8Array(data));
    /** @type {ObserverMessage} */
    const message = JSON.parse(data);
    if (message.type === 'status') status = message;
    else if (message.type === 'match') incoming = new LiveMatch(message);
    else incoming?.expectKeyFrame(message);
  },
  lost() {
    if (socket.state === 'gone' || socket.state === 'full') showFailure(socket.reason);
  },
});

/** The observer's choices carry over from the match before. @param {LiveMatch} match */
function showMatch(match) {
  const delay = status?.delay ?? 0;
  const playback = new LivePlayback(match, delay);
  if (shown) {
    const { view, xRay, muted, isAutomatic, seat } = shown.playback;
    Object.assign(playback, { view, xRay, muted }, !isAutomatic && { isAutomatic, seat });
    shown.controls.remove();
  }
  viewer.load(match, playback);
  shown = { match, playback, controls: liveControls(playback, match.header.players.length, delay) };
}

/** Why the picture is not moving, or ''. */
function explanation() {
  if (socket.state !== 'open') return socket.reason || (status ? 'Reconnecting…' : 'Connecting…');
  if (!status || (shown && !shown.playback.ended)) return '';
  const { room, starts_in, delay } = status;
  const countdown = `You watch ${delay} s behind the players. The picture starts in ${starts_in} s.`;
  return STOPPED[room] || (starts_in > 0 ? countdown : '');
}

viewer.run(
  (elapsed) => {
    if (incoming?.hasFrames && incoming !== shown?.match) showMatch(incoming);
    shown?.playback.advance(elapsed);
    shown?.controls.update();
    if (!shown) return showProgress(explanation());
    drawNotice(explanation());
    show(warmUp, shown.match.newest().round.phase === 'lobby');
  },
  (error) => showFailure(`The match cannot be shown: ${error instanceof Error ? error.message : error}`),
);
