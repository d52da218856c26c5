// The HUD's text: banners, prompts, tips and the damage recap.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Settings } from '../../static/shared/settings.js';
import {
  deathBanner,
  matchBanner,
  plantBanner,
  roundBanner,
  roundStartBanner,
} from '../../static/shooter/hud/logic/banner-text.js';
import { calloutText } from '../../static/shooter/hud/logic/callouts.js';
import { placeName, ranked } from '../../static/shooter/hud/logic/match-info.js';
import { Tips } from '../../static/shooter/hud/logic/tips.js';
import { clockText, creditsText } from '../../static/shooter/hud/logic/text.js';
import { promptLine } from '../../static/shooter/hud/logic/prompt.js';
import { RecapTracker } from '../../static/shooter/hud/logic/recap.js';
import { map, plain, rules, spectatorWith, stateWith } from './hud-state.js';
import { memoryStorage } from './support/storage.js';

const prompt = (...changes) => plain(promptLine(stateWith(...changes)));
const buying = (number, gone = 0) => ({ phase: 'buy', number, phase_ticks: 960, clock: 960 - gone });

test("the banner says won or lost for the player's team, and gives the server's reason", () => {
  for (const [reason, detail] of Object.entries(rules.reasons)) {
    const round = { phase: 'over', winner: 1, reason };
    assert.deepEqual(roundBanner(stateWith({ round }, { seat: 4 })), { title: 'Round lost', detail, tone: 'enemy' });
    assert.deepEqual(roundBanner(stateWith({ round }, { seat: 5 })), { title: 'Round won', detail, tone: 'friend' });
  }
  assert.equal(roundBanner(stateWith()), null);
});

test('a spectator is told which team won, and never a side', () => {
  const banner = roundBanner(spectatorWith({ round: { phase: 'over', winner: 1, reason: 'elimination' } }));
  assert.equal(banner.title, 'Team 2 won the round');
  assert.equal(roundStartBanner(spectatorWith({ round: buying(1) })), null);
});

test("the result puts the player's score first", () => {
  const end = { round: { phase: 'result', winner: 0, reason: 'time' }, score: [13, 12] };
  assert.deepEqual(matchBanner(stateWith(end)), { title: 'Victory', detail: '13 – 12', tone: 'friend' });
  assert.deepEqual(matchBanner(stateWith(end, { seat: 7 })), { title: 'Defeat', detail: '12 – 13', tone: 'enemy' });
  assert.equal(roundBanner(stateWith(end)), null);
});

test('the opening banner names the round and the side for the first three seconds of buying', () => {
  const card = roundStartBanner(stateWith({ round: buying(3, 191), me: { side: 'defence' } }));
  assert.equal(card.title, 'Round 3');
  assert.match(card.detail, /^Defend/);
  assert.equal(roundStartBanner(stateWith({ round: buying(3, 192) })), null);
  assert.equal(roundStartBanner(stateWith({ round: { clock: 6400 } })), null);
});

test('the opening banner says half-time and match point', () => {
  const note = (...score) => roundStartBanner(stateWith({ round: buying(score[0] + score[1] + 1), score })).note;
  assert.equal(note(2, 1), '');
  assert.equal(note(6, 5), 'Last round of the half');
  assert.equal(note(6, 6), 'Half-time: sides swapped');
  assert.equal(note(12, 0), 'Half-time: sides swapped · Match point');
  assert.equal(note(9, 12), 'Enemy match point');
  assert.equal(note(12, 12), 'Final round');
});

test('a plant is announced briefly, with what to do about it', () => {
  const banner = (clock, side) =>
    plantBanner(stateWith({ round: { phase: 'planted', phase_ticks: 2880, clock }, me: { side } }));
  assert.equal(banner(2880, 'attack').detail, 'Guard it');
  assert.equal(banner(2800, 'defence').detail, 'Defuse it');
  assert.equal(banner(2000, 'defence'), null);
});

test('the prompt repeats the banner, even to the dead and to one whose bot is playing', () => {
  for (const control of ['you', 'dead', 'bot']) {
    assert.equal(
      prompt({ round: { phase: 'over', winner: 0, reason: 'blast' }, link: { control } }),
      'Round won · Spike detonated',
    );
  }
});

test('a newcomer is told that a bot is playing, then to capture the mouse, then nothing', () => {
  assert.match(prompt({ link: { control: 'bot' } }, { captured: false }), /^A bot is playing for you · click or move/);
  assert.equal(prompt({}, { captured: false }), 'Click to capture the mouse');
  assert.equal(prompt({}, { captured: false, touch: true }), null);
  assert.equal(prompt({}), null);
});

test('the prompt offers what is within reach, until it is being done', () => {
  assert.equal(prompt({ me: { interaction: 'defuse', pick_up: 'vandal' } }), 'Hold [interact] to defuse the spike');
  assert.equal(prompt({ me: { pick_up: 'vandal' } }), '[pickUp] to pick up the Vandal');
  assert.equal(prompt({ me: { interaction: 'plant', action: 'plant' } }), null);
});

test('the dead are told whom they follow, and of a takeover only when there is one', () => {
  const following = (can_take_over) => prompt({ link: { control: 'dead', can_take_over }, me: { seat: 2 } });
  assert.equal(following(false), 'Following Seat 2 · [watchNext] next');
  assert.equal(following(true), 'Following Seat 2 · [watchNext] next · [takeOver] take over');
  assert.match(prompt({ link: { control: 'dead' }, me: { action: 'dead' } }), /^You are dead/);
});

test('the buy phase offers the shop, then counts who is awaited', () => {
  assert.equal(prompt({ round: buying(3) }), '[buy] buy · [ready] ready');
  assert.equal(prompt({ round: buying(3), link: { ready: true, unready: 2 } }), 'Ready · waiting for 2 players');
  assert.equal(prompt({ round: buying(3), link: { ready: true, unready: 0 } }), 'Ready');
});

test('a frozen scene gives no prompt while disconnected', () => {
  assert.equal(prompt({ me: { interaction: 'plant' } }, { connection: 'reconnecting' }), null);
});

test('callouts and the minimap go by place name', () => {
  const place = map.places.findIndex(({ role }) => role === 'site');
  const { name, centre } = map.places[place];
  assert.equal(calloutText({ call: 'enemy', place, count: 3 }, map), `3 enemies at ${name}`);
  assert.equal(calloutText({ call: 'enemy', place, count: 1 }, map), `Enemy at ${name}`);
  assert.equal(placeName({ map, rules, eye: { x: centre.x / rules.unit, y: centre.y / rules.unit } }), name);
});

test('each tip is shown once, when it is relevant, and not again on a later visit', () => {
  const storage = memoryStorage();
  const visit = (changes) => {
    const tips = new Tips(new Settings(storage));
    const seconds = Array.from({ length: 120 }, (_, second) =>
      plain(tips.current(stateWith(changes, { now: second * 1000 }))),
    );
    return seconds.filter((text, second) => text && text !== seconds[second - 1]);
  };
  assert.deepEqual(visit({ round: buying(1), link: { control: 'bot' } }), []);
  const [first, second, ...rest] = visit({ round: buying(1) });
  assert.match(first, /to move/);
  assert.match(second, /opens the shop/);
  assert.deepEqual(rest, []);
  assert.deepEqual(visit({ round: buying(2) }), []);
  assert.match(visit({ spike: { carrier: 0 } })[0], /You have the spike/);
});

test('a tip goes when it is no longer relevant, unless a single event triggered it', () => {
  const shown = (...moments) => {
    const settings = new Settings(memoryStorage());
    settings.set('lessonsSeen', ['move']);
    const tips = new Tips(settings);
    return moments.map((moment) => plain(tips.current(moment)) !== null);
  };
  const [shopping, playing] = [stateWith({ round: buying(2) }), stateWith()];
  assert.deepEqual(shown(shopping, shopping, playing), [true, true, false]);
  const hearing = stateWith({}, { scene: { sounds: [{ seat: null, noise: 'step' }] } });
  assert.deepEqual(shown(hearing, playing), [true, true]);
});

test('on a phone a tip waits while an enemy is in sight', () => {
  const tips = new Tips(new Settings(memoryStorage()));
  const tip = (...bodies) => plain(tips.current(stateWith({}, { touch: true, scene: { bodies } })));
  assert.equal(tip({ friendly: false, action: 'idle' }), null);
  assert.match(tip({ friendly: true, action: 'idle' }, { friendly: false, action: 'dead' }), /left stick/);
});

test('the best player is judged on damage and assists as well as kills', () => {
  const score = (seat, kills, assists, damage, deaths = 5) => ({ seat, kills, assists, damage, deaths });
  const order = ranked([score(0, 10, 0, 900), score(1, 9, 6, 1700), score(2, 10, 0, 900, 2)]).map(({ seat }) => seat);
  assert.deepEqual(order, [1, 2, 0]);
});

test('clocks and credits are written the usual way', () => {
  assert.deepEqual([100, 60, 9].map(clockText), ['1:40', '1:00', '0:09']);
  assert.deepEqual([0, 800, 2900].map(creditsText), ['0', '800', '2,900']);
});

test("the player's own death is announced for a moment, and a teammate's is not", () => {
  const banner = (victim, age) => deathBanner(stateWith({ link: { control: 'dead' }, feed: [{ victim, age }] }));
  assert.equal(banner(0, 10).title, 'You died');
  assert.deepEqual([banner(0, 3 * rules.ticks_per_second), banner(1, 10)], [null, null]);
});

test('the recap of a bot that was taken over stays that of the bot when the view moves on', () => {
  const tracker = new RecapTracker();
  const players = Array.from({ length: 10 }, (_, seat) => ({ seat, agent: 'ember' }));
  const [own, bots] = [5, 6].map((killer, id) => ({ id, killer, victim: id * 2 }));
  const said = (control, seat, feed, recap) => {
    const text = tracker.recap(stateWith({ link: { control }, me: { seat }, players, feed, recap }));
    return text && [text.death.title, ...text.duels.map(({ name }) => name)];
  };
  assert.deepEqual(said('dead', 2, [own], [{ seat: 5 }]), ['Killed by Seat 5', 'Seat 5']);
  assert.equal(said('you', 2, [own], []), null);
  assert.deepEqual(said('dead', 2, [own, bots], [{ seat: 6 }]), ['Killed by Seat 6', 'Seat 6']);
  assert.deepEqual(said('dead', 3, [own, bots], [{ seat: 5 }]), ['Killed by Seat 6', 'Seat 6']);
});

test('the recap tells a fall from the spike', () => {
  const titleOf = (fall) => {
    const feed = [{ id: 1, killer: null, victim: 0, weapon: null, ability: null, fall }];
    return new RecapTracker().recap(stateWith({ link: { control: 'dead' }, feed, recap: [] })).death.title;
  };
  assert.deepEqual([true, false].map(titleOf), ['You fell', 'Killed by the spike']);
});
