// Plays drills in several ranges at once, on real sockets and the real clock, and prints each player's totals as JSON.
// `real-link.js` runs it inside a network namespace.
import { WebSocket } from 'ws';
import { LinkMeter } from '../../js/support/link-meter.js';
import { Page } from '../../js/support/page.js';

const PLAYERS = 4;
const FRAME_MILLISECONDS = 1000 / 60;
const MAX_DRILL_MILLISECONDS = 45_000;
const [url, drills] = [process.argv[2], Number(process.argv[3])];

function open(path) {
  const socket = new WebSocket(url + path);
  socket.binaryType = 'arraybuffer';
  // A close follows, and the page handles that.
  socket.on('error', () => {});
  return socket;
}

const pages = Array.from({ length: PLAYERS }, () => new Page());
const meters = pages.map((page) => new LinkMeter(page));
for (const page of pages) page.connectTo('/range/ws', open, () => performance.now());
setInterval(() => {
  if (performance.now() > drills * MAX_DRILL_MILLISECONDS) throw new Error('The drills did not finish.');
  for (const page of pages) page.showFrame(performance.now());
  if (meters.some((meter) => meter.drills < drills)) return;
  console.log(JSON.stringify(meters.map(({ totals }) => totals)));
  process.exit();
}, FRAME_MILLISECONDS);
