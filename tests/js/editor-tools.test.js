// The editor's tools, selection and undo history, on its state alone.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { chordOf } from '../../static/shooter/editor/commands.js';
import { isMapDocument } from '../../static/shooter/editor/model/drafts.js';
import { MAX_UNDO_STEPS, commit, travel } from '../../static/shooter/editor/model/history.js';
import { layoutOf, textOf } from '../../static/shooter/editor/model/map-text.js';
import { resizeMap, transformPiece, usedArea } from '../../static/shooter/editor/model/pieces.js';
import { addPlace, changePlace, removePlace, suggestPlace } from '../../static/shooter/editor/model/places.js';
import { copy, cut, nudge, paste, select, transform } from '../../static/shooter/editor/model/selection.js';
import { openMap } from '../../static/shooter/editor/model/state.js';
import { cancel, drag, press } from '../../static/shooter/editor/model/tools.js';
import { moveView, toMap, viewOf } from '../../static/shooter/editor/model/view.js';
import { hash01, pick } from '../../static/shooter/numbers.js';
import { FORMAT, heightsOf, mapOf, rowsOf, stateOf, use } from './support/editor.js';

const SOLID = '###### ###### ###### ###### ######';
const YARD = '###### #mmmm# #mmmm# #mmmm# ######';
const area = (column, row, columns, rows) => ({ column, row, columns, rows });
/** "1,1 4,3" is two tiles. */
const at = (tiles) => tiles.split(' ').map((tile) => tile.split(',').map(Number));

test('a rectangle follows the pointer back, and never opens the outer wall', () => {
  const state = stateOf(SOLID);
  use(state, 'rectangle', 'floor m', at('1,1 4,3 2,2'));
  assert.equal(rowsOf(state), '###### #mm### #mm### ###### ######');
  use(state, 'rectangle', 'floor m', at('-3,-3 9,9'));
  assert.equal(rowsOf(state), YARD);
  assert.equal(state.history.undo.length, 2);
});

test('a quick diagonal stroke leaves a street that can be walked, as wide as the brush', () => {
  const state = Object.assign(stateOf(SOLID), { brushSize: 1 });
  use(state, 'brush', 'floor m', at('1,1 3,3'));
  assert.equal(rowsOf(state), '###### #m#### #mm### ##mm## ######');
  state.brushSize = 2;
  use(state, 'brush', 'floor a', at('1,1 2,3 3,2'), { shift: true });
  assert.equal(rowsOf(state), '###### #aaaa# #aaaa# ##mm## ######');
});

test('a fill stops at walls and other places, and goes round cover and under spawns', () => {
  const state = stateOf('####### #mxm#m# #m@mam# #######');
  use(state, 'fill', 'floor p', at('1,1'));
  assert.equal(rowsOf(state), '####### #pxp#m# #p@pam# #######');
});

test('new floor is level with the floor that it is drawn from', () => {
  const state = stateOf('###### #m#### ###### ###### ######', '000000 020000 000000 000000 000000');
  use(state, 'rectangle', 'floor a', at('2,1 3,1'));
  use(state, 'rectangle', 'floor a', at('1,3 2,3'));
  assert.equal(heightsOf(state), '###### #222## ###### #00### ######');
});

test('stairs rise towards the higher ground, or else the way that they were drawn', () => {
  const state = stateOf(YARD, '000000 020000 000000 000000 000000');
  use(state, 'rectangle', 'height auto', at('2,1 3,1'));
  use(state, 'rectangle', 'height auto', at('2,3 3,3'));
  assert.equal(heightsOf(state), '###### #2<<0# #0000# #0>>0# ######');
});

test('cover and stairs replace each other', () => {
  const state = stateOf('##### #mmm# #####', '00000 01>20 00000');
  use(state, 'rectangle', 'object x', at('2,1'));
  assert.deepEqual([rowsOf(state), heightsOf(state)], ['##### #mxm# #####', '##### #112# #####']);
  use(state, 'rectangle', 'height auto', at('2,1'));
  assert.deepEqual([rowsOf(state), heightsOf(state)], ['##### #mmm# #####', '##### #1>2# #####']);
});

test('the eraser takes off one layer in a stroke, and uncovers the floor that was there', () => {
  const state = Object.assign(stateOf('###### #axmm# ######', '000000 000>10 000000'), { brushSize: 1 });
  use(state, 'eraser', null, at('2,1 4,1'));
  assert.deepEqual([rowsOf(state), heightsOf(state)], ['###### #aamm# ######', '###### #00>1# ######']);
  use(state, 'eraser', null, at('3,1 4,1'));
  assert.equal(heightsOf(state), '###### #0001# ######');
  use(state, 'rectangle', 'floor a', at('3,1 4,1'), { erases: true });
  assert.equal(rowsOf(state), '###### #aa### ######');
});

test('a spawn takes one tile whatever the tool, only on floor, and a second press removes it', () => {
  const state = Object.assign(stateOf(YARD), { brushSize: 3 });
  use(state, 'brush', 'object @', at('2,2'));
  use(state, 'fill', 'object @', at('4,1'));
  use(state, 'brush', 'object @', at('0,0'));
  assert.equal(rowsOf(state), '###### #mmm@# #m@mm# #mmmm# ######');
  use(state, 'brush', 'object @', at('2,2'));
  assert.equal(rowsOf(state), '###### #mmm@# #mmmm# #mmmm# ######');
});

test('the eyedropper finds cover, a place, or a height while heights are being painted', () => {
  const state = stateOf('#### #a%# ####', '0000 0330 0000');
  const picked = (paint, tile) => (use(state, 'eyedropper', paint, at(tile)), state.paint.value);
  assert.deepEqual([picked('floor m', '2,1'), picked('floor m', '1,1'), picked('height 0', '1,1')], ['%', 'a', '3']);
  assert.equal(state.history.undo.length, 0);
});

test('a cancelled drag, and one that changes nothing, leave no step', () => {
  const state = stateOf(YARD);
  use(state, 'rectangle', 'floor m', at('1,1 2,2'));
  state.paint = { kind: 'floor', value: 'a' };
  press(state, { column: 1, row: 1 });
  drag(state, { column: 3, row: 3 });
  assert.notEqual(rowsOf(state), YARD);
  cancel(state);
  assert.deepEqual([rowsOf(state), state.history.undo], [YARD, []]);
});

test('a selection that is moved on uncovers what it was put on, even from off the edge', () => {
  const state = stateOf('####### #ax#mm# #######');
  use(state, 'select', null, at('1,1 2,1'));
  use(state, 'select', null, at('1,1 4,1'));
  assert.equal(rowsOf(state), '####### ####ax# #######');
  nudge(state, 1, 0);
  assert.equal(rowsOf(state), '####### ####ma# #######');
  nudge(state, -3, 0);
  assert.equal(rowsOf(state), '####### ##axmm# #######');
  use(state, 'select', null, at('2,1 4,1'), { alt: true });
  assert.equal(rowsOf(state), '####### ##axax# #######');
});

test('stairs turn with a mirror or a rotation', () => {
  const map = mapOf('amm mmm', '0>1 ^00');
  const after = (how) => ({ map: transformPiece(map, how) });
  assert.deepEqual([rowsOf(after('mirror-across')), heightsOf(after('mirror-across'))], ['mma mmm', '1<0 00^']);
  assert.deepEqual([rowsOf(after('mirror-down')), heightsOf(after('mirror-down'))], ['mmm amm', 'v00 0>1']);
  assert.deepEqual([rowsOf(after('rotate')), heightsOf(after('rotate'))], ['ma mm mm', '>0 0v 01']);
});

test('turning a map that is all selected loses none of it', () => {
  const state = stateOf('###### #ammp# ######');
  select(state, area(0, 0, 6, 3));
  transform(state, 'rotate');
  assert.equal(rowsOf(state), '### #a# #m# #m# #p# ###');
});

test('a piece pasted into another map brings the places that it lacks', () => {
  const state = stateOf('#### #am# ####');
  commit(state, changePlace(state.map, 'a', { name: 'Crypt' }));
  select(state, area(1, 1, 2, 1));
  cut(state);
  assert.equal(rowsOf(state), '#### #### ####');
  openMap(state, mapOf(YARD), state.draft);
  state.hover = { column: 2, row: 1 };
  paste(state);
  assert.equal(rowsOf(state), '###### #bmmm# #mmmm# #mmmm# ######');
  assert.deepEqual(state.map.places.at(-1), { letter: 'b', role: 'site', theme: 'dock', name: 'Crypt' });
});

test('resizing keeps a closed wall, and trimming leaves just that', () => {
  const grown = resizeMap(mapOf(YARD), area(-1, 0, 8, 6));
  assert.equal(rowsOf({ map: grown }), '######## ##mmmm## ##mmmm## ##mmmm## ######## ########');
  assert.equal(rowsOf({ map: resizeMap(grown, usedArea(grown)) }), YARD);
  assert.equal(rowsOf({ map: resizeMap(grown, area(0, 0, 4, 3)) }), '#### ##m# ####');
});

test('deleting a site takes its floor and markers, and undo restores them', () => {
  const state = stateOf('###### #a*mm# ######');
  const before = state.map;
  state.paint = { kind: 'floor', value: 'a' };
  commit(state, removePlace(state.map, 'a'));
  assert.deepEqual([rowsOf(state), state.paint.value], ['###### ###mm# ######', 'm']);
  travel(state, 'undo');
  assert.equal(state.map, before);
});

test('places get letters until none is left', () => {
  let map = mapOf(YARD);
  for (let place; (place = suggestPlace(map, FORMAT));) map = addPlace(map, place);
  assert.deepEqual(map.places.map(({ letter }) => letter).sort(), [...FORMAT.letters]);
  assert.equal(new Set(map.places.map(({ name }) => name)).size, map.places.length);
});

test('the text leaves out unpainted places, and no name can add a line to it', () => {
  const map = changePlace({ ...mapOf('### #m# ###'), name: ' A\n\nB ' }, 'm', { name: '\r\n' });
  const text = 'A B\nversion: 1\nmode: spike\n\nm lane        plaza   Untitled\n\n###\n#m#\n###\n\n###\n#0#\n###\n';
  assert.equal(textOf(map), text);
  assert.equal(layoutOf(map), layoutOf(mapOf('### #m# ###')));
  assert.notEqual(layoutOf(map), layoutOf(changePlace(map, 'm', { role: 'site' })));
});

test('characters that mean nothing become floor and level ground', () => {
  const map = mapOf('##### #a?m# #####', '##### #9?1# #####');
  assert.deepEqual([rowsOf({ map }), heightsOf({ map })], ['##### #aam# #####', '##### #001# #####']);
});

test('zooming keeps the point under the pointer', () => {
  const [state, viewport, pointer] = [stateOf(YARD), { width: 300, height: 200 }, { x: 120, y: 90 }];
  const before = toMap(viewOf(state, viewport), viewport, pointer);
  moveView(state, viewport, pointer, pointer, 2);
  const after = toMap(state.view, viewport, pointer);
  assert.ok(Math.hypot(after.x - before.x, after.y - before.y) < 1e-9);
});

test('keys go by their letter, or by position on a keyboard with no Latin letters', () => {
  assert.equal(chordOf({ key: 'z', code: 'KeyW', ctrlKey: true }), 'Ctrl+Z');
  assert.equal(chordOf({ key: 'я', code: 'KeyZ', metaKey: true, shiftKey: true }), 'Ctrl+Shift+Z');
  assert.equal(chordOf({ key: '[', code: 'Digit8', ctrlKey: true, altKey: true }), '[');
});

test('only the latest steps are kept', () => {
  const state = stateOf(YARD);
  for (let step = 1; step <= MAX_UNDO_STEPS + 5; step++) commit(state, { ...state.map, name: `${step}` });
  while (state.history.undo.length > 0) travel(state, 'undo');
  assert.equal(state.map.name, '5');
});

test('after any edits, undo passes back through every map and redo forward again', () => {
  let steps = 0;
  for (let seed = 0; seed < 40; seed++) {
    let draws = 0;
    const choose = (choices) => pick(choices, hash01(seed, draws++));
    const between = (low, high) => low + Math.floor(hash01(seed, draws++) * (high - low + 1));
    const state = stateOf(YARD);
    const tiles = () => Array.from({ length: between(1, 3) }, () => [between(-2, 9), between(-2, 9)]);
    const letter = () => choose(state.map.places).letter;
    const paint = () =>
      choose([
        `floor ${letter()}`,
        'floor #',
        `object ${choose('x%=@*')}`,
        `height ${choose(['2', '<', 'v', 'auto'])}`,
      ]);
    const modifiers = () => ({ [choose(['erases', 'alt', 'shift', 'none', 'none'])]: true });
    const draw = () => use(state, choose(['brush', 'rectangle', 'fill', 'eraser']), paint(), tiles(), modifiers());
    const edits = [
      ...Array(5).fill(draw),
      ...Array(2).fill(() => use(state, 'select', null, tiles(), modifiers())),
      () => choose([copy, cut, paste, paste])(state),
      () => nudge(state, between(-1, 1), between(-1, 1)),
      () => transform(state, choose(['mirror-across', 'mirror-down', 'rotate'])),
      () => commit(state, resizeMap(state.map, area(between(-2, 2), between(-2, 2), between(3, 10), between(3, 10)))),
      () => commit(state, removePlace(state.map, letter())),
      () => commit(state, addPlace(state.map, suggestPlace(state.map, FORMAT) ?? { ...state.map.places[0] })),
    ];

    const maps = [structuredClone(state.map)];
    for (let step = 0; step < 80; step++) {
      if (maps.length > 1 && between(0, 9) === 0) {
        travel(state, 'undo');
        maps.pop();
      } else {
        choose(edits)();
        if (JSON.stringify(state.map) !== JSON.stringify(maps.at(-1))) maps.push(structuredClone(state.map));
      }
      const { map } = state;
      assert.deepEqual(map, maps.at(-1), `seed ${seed}`);
      assert.ok(isMapDocument(map), `seed ${seed}`);
      assert.ok(
        [...map.floor].every((found, index) =>
          found === '#' ? map.objects[index] === '.' : map.places.some((place) => place.letter === found),
        ),
        `seed ${seed}`,
      );
      assert.match(rowsOf(state), /^#+ (#\S*# )+#+$/, `seed ${seed}`);
    }
    steps += maps.length;
    for (const [direction, expected] of [
      ['undo', maps.toReversed()],
      ['redo', maps],
    ]) {
      for (const map of expected.slice(1)) {
        travel(state, direction);
        assert.deepEqual(state.map, map, `seed ${seed}`);
      }
    }
  }
  assert.ok(steps > 500);
});
