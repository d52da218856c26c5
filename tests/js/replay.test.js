// The replays in `tests/data` are kept for ever, and never recorded again: whatever else changes, they must still play.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { terrainOf } from '../../static/shooter/net/terrain.js';
import { toRadians } from '../../static/shooter/net/units.js';
import { SceneBuilder } from '../../static/shooter/replay/scene-builder.js';
import { Replay } from '../../static/shooter/replay/file.js';
import { Playback } from '../../static/shooter/replay/playback.js';
import { upgradeHeader } from '../../static/shooter/replay/upgrade.js';

const BYTES = readFileSync(new URL('../data/version-1.replay', import.meta.url));
const HEADER_END = BYTES.indexOf(10) + 1;
const SECOND = 64;
/** In levels, row by row. */
const CRATE_HEIGHTS = '232222323332232322222332222223223332322323';
const RECORDED = { score: [4, 5], kills: 61, shots: 834 };

function open(bytes = BYTES) {
  const replay = new Replay(bytes);
  const [playback, sceneBuilder] = [new Playback(replay), new SceneBuilder(replay)];
  const kills = replay.header.rounds.flatMap((round) => round.kills);
  return { replay, playback, kills, build: () => sceneBuilder.build(playback, 16).scene };
}

/** Whole numbers below a bound, the same on every run. */
function randomIntegers(seed) {
  return (bound) => (seed = (seed * 48271) % 2147483647) % bound;
}

test('the version 1 replay plays through, with the kills and the score that it was recorded with', () => {
  const { playback, kills, build } = open();
  const seen = new Map();
  let [scene, shots] = [build(), 0];
  while (!playback.ended) {
    playback.advance(100);
    scene = build();
    const { round, feed } = scene.view;
    for (const { id, killer, victim } of feed) seen.set(id, [killer, victim]);
    assert.ok(
      [scene.eye, ...scene.bodies, ...scene.entities].every(({ x, y, z, yaw, pitch }) =>
        Number.isFinite(x + y + z + yaw + pitch),
      ),
    );
    assert.ok(scene.eye.z === 32 && scene.bodies.every(({ z, crouch }) => z === 0 && crouch === 0));
    assert.equal(round.number, playback.round.number);
    shots += scene.tracers.length;
  }
  assert.deepEqual(
    [...seen.values()],
    kills.map(({ killer, victim }) => [killer, victim]),
  );
  assert.deepEqual({ score: scene.view.teams.map(({ score }) => score), kills: seen.size, shots }, RECORDED);
  assert.ok(playback.paused);
});

test('the version 2 replay plays through, with its heights, pitch, crouching and recoil', () => {
  const { replay, playback, kills, build } = open(readFileSync(new URL('../data/version-2.replay', import.meta.url)));
  const terrain = terrainOf(replay.header.map);
  const seen = new Set();
  let scene;
  while (!playback.ended) {
    playback.advance(250);
    const { eye, bodies, sounds, view } = (scene = build());
    for (const { x, y, z } of bodies)
      assert.ok(z > terrain.heightAt(x, y) - 2, `a body is in the ground at ${x}, ${y}`);
    if (eye.feet > 0 && eye.z === eye.feet + 20) seen.add('crouched on high ground');
    if (view.me.recoil_pitch > 0 && eye.pitch > toRadians(view.me.pitch)) seen.add('recoil');
    if (bodies.some(({ pitch }) => pitch < 0)) seen.add('looking down');
    for (const { elevation } of sounds) seen.add(elevation);
  }
  assert.deepEqual(seen, new Set(['crouched on high ground', 'recoil', 'looking down', 'above', 'level', 'below']));
  assert.deepEqual([scene.view.teams.map(({ score }) => score), kills.length], [[5, 0], 30]);
});

test('the version 3 replay plays through, across two changes of field table', () => {
  const { replay, playback, kills, build } = open(readFileSync(new URL('../data/version-3.replay', import.meta.url)));
  const [first, second] = replay.header.earlier;
  assert.notDeepEqual(first.frame, second.frame);
  const rounds = new Set();
  while (!playback.ended) {
    playback.advance(500);
    rounds.add(build().view.round.number);
  }
  assert.deepEqual([...rounds], [1, 2, 3, 4, 5, 6, 7, 8, 9]);
  assert.deepEqual([...build().view.teams.map(({ score }) => score), kills.length], [4, 5, 64]);
  for (const kill of kills) {
    // Frames are four ticks apart, and there is one more as a round is decided. The upgrade came right after one of those.
    const endsRound = replay.header.rounds.some((round) => round.end_tick === kill.tick);
    playback.seek(kill.tick + (endsRound ? 0 : 3));
    const { eye, bodies, view } = build();
    assert.ok([eye, ...bodies].every(({ x, y }) => Number.isFinite(x + y)));
    assert.ok(
      view.feed.some(({ killer, victim }) => killer === kill.killer && victim === kill.victim),
      `the kill at tick ${kill.tick}`,
    );
  }
});

test('a snapshot made from the version 1 replay has every field that the live game sends today', () => {
  const { playback, kills, build } = open();
  playback.toKill(kills[1]);
  playback.skip(3.5);
  const { view } = build();
  const hello = JSON.parse(readFileSync(new URL('../data/hello.json', import.meta.url)));
  for (const { name, fields } of hello.snapshot) {
    assert.ok(view[name], name);
    for (const record of [view[name]].flat())
      for (const field of fields) assert.ok(field.name in record, `${name}.${field.name}`);
  }
});

test('a replay without heights gets those that its map has always been drawn with', () => {
  const header = JSON.parse(BYTES.subarray(0, HEADER_END));
  const { rows, heights, floor } = upgradeHeader(header).map;
  const crates = [...rows.join('')].flatMap((letter, tile) => (letter === 'x' ? heights.join('')[tile] : []));
  assert.deepEqual([crates.join(''), floor], [CRATE_HEIGHTS, rows]);
  const { map } = upgradeHeader({ ...header, map: { rows: ['#xam='], heights: ['#300#'] } });
  assert.deepEqual([map.heights, map.cover], [['#300#'], ['.3...']]);
});

test('seeking, forwards or back, shows what playing shows', () => {
  const [played, sought] = [open(), open()];
  const picture = ({ eye, bodies, entities, view }) =>
    structuredClone([
      eye,
      entities,
      view,
      bodies.map(({ seat, x, y, yaw, action, opacity }) => [seat, x, y, yaw, action, opacity]),
    ]);
  const samples = [];
  for (let frame = 0; frame < 3000; frame++) {
    played.playback.advance(70);
    const scene = played.build();
    if (frame % 97 === 0) samples.push([played.playback.tick, picture(scene)]);
  }
  for (const [tick, sample] of samples.reverse()) {
    sought.playback.seek(tick);
    const scene = sought.build();
    assert.deepEqual(picture(scene), sample);
    assert.deepEqual([scene.sounds, scene.tracers, scene.hits], [[], [], []]);
  }
});

test('a kill is confirmed to the killer once, at its own tick, at any frame rate', () => {
  for (const frameMilliseconds of [4, 16, 90]) {
    const { playback, kills, build } = open();
    playback.toKill(kills[0]);
    const confirmed = [];
    for (build(); playback.tick < kills[0].tick + 4;) {
      const before = playback.tick;
      playback.advance(frameMilliseconds);
      if (build().hits.some(({ fatal, bearing }) => fatal && bearing === null)) confirmed.push([before, playback.tick]);
    }
    assert.equal(confirmed.length, 1);
    assert.ok(confirmed[0][0] < kills[0].tick && kills[0].tick <= confirmed[0][1]);
  }
});

test('the view passes from a dead player to a living one, and comes back for the next round', () => {
  const { playback, kills, build } = open();
  const [{ tick, victim }] = kills;
  playback.seat = victim;
  playback.seek(tick + SECOND / 2);
  assert.deepEqual([build().seat, build().view.me.action], [victim, 'dead']);
  playback.skip(4);
  assert.notEqual(build().seat, victim);
  playback.stepRound(1);
  assert.equal(build().seat, victim);
});

test('enemies out of sight are silhouettes, or without x-ray are not there', () => {
  const { playback, build } = open();
  playback.seat = 0;
  const enemies = () =>
    build()
      .bodies.filter(({ seat }) => seat >= 5)
      .map(({ hidden }) => hidden);
  assert.deepEqual(enemies(), [true, true, true, true, true]);
  playback.xRay = false;
  assert.deepEqual(enemies(), []);
  playback.view = 'map';
  assert.deepEqual(enemies(), [false, false, false, false, false]);
});

test('stepping visits every kill and round, and comes back', () => {
  const { replay, playback, kills } = open();
  playback.paused = true;
  const ticks = [...new Set(kills.map(({ tick }) => tick - 3 * SECOND))];
  assert.deepEqual(
    ticks.map(() => (playback.stepKill(1), playback.tick)),
    ticks,
  );
  playback.stepKill(-1);
  assert.equal(playback.tick, ticks.at(-2));
  const numbers = replay.header.rounds.map(({ number }) => number).reverse();
  assert.deepEqual(
    numbers.map(() => (playback.stepRound(-1), playback.round.number)),
    numbers,
  );
});

test('a link brings back its moment, and a bad one does no harm', () => {
  const [one, other] = [open().playback, open().playback];
  Object.assign(one, { seat: 7, view: 'map' }).seek(9008);
  other.follow(one.link());
  assert.deepEqual([other.tick, other.seat, other.view], [9008, 7, 'map']);
  other.follow('#t=soon&seat=length&view=__proto__&%');
  assert.deepEqual([other.tick, other.seat, other.view], [9008, 7, 'map']);
  other.follow('#t=1e12');
  assert.ok(other.ended);
});

test('a file of a newer version is refused by name', () => {
  const newer = Buffer.from(BYTES.toString('latin1').replace('"version":1', '"version":9'), 'latin1');
  assert.throws(() => new Replay(newer), /newer version/);
});

test('seeded junk is read or refused with a reason, and never hangs or breaks the reader', () => {
  const random = randomIntegers(5);
  const outcomes = new Set();
  for (let attempt = 0; attempt < 300; attempt++) {
    const bytes = Uint8Array.from(BYTES.subarray(0, attempt % 5 === 0 ? random(BYTES.length) : undefined));
    const from = HEADER_END + random(BYTES.length - HEADER_END);
    for (let at = from, end = from + 1 + random(attempt % 2 ? 3 : 4000); at < end; at++) bytes[at] = random(256);
    try {
      const replay = new Replay(bytes);
      const near = (replay.lastTick * (from - HEADER_END)) / (BYTES.length - HEADER_END);
      for (let tick = near - 2000; tick < near + 2000; tick += 500)
        replay.eventsBetween(replay.at(tick).from.round.tick, tick);
      outcomes.add('read');
    } catch (error) {
      assert.ok(error instanceof RangeError || error instanceof SyntaxError, error.stack);
      outcomes.add('refused');
    }
  }
  assert.equal(outcomes.size, 2);
});
