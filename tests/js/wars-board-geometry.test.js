// The VibeWars board's terrain, camera, picking and models, run without a browser.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { Camera, MIN_DISTANCE } from '../../static/wars/board/camera.js';
import { roadExits } from '../../static/wars/board/decals.js';
import { pointOnCurve, curvesAlong, centre, hexAt, hexKey, neighbours } from '../../static/wars/board/hexes.js';
import { Terrain } from '../../static/wars/board/terrain.js';
import { cross, dot, hash, subtract } from '../../static/wars/board/maths.js';
import { MODELS, meshOf } from '../../static/wars/board/models/index.js';
import { TROOPS } from '../../static/wars/board/models/troops.js';
import { VEHICLES } from '../../static/wars/board/models/vehicles.js';
import { VERTEX_FLOATS } from '../../static/wars/board/models/primitives.js';
import { FramePacer } from '../../static/wars/board/frame-pacer.js';
import { pick } from '../../static/wars/board/picking.js';
import { paintPortrait } from '../../static/wars/board/portrait.js';
import { Scene } from '../../static/wars/board/scene.js';

const { maps } = JSON.parse(readFileSync(new URL('../data/wars-board.json', import.meta.url)));
const scenes = [maps.rotor12x18, maps.crown14, maps.straits16, maps.random50].map((position) => new Scene(position));
const KINDS = Object.keys({ ...TROOPS, ...VEHICLES });
const near = (a, b, slack = 1e-4) => assert.ok(Math.abs(a - b) <= slack, `${a} is not ${b}`);

function framing(terrain, width, height, { yaw = 0, insets } = {}) {
  const camera = Object.assign(new Camera(), { width, height, bounds: terrain.bounds }, insets && { insets });
  camera.refit(yaw);
  camera.snapToGoal();
  return camera;
}

test('a point belongs to the hex whose centre is nearest', () => {
  for (let seed = 0; seed < 2000; seed++) {
    const [x, z] = [hash(seed, 1) * 30 - 5, hash(seed, 2) * 30 - 5];
    const distance = (hex) => Math.hypot(centre(hex)[0] - x, centre(hex)[1] - z);
    const hex = hexAt(x, z);
    assert.ok(neighbours(hex).every((next) => distance(next) >= distance(hex)));
  }
});

test('a path is one unbroken line with no kink, from centre to centre', () => {
  const path = [[2, 2]];
  for (const direction of [2, 3, 3, 4, 0]) path.push(neighbours(path.at(-1))[direction]);
  const [starts, ends] = [0, 1].map((share) => curvesAlong(path).map((curve) => pointOnCurve(curve, share)));
  assert.deepEqual([starts[0].x, starts[0].z], centre(path[0]));
  assert.deepEqual([ends.at(-1).x, ends.at(-1).z], centre(path.at(-1)));
  starts.slice(1).forEach((start, step) => ['x', 'z', 'yaw'].forEach((key) => near(start[key], ends[step][key])));
});

test('water hexes lie under the sea and all others above it, however they are shelled', () => {
  for (const { terrain } of scenes) {
    for (const hex of terrain.hexes) assert.equal(terrain.heightAt(...centre(hex)) < 0, terrain.letter(hex) === 'w');
  }
  const islet = new Terrain({ rows: ['www', 'wsw', 'www'], heights: [0, 1, 0].map((height) => [0, height, 0]) });
  for (let rocket = 0; rocket < 30; rocket++) islet.addCrater(...centre([1, 1]));
  assert.ok(islet.heightAt(...centre([1, 1])) > 0);
});

test('reshaping one hex gives the land that building it afresh would', () => {
  const position = structuredClone(maps.crown14);
  const terrain = new Terrain(position);
  for (const [column, row] of [
    [0, 5],
    [7, 2],
    [13, 3],
  ]) {
    position.heights[row][column] -= 30;
    terrain.setLevel([column, row], terrain.restingLevel([column, row], position.heights[row][column]));
  }
  assert.deepEqual(terrain.samples, new Terrain(position).samples);
});

test('the ground is a sheet whose only edge is the wall', () => {
  for (const { terrain } of scenes.slice(0, 2)) {
    const numbers = terrain.triangles(terrain.hexes);
    const sides = [...numbers].map((from, at) => [from, numbers[at - (at % 3) + ((at + 1) % 3)]]);
    const names = new Set(sides.map(String));
    assert.equal(names.size, sides.length);
    const open = sides.filter(([from, to]) => !names.has(`${to},${from}`));
    assert.equal(open.length, terrain.wall().length / 4 / 6);
  }
});

test('roads join what the map joins, with no triangles', () => {
  for (const { roads } of Object.values(maps)) {
    const exits = new Map(roadExits(roads).map((directions, index) => [hexKey(roads[index]), directions]));
    const joined = (hex) => exits.get(hexKey(hex)).map((direction) => neighbours(hex)[direction]);
    const reached = (step) => {
      const found = new Map([[hexKey(roads[0]), roads[0]]]);
      for (const hex of found.values()) for (const next of step(hex)) found.set(hexKey(next), next);
      return found.size;
    };
    assert.equal(
      reached(joined),
      reached((hex) => neighbours(hex).filter((next) => exits.has(hexKey(next)))),
    );
    for (const hex of roads) {
      const own = joined(hex).map(hexKey);
      assert.ok(joined(hex).every((next) => !joined(next).some((third) => own.includes(hexKey(third)))));
    }
  }
});

test('the whole map is framed clear of the panels, and fills the view one way, at any shape of window', () => {
  const insets = { top: 50, right: 0, bottom: 90, left: 30 };
  for (const { terrain } of scenes) {
    for (const [width, height] of [
      [1920, 1080],
      [390, 844],
      [844, 390],
      [2400, 400],
      [300, 1400],
    ]) {
      for (const yaw of [0, Math.PI]) {
        const camera = framing(terrain, width, height, { yaw, insets });
        const projection = camera.projection();
        const spots = terrain.hexes.map((hex) => projection.project(terrain.surface(...centre(hex))));
        assert.ok(spots.every((spot) => camera.shows(spot)));
        const spread = (key) =>
          Math.max(...spots.map((spot) => spot[key])) - Math.min(...spots.map((spot) => spot[key]));
        assert.ok(Math.max(spread('x') / (width - 30), spread('y') / (height - 140)) > 0.7);
      }
    }
  }
});

test('pointing at a hex or at its unit picks it, even behind a mountain', () => {
  for (const scene of scenes.slice(0, 3)) {
    const { terrain } = scene;
    for (const yaw of [0, Math.PI]) {
      const projection = framing(terrain, 1280, 720, { yaw }).projection();
      const under = (point) => {
        const { x, y } = projection.project(point);
        return pick(
          projection,
          terrain,
          scene.visibleActors.map((actor) => scene.bodyCentre(actor)),
          x,
          y,
        );
      };
      for (const actor of scene.visibleActors) assert.deepEqual(under(scene.bodyCentre(actor)), actor.unit.at);
      for (const hex of terrain.hexes) assert.deepEqual(under(terrain.surface(...centre(hex))), hex);
      const [x, z] = centre([5, terrain.rows - 1]);
      assert.deepEqual(
        pick(projection, terrain, [], ...Object.values(projection.project(terrain.surface(x + 0.7, z)))),
        [5, terrain.rows - 1],
      );
      assert.equal(pick(projection, terrain, [], 2, 2), null);
    }
  }
});

test('the ground under a pointer stays there through a drag, a zoom and a twist', () => {
  const camera = framing(scenes[0].terrain, 800, 600);
  const held = camera.projection().ground(420, 280);
  camera.drag([420, 280], [380, 330], 0.7, 2.5);
  camera.snapToGoal();
  near(camera.projection().project(held).x, 380);
  near(camera.projection().project(held).y, 330);
});

test('the camera cannot leave the map, or go too near or too far', () => {
  const { terrain } = scenes[0];
  const camera = framing(terrain, 800, 600);
  const whole = camera.goal.distance;
  for (let seed = 0; seed < 300; seed++) {
    camera.nudge([hash(seed, 1) * 900 - 300, hash(seed, 2) * 900 - 300], hash(seed, 3), 9 ** (hash(seed, 4) * 2 - 1));
    const { x, z, distance } = camera.goal;
    const [west, north, east, south] = terrain.bounds;
    assert.ok(x > west - 1e-6 && x < east + 1e-6 && z > north - 1e-6 && z < south + 1e-6);
    assert.ok(distance >= MIN_DISTANCE && distance < 2 * whole);
  }
});

test('the camera follows only what is out of view', () => {
  const { terrain } = scenes[3];
  const camera = framing(terrain, 800, 600);
  const far = terrain.surface(...centre([3, 45]));
  assert.equal(camera.follow([far]), false);
  camera.nudge([0, 0], 1, 8);
  assert.equal(camera.follow([far]), true);
  for (let frame = 0; frame < 120; frame++) camera.update(1 / 60);
  assert.ok(!camera.moving && camera.shows(camera.projection().project(far), 100));
  assert.equal(camera.follow([far]), false);
});

test('every model faces outwards, and every unit stays within its hex', () => {
  for (const name of Object.keys(MODELS)) {
    const floats = meshOf(name);
    const vertex = (index, from = 0) => [
      ...floats.subarray(index * VERTEX_FLOATS + from, index * VERTEX_FLOATS + from + 3),
    ];
    let volume = 0;
    for (let first = 0; first < floats.length / VERTEX_FLOATS; first += 3) {
      const [a, b, c] = [0, 1, 2].map((corner) => vertex(first + corner));
      assert.ok(dot(cross(subtract(b, a), subtract(c, a)), vertex(first, 3)) > 0, name);
      assert.ok(!KINDS.includes(name) || Math.hypot(a[0], a[2]) < 0.9, name);
      volume += dot(a, cross(b, c));
    }
    assert.ok(volume > 0, name);
  }
});

test('the twelve units differ in outline, and the sides in lightness alone', () => {
  const size = 48;
  const channel = (pixels, read) =>
    Array.from({ length: size * size }, (_, at) => read(...pixels.subarray(4 * at, 4 * at + 4)));
  const outlines = KINDS.map((kind) => channel(paintPortrait(kind, 'south', size), (_r, _g, _b, alpha) => alpha > 0));
  assert.equal(outlines.length, 12);
  outlines.forEach((outline, index) => {
    for (const other of outlines.slice(0, index)) {
      assert.ok(outline.filter((covered, at) => covered !== other[at]).length > 0.1 * size * size, KINDS[index]);
    }
  });
  for (const kind of KINDS) {
    const [south, north] = ['south', 'north'].map((side) =>
      channel(paintPortrait(kind, side, size), (r, g, b) => 0.3 * r + 0.6 * g + 0.1 * b),
    );
    assert.ok(south.filter((grey, at) => grey - north[at] > 90).length > 25, kind);
  }
});

test('a slow machine draws more coarsely and rests longer, and recovers', () => {
  const pacer = new FramePacer();
  const fastInterval = pacer.idleInterval;
  pacer.record(900, true);
  pacer.record(900, false);
  assert.deepEqual([pacer.resolutionScale, pacer.idleInterval], [1, fastInterval], 'one hitch changes nothing');
  for (let frame = 0; frame < 40; frame++) pacer.record(150, frame % 2 === 0);
  assert.ok(pacer.resolutionScale < 0.5 && pacer.idleInterval > 1500);
  for (let frame = 0; frame < 1500; frame++) pacer.record(16, frame % 2 === 0);
  assert.deepEqual([pacer.resolutionScale, pacer.idleInterval], [1, fastInterval]);
});
