// How the editor keeps its checks and its balance report current, whatever the server does.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate } from 'node:timers/promises';
import { checker, isChecked } from '../../static/shooter/editor/model/checker.js';
import { newDraft } from '../../static/shooter/editor/model/drafts.js';
import { commit, travel } from '../../static/shooter/editor/model/history.js';
import { textOf } from '../../static/shooter/editor/model/map-text.js';
import { deathsOnPlan, isRunning, isStale, runReport } from '../../static/shooter/editor/model/report.js';
import { RequestError } from '../../static/shooter/editor/model/requests.js';
import { openMap } from '../../static/shooter/editor/model/state.js';
import { editorOf, mapOf, stateOf, use } from './support/editor.js';

const YARD = '##### #mmm# #####';
const SOUND = { problems: [], preview: { name: 'Test' } };

/** A server that answers only when told to, and a clock that notes each wait and skips it. */
function fakeServer() {
  const [requests, waits] = [[], []];
  const send = (body) => new Promise((resolve, reject) => requests.push({ body, resolve, reject }));
  async function answer(outcome, request = requests.at(-1)) {
    request[outcome instanceof Error ? 'reject' : 'resolve'](outcome);
    await setImmediate();
  }
  return { requests, waits, send, answer, wait: async (milliseconds) => void waits.push(milliseconds) };
}

function checked() {
  const [state, server] = [stateOf(YARD), fakeServer()];
  const keepChecked = checker(editorOf(state), server.send, server.wait);
  keepChecked();
  return { state, keepChecked, ...server };
}

test('edits made while a check is out cost one more check, of the newest map', async () => {
  const { state, keepChecked, requests, answer } = checked();
  for (const column of [1, 2, 3]) {
    use(state, 'rectangle', 'floor a', [[column, 1]]);
    keepChecked();
  }
  await answer(SOUND);
  assert.equal(isChecked(state), false);
  assert.deepEqual(
    requests.slice(1).map(({ body }) => body),
    [textOf(state.map)],
  );
  await answer(SOUND);
  keepChecked();
  assert.deepEqual([isChecked(state), requests.length], [true, 2]);
});

test('an answer about a map that has been closed is dropped', async () => {
  const { state, answer } = checked();
  openMap(state, mapOf('### #a# ###'), newDraft());
  await answer(SOUND);
  assert.equal(state.check, null);
});

test('a rate limit is waited out, a dead server is retried ever more slowly, and both are shown until they end', async () => {
  const { state, answer, waits } = checked();
  await answer(new RequestError('Slow down.', 429, 5000));
  assert.equal(state.checkFailure, 'Slow down.');
  for (let failure = 0; failure < 4; failure++) await answer(new TypeError('Failed to fetch'));
  assert.deepEqual([state.checkFailure, waits], ['The server is not answering.', [5000, 2000, 4000, 8000, 10_000]]);
  await answer(SOUND);
  assert.deepEqual([state.checkFailure, isChecked(state)], [null, true]);
});

async function reporting() {
  const [state, server] = [stateOf(YARD), fakeServer()];
  const run = () => runReport(editorOf(state), server.send, server.send, server.wait);
  run();
  await server.answer({ id: 'one' });
  return { state, run, ...server };
}

test('a report is followed through a lost answer to its end, and goes stale with an edit but not a new name', async () => {
  const { state, answer, requests } = await reporting();
  await answer({ state: 'running', played: 1, total: 2, report: null });
  await answer(new TypeError('Failed to fetch'));
  assert.ok(isRunning(state.report));
  await answer({
    state: 'done',
    played: 2,
    total: 2,
    report: { deaths: [{ column: 1, row: 1, attackers: 3, defenders: 0 }] },
  });
  assert.deepEqual([isRunning(state.report), requests.length], [false, 4]);

  const counts = (heatMap) => deathsOnPlan({ ...state, panel: 'balance', heatMap }).map(({ count }) => count);
  assert.deepEqual(['both', 'attack', 'defence', 'off'].map(counts), [[3], [3], [], []]);
  commit(state, { ...state.map, name: 'Renamed' });
  assert.equal(isStale(state), false);
  use(state, 'rectangle', 'object x', [[1, 1]]);
  assert.equal(isStale(state), true);
  travel(state, 'undo');
  assert.equal(isStale(state), false);
});

test('a report that the server has dropped says so, and a replaced one is no longer followed', async () => {
  const { state, run, answer, requests } = await reporting();
  const oldPoll = requests.at(-1);
  run();
  await answer({ id: 'two' });
  await answer({ state: 'done', played: 2, total: 2, report: null }, oldPoll);
  assert.deepEqual([state.report.id, isRunning(state.report)], ['two', true]);
  await answer(new RequestError('It was dropped.', 404));
  assert.deepEqual([state.report.failure, requests.length], ['It was dropped.', 4]);
});
