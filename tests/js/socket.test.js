import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Socket, reloadIfStale, socketUrl } from '../../static/shared/socket.js';

/** A `Socket` on mock timers, and each WebSocket that it has made. */
function connect(t, message = () => {}) {
  const made = [];
  t.mock.method(globalThis, 'fetch', () => Promise.reject(new TypeError('The server is down.')));
  globalThis.WebSocket = class {
    closed = false;
    constructor() {
      made.push(this);
    }
    close() {
      this.closed = true;
    }
  };
  t.mock.timers.enable({ apis: ['setTimeout', 'setInterval'] });
  const lost = t.mock.fn();
  const pass = (milliseconds) => {
    for (let passed = 0; passed < milliseconds; passed += 5) t.mock.timers.tick(5);
  };
  return { socket: new Socket('ws://127.0.0.1/ws', { message, lost }), made, lost, pass };
}

test("the socket's address follows the page's", () => {
  globalThis.document = { querySelector: () => null };
  assert.equal(socketUrl(new URL('http://127.0.0.1:8080/?a=b')), 'ws://127.0.0.1:8080/ws');
  assert.equal(socketUrl(new URL('https://val.example:8443/r/ABCD')), 'wss://val.example:8443/r/ABCD/ws');
});

test('a link that goes quiet without closing is replaced, and a lively one is kept', (t) => {
  const { socket, made, lost, pass } = connect(t);
  for (let second = 0; second < 20; second++) {
    pass(1000);
    made[0].onmessage({ data: '' });
  }
  assert.deepEqual([socket.state, made.length], ['open', 1]);
  pass(7000);
  assert.deepEqual([socket.state, lost.mock.callCount()], ['open', 0], 'a five-second stall costs nothing');
  pass(1300);
  assert.deepEqual([socket.state, made.length, made[0].closed, lost.mock.callCount()], ['reconnecting', 2, true, 1]);
});

test('retries slow down to one in a few seconds, and are quick again after a socket has lasted', (t) => {
  const { made, pass } = connect(t);
  const waitAfterClose = () => {
    const count = made.length;
    made.at(-1).onclose({ code: 1006 });
    let waited = 0;
    for (; made.length === count && waited < 60_000; waited += 5) pass(5);
    return waited;
  };
  const waits = Array.from({ length: 9 }, waitAfterClose);
  assert.ok(waits[0] <= 250 && waits[8] >= 2500 && waits[8] <= 5000, `${waits}`);
  for (let second = 0; second < 6; second++) {
    made.at(-1).onmessage({ data: '' });
    pass(1000);
  }
  assert.ok(waitAfterClose() <= 250);
});

test('a tab that was replaced stays away until it is asked back', (t) => {
  const { socket, made, pass } = connect(t);
  made[0].onclose({ code: 4000 });
  pass(20_000);
  assert.deepEqual([socket.state, made.length], ['replaced', 1]);
  socket.connect();
  assert.deepEqual([socket.state, made.length], ['reconnecting', 2]);
});

for (const [code, state] of [
  [4001, 'removed'],
  [4002, 'gone'],
  [4003, 'full'],
]) {
  test(`a socket closed with ${code} is ${state}, and not tried again`, (t) => {
    const { socket, made, pass } = connect(t);
    made[0].onclose({ code, reason: 'Why.' });
    pass(20_000);
    assert.deepEqual([socket.state, socket.reason, made.length], [state, 'Why.', 1]);
  });
}

test('a refusal is shown once it has been given twice, and until a socket opens', async (t) => {
  const { socket, made, pass } = connect(t);
  async function failHandshake(status, text, type = 'text/plain') {
    const response = { status, headers: new Headers({ 'content-type': type }), text: async () => text };
    fetch.mock.mockImplementation(async () => response);
    made.at(-1).onclose({ code: 1006 });
    await new Promise(setImmediate);
    for (const count = made.length; made.length === count;) pass(5);
    return `${socket.state} ${socket.reason}`.trim();
  }
  assert.equal(await failHandshake(502, 'Bad Gateway'), 'reconnecting');
  assert.equal(await failHandshake(502, 'Bad Gateway'), 'reconnecting');
  assert.equal(await failHandshake(503, 'This server is full.\n'), 'reconnecting');
  assert.equal(await failHandshake(503, 'This server is full.\n'), 'refused This server is full.');
  await failHandshake(401, '<h1>Sign in</h1>', 'text/html');
  assert.match(await failHandshake(401, '<h1>Sign in</h1>', 'text/html'), /^refused A proxy .*HTTP 401/);
  made.at(-1).onmessage({ data: '' });
  assert.deepEqual([socket.state, socket.reason], ['open', '']);
});

test('a message that cannot be read costs the socket', (t) => {
  const { made, pass } = connect(t, JSON.parse);
  assert.throws(() => made[0].onmessage({ data: '{' }), SyntaxError);
  pass(250);
  assert.deepEqual([made[0].closed, made.length], [true, 2]);
});

test('a page of another build reloads, once', (t) => {
  globalThis.document = { querySelector: () => ({ getAttribute: () => 'old' }) };
  globalThis.history = { replaceState: (state) => (globalThis.history.state = state) };
  const { reload } = (globalThis.location = { reload: t.mock.fn() });
  const reloads = ['old', 'new', 'new', 'newer'].map((build) => (reloadIfStale(build), reload.mock.callCount()));
  assert.deepEqual(reloads, [0, 1, 1, 2]);
});
