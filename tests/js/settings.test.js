import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Settings } from '../../static/shared/settings.js';
import { rebind } from '../../static/shooter/hud/logic/rebind.js';
import { codesOf } from '../../static/shooter/input/bindings.js';

function shelfOf(text = null) {
  const shelf = { getItem: () => text, setItem: (_, next) => (text = next) };
  return () => shelf;
}

const DEFAULTS = new Settings(shelfOf()).values;

test('a change is announced, and is there on the next visit until it is reset', () => {
  const shelf = shelfOf();
  const settings = new Settings(shelf);
  const heard = [];
  settings.subscribe(({ sensitivity }) => heard.push(sensitivity));
  settings.set('sensitivity', 0.345);
  assert.deepEqual(new Settings(shelf).values, { ...DEFAULTS, sensitivity: 0.345 });
  settings.reset();
  assert.deepEqual(heard, [0.345, 1]);
  assert.deepEqual(new Settings(shelf).values, DEFAULTS);
});

test('junk in storage leaves the defaults standing', () => {
  const wrongKinds = {
    sensitivity: '2',
    fieldOfView: null,
    bindings: [1],
    crosshair: 7,
    enemyColour: 'url(x)',
    darkFlash: 1,
    lessonsSeen: {},
  };
  for (const junk of [
    '',
    '{',
    'null',
    '7',
    '[1]',
    '{"__proto__":{"volume":0},"constructor":1}',
    JSON.stringify(wrongKinds),
  ]) {
    assert.deepEqual(new Settings(shelfOf(junk)).values, DEFAULTS, junk);
  }
});

test('good values are kept from among bad ones, and numbers are brought into range', () => {
  const stored = {
    fieldOfView: 170,
    volume: -1,
    crosshair: { gap: 5, colour: 3 },
    bindings: { buy: ['KeyP'], drop: 'KeyG' },
  };
  const { values } = new Settings(shelfOf(JSON.stringify(stored)));
  const crosshair = { ...DEFAULTS.crosshair, gap: 5 };
  assert.deepEqual(values, { ...DEFAULTS, fieldOfView: 103, volume: 0, crosshair, bindings: { buy: ['KeyP'] } });
});

test('an emptied number field changes nothing', () => {
  const settings = new Settings(shelfOf());
  settings.set('fieldOfView', 80);
  settings.set('fieldOfView', NaN);
  assert.equal(settings.values.fieldOfView, 80);
});

test('where storage is refused, a change lasts for the visit', () => {
  const settings = new Settings(() => {
    throw new DOMException('refused', 'SecurityError');
  });
  settings.set('darkFlash', true);
  assert.deepEqual(settings.values, { ...DEFAULTS, darkFlash: true });
});

test('reduced motion follows the device until the player chooses', () => {
  const shelf = shelfOf();
  new Settings(shelf, { reducedMotion: false }).set('volume', 0.2);
  const settings = new Settings(shelf, { reducedMotion: true });
  assert.equal(settings.values.reducedMotion, true);
  settings.set('reducedMotion', false);
  assert.equal(new Settings(shelf, { reducedMotion: true }).values.reducedMotion, false);
});

function rebound(action, place, code) {
  const settings = new Settings(shelfOf());
  const { bindings, displaced } = rebind(settings, action, place, code);
  settings.set('bindings', bindings);
  return { displaced, keysOf: (name) => codesOf(name, settings) };
}

test("taking an action's only key swaps the two", () => {
  const { displaced, keysOf } = rebound('reload', 0, 'KeyF');
  assert.deepEqual([displaced, keysOf('reload'), keysOf('interact')], ['interact', ['KeyF'], ['KeyR']]);
});

test('an action that has another key only loses the one that was taken', () => {
  const { keysOf } = rebound('reload', 1, 'KeyZ');
  assert.deepEqual([keysOf('reload'), keysOf('zoom')], [['KeyR', 'KeyZ'], ['Mouse2']]);
});

test('a key can be cleared, and is never listed twice', () => {
  assert.deepEqual(rebound('zoom', 0, null).keysOf('zoom'), ['KeyZ']);
  assert.deepEqual(rebound('zoom', 0, 'KeyZ').keysOf('zoom'), ['KeyZ']);
});
