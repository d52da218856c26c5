import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { hash01 } from '../../static/shooter/numbers.js';
import { MapLayout } from '../../static/shooter/draw/topdown/map-layout.js';
import { Visibility, sightRange } from '../../static/shooter/draw/topdown/visibility.js';
import { pictureSize } from '../../static/shooter/draw/topdown/background.js';
import { Viewport } from '../../static/shooter/draw/topdown/viewport.js';
import { TILE } from '../../static/shooter/draw/world/tile-map.js';

const { map, rules } = JSON.parse(readFileSync(new URL('../data/hello.json', import.meta.url)));
const layout = new MapLayout(map, rules);
const floor = layout.tiles.filter((tile) => tile.place);

const flatLayout = ({ rows, places }) =>
  new MapLayout(
    { rows, floor: rows, places, heights: rows.map((row) => row.replace(/[a-z]/g, '0').replaceAll('=', '#')) },
    rules,
  );

/** An empty hall, 400 units square inside its walls. */
const hall = flatLayout({
  rows: ['#'.repeat(12), ...Array(10).fill(`#${'a'.repeat(10)}#`), '#'.repeat(12)],
  places: [{ letter: 'a', role: 'lane', theme: 'plaza', centre: { x: 0, y: 0 } }],
});

/** Whether a point is inside the outline that would be drawn. */
function litFrom(layout, eye, range = Infinity, entities = []) {
  const visibility = new Visibility(layout);
  const outline = [];
  const add = (x, y) => outline.push({ x, y });
  visibility.computePolygon(eye, range, entities);
  visibility.trace({ moveTo: add, lineTo: add, closePath() {} });
  return (x, y) => {
    const crossed = outline.filter((from, index) => {
      const to = outline[(index + 1) % outline.length];
      return from.y > y !== to.y > y && x < from.x + ((y - from.y) * (to.x - from.x)) / (to.y - from.y);
    });
    return crossed.length % 2 === 1;
  };
}

/** The slow and plain way: the line against every wall. */
function hasLine(from, to, { walls } = layout) {
  const side = (a, b, point) => (b.x - a.x) * (point.y - a.y) > (b.y - a.y) * (point.x - a.x);
  return !walls.some(([fromX, fromY, x, y]) => {
    const [a, b] = [
      { x: fromX, y: fromY },
      { x, y },
    ];
    return side(a, b, from) !== side(a, b, to) && side(from, to, a) !== side(from, to, b);
  });
}

function somewhereOn(tile, seed) {
  return { x: tile.x + 1 + hash01(seed, 1) * (TILE - 2), y: tile.y + 1 + hash01(seed, 2) * (TILE - 2) };
}

test('the floor is lit exactly where there is a line to it', () => {
  let seen = 0;
  for (let seed = 0; seed < 40; seed++) {
    const tile = floor[Math.floor(hash01(seed, 0) * floor.length)];
    // From the middle of a tile, as at a spawn, many corners are in line.
    const eye = seed % 2 ? somewhereOn(tile, seed) : { x: tile.x + TILE / 2, y: tile.y + TILE / 2 };
    const isLit = litFrom(layout, eye);
    floor.forEach((other, index) => {
      const point = somewhereOn(other, index + 100);
      const expected = hasLine(eye, point);
      assert.equal(isLit(point.x, point.y), expected, JSON.stringify({ eye, point }));
      seen += expected;
    });
  }
  assert.ok(seen > 1000);
});

/** The largest map there can be, with a pillar on every ninth tile. */
const largest = flatLayout({
  rows: Array.from({ length: 120 }, (_, row) =>
    row % 119 === 0 ? '#'.repeat(120) : `#${(row % 3 ? 'aaa' : 'aa=').repeat(39)}a#`,
  ),
  places: [{ letter: 'a', role: 'lane', theme: 'plaza', centre: { x: 0, y: 0 } }],
});

test('on the largest map, the last of thousands of corners still casts an exact shadow', () => {
  const eye = { x: 4590, y: 4620 };
  const isLit = litFrom(largest, eye);
  for (const [index, tile] of largest.tiles.entries()) {
    if (!tile.place || tile.row < 110 || tile.column < 105) continue;
    const point = somewhereOn(tile, index);
    assert.equal(isLit(point.x, point.y), hasLine(eye, point, largest), JSON.stringify(point));
  }
});

test("the largest map's picture fits in the largest canvas that Safari allows", () => {
  const { width, height, resolution } = pictureSize(largest);
  assert.ok(width * height * resolution ** 2 <= 4096 * 4096 && resolution > 0.75);
  assert.equal(pictureSize(layout).resolution, 1.5);
});

test('a smoke hides what is in it and behind it, and nothing beside it', () => {
  const isLit = litFrom(hall, { x: 60, y: 240 }, Infinity, [{ kind: 'smoke', x: 240, y: 240, size: 60 }]);
  assert.deepEqual([isLit(175, 240), isLit(185, 240), isLit(400, 240)], [true, false, false]);
  assert.deepEqual([isLit(400, 355), isLit(400, 365), isLit(45, 240)], [false, true, true]);
});

test('from inside a smoke only a step or two is lit', () => {
  const isLit = litFrom(hall, { x: 240, y: 240 }, Infinity, [{ kind: 'smoke', x: 250, y: 240, size: 80 }]);
  assert.deepEqual([isLit(265, 240), isLit(275, 240), isLit(100, 240)], [true, false, false]);
});

test('a barrier blocks sight, but its preview does not', () => {
  const barrier = { kind: 'barrier', x: 220, y: 220 };
  const eye = { x: 60, y: 220 };
  assert.equal(litFrom(hall, eye, Infinity, [barrier])(300, 220), false);
  assert.equal(litFrom(hall, eye, Infinity, [barrier])(300, 260), true);
  assert.equal(litFrom(hall, eye, Infinity, [{ ...barrier, preview: true }])(300, 220), true);
});

test('the nearsighted see six metres, and the blind nothing', () => {
  const litFor = (me) => litFrom(hall, { x: 240, y: 240 }, sightRange({ rules, view: { me } }));
  const nearsighted = litFor({ blind: 0, nearsighted: 9 });
  assert.deepEqual([nearsighted(358, 241), nearsighted(362, 241)], [true, false]);
  assert.equal(litFor({ blind: 9, nearsighted: 0 })(245, 241), false);
});

test('every tile is under exactly one roof or one street', () => {
  const buildings = layout.buildings();
  for (const { x, y, letter } of layout.tiles) {
    const covers = (box) => box.x <= x && x < box.x + box.width && box.y <= y && y < box.y + box.height;
    assert.deepEqual(
      [buildings.filter(covers).length, layout.streets.filter(covers).length],
      letter === '#' ? [1, 0] : [0, 1],
    );
  }
});

/** Where a point 100 units ahead of the eye, and the eye, settle on a screen. */
function steadyView(eye, width, height, northUp, bodies = []) {
  const viewport = new Viewport();
  for (let frame = 0; frame < 60; frame++) viewport.follow({ eye, bodies, elapsed: 100 }, width, height, northUp);
  const ahead = { x: eye.x + Math.cos(eye.yaw) * 100, y: eye.y + Math.sin(eye.yaw) * 100 };
  const onScreen = (point) => ({ x: Math.round(viewport.screenX(point)), y: Math.round(viewport.screenY(point)) });
  return { viewport, eye: onScreen(eye), ahead: onScreen(ahead) };
}

test('with a mouse, ahead is always up and the eye sits below the middle', () => {
  for (const yaw of [0, 1, 2.5, -2]) {
    const { eye, ahead } = steadyView({ x: 500, y: 700, yaw, zoom: 1 }, 1920, 1080, false);
    assert.deepEqual([eye.x, ahead.x], [960, 960]);
    assert.ok(eye.y > 540 && ahead.y < eye.y);
  }
});

test('on a phone north stays up, and zoom shows further ahead with the eye still on the screen', () => {
  const [plain, zoomed] = [1, 2.5].map((zoom) => steadyView({ x: 500, y: 700, yaw: 0, zoom }, 390, 844, true));
  assert.ok(plain.ahead.x > plain.eye.x && plain.ahead.y === plain.eye.y);
  const far = { x: 1000, y: 700 };
  assert.deepEqual([plain.viewport.shows(far, 0), zoomed.viewport.shows(far, 0)], [false, true]);
  assert.ok(zoomed.eye.x > 30);
});

test('on a phone the view takes in the nearest enemy, clear of the panels, and goes back once they are gone', () => {
  const eye = { x: 1200, y: 700, yaw: 0, zoom: 1 };
  for (const [width, height] of [
    [844, 390],
    [390, 844],
  ]) {
    const plain = steadyView(eye, width, height, true);
    for (let angle = 0; angle < 6; angle += 0.75) {
      const at = (metres) => ({ x: eye.x + Math.cos(angle) * metres * 20, y: eye.y + Math.sin(angle) * metres * 20 });
      const others = [at(55), { ...at(2), friendly: true }, { ...at(3), action: 'dead' }, { ...at(4), hidden: true }];
      const { viewport } = steadyView(eye, width, height, true, [...others, at(29)]);
      for (const point of [eye, at(29)]) {
        assert.ok(Math.abs(viewport.screenX(point) / width - 0.5) < 0.45, `across, at ${angle}`);
        assert.ok(Math.abs(viewport.screenY(point) / height - 0.5) < 0.31, `down, at ${angle}`);
      }
      const { scale } = viewport;
      viewport.follow({ eye, bodies: [], elapsed: 1000 }, width, height, true);
      assert.ok(Math.abs(viewport.scale - scale) < 0.001, 'an enemy who ducks does not move the view');
      for (let frame = 0; frame < 60; frame++) viewport.follow({ eye, bodies: [], elapsed: 100 }, width, height, true);
      assert.ok(Math.abs(viewport.screenX(at(5)) - plain.viewport.screenX(at(5))) < 1);
    }
  }
});
