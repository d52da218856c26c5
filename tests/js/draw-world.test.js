import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { castFrom, mapOf, onRay, randomMap, worldOf } from './support/world-view.js';
import { hello } from './support/seat.js';
import { ahead, aside, focalLength, moveCamera, newCamera, rowOf } from '../../static/shooter/draw/camera.js';
import { EffectRenderer } from '../../static/shooter/draw/effects/effect-renderer.js';
import { drawGroundPatch, addFireOccluder } from '../../static/shooter/draw/effects/ground-effects.js';
import { drawSmoke, addSmokeOccluder } from '../../static/shooter/draw/effects/smoke.js';
import { hash01 } from '../../static/shooter/numbers.js';
import { Atmosphere } from '../../static/shooter/draw/world/atmosphere.js';
import { antialiasTopEdges, antialiasWallEdges } from '../../static/shooter/draw/world/antialiasing.js';
import { findGates } from '../../static/shooter/draw/world/gates.js';
import { letterOf } from '../../static/shooter/draw/world/tile-map.js';
import { signLines } from '../../static/shooter/draw/art/wall-decorations.js';
import { ColumnSampler } from '../../static/shooter/draw/world/column-sampler.js';
import { WallTexture, mipLevelFor } from '../../static/shooter/draw/world/wall-texture.js';
import { SLOTS, isWall } from '../../static/shooter/draw/world/surfaces.js';
import { SHAPE, TileMap } from '../../static/shooter/draw/world/tile-map.js';

const { map } = JSON.parse(readFileSync(new URL('../data/hello.json', import.meta.url)));
const TOP_OF_HEAD = 36;

const assertNear = (actual, expected, within) =>
  assert.ok(Math.abs(actual - expected) <= within, `${actual} ≉ ${expected}`);

const OPEN_GROUND = worldOf(mapOf(Array(30).fill('m'.repeat(30))));

/** Paints walls white and all else black. */
function paintWalls({ width, pixels, spans }) {
  for (let x = 0; x < width; x++) {
    for (let span = spans.starts[x]; span < spans.starts[x + 1]; span++) {
      for (let row = spans.firstRows[span]; row < spans.endRows[span]; row++) {
        pixels[row * width + x] = isWall(spans.surfaces[span]) ? 255 : 0;
      }
    }
  }
}

/** How many pixels' worth of white there are. */
const coverOf = (pixels) => pixels.reduce((cover, pixel) => cover + (pixel & 0xff) / 255, 0);

test('the field of view is horizontal at 16:9, and a wider screen sees more to the sides', () => {
  assertNear(focalLength(1920, 1080, 90), 960, 1e-9);
  assertNear(focalLength(3440, 1080, 90), 960, 1e-9);
  assert.equal(focalLength(600, 1200, 90), focalLength(600, 450, 90));
});

test('facing south, west is to the right, and eye height is on the horizon', () => {
  const camera = Object.assign(newCamera(), { focal: 400, horizon: 270 });
  moveCamera(camera, { x: 100, y: 100, z: 32, yaw: Math.PI / 2 });
  assertNear(ahead(camera, 70, 300), 200, 1e-9);
  assertNear(aside(camera, 70, 300), 30, 1e-9);
  assert.deepEqual([rowOf(camera, 200, 32), rowOf(camera, 200, 0)], [270, 334]);
});

test('a building shows above a crate, which hides only what is behind it and below its top', () => {
  const { frameBuffer, camera } = castFrom(worldOf(mapOf(['mmmmmmxm#'])), { x: 60, y: 20 });
  const crateTop = Math.round(rowOf(camera, 180, 48));
  assertNear(frameBuffer.depthAt(80, crateTop), 180, 1e-6);
  assertNear(frameBuffer.depthAt(80, crateTop - 1), 260, 1e-6);
  assert.equal(frameBuffer.firstHiddenRow(80, 170), frameBuffer.height);
  assert.equal(frameBuffer.firstHiddenRow(80, 240), crateTop);
});

test("a crate's height is the map's, above its ground", () => {
  assert.deepEqual([...new TileMap(mapOf(['mXx-x'], ['00002'])).heights], [0, 72, 48, 24, 96]);
});

test('every solid is painted wherever floor meets it', () => {
  const { tileMap, faces } = worldOf(map);
  tileMap.heights.forEach((height, tile) => {
    for (const side of [0, 1, 2, 3]) {
      const front = tileMap.neighbour(tile, side);
      if (tileMap.isFloor(front) && !tileMap.isFloor(tile) && height > tileMap.heights[front])
        assert.ok(faces[tile * SLOTS + side]);
    }
  });
});

test('a facade starts at the ground in front of it, and its upper windows stay in line', () => {
  const { faces } = worldOf(mapOf(['###', 'm>m'], ['000', '001']));
  const [low, byStair, high] = [0, 1, 2].map((tile) => faces[tile * SLOTS + 1].sections.map(({ base }) => base));
  assert.deepEqual(
    [low.slice(0, 2), byStair.slice(0, 3), high.slice(0, 2)],
    [
      [0, 48],
      [0, 24, 72],
      [24, 72],
    ],
  );
  assert.deepEqual(low.slice(-2), high.slice(-2));
});

test('wood, metal and stone share no texture, in any theme', () => {
  const { faces } = worldOf(mapOf(['mmmmmmmmm', '-m+m%mxmm', '-d+d%dxdd', 'ddddddddd']));
  const texturesOf = (column) => [9, 18].map((first) => faces[(first + column) * SLOTS].sections[0].lazyTexture);
  const [wood, stone, metal] = [[0, 6], [2], [4]].map((columns) => new Set(columns.flatMap(texturesOf)));
  assert.equal(new Set([...wood, ...stone, ...metal]).size, wood.size + stone.size + metal.size);
});

test('a flight of one level is a ramp where the theme has ramps, and a longer one is steps', () => {
  const shapesOf = (place) => [...new TileMap(mapOf(['>m>>'], ['0112'], place)).shapes];
  assert.deepEqual(shapesOf('d'), [SHAPE.ramp, SHAPE.flat, SHAPE.steps, SHAPE.steps]);
  assert.deepEqual(shapesOf('m'), [SHAPE.steps, SHAPE.flat, SHAPE.steps, SHAPE.steps]);
});

test("gates stand on the ground where a spawn area's floor meets other floor", () => {
  const gates = findGates(new TileMap(mapOf(['#####', '#ppm#', '#pp##', '#####'], Array(4).fill('22222'))));
  assert.deepEqual(gates, [{ fromX: 120, fromY: 40, x: 120, y: 80, fromZ: 48, z: 48 }]);
});

test('a pillar throws its shadow to the north-east', () => {
  const open = 'm'.repeat(9);
  const { light } = worldOf(mapOf([open, open, open, open, 'mmmm=mmmm', open, open, open, open]));
  assert.deepEqual([light.sunAt(220, 150, 0), light.sunAt(130, 220, 0), light.sunAt(340, 60, 0)], [0, 1, 1]);
});

test('a ledge shades the ground and the legs below it, and neither its own top nor a head that is above its shadow', () => {
  const { light } = worldOf(mapOf(Array(3).fill('mmm'), Array(3).fill('200')));
  assert.deepEqual([light.sunAt(55, 60, 5), light.sunAt(55, 60, 45)], [0, 1]);
  assert.deepEqual([...new Set(light.bakeLightmap(3))], [255]);
  assert.ok(light.bakeLightmap(4)[0] < 60);
});

test('a stair that faces the sun does not shade itself', () => {
  const { light } = worldOf(mapOf(Array(3).fill('m>>m'), Array(3).fill('0012')));
  for (const tile of [4, 5, 6, 7]) assert.deepEqual([...new Set(light.bakeLightmap(tile))], [255]);
});

test('stripes that are finer than a pixel are drawn as their average, wherever the pixel falls', () => {
  const wallTexture = new WallTexture(
    Int32Array.from({ length: 32 * 32 }, (_, at) => (at % 2 ? 0xffc8c8c8 : 0xff000000)),
    8,
    8,
    4,
  );
  const level = mipLevelFor(wallTexture, 256, 3 * 256);
  for (const start of [0, 20_000, 45_000]) {
    const column = new Int32Array(8);
    const sampler = Object.assign(new ColumnSampler(), { start, step: (3 * 0x10000 * level.rows) / 32 });
    sampler.draw(column, 0, column.length, 1, level);
    assert.deepEqual([...new Set(column)], [0xff646464 | 0]);
  }
});

test('nothing of a body behind a smoke shows through it, from any range or from inside', () => {
  for (let seed = 0; seed < 40; seed++) {
    const [size, range] = [seed % 2 ? 60 : 80, 500 * hash01(seed, 0) ** 2];
    const smoke = { x: 300 + range, y: 600, z: 0, size, id: seed, age: 2000, life: 7000, ability: 'shroud' };
    const view = castFrom(OPEN_GROUND, { x: 300, y: 600, yaw: hash01(seed, 1) - 0.5 }, 320, 180);
    const { camera, frameBuffer } = view;
    const effects = new EffectRenderer({ map: OPEN_GROUND.tileMap.map, rules: hello.rules });
    effects.begin(frameBuffer, camera, new Atmosphere());
    const [onBlack, onWhite] = [0, 0xffffffff].map((behind) => {
      frameBuffer.unsignedPixels.fill(behind);
      drawSmoke(effects, smoke);
      return frameBuffer.unsignedPixels.slice();
    });
    const distance = range + size + 30;
    for (let column = 0; column < frameBuffer.width; column++) {
      const { x, y } = onRay(view, column, 0, distance);
      const passesAt = (range * Math.abs(y - 600)) / Math.hypot(x - 300, y - 600);
      if (passesAt > size - 2 || x < 300) continue;
      for (const z of [1, 18, TOP_OF_HEAD]) {
        const at = Math.floor(rowOf(camera, distance, z)) * frameBuffer.width + column;
        assertNear(onWhite[at] & 0xff, onBlack[at] & 0xff, 3);
      }
    }
  }
});

test('a smoke covers every pixel that it marks as occluded', () => {
  let spared = 0;
  for (let seed = 0; seed < 40; seed++) {
    const smoke = {
      x: 300 + 500 * hash01(seed, 0) ** 2,
      y: 600,
      z: 0,
      size: 80,
      id: seed,
      age: seed * 180,
      life: 7000,
    };
    const { camera, frameBuffer } = castFrom(OPEN_GROUND, { x: 300, y: 600, yaw: 2 * hash01(seed, 1) - 1 });
    const effects = new EffectRenderer({ map: OPEN_GROUND.tileMap.map, rules: hello.rules });
    effects.begin(frameBuffer, camera, new Atmosphere());
    frameBuffer.clearOccluders();
    addSmokeOccluder(effects, smoke);
    const [onBlack, onWhite] = [0, 0xffffffff].map((behind) => {
      frameBuffer.unsignedPixels.fill(behind);
      drawSmoke(effects, smoke);
      return frameBuffer.unsignedPixels.slice();
    });
    frameBuffer.coveredTops.forEach((top, column) => {
      for (let row = top; row < frameBuffer.coveredBottoms[column]; row++, spared++) {
        assert.equal(
          onWhite[row * frameBuffer.width + column],
          onBlack[row * frameBuffer.width + column],
          `seed ${seed}`,
        );
      }
    });
  }
  assert.ok(spared > 40 * 500);
});

test('a fire covers every pixel of floor that it marks as occluded', () => {
  let spared = 0;
  for (let seed = 0; seed < 40; seed++) {
    const fire = { kind: 'fire', x: 300 + 250 * hash01(seed, 0), y: 600, z: 0, size: 80, age: seed * 180, life: 7100 };
    const { camera, frameBuffer } = castFrom(OPEN_GROUND, { x: 300, y: 600, yaw: 2 * hash01(seed, 1) - 1 });
    const effects = new EffectRenderer({ map: OPEN_GROUND.tileMap.map, rules: hello.rules });
    effects.begin(frameBuffer, camera, new Atmosphere());
    frameBuffer.clearOccluders();
    addFireOccluder(effects, fire);
    const [onBlack, onWhite] = [0, 0xffffffff].map((behind) => {
      frameBuffer.unsignedPixels.fill(behind);
      drawGroundPatch(effects, fire);
      return frameBuffer.unsignedPixels.slice();
    });
    frameBuffer.decalStarts.forEach((start, row) => {
      const [from, to] = [start, frameBuffer.decalEnds[row]].map((column) => row * frameBuffer.width + column);
      assert.deepEqual(onWhite.subarray(from, to), onBlack.subarray(from, to), `seed ${seed}`);
      spared += to - from;
    });
  }
  assert.ok(spared > 40 * 500);
});

const PILLAR = mapOf(['mmmmmmm', 'mmmmmmm', 'mmmmm=m', 'mmmmmmm', 'mmmmmmm']);

test("a pillar's edges move by fractions of a pixel as the eye turns", () => {
  const world = worldOf(PILLAR);
  for (let yaw = 0; yaw < 0.05; yaw += 0.003) {
    const { camera, frameBuffer } = castFrom(world, { x: 20, y: 100, yaw });
    const { width, height, pixels } = frameBuffer;
    paintWalls(frameBuffer);
    antialiasWallEdges(frameBuffer, camera, world.faces);
    const [left, right] = [80, 120].map((y) => (camera.focal * aside(camera, 200, y)) / ahead(camera, 200, y));
    assertNear(coverOf(pixels.subarray((height / 2) * width, (height / 2 + 1) * width)), right - left, 0.03);
  }
});

test("a battlement's sides move by fractions of a pixel too", () => {
  const world = worldOf(PILLAR);
  Object.defineProperty(world.faces[19 * SLOTS + 2], 'topEdge', { value: Float32Array.of(40, 60, 60, 40) });
  for (let yaw = 0; yaw < 0.05; yaw += 0.003) {
    const { camera, frameBuffer } = castFrom(world, { x: 20, y: 100, yaw });
    const { width, pixels } = frameBuffer;
    const y = Math.floor(rowOf(camera, 180, 50));
    paintWalls(frameBuffer);
    antialiasTopEdges(frameBuffer, world.faces);
    const [left, right] = [90, 110].map(
      (south) => (camera.focal * aside(camera, 200, south)) / ahead(camera, 200, south),
    );
    assertNear(coverOf(pixels.subarray(y * width, (y + 1) * width)), right - left, 0.03);
  }
});

test("a ledge's lip and foot move by fractions of a pixel as the eye rises", () => {
  const world = worldOf(mapOf(['mmmmm'], ['00011']));
  for (let z = 40; z < 44; z += 0.3) {
    const { camera, frameBuffer } = castFrom(world, { x: 20, y: 20, z });
    paintWalls(frameBuffer);
    antialiasTopEdges(frameBuffer, world.faces);
    const column = frameBuffer.pixels.filter((_, at) => at % frameBuffer.width === 80);
    assertNear(coverOf(column), (camera.focal * 24) / 100, 0.03);
  }
});

test('a world made after an edit reuses lightmaps and textures, and equals one made afresh', () => {
  for (let seed = 0; seed < 4; seed++) {
    const before = randomMap(seed, 24);
    const edit = (rows, mark) => rows.with(18, rows[18].slice(0, 4) + mark.repeat(2) + rows[18].slice(6));
    const after = {
      ...before,
      floor: edit(before.floor, '#'),
      heights: edit(before.heights, '#'),
      cover: edit(before.cover, '.'),
    };
    const earlier = worldOf(before);
    while (earlier.textures.precompute());
    const [edited, fresh] = [worldOf(after, earlier), worldOf(after)];
    const floorsOf = (world) => Array.from(world.tileMap.shapes, (_, tile) => world.floorOf(tile * SLOTS));
    const lightmapsOf = (world) => floorsOf(world).map((floor) => floor?.lightmap);
    assert.deepEqual(lightmapsOf(edited), lightmapsOf(fresh));
    const kept = lightmapsOf(earlier);
    assert.ok(lightmapsOf(edited).filter((lightmap, tile) => lightmap && lightmap === kept[tile]).length > 200);
    assert.ok(floorsOf(edited).filter((floor) => floor?.lazyTexture.painted).length > 300);
  }
});

test('a site’s floor follows its theme, and no name can pass for another texture', () => {
  const rows = ['##########', '#mmmmmmmm#', '#mmmmmmmm#', '##########'];
  const siteOf = (name, theme) => ({
    ...mapOf(rows),
    places: [{ letter: 'm', role: 'site', name, theme, centre: { x: 0, y: 0 } }],
  });
  const first = worldOf(siteOf('bare', 'dock'));
  while (first.textures.precompute());
  assert.equal(worldOf(siteOf('bare', 'garden'), first).floorOf(15 * SLOTS).lazyTexture.painted, false);
  const streetTextures = (world) => new Set(world.faces.flatMap((face) => face?.sections[0].lazyTexture ?? [])).size;
  assert.equal(streetTextures(first), streetTextures(worldOf(siteOf('B Site', 'dock'))));
});

test('a site’s letter is a whole character, and a long name takes two lines of its sign', () => {
  assert.deepEqual(
    ['a site', '(B)', '🏰 Keep', '🏰'].map((name) => letterOf({ name })),
    ['A', 'B', 'K', '🏰'],
  );
  assert.deepEqual(signLines('Attacker Spawn'), ['Attacker Spawn']);
  assert.deepEqual(signLines('The Old Harbour Master’s House'), ['The Old Harbour', 'Master’s House']);
  assert.deepEqual(signLines('🏰'.repeat(16)), ['🏰'.repeat(8), '🏰'.repeat(8)]);
});
