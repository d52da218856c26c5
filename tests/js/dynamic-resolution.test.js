import assert from 'node:assert/strict';
import { test } from 'node:test';
import { DynamicResolution } from '../../static/shooter/draw/dynamic-resolution.js';

const VSYNC = 1000 / 60;

function resolutionFor(width, height) {
  const resolution = new DynamicResolution(10);
  resolution.fit(width, height);
  return resolution;
}

/** Plays a machine whose costs are milliseconds for a million pixels, and gives the widths that it went through. */
function play(resolution, seconds, { drawing, otherWork = 0, refresh = VSYNC }) {
  const widths = [resolution.width];
  for (let clock = 0; clock < seconds * 1000;) {
    const millions = (resolution.width * resolution.height) / 1e6;
    const interval = Math.ceil(((drawing + otherWork) * millions) / refresh) * refresh;
    resolution.record(interval, drawing * millions);
    clock += interval;
    if (resolution.width !== widths.at(-1)) widths.push(resolution.width);
  }
  return widths;
}

test("a quick machine climbs to the screen's own resolution, and no further", () => {
  assert.deepEqual(play(resolutionFor(1920, 1080), 60, { drawing: 2 }), [960, 1280, 1600, 1920]);
});

test('it does not try a level that the drawing alone would not leave time for', () => {
  assert.deepEqual(play(resolutionFor(1920, 1080), 60, { drawing: 9 }), [960, 1280]);
});

test('a slow machine drops until its frames are on time', () => {
  assert.deepEqual(play(resolutionFor(1920, 1080), 60, { drawing: 60 }), [960, 800, 640]);
});

test('a level that is slow for a reason outside the drawing is retried ever more rarely', () => {
  const resolution = resolutionFor(1920, 1080);
  const machine = { drawing: 3, otherWork: 10 };
  assert.deepEqual(play(resolution, 15, machine), [960, 1280, 1600, 1280]);
  play(resolution, 600, machine);
  assert.deepEqual(play(resolution, 600, machine), [1280]);
});

test('it climbs back after each busy period, however many there are', () => {
  const resolution = resolutionFor(1280, 720);
  for (let period = 0; period < 5; period++) {
    assert.equal(play(resolution, 90, { drawing: 4 }).at(-1), 1280);
    assert.equal(play(resolution, 5, { drawing: 25 }).at(-1), 960);
  }
});

test('hitches do not cost a level', () => {
  const resolution = resolutionFor(960, 540);
  for (let frame = 0; frame < 600; frame++) resolution.record(frame % 15 === 0 ? 100 : VSYNC, 8);
  assert.equal(resolution.width, 960);
});

test('a browser that holds itself to 30 frames a second keeps a sharp picture', () => {
  assert.deepEqual(play(resolutionFor(1920, 1080), 60, { drawing: 6, refresh: 1000 / 30 }), [960]);
});

test('any shape of screen keeps its shape, and ends at its own size', () => {
  for (const [width, height] of [
    [3440, 1440],
    [1024, 768],
    [701, 1203],
    [300, 200],
  ]) {
    const resolution = resolutionFor(width, height);
    assert.ok(Math.abs(resolution.width / resolution.height / (width / height) - 1) < 0.005);
    play(resolution, 20, { drawing: 1 });
    assert.deepEqual([resolution.width, resolution.height], [width, height]);
  }
});

test('a window that shrinks is followed at once, and its next drop is a real one', () => {
  const resolution = resolutionFor(1920, 1080);
  play(resolution, 20, { drawing: 1 });
  resolution.fit(800, 450);
  assert.deepEqual(play(resolution, 2, { drawing: 60 }), [800, 640]);
});

test('a picture that was small is sharp as soon as it is enlarged', () => {
  const resolution = resolutionFor(400, 225);
  resolution.fit(960, 540);
  assert.equal(resolution.width, 960);
});

test('on a 144 Hz display it climbs only as far as that rate holds, but never drops below 960 for it', () => {
  const refresh = 1000 / 144;
  assert.deepEqual(play(resolutionFor(1920, 1080), 60, { drawing: 2, refresh }), [960, 1280, 1600, 1920]);
  assert.deepEqual(play(resolutionFor(1920, 1080), 60, { drawing: 4, refresh }), [960, 1280]);
  assert.deepEqual(play(resolutionFor(1920, 1080), 60, { drawing: 20, refresh }), [960]);
});

test("a fixed resolution holds however slow the frames are, up to the screen's own", () => {
  const resolution = resolutionFor(1920, 1080);
  resolution.fix(720);
  assert.deepEqual(play(resolution, 60, { drawing: 60 }), [1280]);
  resolution.fix(2160);
  assert.deepEqual([resolution.width, resolution.height], [1920, 1080]);
  resolution.fix(0);
  assert.deepEqual(play(resolution, 60, { drawing: 60 }), [960, 800, 640]);
});
