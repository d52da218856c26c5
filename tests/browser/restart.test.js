// An open page, through a server that is stopped or killed in the middle of a round.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { launchBrowser, newVisitor, startServer } from './harness.js';
import { Player, distance } from './player.js';

/** Buys a Ghost, and walks away from the spawn once the round is live. */
async function playSomeOfTheRound(player) {
  const { me } = player.view;
  await player.page.keyboard.press('KeyB');
  await player.page.getByRole('button', { name: /Ghost/ }).click();
  await player.until((view) => view.me.sidearm === 'ghost');
  await player.page.keyboard.press('KeyB');
  await player.page.keyboard.press('Enter');
  await player.until(({ round }) => round.phase === 'live');
  await player.playUntil((view) => distance(view.me, me) > player.hello.rules.metre);
}

test('a page comes back to its seat by itself, is told why, and plays on though the tick has gone back', async (t) => {
  const browser = await launchBrowser();
  t.after(() => browser.close());
  let server = await startServer();
  t.after(() => server.stop());
  const { page, errors } = await newVisitor(browser);
  const created = await fetch(`${server.url}/api/rooms`, { method: 'POST', body: JSON.stringify({ team_size: 2 }) });
  const player = await Player.join(page, `${server.url}/r/${(await created.json()).code}`);
  await page.getByRole('button', { name: 'Play', exact: true }).click();
  const [{ seat }, atStart] = [player.hello, player.view.me];

  for (const signal of ['SIGKILL', 'SIGTERM']) {
    await playSomeOfTheRound(player);
    const { tick } = player.view.round;
    const restart = await server.crash(signal);
    await page.getByRole('heading', { name: 'Reconnecting' }).waitFor();
    // A page of another build reloads itself, as after an upgrade, and must still be told.
    const isStale = signal === 'SIGTERM';
    if (isStale) await page.locator('meta[name="build"]').evaluate((meta) => meta.setAttribute('content', 'older'));
    const reloaded = isStale && page.waitForEvent('load');
    server = await restart();
    await reloaded;

    await page.getByText('The server restarted, so round 1 starts again.').filter({ visible: true }).waitFor();
    const { round, me } = await player.until(({ round }) => round.phase === 'buy');
    assert.ok(isStale || round.tick < tick);
    assert.deepEqual([player.hello.seat, me.credits, me.sidearm], [seat, atStart.credits, 'classic']);
    assert.deepEqual([me.x, me.y], [atStart.x, atStart.y]);
  }
  const isFailedRequest = (error) => /^(Failed to load resource|WebSocket connection)/.test(error);
  assert.deepEqual(
    errors.filter((error) => !isFailedRequest(error)),
    [],
  );
});
