// Maps and raycast views for tests of the first-person view, which run with no browser.
import { focalLength, moveCamera, newCamera, setProjection } from '../../../static/shooter/draw/camera.js';
import { FrameBuffer } from '../../../static/shooter/draw/frame-buffer.js';
import { Raycaster } from '../../../static/shooter/draw/world/raycast.js';
import { StaticWorld } from '../../../static/shooter/draw/world/static-world.js';
import { hash01 } from '../../../static/shooter/numbers.js';

/** Node has no canvas. This one ignores what is painted on it, so every texture is a pattern of random colours. */
globalThis.OffscreenCanvas = class {
  constructor(width, height) {
    Object.assign(this, { width, height });
  }

  getContext() {
    const getImageData = () => {
      const data = new Int32Array(this.width * this.height);
      for (let at = 0; at < data.length; at += 3) data.fill(Math.imul(at, 0x9e3779b1) | 0xff000000, at, at + 3);
      return { data };
    };
    return new Proxy({ canvas: this, getImageData }, { get: (context, name) => context[name] ?? (() => {}) });
  }
};

globalThis.ImageData = class {
  constructor(data) {
    this.data = data;
  }
};

const COVER_LEVELS = { '-': 1, x: 2, X: 3, '%': 2, '+': 1 };
const PLACES = [
  ['m', 'site', 'unheard-of'],
  ['p', 'attack-pen', 'garden'],
  ['d', 'lane', 'dock'],
].map(([letter, role, theme]) => ({ letter, name: letter, role, theme, centre: { x: 0, y: 0 } }));

/**
 * `rows` has cover as in a map's text, and an arrow for each stair, which is a ramp if `stairPlace` is `d`.
 * `levels` has the ground's level, or that of a stair's low end.
 */
export function mapOf(rows, levels = [], stairPlace = 'm') {
  const grid = (cell) =>
    rows.map((row, y) => [...row].map((mark, x) => cell(mark, Number(levels[y]?.[x] ?? 0))).join(''));
  const floor = grid((mark) => ('^v<>'.includes(mark) ? stairPlace : '-X'.includes(mark) ? 'x' : mark));
  return {
    name: 'Test',
    rows: floor,
    floor,
    heights: grid((mark, level) => ('#='.includes(mark) ? '#' : level + (COVER_LEVELS[mark] ?? 0))),
    cover: grid((mark) => COVER_LEVELS[mark] ?? ('^v<>'.includes(mark) ? mark : '.')),
    places: PLACES,
    orbs: [],
  };
}

/** A walled jumble of every kind of tile at every level, far wilder than the map check allows. */
export function randomMap(seed, size = 10) {
  const grid = (cell) =>
    Array.from({ length: size }, (_, y) => Array.from({ length: size }, (_, x) => cell(x, y)).join(''));
  const choose = (marks, x, y, salt) => marks[Math.floor(hash01(seed * 4 + salt, y * size + x) * marks.length)];
  const isEdge = (x, y) => Math.min(x, y) === 0 || Math.max(x, y) === size - 1;
  const rows = grid((x, y) => (isEdge(x, y) ? '#' : choose('mmmmmppddd^v<>-xX%+#=', x, y, 0)));
  const levels = grid((x, y) => choose(seed % 3 === 0 ? '012345' : '0011', x, y, 1));
  return mapOf(rows, levels, seed % 2 ? 'm' : 'd');
}

export const worldOf = (map, earlier) => new StaticWorld(map, 256, earlier);

/** Casts the rays of one frame. */
export function castFrom(world, { x, y, z = 32, yaw = 0, pitch = 0, zoom = 1 }, width = 161, height = 90) {
  const camera = newCamera();
  moveCamera(camera, { x, y, z, yaw });
  setProjection(camera, focalLength(width, height, 90) * zoom, height / 2, pitch);
  const frameBuffer = new FrameBuffer(width, height);
  new Raycaster(world, camera).cast(frameBuffer);
  frameBuffer.findFloor(camera, world.tileMap);
  return { camera, frameBuffer };
}

/** The point at this distance ahead on the ray through a pixel's centre. */
export function onRay({ camera, frameBuffer }, column, row, distance) {
  const right = ((column + 0.5 - frameBuffer.width / 2) * distance) / camera.focal;
  return {
    x: camera.x + camera.cos * distance - camera.sin * right,
    y: camera.y + camera.sin * distance + camera.cos * right,
    z: camera.height - ((row + 0.5 - camera.horizon) * distance) / camera.focal,
  };
}
