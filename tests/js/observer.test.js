// The observer page's feed, playback and automatic camera, on a recorded match that is handed over frame by frame.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { Replay } from '../../static/shooter/replay/file.js';
import { LiveMatch } from '../../static/shooter/replay/live/feed.js';
import { LivePlayback } from '../../static/shooter/replay/live/playback.js';
import { SceneBuilder } from '../../static/shooter/replay/scene-builder.js';

const SECOND = 64;
const FRAME_MILLISECONDS = 62.5;

const FRAMES = [];
const { header } = new (class extends Replay {
  add(encoded, isKey) {
    FRAMES.push({ encoded, isKey });
    super.add(encoded, isKey);
  }
})(readFileSync(new URL('../data/version-1.replay', import.meta.url)));
const KILLS = header.rounds.flatMap((round) => round.kills);

/** `arrive` hands over the next frames, and `play` also lets as much time pass. Both say whether any are left. */
function observe({ from = 0, delay = 60 } = {}) {
  const match = new LiveMatch(header);
  // Version 1 has each seat's team only in its header.
  match.header.players.push(...header.players);
  let next = FRAMES.findIndex(({ isKey }, index) => isKey && index >= from);
  function arrive(count = 1) {
    for (const { encoded, isKey } of FRAMES.slice(next, (next += count))) {
      if (isKey) match.expectKeyFrame({ roster: header.players, attackers: 0 });
      match.receive(encoded);
    }
    return next < FRAMES.length;
  }
  arrive(40);
  const playback = new LivePlayback(match, delay);
  function play(count = 1) {
    let hasMore = true;
    for (let step = 0; step < count; step++) {
      hasMore = arrive();
      playback.advance(FRAME_MILLISECONDS);
    }
    return hasMore;
  }
  return { match, playback, arrive, play, secondsBehind: () => (match.lastTick - playback.tick) / SECOND };
}

test('the camera is with the killer or the victim for most kills, and seldom cuts', (t) => {
  const { match, playback, play } = observe();
  const cuts = [];
  let [shown, seat, tick] = [0, playback.seat, playback.tick];
  while (play()) {
    const happened = KILLS.filter((kill) => tick < kill.tick && kill.tick <= playback.tick);
    shown += happened.filter(({ killer, victim }) => killer === seat || victim === seat).length;
    if (playback.seat !== seat) {
      assert.ok(match.at(playback.tick).from.players[playback.seat].alive, 'it cuts only to the living');
      cuts.push(playback.tick);
    }
    ({ seat, tick } = playback);
  }
  const secondsPerCut = tick / SECOND / cuts.length;
  t.diagnostic(`${shown} of ${KILLS.length} kills shown, and a cut every ${secondsPerCut.toFixed(1)} s`);
  assert.ok(shown >= 0.7 * KILLS.length && secondsPerCut > 5);
  assert.ok(cuts.every((cut, index) => index === 0 || cut - cuts[index - 1] >= SECOND));
});

test('choosing a player switches the camera to manual, until it is switched back', () => {
  const { playback, play } = observe();
  const chosen = (playback.seat = (playback.seat + 1) % 10);
  play(1000);
  assert.deepEqual([playback.seat, playback.isAutomatic], [chosen, false]);
  playback.toggleAutomatic();
  const followed = new Set(Array.from({ length: 1000 }, () => play() && playback.seat));
  assert.ok(playback.isAutomatic && followed.size > 1);
});

test('an observer who joins in a later round gets its kills and a scene that can be drawn', () => {
  const { match, playback, play } = observe({ from: FRAMES.length / 2 });
  const [firstTick, sceneBuilder] = [match.firstTick, new SceneBuilder(match)];
  while (play(8)) assert.equal(sceneBuilder.build(playback, 16).scene.view.round.number, playback.round.number);
  const later = (kills) => kills.filter(({ tick }) => tick > firstTick + 1);
  const pairs = (kills) => later(kills).map(({ killer, victim }) => [killer, victim]);
  assert.ok(later(KILLS).length > 10);
  assert.deepEqual(pairs(match.header.rounds.flatMap((round) => round.kills)), pairs(KILLS));
});

test('playback stays two seconds behind the feed through a stall and a hidden tab, and less with no delay', () => {
  const { playback, arrive, play, secondsBehind } = observe();
  for (let frame = 0; frame < 80; frame++) playback.advance(FRAME_MILLISECONDS);
  assert.ok(playback.ended && playback.isLive);
  play(800);
  assert.ok(Math.abs(secondsBehind() - 2) < 0.1, secondsBehind());
  arrive(1000);
  play();
  assert.deepEqual([secondsBehind(), playback.isLive], [2, true]);
  assert.equal(observe({ delay: 0 }).secondsBehind(), 0.25);
});

test('the observer can go back to a kill, stays behind, and returns to live', () => {
  const { playback, play, secondsBehind } = observe();
  while (playback.tick < KILLS[0].tick + SECOND / 2) play();
  playback.stepKill(-1);
  const behind = secondsBehind();
  play(32);
  assert.ok(behind > 4 && secondsBehind() === behind && !playback.isLive && playback.isAutomatic);
  assert.ok(KILLS.slice(0, 2).some(({ killer }) => killer === playback.seat));
  playback.goLive();
  assert.deepEqual([secondsBehind(), playback.isLive], [2, true]);
});
