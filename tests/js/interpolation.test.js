// Interpolation of other players and entities, and the jitter buffer.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { SnapshotBuffer } from '../../static/shooter/net/snapshot-buffer.js';
import { TestClient, TICK, UNIT, seededRandom } from './support/seat.js';

const enemyAt = (x, more) => [{ seat: 5, x: x * UNIT, y: 500 * UNIT, ...more }];

/** An enemy runs east at a unit a tick. */
function watchRunner(client, milliseconds, framesPerSecond = 64) {
  return client.run(milliseconds, { framesPerSecond, eachTick: (tick) => void (client.world.bodies = enemyAt(tick)) });
}

/** Plays twelve seconds of snapshots, each late by `lateness(tick)`, and gives each frame's figures. */
function playBack(lateness) {
  const snapshots = new SnapshotBuffer(TICK);
  const frames = [];
  let [tick, arrival] = [0, 0];
  for (let now = 0; now < 12_000; now += 10) {
    for (; arrival <= now; arrival = Math.max(arrival, ++tick * TICK + lateness(tick)))
      snapshots.add({ round: { tick } }, arrival);
    const before = snapshots.drawn;
    const { fraction } = snapshots.advance(now, 10);
    frames.push({ rate: ((snapshots.drawn - before) * TICK) / 10, delay: snapshots.delay, extrapolated: fraction > 1 });
  }
  return frames;
}

test('on a steady link others are drawn two ticks in the past, between snapshots', () => {
  const [body] = watchRunner(new TestClient(), 1000 + TICK / 4, 256).bodies;
  assert.deepEqual([body.x, Math.round(body.speed), body.heading, body.friendly], [62.25, 64, 0, false]);
});

test('jitter lengthens the delay, and calm shortens it, on a clock that stays within 2% of real time', () => {
  const random = seededRandom(1);
  const frames = playBack((tick) => (tick > 64 && tick < 400 ? random() * 40 : 0));
  const jittery = frames.slice(400, 600);
  assert.ok(jittery.every(({ delay }) => delay > 3 && delay < 3.6));
  assert.ok(jittery.filter(({ extrapolated }) => extrapolated).length < 10);
  assert.equal(frames.at(-1).delay, 2);
  for (const { rate } of frames.slice(300)) assert.ok(Math.abs(rate - 1) < 0.0201, `the clock ran at ${rate}`);
});

test('after the server has stood still, the clock is set again', () => {
  const frames = playBack((tick) => (tick > 64 ? 3000 : 0));
  assert.ok(frames.slice(650).every(({ rate, extrapolated }) => Math.abs(rate - 1) < 0.0201 && !extrapolated));
});

test('a missing snapshot is extrapolated for one interval, then held; the jump after it is counted', () => {
  const client = new TestClient();
  watchRunner(client, 1000);
  client.silent = true;
  const xs = [1, 2, 3, 4, 5].map(() => watchRunner(client, TICK).bodies[0].x);
  assert.deepEqual(xs, [63, 64, 65, 65, 65]);
  watchRunner(client, 400);
  assert.equal(client.stats.read(client.now).jumps.restarted, 0);
  client.silent = false;
  watchRunner(client, TICK);
  assert.equal(client.stats.read(client.now).jumps.restarted, 1);
});

test('a teleport is not interpolated, and a turn through east goes the short way', () => {
  const client = new TestClient();
  const seen = [];
  for (const bodies of [enemyAt(300, { yaw: 65000 }), enemyAt(300, { yaw: 500 }), enemyAt(500)]) {
    client.world.bodies = bodies;
    for (let frame = 0; frame < 20; frame++)
      seen.push(...client.run(4, { framesPerSecond: 250 }).bodies.map((body) => ({ ...body })));
  }
  assert.deepEqual(new Set(seen.map(({ x }) => x)), new Set([300, 500]));
  assert.ok(seen.every(({ yaw }) => Math.cos(yaw) > 0.99));
});

test('an enemy who comes into sight in mid-jump or mid-crouch is first drawn in that pose', () => {
  const client = new TestClient();
  client.world.bodies = enemyAt(300);
  client.run(100);
  client.world.bodies = [];
  client.run(100);
  client.world.bodies = enemyAt(300, { z: 15 * UNIT, crouch: 16, pitch: -4096, airborne: true });
  while (client.run(4, { framesPerSecond: 250 }).bodies.length === 0);
  const [{ z, crouch, pitch, airborne, landedAge }] = client.scene.bodies;
  assert.deepEqual([z, crouch, pitch, airborne, landedAge], [15, 0.5, -Math.PI / 8, true, Infinity]);
});

test('height, pitch and crouch are interpolated between snapshots, and a landing is timed', () => {
  const client = new TestClient();
  const eachTick = (tick) =>
    void (client.world.bodies = enemyAt(300, { z: tick * UNIT, crouch: tick, pitch: -tick * 512, airborne: true }));
  const [{ z, crouch, pitch }] = client.run(10.5 * TICK, { framesPerSecond: 128, eachTick }).bodies;
  assert.deepEqual([z, crouch * 32, (pitch * 64) / Math.PI], [8.5, 8.5, -8.5]);
  client.world.bodies = enemyAt(300);
  const [{ landedAge }] = client.run(500).bodies;
  assert.ok(landedAge > 400 && landedAge < 500);
});

test('a body fades and grows in over 100 ms, and leaves an outline that dims over a second', () => {
  const client = new TestClient();
  client.world.bodies = enemyAt(300, { action: 'reload' });
  const first = { ...client.run(3 * TICK).bodies[0] };
  assert.ok(first.opacity === 0.7 && first.scale < 1 && first.actionAge === Infinity);
  const [settled] = client.run(110).bodies;
  assert.deepEqual([settled.opacity, settled.scale], [1, 1]);

  client.world.bodies = [];
  const { bodies, outlines } = client.run(500 + 2 * TICK);
  assert.deepEqual([bodies, outlines[0].x, outlines[0].opacity], [[], 300, 0.5]);
  assert.deepEqual(client.run(500).outlines, []);
});

test('a body slides in only from where it was lately seen nearby', () => {
  const reappears = (away, x) => {
    const client = new TestClient();
    for (const [bodies, milliseconds] of [
      [enemyAt(300), 200],
      [[], away],
      [enemyAt(x), 3 * TICK],
    ]) {
      client.world.bodies = bodies;
      client.run(milliseconds);
    }
    return client.scene.bodies[0].x;
  };
  assert.deepEqual([reappears(100, 310), reappears(800, 310), reappears(100, 400)], [300, 310, 400]);
});

test("entities are in the scene's units, and a preview is not delayed", () => {
  const client = new TestClient();
  const smoke = (age) => ({ id: 1, kind: 'smoke', x: age * UNIT, size: 80 * UNIT, age, life: 64 });
  client.run(500, {
    eachTick: (tick) => void (client.world.things = [smoke(tick), { id: 2, preview: true, x: tick * UNIT }]),
  });
  const shown = client.scene.entities.map(({ x, size, age, life }) => [x, size, age, life]);
  assert.deepEqual(shown, [
    [30, 80, 30 * TICK, 1000],
    [32, 0, 0, Infinity],
  ]);
});

test('an event is given once, and those that a frozen page reads late have expired', () => {
  const client = new TestClient();
  client.receive({ hits: [{ damage: 40 }] });
  assert.deepEqual([client.frame().hits.length, client.frame().hits.length], [1, 0]);
  client.now = 60_000;
  for (client.tick = 1; client.tick <= 48; client.tick++) client.receive({ sounds: [{}] });
  client.tick = 60_000 / TICK;
  client.receive();
  assert.deepEqual(client.frame().sounds, []);
});
