import assert from 'node:assert/strict';
import { test } from 'node:test';
import { SecondSocket } from '../../static/shooter/net/second-socket.js';
import { SocketPair } from '../../static/shooter/net/socket-pair.js';
import { seededRandom } from './support/seat.js';

class FakeSocket {
  readyState = 1;
  sent = [];
  send = (data) => this.sent.push(data);
  close = () => (this.readyState = 3);
  bring = (...messages) => messages.forEach((data) => this.onmessage({ data }));
}

/** A pair whose first socket has brought message 0, and whose second is still opening. */
function opening() {
  const [first, second, taken, closes] = [new FakeSocket(), new FakeSocket(), [], []];
  const pair = new SocketPair(first);
  pair.onmessage = ({ data }) => taken.push(data);
  pair.onclose = ({ code }) => closes.push(code);
  first.bring(0);
  second.readyState = 0;
  pair.addSecond(second);
  return { pair, first, second, taken, closes };
}

test('each message is taken once and in order, however the two sockets interleave', () => {
  const all = Array.from({ length: 40 }, (_, index) => index);
  for (let seed = 1; seed <= 300; seed++) {
    const random = seededRandom(seed);
    const { first, second, taken } = opening();
    const [start, shareOfFirst] = [1 + Math.floor(random() * 39), 0.1 + 0.8 * random()];
    const unread = [all.slice(1), [String(start), ...all.slice(start)]];
    while (unread.flat().length) {
      const which = Number(random() > shareOfFirst);
      [first, second][which].bring(...unread[which].splice(0, 1));
    }
    assert.deepEqual(taken, all, `seed ${seed}`);
  }
});

test('a second socket starts with how many messages were sent before it opened', () => {
  const { pair, first, second } = opening();
  pair.send('a');
  pair.send('b');
  second.readyState = 1;
  second.onopen();
  pair.send('c');
  assert.deepEqual([first.sent.join(), second.sent.join()], ['a,b,c', '2,c']);
});

for (const [name, start, closing, code, isOver] of [
  ['a refused ticket', null, 'second', 4002, false],
  ['the second dropping', '1', 'second', 1006, false],
  ['the first dropping', '1', 'first', 1006, false],
  ['the first dropping before the second has started', null, 'first', 1006, true],
  ['the first dropping with a message that the second lacks', '2', 'first', 1006, true],
  ['a kick on the first', '1', 'first', 4001, true],
  ['a kick on the second', '1', 'second', 4001, true],
]) {
  test(`${name} ${isOver ? 'ends' : 'does not end'} the connection`, () => {
    const sockets = opening();
    if (start) sockets.second.bring(start);
    sockets[closing].onclose({ code });
    assert.deepEqual([sockets.closes, sockets.pair.size], isOver ? [[code], 0] : [[], 1]);
  });
}

test('a second socket that does not cure the stalls is closed, and tried again ever more rarely', () => {
  const first = new FakeSocket();
  const pair = new SocketPair(first);
  const openedAt = [];
  let now = 0;
  const policy = new SecondSocket(pair, () => (openedAt.push(now / 1000), new FakeSocket()));
  for (; now < 300_000; now += 1000) {
    policy.frame({ stalls: { count: 5 } }, now);
    policy.received(first.sent.pop() ? { type: 'second_socket', path: '/second' } : null, now);
  }
  assert.deepEqual(openedAt, [0, 71, 152, 253]);
});
