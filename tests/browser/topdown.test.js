// The top-down view's pixels, drawn from a made-up scene.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openCanvas } from '../bench/stage.js';
import { bodyWith } from '../js/support/poses.js';
import { hello, record } from '../js/support/seat.js';
import { mapOf } from '../js/support/world-view.js';
import { launchBrowser } from './harness.js';

const WALL = '#'.repeat(16);
const STREET = `#${'m'.repeat(14)}#`;
/** A terrace in the west, three levels above the street. */
const TERRACE = mapOf([WALL, STREET, STREET, STREET, STREET, WALL], ['', ...Array(4).fill('#33330000000000#')]);
const MAP = { ...TERRACE, places: TERRACE.places.map((place) => ({ ...place, role: 'lane' })) };

/** For each point, how many pixels round it are in the enemy colour, and its own brightness. */
function drawAndProbe(page, scene, points) {
  return page.evaluate(
    async ([scene, points]) => {
      const { TopDown } = await import('/static/shooter/draw/topdown/index.js');
      const canvas = document.querySelector('canvas');
      const view = new TopDown(canvas);
      view.draw(scene, { enemyColour: '#ff00ff' }, { northUp: true });
      const ratio = canvas.width / canvas.clientWidth;
      return points.map((point) => {
        const [x, y] = [view.viewport.screenX(point) * ratio, view.viewport.screenY(point) * ratio];
        const { data } = canvas.getContext('2d').getImageData(x - 12, y - 12, 24, 24);
        const pixels = Array.from({ length: data.length / 4 }, (_, at) => data.slice(4 * at, 4 * at + 3));
        return {
          enemy: pixels.filter(([red, green, blue]) => red > 230 && green < 40 && blue > 230).length,
          brightness: pixels.reduce((sum, [, green]) => sum + green, 0) / pixels.length,
        };
      });
    },
    [scene, points],
  );
}

test('dead ground is dark and high ground light, and an enemy who is sent is drawn even in the dark or in a smoke', async (t) => {
  const browser = await launchBrowser();
  t.after(() => browser.close());
  const { page, errors } = await openCanvas(browser);
  const [inDeadGround, inSmoke] = [
    { x: 260, y: 60 },
    { x: 420, y: 60 },
  ];
  const scene = {
    now: 0,
    elapsed: 100,
    map: MAP,
    rules: hello.rules,
    view: { me: record('me', { weapon: 'knife' }), spike: { state: 'unknown' }, round: { phase: 'live' } },
    eye: { x: 60, y: 100, z: 104, feet: 72, yaw: 0, crouch: 0, speed: 0, zoom: 1 },
    bodies: [inDeadGround, inSmoke].map((place) => bodyWith({ ...place, friendly: false, crouch: 1 })),
    entities: [{ id: 1, kind: 'smoke', ability: 'screen', ...inSmoke, z: 0, size: 30, age: 1000, life: 7000 }],
    outlines: [],
    tracers: [],
  };
  const floor = [150, 270, 560].map((x) => ({ x, y: 150 }));
  const [first, second, terrace, deadGround, street] = await drawAndProbe(page, scene, [
    inDeadGround,
    inSmoke,
    ...floor,
  ]);
  assert.ok(first.enemy > 20 && second.enemy > 20 && street.enemy === 0, JSON.stringify([first, second]));
  assert.ok(terrace.brightness > street.brightness + 20, JSON.stringify([terrace, street]));
  assert.ok(street.brightness > deadGround.brightness + 20, JSON.stringify([street, deadGround]));
  assert.deepEqual(errors, []);
});
