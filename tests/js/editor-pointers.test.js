// What clicks on the editor's plan do.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { listenToPointers } from '../../static/shooter/editor/plan/pointers.js';
import { editorOf, rowsOf, stateOf } from './support/editor.js';

test('the second half of a double click paints only if the first was on the plan too', () => {
  const [state, listeners] = [stateOf('### ### ###'), {}];
  globalThis.addEventListener = (type, listener) => (listeners[type] = listener);
  const plan = { addEventListener: globalThis.addEventListener, focus() {}, setPointerCapture() {} };
  listenToPointers(editorOf(state), plan, { width: 200, height: 200 });
  function clickPlan(detail, offsetX) {
    const pointer = { pointerId: 1, pointerType: 'mouse', button: 0, offsetX, offsetY: 100 };
    listeners.pointerdown(pointer);
    listeners.mousedown?.({ detail, composedPath: () => [plan] });
    listeners.pointerup(pointer);
  }

  listeners.mousedown?.({ detail: 1, composedPath: () => [] });
  clickPlan(2, 100);
  assert.deepEqual([rowsOf(state), state.history.undo], ['### ### ###', []]);
  clickPlan(1, 0);
  clickPlan(2, 100);
  assert.equal(rowsOf(state), '### #m# ###');
});
