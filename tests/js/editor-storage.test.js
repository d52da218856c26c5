// The editor's drafts, and a tab's session.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { catchUp, save } from '../../static/shooter/editor/model/autosave.js';
import { deleteDraft, listDrafts } from '../../static/shooter/editor/model/drafts.js';
import { commit, travel } from '../../static/shooter/editor/model/history.js';
import { resizeMap } from '../../static/shooter/editor/model/pieces.js';
import { restoreSession, saveSession } from '../../static/shooter/editor/model/session.js';
import { newState } from '../../static/shooter/editor/model/state.js';
import { press } from '../../static/shooter/editor/model/tools.js';
import { FORMAT, heightsOf, rowsOf, stateOf, use } from './support/editor.js';
import { memoryStorage } from './support/storage.js';

const YARD = '##### #mmm# #####';
const RELEASED = JSON.parse(readFileSync(new URL('../data/map-draft-version-1.json', import.meta.url), 'utf8'));
const [[KEY, STORED]] = Object.entries(RELEASED);

const rename = (state, name) => commit(state, { ...state.map, name });
const names = (storage) => listDrafts(storage).map(({ map }) => map.name);

function twoTabs() {
  const [storage, first] = [memoryStorage()(), stateOf(YARD)];
  save(first, storage, 1);
  return { storage, first, second: newState(FORMAT, first.map, first.draft) };
}

test('a version 1 draft opens', () => {
  const [draft] = listDrafts(memoryStorage({ [KEY]: JSON.stringify(STORED) })());
  assert.equal(rowsOf(draft), '####### #p@m*a# #pxmm%# #######');
  assert.equal(heightsOf(draft), '####### #00>11# #00>11# #######');
  assert.deepEqual([draft.id, draft.map.name, draft.map.places[1].name], ['1x7k2m9q4b0zt', 'Test', 'A Site']);
});

test('a damaged draft, or one from a newer release, is neither listed nor overwritten', () => {
  const changes = [
    { version: 2 },
    { floor: ['#'] },
    { places: [] },
    { places: [{ letter: 'z' }] },
    { places: STORED.places.slice(1) },
  ];
  for (const text of ['{', 'null', ...changes.map((change) => JSON.stringify({ ...STORED, ...change }))]) {
    const storage = memoryStorage({ [KEY]: text })();
    assert.deepEqual(names(storage), []);
    const state = Object.assign(stateOf(YARD), { draft: { id: '1x7k2m9q4b0zt', revision: STORED.revision } });
    save(state, storage, 1);
    assert.deepEqual([storage.getItem(KEY), names(storage)], [text, ['Test']]);
  }
});

test('two tabs on one draft never overwrite each other', () => {
  const { storage, first, second } = twoTabs();
  rename(first, 'First');
  assert.equal(save(first, storage, 2), false);
  rename(second, 'Second');
  assert.equal(save(second, storage, 3), true);
  rename(first, 'First again');
  assert.equal(save(first, storage, 4), false);
  assert.deepEqual(names(storage), ['First again', 'Second']);
});

test('a tab that catches up carries on with the same draft, and can undo what it took', () => {
  const { storage, first, second } = twoTabs();
  rename(first, 'First');
  save(first, storage, 2);
  assert.deepEqual([catchUp(second, storage), second.map.name, catchUp(second, storage)], [true, 'First', false]);
  travel(second, 'undo');
  save(second, storage, 3);
  assert.deepEqual(names(storage), ['Test']);
});

test('a draft that another tab deleted comes back at the next edit', () => {
  const { storage, first } = twoTabs();
  deleteDraft(storage, first.draft.id);
  save(first, storage, 2);
  assert.deepEqual(names(storage), ['Test']);
});

test('full or blocked storage is reported, keeps the last save, and is tried again', () => {
  const { storage, first } = twoTabs();
  rename(first, 'Bigger');
  save(first, { ...storage, setItem: () => assert.fail('over the quota') }, 2);
  assert.deepEqual([first.saving, names(storage)], ['full', ['Test']]);
  save(first, null, 3);
  assert.equal(first.saving, 'blocked');
  save(first, storage, 4);
  assert.deepEqual([first.saving, names(storage)], ['saved', ['Bigger']]);
});

test('a session brings back the map, view, camera, tool and history, without a drag that was under way', () => {
  const [storage, state] = [memoryStorage()(), stateOf(YARD)];
  use(state, 'rectangle', 'object x', [[1, 1]]);
  commit(state, resizeMap(state.map, { column: 0, row: 0, columns: 7, rows: 4 }));
  use(state, 'brush', 'floor a', [[3, 1]]);
  travel(state, 'undo');
  Object.assign(state, { view: { x: 1, y: 2, scale: 30 }, camera: { x: 2, y: 1.5, yaw: 1, pitch: 0.2 }, panel: 'map' });
  const expected = structuredClone(state);
  press(state, { column: 2, row: 1 });
  saveSession(storage, state);
  assert.deepEqual(restoreSession(storage, FORMAT), expected);
});

test('the largest map keeps as much recent history as fits a browser’s quota', () => {
  const [storage, state] = [memoryStorage()(), stateOf(YARD)];
  commit(state, resizeMap(state.map, { column: 0, row: 0, columns: 120, rows: 120 }));
  for (let row = 2; row < 102; row++) use(state, 'rectangle', 'floor a', [[5, row]]);
  saveSession(storage, state);
  const { undo } = restoreSession(storage, FORMAT).history;
  assert.ok(storage.getItem(storage.key(0)).length < 2_500_000 && undo.length > 50);
  assert.deepEqual(undo, state.history.undo.slice(-undo.length));
});
