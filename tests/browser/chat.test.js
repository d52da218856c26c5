// Names, chat and the vote to kick in the public match: one real page, and other players on plain JSON sockets.
import assert from 'node:assert/strict';
import { EventEmitter, on } from 'node:events';
import { test } from 'node:test';
import { WebSocket } from 'ws';
import { launchBrowser, newVisitor, startServer } from './harness.js';

/** Joins from an address of its own, and gives `{ hello, send, next }`. `next` waits for a message of one type. */
async function joinBySocket(t, server, host) {
  const socket = new WebSocket(`ws://127.0.0.1:${server.port}/ws?format=json`, {
    headers: { 'X-Forwarded-For': `192.0.2.${host}` },
  });
  t.after(() => socket.terminate());
  const received = new EventEmitter();
  socket.on('message', (data) => /^\{"type":"(hello|chat|vote)"/.test(data) && received.emit('any', JSON.parse(data)));
  const messages = on(received, 'any');
  async function next(type) {
    for (;;) {
      const [message] = (await messages.next()).value;
      if (message.type === type) return message;
    }
  }
  return { hello: await next('hello'), send: (request) => socket.send(JSON.stringify(request)), next };
}

test('a page in the public match', { timeout: 200_000 }, async (t) => {
  const [browser, server] = await Promise.all([launchBrowser(), startServer()]);
  t.after(() => browser.close().then(server.stop));
  // Seats alternate between the teams, so the page joins the first and the third.
  const others = [];
  for (const host of [1, 2, 3, 4]) others.push(await joinBySocket(t, server, host));
  const [rude, , friend] = others;
  rude.send({ type: 'name', name: 'राम' });

  const { page } = await newVisitor(browser);
  const connection = { isUp: true, socket: null };
  await page.routeWebSocket(/./, (socket) => {
    connection.socket = socket;
    if (connection.isUp) socket.connectToServer();
    else socket.close();
  });
  await page.goto(server.url);
  await page.locator('#first-paint').waitFor({ state: 'detached' });
  const log = page.getByRole('log', { name: 'Chat', exact: true });
  async function say(key, text) {
    await page.keyboard.press(key);
    await page.keyboard.insertText(text);
    await page.keyboard.press('Enter');
  }

  await t.test('sends the longest line of emoji whole, and gets a longer one back', async () => {
    await say('KeyY', '👍🏽'.repeat(200));
    assert.equal((await friend.next('chat')).text, '👍🏽'.repeat(200));
    await say('KeyY', 'x'.repeat(201));
    await page.getByText('up to 200 characters').locator('visible=true').first().waitFor();
    await page.keyboard.press('KeyY');
    assert.equal(await page.getByLabel('Message').inputValue(), 'x'.repeat(201));
    await page.getByLabel('Message').clear();
    await page.keyboard.press('Escape');
  });

  await t.test('sends a line that was typed while reconnecting', async () => {
    connection.isUp = false;
    await connection.socket.close();
    await say('KeyU', 'back soon');
    await page.locator('.chat-line', { hasText: 'sending' }).waitFor();
    connection.isUp = true;
    const { text, to } = await friend.next('chat');
    assert.deepEqual([text, to], ['back soon', 'all']);
    await page.locator('.chat-line', { hasText: 'sending' }).waitFor({ state: 'detached' });
  });

  await t.test('keeps a mute through a reload, and says that its saved name is taken', async () => {
    await page.keyboard.press('KeyI');
    await page.getByRole('dialog', { name: 'Players' }).getByRole('button', { name: 'Mute राम' }).click();
    await page.keyboard.press('Escape');
    await page.evaluate(() => localStorage.setItem('val.settings', JSON.stringify({ version: 1, name: 'राम' })));
    await page.reload();
    await page.getByText(/Your saved name, .राम., cannot be used now/).waitFor();
    rude.send({ type: 'chat', text: 'taunt' });
    await rude
      .next('chat')
      .then(() => rude.next('chat'))
      .then(() => rude.next('chat'));
    friend.send({ type: 'chat', text: 'plan' });
    await log.getByText('plan').waitFor();
    assert.equal(await log.getByText('taunt').count(), 0);
  });

  await t.test('votes with a key, calls a vote from the list of players, and is told of its own kick', async () => {
    rude.send({ type: 'vote_kick', seat: friend.hello.seat });
    await page.getByText('1 of 2 needed').waitFor();
    await page.keyboard.press('F2');
    await page.locator('.vote').getByText('stays').waitFor();

    await page.keyboard.press('KeyI');
    await page.locator('.players li', { hasText: 'राम' }).getByRole('button', { name: 'Vote to kick' }).click();
    await page.getByRole('button', { name: 'Call the vote?' }).click();
    await page.getByText('Kick राम?').waitFor();
    friend.send({ type: 'vote', yes: true });
    await page.getByText('राम was kicked').waitFor();

    const newcomer = await joinBySocket(t, server, 5);
    friend.send({ type: 'vote_kick', seat: 2 });
    await newcomer.next('vote');
    newcomer.send({ type: 'vote', yes: true });
    await page.getByText('You can rejoin in 15 minutes').waitFor();
  });
});
