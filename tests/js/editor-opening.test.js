// How the editor opens a map from a link or a text.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate } from 'node:timers/promises';
import { documentOf, textOf } from '../../static/shooter/editor/model/map-text.js';
import { idInLink, importText, openDocument, openStarter } from '../../static/shooter/editor/open-map.js';
import { FORMAT, editorOf, mapOf, stateOf } from './support/editor.js';

const ROWS = ['###', '#m#', '###'];
const MID = { letter: 'm', role: 'lane', theme: 'dock', name: 'Mid' };
const draftOf = (name, places = [MID]) => ({ name, mode: 'spike', places, rows: ROWS, floor: ROWS, heights: ROWS });
const inspection = (name, problems = []) => ({ ok: true, json: () => ({ draft: draftOf(name), problems }) });

globalThis.document = { querySelector: () => null };

/** An editor, and a function to answer each request that it has made. */
function editorWithSlowServer(context) {
  const answers = [];
  context.mock.method(globalThis, 'fetch', () => new Promise((resolve) => answers.push(resolve)));
  return { editor: { ...editorOf(stateOf('### #a# ###')), save() {}, toast() {} }, answers };
}

test('the map that was chosen last stays open, whichever answer comes first', async (context) => {
  const { editor, answers } = editorWithSlowServer(context);
  const opened = [openStarter(editor), importText(editor, 'text')];
  answers[1](inspection('Imported'));
  await setImmediate();
  answers[0](inspection('Starter'));
  await opened[0];
  assert.equal(editor.state.map.name, 'Imported');

  const slow = openStarter(editor);
  openDocument(editor, mapOf('### #p# ###'));
  answers.at(-1)(inspection('Starter'));
  await slow;
  assert.equal(editor.state.map.name, 'Test');
});

test('a faulty text is not imported unless its faults can be listed', async (context) => {
  const { editor, answers } = editorWithSlowServer(context);
  const imported = importText(editor, 'text');
  answers[0](inspection('Imported', [{ severity: 'error', message: 'The map has 130 columns.' }]));
  await setImmediate();
  answers[1](new Response('Slow down.', { status: 429 }));
  await assert.rejects(imported, /Slow down/);
  assert.equal(editor.state.map.name, 'Test');
});

test('a name or a theme that the text left out gets a stand-in', () => {
  const map = documentOf(draftOf('', [{ ...MID, theme: '', name: '' }]), FORMAT);
  assert.deepEqual([map.name, map.places[0].name], ['Untitled', 'Untitled']);
  assert.match(textOf(map), /^m lane +plaza +Untitled$/m);
});

test('a link is taken as people paste it', () => {
  const links = ['abc', ' https://val.example/maps/abc/ ', 'val.example/maps/abc?from=chat#top', '/editor?map=abc'];
  assert.deepEqual(new Set(links.map(idInLink)), new Set(['abc']));
});
