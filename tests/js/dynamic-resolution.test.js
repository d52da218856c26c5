import assert from 'node:assert/strict';
import { test } from 'node:test';
import { DynamicResolution } from '../../static/shooter/draw/dynamic-resolution.js';

const VSYNC = 1000 / 60;

function ladderFor(width, height) {
  const ladder = new DynamicResolution(10);
  ladder.fit(width, height);
  return ladder;
}

/** Plays a machine whose costs are milliseconds for a million pixels, and gives the widths that it went through. */
function play(ladder, seconds, { drawing, unseen = 0, refresh = VSYNC }) {
  const widths = [ladder.width];
  for (let clock = 0; clock < seconds * 1000;) {
    const millions = (ladder.width * ladder.height) / 1e6;
    const interval = Math.ceil(((drawing + unseen) * millions) / refresh) * refresh;
    ladder.record(interval, drawing * millions);
    clock += interval;
    if (ladder.width !== widths.at(-1)) widths.push(ladder.width);
  }
  return widths;
}

test("a quick machine climbs to the screen's own resolution, and no further", () => {
  assert.deepEqual(play(ladderFor(1920, 1080), 60, { drawing: 2 }), [960, 1280, 1600, 1920]);
});

test('it does not try a rung that the drawing alone would not leave time for', () => {
  assert.deepEqual(play(ladderFor(1920, 1080), 60, { drawing: 9 }), [960, 1280]);
});

test('a slow machine drops until its frames are on time', () => {
  assert.deepEqual(play(ladderFor(1920, 1080), 60, { drawing: 60 }), [960, 800, 640]);
});

test('a rung that is slow for a reason outside the drawing is retried ever more rarely', () => {
  const ladder = ladderFor(1920, 1080);
  const machine = { drawing: 3, unseen: 10 };
  assert.deepEqual(play(ladder, 15, machine), [960, 1280, 1600, 1280]);
  play(ladder, 600, machine);
  assert.deepEqual(play(ladder, 600, machine), [1280]);
});

test('it climbs back after each busy spell, however many there are', () => {
  const ladder = ladderFor(1280, 720);
  for (let spell = 0; spell < 5; spell++) {
    assert.equal(play(ladder, 90, { drawing: 4 }).at(-1), 1280);
    assert.equal(play(ladder, 5, { drawing: 25 }).at(-1), 960);
  }
});

test('hitches do not cost a rung', () => {
  const ladder = ladderFor(960, 540);
  for (let frame = 0; frame < 600; frame++) ladder.record(frame % 15 === 0 ? 100 : VSYNC, 8);
  assert.equal(ladder.width, 960);
});

test('a browser that holds itself to 30 frames a second keeps a sharp picture', () => {
  assert.deepEqual(play(ladderFor(1920, 1080), 60, { drawing: 6, refresh: 1000 / 30 }), [960]);
});

test('any shape of screen keeps its shape, and ends at its own size', () => {
  for (const [width, height] of [
    [3440, 1440],
    [1024, 768],
    [701, 1203],
    [300, 200],
  ]) {
    const ladder = ladderFor(width, height);
    assert.ok(Math.abs(ladder.width / ladder.height / (width / height) - 1) < 0.005);
    play(ladder, 20, { drawing: 1 });
    assert.deepEqual([ladder.width, ladder.height], [width, height]);
  }
});

test('a window that shrinks is followed at once, and its next drop is a real one', () => {
  const ladder = ladderFor(1920, 1080);
  play(ladder, 20, { drawing: 1 });
  ladder.fit(800, 450);
  assert.deepEqual(play(ladder, 2, { drawing: 60 }), [800, 640]);
});
