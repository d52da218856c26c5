// The player's settings: storing them, typing them, and binding keys.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Settings } from '../../static/shared/settings.js';
import { rebind } from '../../static/shooter/hud/logic/rebind.js';
import { parseNumber } from '../../static/shooter/hud/logic/parse-number.js';
import { ACTIONS, actionsOf, codesOf } from '../../static/shooter/input/bindings.js';
import { readData, seededRandom } from './support/seat.js';
import { memoryStorage } from './support/storage.js';

const storageWith = (text) => memoryStorage({ 'val.settings': text });

const DEFAULTS = new Settings(memoryStorage()).values;

test('a change is announced, and is there on the next visit until it is reset', () => {
  const storage = memoryStorage();
  const settings = new Settings(storage);
  const heard = [];
  settings.subscribe(({ sensitivity }) => heard.push(sensitivity));
  settings.set('sensitivity', 0.345);
  assert.deepEqual(new Settings(storage).values, { ...DEFAULTS, sensitivity: 0.345 });
  settings.reset();
  assert.deepEqual(heard, [0.345, 1]);
  assert.deepEqual(new Settings(storage).values, DEFAULTS);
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
    assert.deepEqual(new Settings(storageWith(junk)).values, DEFAULTS, junk);
  }
});

test('good values are kept from among bad ones, and numbers are brought into range', () => {
  const stored = {
    fieldOfView: 170,
    volume: -1,
    crosshair: { gap: 5, colour: 3 },
    bindings: { buy: ['KeyP'], drop: 'KeyG' },
  };
  const { values } = new Settings(storageWith(JSON.stringify(stored)));
  const crosshair = { ...DEFAULTS.crosshair, gap: 5 };
  assert.deepEqual(values, { ...DEFAULTS, fieldOfView: 103, volume: 0, crosshair, bindings: { buy: ['KeyP'] } });
});

test('an emptied number field changes nothing', () => {
  const settings = new Settings(memoryStorage());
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
  const storage = memoryStorage();
  new Settings(storage, { reducedMotion: false }).set('volume', 0.2);
  const settings = new Settings(storage, { reducedMotion: true });
  assert.equal(settings.values.reducedMotion, true);
  settings.set('reducedMotion', false);
  assert.equal(new Settings(storage, { reducedMotion: true }).values.reducedMotion, false);
});

test('settings saved by version 1 open whole, and stay whole when one is changed', () => {
  const released = readData('settings-version-1');
  const storage = storageWith(JSON.stringify(released));
  assert.deepEqual(new Settings(storage).values, { ...DEFAULTS, ...released });
  new Settings(storage).set('volume', 1);
  assert.deepEqual(JSON.parse(storage().getItem('val.settings')), { ...released, volume: 1 });
});

test('an older tab does not undo what a newer tab saved', () => {
  const storage = storageWith('{"fromALaterRelease":1}');
  const [older, newer] = [new Settings(storage), new Settings(storage)];
  newer.set('sensitivity', 0.4);
  newer.update('crosshair', (crosshair) => ({ ...crosshair, gap: 9 }));
  older.update('crosshair', (crosshair) => ({ ...crosshair, dot: true }));
  older.set('volume', 0.1);
  const crosshair = { ...DEFAULTS.crosshair, gap: 9, dot: true };
  assert.deepEqual(new Settings(storage).values, { ...DEFAULTS, sensitivity: 0.4, volume: 0.1, crosshair });
  assert.equal(JSON.parse(storage().getItem('val.settings')).fromALaterRelease, 1);
});

test('where storage is full, changes add up for the visit', () => {
  const settings = new Settings(() => ({ getItem: () => '{"volume":0.2}', setItem: () => assert.fail('full') }));
  settings.set('darkFlash', true);
  settings.set('volume', 0.9);
  assert.deepEqual(settings.values, { ...DEFAULTS, darkFlash: true, volume: 0.9 });
});

test('a number is read as it is typed in any locale, and anything else is refused', () => {
  for (const text of ['0.5', '0,5', ',5', ' 0,50 ', '+.5', '٠٫٥', '۰٫۵', '०.५', '０．５', '0。5', '၀.၅']) {
    assert.equal(parseNumber(text), 0.5, text);
  }
  assert.deepEqual(['70%', '103°', '٩٠', '5,'].map(parseNumber), [70, 103, 90, 5]);
  for (const text of ['', ' ', 'fast', '0 5', '1,2,3', '1e3', '0x10', ',']) assert.ok(isNaN(parseNumber(text)), text);
});

function rebound(action, slot, code) {
  const settings = new Settings(memoryStorage());
  const { bindings, displaced } = rebind(settings, action, slot, code);
  settings.set('bindings', bindings);
  return { displaced, keysOf: (name) => codesOf(name, settings) };
}

test("taking an action's only key swaps the two", () => {
  const { displaced, keysOf } = rebound('reload', 0, 'KeyF');
  assert.deepEqual([displaced, keysOf('reload'), keysOf('interact')], ['interact', ['KeyF'], ['KeyR']]);
});

test("taking an action's only key for an empty slot swaps too", () => {
  const { keysOf } = rebound('reload', 1, 'KeyF');
  assert.deepEqual([keysOf('reload'), keysOf('interact')], [['KeyF'], ['KeyR']]);
});

test('no sequence of rebindings leaves another action unbound, or gives a key two meanings', () => {
  const random = seededRandom(1);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const names = ACTIONS.map(({ name }) => name);
  const codes = [...ACTIONS.flatMap((action) => action.codes), 'KeyJ', 'Digit4', null, null];
  const settings = { values: { bindings: {} } };
  const unbound = () => names.filter((name) => codesOf(name, settings).length === 0);
  for (let step = 0; step < 400; step++) {
    const [action, code, before] = [pick(names), pick(codes), unbound()];
    const { bindings } = rebind(settings, action, pick([0, 1]), code);
    if (!bindings) continue;
    settings.values.bindings = bindings;
    assert.ok(!code || codesOf(action, settings).includes(code));
    assert.ok(unbound().every((name) => name === action || before.includes(name)));
    const all = names.flatMap((name) => codesOf(name, settings));
    const shared = new Set(all.filter((key, index) => all.indexOf(key) !== index));
    for (const key of shared) assert.deepEqual(actionsOf(key, settings), ['jump', 'takeOver']);
  }
});

test('an action that has another key only loses the one that was taken', () => {
  const { keysOf } = rebound('reload', 1, 'Digit4');
  assert.deepEqual([keysOf('reload'), keysOf('zoom')], [['KeyR', 'Digit4'], ['Mouse2']]);
});

test('a key can be cleared, and is never listed twice', () => {
  assert.deepEqual(rebound('zoom', 0, null).keysOf('zoom'), ['Digit4']);
  assert.deepEqual(rebound('zoom', 0, 'Digit4').keysOf('zoom'), ['Digit4']);
});

test('a player who had bound the key of crouch or jump keeps it, and the new action gets a free one', () => {
  const keysWith = (bindings) => (action) => codesOf(action, { values: { bindings } });
  const { bindings } = readData('settings-version-1');
  for (const [action, codes] of Object.entries(bindings)) assert.deepEqual(keysWith(bindings)(action), codes);
  assert.deepEqual(['crouch', 'jump'].map(keysWith(bindings)), [['Digit5'], ['Space']]);
  assert.deepEqual(['crouch', 'zoom'].map(keysWith({ zoom: ['Mouse4', 'KeyZ'] })), [['Digit4'], ['Mouse4', 'KeyZ']]);
  assert.deepEqual(['jump', 'interact'].map(keysWith({ interact: ['Space'] })), [['Digit6'], ['Space']]);
  assert.deepEqual(['jump', 'takeOver'].map(keysWith({ takeOver: ['KeyJ', 'Space'] })), [['Space'], ['KeyJ', 'Space']]);
});

test('taking Space gives jumping and taking over the other key', () => {
  const { keysOf } = rebound('interact', 0, 'Space');
  assert.deepEqual(['interact', 'jump', 'takeOver'].map(keysOf), [['Space'], ['KeyF'], ['KeyF']]);
});
