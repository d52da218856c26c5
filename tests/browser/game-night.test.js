// A whole evening in one room: its lobby, a match with a pause in it, and a rematch.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { launchBrowser, newVisitor, startServer } from './harness.js';
import { joinAsLoser } from './loser.js';
import { Player } from './player.js';

const PHONE = { viewport: { width: 844, height: 390 }, hasTouch: true, isMobile: true };
const TEAM_NAME = '<b>Gulls</b>';

const panelOf = ({ page }) => page.getByRole('dialog', { name: 'Room' });
const press = (scope, name) => scope.getByRole('button', { name, exact: true }).click();
const tap = (scope, name) => scope.getByRole('button', { name, exact: true }).tap();
const tab = (player, name) => panelOf(player).getByRole('tab', { name }).click();
const listOf = (player, name) => panelOf(player).getByRole('region', { name, exact: true });

async function rename(player, name) {
  await panelOf(player).getByLabel('Your name').fill(name);
  await player.page.keyboard.press('Enter');
}

test('a game night: a host, a phone, a late arrival, a bench, an observer, a pause and a rematch', async (t) => {
  const browser = await launchBrowser();
  t.after(() => browser.close());
  const server = await startServer();
  t.after(server.stop);
  const visitors = await Promise.all([{}, PHONE, {}, PHONE].map((options) => newVisitor(browser, options)));
  const [desk, pocket, door, screen] = visitors.map(({ page }) => page);

  // The host makes a room, and sets it up.
  const host = await Player.join(desk, server.url);
  await press(desk, 'Play with friends');
  const link = await panelOf(host).getByLabel('The room’s link').inputValue();
  await rename(host, 'Marisol');
  await panelOf(host).getByLabel('Name of team 1').fill(TEAM_NAME);
  await tab(host, 'Settings');
  for (const choice of ['2v2', 'None', '5 rounds'])
    await press(panelOf(host).getByRole('tabpanel', { name: 'Settings' }), choice);

  // A phone joins the host's team, and says that it is ready.
  const phone = await Player.join(pocket, link);
  await rename(phone, 'Kofi');
  await tap(listOf(phone, TEAM_NAME), 'Join');
  await listOf(host, TEAM_NAME).getByText('Kofi').waitFor();
  assert.equal(await listOf(phone, TEAM_NAME).getByRole('heading').textContent(), TEAM_NAME);
  await panelOf(host).getByText('1 player not ready').waitFor();
  await tap(panelOf(phone), 'Ready');
  await joinAsLoser(t, link, { readyFromRound: 2 });
  await listOf(host, 'Team 2').getByText('Ready').waitFor();
  await panelOf(host).getByText('Everyone is ready').waitFor();
  assert.equal(host.view.round.phase, 'lobby');

  // An observer comes by a link of their own, and the players are told.
  await tab(host, 'Invite');
  await press(panelOf(host), 'Make an observer link');
  await press(panelOf(host).getByRole('group', { name: 'Delay' }), 'None');
  await screen.goto(await panelOf(host).getByLabel('The observer link').inputValue());
  await panelOf(phone).getByRole('tabpanel', { name: 'Players' }).getByText('1 observer · no delay').waitFor();
  await screen.locator('.card', { hasText: 'Kofi' }).waitFor();

  // The match starts, and the host pauses it for someone who is late.
  await press(panelOf(host), 'Start match');
  await Promise.all([host, phone].map((player) => panelOf(player).waitFor({ state: 'hidden' })));
  await desk.keyboard.press('KeyI');
  await press(panelOf(host), 'Pause');
  await pocket.getByText('Until the host resumes').waitFor();
  const { clock } = (await host.until(({ round }) => round.phase === 'paused')).round;

  // The late arrival is put on the bench, and is heard from there.
  await door.goto(link);
  const late = { page: door };
  await rename(late, 'Ingrid');
  await panelOf(host)
    .getByRole('button', { name: /^Ingrid/ })
    .click();
  await press(panelOf(host).getByRole('group', { name: 'Actions' }), 'Bench');
  await listOf(late, 'Bench').getByText('Ingrid').waitFor();
  await panelOf(late).getByLabel('Say to the room').fill('I play the winner');
  await door.keyboard.press('Enter');
  await panelOf(host).getByRole('log').getByText('I play the winner').waitFor();
  assert.deepEqual([host.view.round.phase, host.view.round.clock], ['paused', clock]);
  await screen.getByText('The host has paused the match.').waitFor();
  await screen.getByRole('group', { name: TEAM_NAME }).waitFor();
  await press(panelOf(host), 'Resume');
  await press(panelOf(host), 'Play');

  for (let number = 1; number <= 5; number++) {
    const { round } = await host.until(({ round }) => round.number >= number);
    if (round.number !== number || round.phase !== 'buy') continue;
    await Promise.all([desk, pocket].map((page) => page.keyboard.press('Enter')));
  }
  await pocket.getByRole('region', { name: 'Result' }).getByText('Victory').waitFor();

  // Back in the lobby: the result is listed, the bench has its turn, and the rematch starts from nothing.
  const result = panelOf(host).getByRole('tabpanel', { name: 'Results' }).getByRole('link');
  assert.deepEqual(await result.waitFor().then(() => result.locator('bdi, b').allTextContents()), [
    TEAM_NAME,
    '5',
    'Team 2',
    '0',
  ]);
  assert.equal((await fetch(new URL(await result.getAttribute('href'), link))).status, 200);
  await press(panelOf(host), 'Rotate bench');
  await listOf(late, 'Team 2').getByText('Ingrid').waitFor();
  await press(panelOf(host), 'Rematch');
  await press(panelOf(host), 'Start anyway?');
  const { round, teams, players } = await phone.until(({ round }) => round.phase === 'buy');
  assert.deepEqual([round.number, teams.map(({ score }) => score)], [1, [0, 0]]);
  const playing = players.filter(({ empty }) => !empty).map(({ seat }) => phone.roster[seat].name);
  assert.deepEqual(playing, ['Marisol', 'Kofi', 'Rival', 'Ingrid']);
  assert.deepEqual(
    visitors.flatMap(({ errors }) => errors),
    [],
  );
});
