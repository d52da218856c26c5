// The room's panel at small sizes, with the longest names that it can hold.
import { once } from 'node:events';
import { test } from 'node:test';
import WebSocket from 'ws';
import { launchBrowser, newVisitor, startServer } from './harness.js';
import { assertLayout, sizes } from './layout.js';

const SIZES = sizes('568x270 844x390 320x480 390x844 1180x760');

test('each pane of the room’s panel fits a phone and a tablet', async (t) => {
  const browser = await launchBrowser();
  t.after(() => browser.close());
  const server = await startServer();
  t.after(server.stop);
  const body = JSON.stringify({ lobby: true, bots: 'none', team_size: 2 });
  const { code } = await (await fetch(`${server.url}/api/rooms`, { method: 'POST', body })).json();
  const { page } = await newVisitor(browser, { viewport: SIZES[3], hasTouch: true, isMobile: true });
  await page.goto(`${server.url}/r/${code}`);
  const panel = page.getByRole('dialog', { name: 'Room' });
  await panel.getByRole('tab', { name: 'Players' }).tap();
  for (const letter of 'ABCDE') {
    const guest = new WebSocket(`ws://127.0.0.1:${server.port}/r/${code}/ws`);
    t.after(() => guest.terminate());
    await once(guest, 'message');
    guest.send(JSON.stringify({ type: 'name', name: letter.padEnd(16, 'W') }));
  }
  await panel.getByLabel('Name of team 1').fill('W'.repeat(20));
  await panel.getByRole('button', { name: /^EW/ }).tap();
  await panel.getByRole('group', { name: 'Actions' }).waitFor();
  for (const name of ['Players', 'Settings', 'Invite', 'Chat']) {
    await panel.getByRole('tab', { name }).tap();
    await assertLayout(page, SIZES);
  }
});
