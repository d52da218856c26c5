import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { hash01 } from '../../static/shooter/numbers.js';
import { relativeLevel } from '../../static/shooter/draw/topdown/elevation.js';
import { MapLayout } from '../../static/shooter/draw/topdown/map-layout.js';
import { Visibility, sightRange } from '../../static/shooter/draw/topdown/visibility.js';
import { pictureSize } from '../../static/shooter/draw/topdown/background.js';
import { Viewport } from '../../static/shooter/draw/topdown/viewport.js';
import { TILE } from '../../static/shooter/draw/world/tile-map.js';
import { hitboxesOf } from './support/poses.js';
import { mapOf, randomMap } from './support/world-view.js';

const { map, rules } = JSON.parse(readFileSync(new URL('../data/hello.json', import.meta.url)));
const layout = new MapLayout(map, rules);

/** An empty hall, 400 units square inside its walls. */
const hall = new MapLayout(mapOf(['#'.repeat(12), ...Array(10).fill(`#${'m'.repeat(10)}#`), '#'.repeat(12)]), rules);

/** Whether a point is inside an outline, by the even-odd rule. */
function insideOf(trace) {
  const outlines = [];
  trace({
    moveTo: (x, y) => outlines.push([{ x, y }]),
    lineTo: (x, y) => outlines.at(-1).push({ x, y }),
    closePath() {},
  });
  const sides = outlines.flatMap((points) => points.map((from, index) => [from, points[(index + 1) % points.length]]));
  return (x, y) => {
    const crossed = sides.filter(
      ([from, to]) => from.y > y !== to.y > y && x < from.x + ((y - from.y) * (to.x - from.x)) / (to.y - from.y),
    );
    return crossed.length % 2 === 1;
  };
}

/** How a point would be drawn: `lit`, `half` or `dark`. The eye is a standing one on the lowest ground, unless it has a `z`. */
function lightFrom(layout, eye, range = Infinity, entities = []) {
  const visibility = new Visibility(layout);
  visibility.compute(
    { z: 32, ...eye },
    range,
    entities.map((entity) => ({ z: 0, ...entity })),
  );
  const isLit = insideOf((path) => visibility.trace(path));
  const isHalfLit = insideOf((path) => visibility.traceHalfSeen(path));
  return (x, y) => (!isLit(x, y) ? 'dark' : isHalfLit(x, y) ? 'half' : 'lit');
}

function litFrom(...view) {
  const lightAt = lightFrom(...view);
  return (x, y) => lightAt(x, y) !== 'dark';
}

/** The slow and plain way: a line to the top of a crouched body, and then of a standing one. */
function expectedLight({ terrain }, eye, { x, y }) {
  const sees = (crouch) => terrain.isClear(eye, { x, y, z: terrain.heightAt(x, y) + hitboxesOf({ crouch }).top });
  return sees(1) ? 'lit' : sees(0) ? 'half' : 'dark';
}

function somewhereOn(tile, seed) {
  return { x: tile.x + 1 + hash01(seed, 1) * (TILE - 2), y: tile.y + 1 + hash01(seed, 2) * (TILE - 2) };
}

test('the ground is lit where there is a line to a crouched body, and half lit where only to a standing one', () => {
  const counts = { lit: 0, half: 0, dark: 0, wrong: 0 };
  for (let seed = 0; seed < 60; seed++) {
    const town = seed < 30 ? layout : new MapLayout(randomMap(seed), rules);
    const ground = town.tiles.filter((tile) => tile.level < Infinity);
    const tile = ground[Math.floor(hash01(seed, 0) * ground.length)];
    // From the middle of a tile, as at a spawn, many corners are in line.
    const eye = seed % 2 ? somewhereOn(tile, seed) : { x: tile.x + TILE / 2, y: tile.y + TILE / 2 };
    eye.z = town.terrain.heightAt(eye.x, eye.y) + hitboxesOf({ crouch: Number(seed % 3 === 0) }).eye;
    const lightAt = lightFrom(town, eye);
    ground.forEach((other, index) => {
      const point = somewhereOn(other, index + 100);
      const [light, expected] = [lightAt(point.x, point.y), expectedLight(town, eye, point)];
      counts[light === expected ? light : 'wrong']++;
      if (light === expected) return;
      // The edge of dead ground can curve or bend between two rays, so it may be out by less than a body's radius.
      const around = [0, 1, 2, 3, 4, 5, 6, 7].map((eighth) => (eighth * Math.PI) / 4);
      const near = around.map((angle) => ({ x: point.x + 9 * Math.cos(angle), y: point.y + 9 * Math.sin(angle) }));
      assert.ok(
        near.some((other) => expectedLight(town, eye, other) === light),
        JSON.stringify({ seed, eye, point }),
      );
    });
  }
  assert.ok(counts.lit > 1000 && counts.half > 50 && counts.wrong < counts.lit / 200, JSON.stringify(counts));
});

/** A street with a low crate, and one that ends in a drop of three levels. */
const street = (row, levels) => new MapLayout(mapOf(['#'.repeat(16), row, '#'.repeat(16)], ['', levels]), rules);
const [covered, terraced] = [street('#mmmmmmm-mmmmmm#'), street('#mmmmmmmmmmmmmm#', '#33330000000000#')];

test('a standing player sees over low cover but for a strip behind it, and a crouched one sees less', () => {
  const along = (eye) => [340, 380, 420].map((x) => lightFrom(covered, { x: 60, y: 60, ...eye })(x, 60));
  assert.deepEqual(along({}), ['lit', 'half', 'lit']);
  assert.deepEqual(along({ z: 20 }), ['lit', 'half', 'half']);
  assert.deepEqual(along({ z: 20, x: 310 }), ['lit', 'dark', 'dark']);
});

test('there is dead ground under a ledge until one steps up to its edge, and from below the back of it is hidden', () => {
  assert.deepEqual(
    [190, 260, 380, 500].map((x) => lightFrom(terraced, { x: 60, y: 60, z: 104 })(x, 60)),
    ['lit', 'dark', 'half', 'lit'],
  );
  assert.equal(lightFrom(terraced, { x: 195, y: 60, z: 104 })(260, 60), 'lit');
  assert.deepEqual(
    [190, 130, 60].map((x) => lightFrom(terraced, { x: 300, y: 60 })(x, 60)),
    ['lit', 'half', 'dark'],
  );
});

test('from high ground one sees over a smoke and a barrier, and the aim line stops at what is above the eye', () => {
  const blockers = [
    { kind: 'smoke', x: 300, y: 60, size: 30 },
    { kind: 'barrier', x: 300, y: 60 },
  ];
  for (const blocker of blockers) {
    assert.equal(litFrom(terraced, { x: 195, y: 60, z: 104 }, Infinity, [blocker])(560, 60), true);
    assert.equal(litFrom(terraced, { x: 220, y: 60 }, Infinity, [blocker])(560, 60), false);
  }
  const aimLine = (town, eye, cos) => {
    const visibility = new Visibility(town);
    visibility.setOrigin({ y: 60, ...eye }, []);
    return visibility.distanceAlong(cos, 0, Infinity);
  };
  assert.deepEqual(
    [32, 20].map((z) => aimLine(covered, { x: 60, z }, 1)),
    [540, 260],
  );
  assert.equal(aimLine(terraced, { x: 300, z: 32 }, -1), 100);
});

test('a ledge is listed on its high side, and stairs have none where they are walked', () => {
  const { ledges } = new MapLayout(mapOf(['#####', '#m>m#', '#mmm#', '#####'], ['', '#001#', '#000#']), rules);
  assert.deepEqual(
    ledges.map(({ tile, east, south, drop }) => [tile.column, tile.row, east, south, drop]),
    [
      [2, 1, 0, 1, 12],
      [3, 1, 0, 1, 24],
    ],
  );
});

test('a body is marked as above or below by the ground that it is on, so a jump changes nothing', () => {
  const [high, low] = [
    { x: 100, y: 60, z: 72 },
    { x: 300, y: 60, z: 0 },
  ];
  const jumping = { ...low, z: 26, airborne: true };
  const markOf = (viewer, body) => relativeLevel(terraced, { ...viewer, feet: viewer.z }, body);
  assert.deepEqual([markOf(low, high), markOf(high, low), markOf(low, jumping), markOf(jumping, low)], [1, -1, 0, 0]);
});

/** The largest map there can be, with a pillar on every ninth tile. */
const largest = new MapLayout(
  mapOf(
    Array.from({ length: 120 }, (_, row) =>
      row % 119 === 0 ? '#'.repeat(120) : `#${(row % 3 ? 'mmm' : 'mm=').repeat(39)}m#`,
    ),
  ),
  rules,
);

test('on the largest map, the last of thousands of corners still casts an exact shadow', () => {
  const eye = { x: 4590, y: 4620, z: 32 };
  const isLit = litFrom(largest, eye);
  for (const [index, tile] of largest.tiles.entries()) {
    if (!tile.place || tile.row < 110 || tile.column < 105) continue;
    const point = somewhereOn(tile, index);
    assert.equal(isLit(point.x, point.y), expectedLight(largest, eye, point) === 'lit', JSON.stringify(point));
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
