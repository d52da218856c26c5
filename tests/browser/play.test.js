import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sameTeam, teamOf } from '../../static/shooter/net/teams.js';
import { launchBrowser, newVisitor, startServer } from './harness.js';
import { Player } from './player.js';

/** The bots are live, so it may take several rounds to be given a shot, or to die before the rest of the team. */
const TIMEOUT_MILLISECONDS = 10 * 60_000;

test(
  'a visitor joins, buys, moves, shoots, hits, dies, watches a teammate and sees a round turn',
  { timeout: TIMEOUT_MILLISECONDS },
  async (t) => {
    const browser = await launchBrowser();
    t.after(() => browser.close());
    const server = await startServer({ VAL_BOTS: 'easy' });
    t.after(server.stop);
    const { page, errors } = await newVisitor(browser);
    const player = await Player.join(page, server.url);
    const sees = (selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
    const textOf = async (selector) => (await page.locator(selector).allTextContents()).join('');

    await t.test('join: a bot plays until the first click', async () => {
      await sees('.prompt', 'A bot is playing for you');
      await player.capture();
      await player.until(({ link }) => link.control === 'you');
    });

    await t.test('buy: by the mouse, by a key, and refused', async () => {
      await page.keyboard.press('KeyB');
      await sees('.shop [data-item=ghost]');
      // The bot may have done some shopping first.
      for (let sellable; (sellable = player.view.shop.find((offer) => offer.sellable));) {
        const { credits } = player.view.me;
        await page.click(`[data-item=${sellable.item}] + .sell`);
        await player.until(({ me }) => me.credits > credits);
      }
      await page.keyboard.press('Digit7');
      await sees('.shop .toast', 'not have enough credits');
      await page.click('[data-item=ghost]');
      await player.until(({ me }) => me.sidearm === 'ghost' && me.credits === 300);
      await sees('.shop header .credits', '300');
      await page.keyboard.press('Enter');
      await player.until(({ round }) => round.phase === 'live');
      assert.equal(await page.locator('.shop').isVisible(), false);
      await player.capture();
    });

    await t.test('move: W goes the way that the mouse has turned', async () => {
      const { me: start } = player.view;
      const { tile } = player.hello.rules.physics;
      const pen = player.hello.map.places.find(({ role }) => role === `${start.side}-pen`);
      const east = start.x < pen.centre.x ? 1 : -1;
      await player.face(Math.acos(east));
      await player.face(Math.acos(east));
      await player.hold('KeyW');
      await player.until(({ me }) => (me.x - start.x) * east > tile / 2);
      await player.hold();
    });

    await t.test('shoot: a click spends a round', async () => {
      const { me } = await player.until(({ me }) => me.action === 'idle');
      await player.fire();
      await sees('.magazine', new RegExp(`^${me.magazine - 1}$`));
    });

    await t.test('hit: the marker confirms it', async () => {
      await player.playUntil(() => player.hitsDealt > 0);
      await page.locator('.hit-marker[data-hit]').waitFor({ state: 'attached' });
    });

    await t.test('die, and watch a teammate', async () => {
      const isFollowing = async ({ me, link }) =>
        link.control === 'dead' &&
        (await textOf('.prompt')).startsWith(`Following ${player.roster[me.seat].name}`) &&
        /^Killed by/.test(await textOf('.recap')) &&
        me;
      const followed = await player.playUntil(isFollowing, { shoots: () => false });
      assert.notEqual(followed.seat, player.hello.seat);
      assert.ok(sameTeam(player.view, followed.seat, player.hello.seat));
    });

    await t.test('a round turns: the banner says how, and the card names the next', async () => {
      const { round } = await player.until(({ round }) => round.phase === 'over', TIMEOUT_MILLISECONDS);
      const verdict = round.winner === teamOf(player.view, player.hello.seat) ? 'Round won' : 'Round lost';
      const reason = player.hello.rules.reasons[round.reason];
      await Promise.all([
        sees('.banner', `${verdict}${reason}`),
        sees('.prompt', `${verdict} · ${reason}`),
        sees('.banner', `Round ${round.number + 1}`),
      ]);
      await sees('.health', '100');
    });

    assert.deepEqual(errors, []);
  },
);
