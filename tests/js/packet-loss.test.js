// The real client against the real arena, on links that lose packets.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { connectionProblem } from '../../static/shooter/hud/logic/connection-quality.js';
import { LinkMeter } from './support/link-meter.js';
import { Network } from './support/network.js';
import { TICK, seededRandom } from './support/seat.js';
import { Link, Pipe } from './support/tcp.js';

const CLEAN = { oneWay: 30 };
const LOSSY = { ...CLEAN, loss: 0.02 };

async function inRange(t, link, { framesPerSecond, ...options } = {}) {
  const network = new Network(t, 1, { link, room: { mode: 'range' }, ...options });
  return [network, await network.join(framesPerSecond)];
}

/** Gives the times at which the page has had an answer to a request for a second socket. */
function watchAnswers(page) {
  const times = [];
  page.onMessage = (data, now) => data.includes('"second_socket"') && times.push(now);
  return times;
}

test('on the simulated link, a lost packet holds up those behind it for a little over a round trip', () => {
  const link = new Link(seededRandom(1), CLEAN);
  link.loses = (_, now) => now === TICK;
  const pipe = new Pipe(link, 'down');
  for (let tick = 0; tick < 8; tick++) pipe.put(tick, tick * TICK);
  const arrivals = Array.from({ length: 8 }, () => [Math.round(pipe.nextArrival(1000)), ...pipe.take()]);
  assert.deepEqual(
    arrivals,
    [30, 121, 121, 121, 121, 121, 124, 139].map((at, tick) => [at, tick]),
  );
});

test('at 2% loss, a second socket cuts the time without a snapshot from about 6% to under 1%', async (t) => {
  async function measure(secondSockets) {
    const network = new Network(t, 1, { link: LOSSY, room: { mode: 'range' }, secondSockets });
    const page = network.open();
    const meter = new LinkMeter(page);
    for (const drills of [1, 2]) await network.until(() => meter.drills === drills);
    const { time, snapshotsStalled, commandsStalled, shots, headshots } = meter.totals;
    const problem = connectionProblem(page.frame.net, null);
    return { snapshots: snapshotsStalled / time, commands: commandsStalled / time, missed: shots - headshots, problem };
  }
  const [one, two] = await Promise.all([false, true].map(measure));
  t.diagnostic(JSON.stringify({ one, two }));
  assert.ok(one.snapshots > 0.04 && one.snapshots < 0.08 && two.snapshots < 0.01);
  assert.ok(two.commands < one.commands / 4 && two.missed <= one.missed);
  assert.deepEqual([one.problem, two.problem], ['unstable', null]);
});

for (const framesPerSecond of [30, 144]) {
  test(`jitter, slow frames and a hidden tab are no stalls, at ${framesPerSecond} frames a second`, async (t) => {
    const [network, page] = await inRange(t, { oneWay: 40, jitter: 20 }, { framesPerSecond });
    for (const milliseconds of [30, 60, 100, 200, 400, 1000]) {
      page.freeze(milliseconds);
      await network.run(milliseconds + 500);
    }
    page.hidden = true;
    await network.run(2000);
    page.hidden = false;
    await network.run(2000);
    assert.deepEqual([page.frame.net.stalls.count, page.opened.length], [0, 1]);
  });
}

for (const [name, link] of Object.entries({ 'both ways': LOSSY, 'of commands alone': { ...CLEAN, upLoss: 0.02 } })) {
  test(`loss ${name} opens a second socket, which closes once the link is clean`, async (t) => {
    const [network, page] = await inRange(t, link);
    await network.until(() => page.frame.net.hasSecondSocket);
    assert.ok(network.now < 10_000);
    Object.assign(page.link, { loss: 0, upLoss: 0 });
    await network.run(32_000);
    assert.deepEqual(page.opened.map(({ isAccepted }) => isAccepted).sort(), [false, true]);
    assert.equal(page.frame.net.snapshotsPerSecond, 64);
  });
}

test('when the first socket dies, play goes on unbroken, and another takes its place', async (t) => {
  const [network, page] = await inRange(t, LOSSY);
  await network.until(() => page.frame.net.hasSecondSocket);
  await network.run(1000);
  const [{ up, down }] = page.opened;
  const { seat } = page.client;
  up.isCut = down.isCut = true;
  await network.until(() => page.opened.length === 3 && page.frame.net.hasSecondSocket);
  assert.equal(page.opened[0].readyState, 3);
  assert.ok(page.client.seat === seat && page.frame.net.ping < 100 && page.frame.net.snapshotsPerSecond > 50);
});

test('a server that can spare no second socket is asked less and less often', async (t) => {
  const [network, page] = await inRange(t, LOSSY, { secondSockets: false });
  const answers = watchAnswers(page);
  await network.until(() => answers.length === 4);
  const waits = answers.slice(1).map((at, index) => Math.round((at - answers[index]) / 1000));
  assert.deepEqual(waits, [5, 10, 20]);
});

test('play survives heavy loss with outages, while sockets come and go', async (t) => {
  const [network, page] = await inRange(t, { ...CLEAN, jitter: 20, loss: 0.05, burstLoss: 0.05 });
  const frames = [];
  page.play = ({ view }) => frames.push(view.link.frame);
  page.input.press('left');
  for (let turn = 0; turn < 6; turn++) {
    await network.until(() => page.frame.net.hasSecondSocket);
    await network.run(2000);
    page.sockets.closeSlower();
    await network.run(100);
  }
  assert.ok(page.opened.length >= 6 && frames.every((frame, index) => index === 0 || frame >= frames[index - 1]));
  assert.ok(frames.at(-1) > (0.9 * network.now) / TICK);
});

test('the warning starts at a higher figure than it ends at, and stalls come before ping', () => {
  let shown = null;
  const readings = [
    [0, 60],
    [200, 150],
    [300, 200],
    [200, 200],
    [100, 200],
    [0, 150],
    [0, 130],
  ];
  assert.deepEqual(
    readings.map(([milliseconds, ping]) => (shown = connectionProblem({ stalls: { milliseconds }, ping }, shown))),
    [null, null, 'unstable', 'unstable', 'slow', 'slow', null],
  );
});
