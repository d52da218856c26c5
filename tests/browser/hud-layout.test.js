// The HUD at many window sizes, by touch and by mouse, with as much on the screen as a match can put there.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { launchBrowser, newVisitor, startServer } from './harness.js';
import { DESKTOP_SIZES, MIN_TOUCH_TARGET, PORTRAIT_SIZES, TOUCH_SIZES, assertLayout, sizes } from './layout.js';
import { editViews } from './view-relay.js';

const TEXT = '.banner .headline, .prompt, .tip, .toast, .aim-hint, .progress, .kill, .callout, .chat-log > *';
const PANELS = `${TEXT}, .stick, .minimap, .clock, .top-bar .side, .vitals, .ammunition, .recap`;
const DIALOG_SIZES = sizes('568x270 844x390 320x480 390x664');
/** A dialog's rows scroll, so its lesser controls may be smaller than those pressed during a fight. */
const MIN_DIALOG_TARGET = 32;

let browser, server;
before(async () => ([browser, server] = await Promise.all([launchBrowser(), startServer()])));
after(() => Promise.all([browser.close(), server.stop()]));

/** Fills a view: the widest figures, every touch button, kills and a callout. */
function crowd(view, { dead = false, ...round }) {
  const { me, players } = view;
  Object.assign(view.round, { number: 12, phase_ticks: 6400, clock: 3000, winner: null, reason: null, ...round });
  Object.assign(view.link, { control: dead ? 'dead' : 'you', can_take_over: dead });
  Object.assign(me, { weapon: 'phantom', slot: 'primary', primary: 'phantom', action: 'idle', side: 'defence' });
  Object.assign(me, { health: 100, shield: 50, credits: 9000, magazine: 30, reserve: 90 });
  Object.assign(me, { pick_up: 'vandal', interaction: round.phase === 'buy' ? null : 'defuse' });
  const kill = { age: 0, weapon: 'vandal', ability: null, head_shot: true };
  Object.assign(view.spike, { state: 'carried', carrier: me.seat });
  view.feed = [1, 2, 3, 4].map((id) => ({ ...kill, id, killer: players[id].seat, victim: players[id + 5].seat }));
  if (dead) {
    view.feed.push({ ...kill, id: 5, killer: players[9 - me.seat].seat, victim: me.seat });
    view.recap = [{ seat: view.feed[4].killer, dealt: 120, hits_dealt: 3, taken: 150, hits_taken: 4 }];
    me.seat += 1;
  }
  view.callouts = view.link.frame % 32 ? [] : [{ call: 'enemy', place: 0, count: 3, seat: players[1].seat }];
}

/** Joins the match through a relay that holds it in the round state last given to `setRound`, and crowds its views. */
async function joinCrowded(t, options, settings = {}) {
  const { page, errors } = await newVisitor(browser, { reducedMotion: 'reduce', ...options });
  t.after(async () => {
    await page.context().close();
    assert.deepEqual(errors, []);
  });
  let round = { phase: 'buy' };
  const relay = await editViews(page, (view) => crowd(view, round));
  await page.addInitScript((text) => (localStorage['val.settings'] = text), JSON.stringify(settings));
  await page.goto(server.url);
  await page.locator('.minimap').waitFor();
  async function setRound(next) {
    round = next;
    await page.locator(`#hud[data-phase=${next.phase}]`).waitFor();
    relay.upstream.send(JSON.stringify({ type: 'chat', text: 'rotate to B', to: 'team' }));
    await page.locator('.chat-log > *').last().waitFor();
  }
  return { page, setRound };
}

const SEEN_TIPS = {
  lessonsSeen: 'move look defuse buy carry stop recoil listen elevation ultimate ability crouch firstPerson map'.split(
    ' ',
  ),
};

test('by touch', async (t) => {
  const { page, setRound } = await joinCrowded(t, { hasTouch: true, isMobile: true }, SEEN_TIPS);
  const inPlay = { panels: PANELS, minTarget: MIN_TOUCH_TARGET };

  await t.test('no two controls or panels overlap and none is too small, while buying', async () => {
    await setRound({ phase: 'buy' });
    await assertLayout(page, TOUCH_SIZES, inPlay);
  });

  await t.test('nor in the buy menu or the settings', async () => {
    for (const name of ['Buy', 'Menu']) {
      await page.getByRole('button', { name }).tap();
      await assertLayout(page, DIALOG_SIZES, { minTarget: MIN_DIALOG_TARGET, ignore: '.sell' });
      await page.getByRole('button', { name: 'Close' }).tap();
    }
  });

  await t.test('nor during a fight, where no text covers the middle of an upright phone', async () => {
    await setRound({ phase: 'planted' });
    assert.equal(await page.locator('.touch-button:visible').count(), 11);
    async function textOverFight(size) {
      if (!PORTRAIT_SIZES.includes(size) || size.height < 600) return [];
      const bottoms = await page
        .locator(TEXT)
        .evaluateAll((nodes) => nodes.map((node) => [node.className, node.getBoundingClientRect().bottom]));
      return bottoms.filter(([, bottom]) => bottom > 0.36 * size.height).map(([name]) => `${name} covers the fight`);
    }
    await assertLayout(page, TOUCH_SIZES, { ...inPlay, atEach: textOverFight });
  });

  await t.test('nor while dead, with the damage recap and the banner showing', async () => {
    await setRound({ phase: 'live', dead: true });
    await page.locator('.recap').waitFor();
    await assertLayout(page, TOUCH_SIZES, inPlay);
  });

  await t.test('a long press selects nothing', async () => {
    const selectable = await page
      .locator('#stage, #stage canvas, .vitals, .ammunition, .kill img, .touch-button')
      .evaluateAll((nodes) => nodes.filter((node) => getComputedStyle(node).userSelect !== 'none').length);
    assert.equal(selectable, 0);
  });
});

test('by touch in first person, no two controls or panels overlap, buying or fighting', async (t) => {
  const settings = { ...SEEN_TIPS, touchFirstPerson: true };
  const { page, setRound } = await joinCrowded(t, { hasTouch: true, isMobile: true }, settings);
  await page.getByRole('button', { name: 'Fire' }).waitFor();
  for (const phase of ['buy', 'planted']) {
    await setRound({ phase });
    await assertLayout(page, TOUCH_SIZES, { panels: PANELS, minTarget: MIN_TOUCH_TARGET });
  }
});

test('with a mouse', async (t) => {
  const bindings = { abilityC: ['Mouse1'], abilityQ: ['NumpadSubtract'], abilityE: ['MediaTrackPrevious'] };
  const { page, setRound } = await joinCrowded(
    t,
    { viewport: { width: 640, height: 360 } },
    { ...SEEN_TIPS, bindings },
  );
  // The top-down view is far cheaper to draw at each size.
  await page.keyboard.press('KeyV');
  const clipped = (selector) => () =>
    page.locator(selector).evaluateAll((nodes) =>
      nodes.flatMap((node) => {
        const text = new Range();
        text.selectNodeContents(node);
        const [inner, outer] = [text, node.closest('.ability, .button')].map((part) => part.getBoundingClientRect());
        const fits = inner.left >= outer.left && inner.right <= outer.right && inner.top >= outer.top - 1;
        return fits ? [] : `"${node.textContent}" is clipped`;
      }),
    );

  await t.test('the abilities are named, no panel covers another, and long key names are whole', async () => {
    await setRound({ phase: 'buy' });
    assert.equal(await page.locator('.ability .name', { hasText: /\w/ }).count(), 4);
    const panels = '.minimap, .clock, .top-bar .side, .vitals, .ammunition, .ability, .slot, .prompt';
    await assertLayout(page, DESKTOP_SIZES, { panels, atEach: clipped('.ability kbd') });
  });

  await t.test('and so they are on the page of key bindings', async () => {
    await page.keyboard.press('KeyO');
    await page.getByRole('tab', { name: 'Keys' }).click();
    await assertLayout(page, sizes('420x600 960x540'), { atEach: clipped('.bindings .button') });
  });
});
