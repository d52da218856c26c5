// Everybody else, a little in the past.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Timeline } from '../../static/shooter/net/timeline.js';
import { Rig, TICK, UNIT, rolls } from './support/seat.js';

const enemyAt = (x, more) => [{ seat: 5, x: x * UNIT, y: 500 * UNIT, ...more }];

/** An enemy runs east at a unit a tick. */
function watchRunner(rig, milliseconds, framesPerSecond = 64) {
  return rig.run(milliseconds, { framesPerSecond, eachTick: (tick) => void (rig.world.bodies = enemyAt(tick)) });
}

/** Plays twelve seconds of snapshots, each late by `lateness(tick)`, and gives each frame's figures. */
function playBack(lateness) {
  const timeline = new Timeline(TICK);
  const frames = [];
  let [tick, arrival] = [0, 0];
  for (let now = 0; now < 12_000; now += 10) {
    for (; arrival <= now; arrival = Math.max(arrival, ++tick * TICK + lateness(tick)))
      timeline.add({ round: { tick } }, arrival);
    const before = timeline.drawn;
    const { fraction } = timeline.advance(now, 10);
    frames.push({ rate: ((timeline.drawn - before) * TICK) / 10, delay: timeline.delay, carried: fraction > 1 });
  }
  return frames;
}

test('on a steady link others are drawn two ticks in the past, between snapshots', () => {
  const [body] = watchRunner(new Rig(), 1000 + TICK / 4, 256).bodies;
  assert.deepEqual([body.x, Math.round(body.speed), body.heading, body.friendly], [62.25, 64, 0, false]);
});

test('jitter lengthens the delay, and calm shortens it, on a clock that stays within 2% of real time', () => {
  const roll = rolls(1);
  const frames = playBack((tick) => (tick > 64 && tick < 400 ? roll() * 40 : 0));
  const jittery = frames.slice(400, 600);
  assert.ok(jittery.every(({ delay }) => delay > 3 && delay < 3.6));
  assert.ok(jittery.filter(({ carried }) => carried).length < 10);
  assert.equal(frames.at(-1).delay, 2);
  for (const { rate } of frames.slice(300)) assert.ok(Math.abs(rate - 1) < 0.0201, `the clock ran at ${rate}`);
});

test('after the server has stood still, the clock is set again', () => {
  const frames = playBack((tick) => (tick > 64 ? 3000 : 0));
  assert.ok(frames.slice(650).every(({ rate, carried }) => Math.abs(rate - 1) < 0.0201 && !carried));
});

test('a missing snapshot is carried for one interval, then held; the jump after it is counted', () => {
  const rig = new Rig();
  watchRunner(rig, 1000);
  rig.silent = true;
  const xs = [1, 2, 3, 4, 5].map(() => watchRunner(rig, TICK).bodies[0].x);
  assert.deepEqual(xs, [63, 64, 65, 65, 65]);
  watchRunner(rig, 400);
  assert.equal(rig.meters.read(rig.now).jumps.restarted, 0);
  rig.silent = false;
  watchRunner(rig, TICK);
  assert.equal(rig.meters.read(rig.now).jumps.restarted, 1);
});

test('a blink is not drawn on the way, and a turn through east goes the short way', () => {
  const rig = new Rig();
  const seen = [];
  for (const bodies of [enemyAt(300, { yaw: 65000 }), enemyAt(300, { yaw: 500 }), enemyAt(500)]) {
    rig.world.bodies = bodies;
    for (let frame = 0; frame < 20; frame++)
      seen.push(...rig.run(4, { framesPerSecond: 250 }).bodies.map((body) => ({ ...body })));
  }
  assert.deepEqual(new Set(seen.map(({ x }) => x)), new Set([300, 500]));
  assert.ok(seen.every(({ yaw }) => Math.cos(yaw) > 0.99));
});

test('a body fades and grows in over 100 ms, and leaves an outline that dims over a second', () => {
  const rig = new Rig();
  rig.world.bodies = enemyAt(300, { action: 'reload' });
  const first = { ...rig.run(3 * TICK).bodies[0] };
  assert.ok(first.opacity === 0.7 && first.scale < 1 && first.actionAge === Infinity);
  const [settled] = rig.run(110).bodies;
  assert.deepEqual([settled.opacity, settled.scale], [1, 1]);

  rig.world.bodies = [];
  const { bodies, outlines } = rig.run(500 + 2 * TICK);
  assert.deepEqual([bodies, outlines[0].x, outlines[0].opacity], [[], 300, 0.5]);
  assert.deepEqual(rig.run(500).outlines, []);
});

test('a body slides in only from where it was lately seen nearby', () => {
  const reappears = (away, x) => {
    const rig = new Rig();
    for (const [bodies, milliseconds] of [
      [enemyAt(300), 200],
      [[], away],
      [enemyAt(x), 3 * TICK],
    ]) {
      rig.world.bodies = bodies;
      rig.run(milliseconds);
    }
    return rig.scene.bodies[0].x;
  };
  assert.deepEqual([reappears(100, 310), reappears(800, 310), reappears(100, 400)], [300, 310, 400]);
});

test("things are in the scene's units, and a preview is not held back", () => {
  const rig = new Rig();
  const smoke = (age) => ({ id: 1, kind: 'smoke', x: age * UNIT, size: 80 * UNIT, age, life: 64 });
  rig.run(500, {
    eachTick: (tick) => void (rig.world.things = [smoke(tick), { id: 2, preview: true, x: tick * UNIT }]),
  });
  const shown = rig.scene.things.map(({ x, size, age, life }) => [x, size, age, life]);
  assert.deepEqual(shown, [
    [30, 80, 30 * TICK, 1000],
    [32, 0, 0, Infinity],
  ]);
});

test('an event is given once, and those that a frozen page reads late have expired', () => {
  const rig = new Rig();
  rig.receive({ hits: [{ damage: 40 }] });
  assert.deepEqual([rig.frame().hits.length, rig.frame().hits.length], [1, 0]);
  rig.now = 60_000;
  for (rig.tick = 1; rig.tick <= 48; rig.tick++) rig.receive({ sounds: [{}] });
  rig.tick = 60_000 / TICK;
  rig.receive();
  assert.deepEqual(rig.frame().sounds, []);
});
