// The real page and server, through a relay that holds up one TCP connection now and then, as lost packets would.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { test } from 'node:test';
import { launchBrowser, newVisitor, startServer } from './harness.js';

const STALL_MILLISECONDS = 300;

/** Gives `{ url, sockets }`. Each of the game's WebSockets that pass has a `stall()` and a `cut()`. */
async function startRelay(t, port) {
  const [sockets, streams] = [[], []];
  const relay = createServer({ noDelay: true }, (page) => {
    const server = connect({ host: '127.0.0.1', port, noDelay: true });
    const cut = () => [page, server].forEach((stream) => stream.destroy());
    const stall = () => {
      page.cork();
      setTimeout(() => page.uncork(), STALL_MILLISECONDS);
    };
    page.once('data', (head) => /^GET \S*\/ws/.test(head) && sockets.push({ stall, cut }));
    for (const stream of [page, server]) streams.push(stream.on('error', cut));
    page.pipe(server).pipe(page);
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  t.after(() => {
    relay.close();
    for (const stream of streams) stream.destroy();
  });
  return { url: `http://127.0.0.1:${relay.address().port}`, sockets };
}

test('a stalling link shows a warning and gets a second socket, which can carry the game alone', async (t) => {
  const [browser, server] = await Promise.all([launchBrowser(), startServer({ VAL_SECOND_SOCKETS: '4' })]);
  t.after(() => Promise.all([browser.close(), server.stop()]));
  const { url, sockets } = await startRelay(t, server.port);
  const { page, errors } = await newVisitor(browser, { viewport: { width: 640, height: 400 } });
  const paths = [];
  page.on('websocket', (socket) => paths.push(new URL(socket.url()).pathname));
  await page.goto(url);
  await page.locator('.minimap').waitFor();
  await page.keyboard.press('F3');

  const stalling = setInterval(() => sockets.forEach(({ stall }) => stall()), 2 * STALL_MILLISECONDS);
  t.after(() => clearInterval(stalling));
  await page.getByText('Poor connection').waitFor();
  await page.locator('.performance-stats', { hasText: /Sockets\s*2/ }).waitFor();
  clearInterval(stalling);

  /** A line of chat comes back only if both directions work. */
  async function say(text) {
    await page.keyboard.press('KeyU');
    await page.keyboard.insertText(text);
    await page.keyboard.press('Enter');
    await page.getByRole('log', { name: 'Chat', exact: true }).getByText(text).waitFor();
  }
  await say('on both');
  sockets[0].cut();
  await say('on the second');
  assert.deepEqual(
    paths.filter((path) => !path.startsWith('/second/')),
    ['/ws'],
  );
  assert.deepEqual(errors, []);
});
