// A replay names whoever had a body at the time, and not whoever had its seat at the end.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { playerNameAt, rosterAt } from '../../static/shooter/replay/lineup.js';

const stint = (seat, from_tick, to_tick, takeover = false) => ({ seat, from_tick, to_tick, takeover });
const players = [
  { name: 'Gull', human: false },
  { name: 'Tern', human: false },
  { name: 'Ada', human: true },
];
// Ada starts in seat 0, takes over Tern for a while, and then moves to Heron's seat.
const people = [
  { name: 'Ada', human: true, stints: [stint(1, 40, 60, true), stint(0, 1, 100), stint(2, 101, 200)] },
  { name: 'Tern', human: false, stints: [stint(1, 1, 200)] },
  { name: 'Heron', human: false, stints: [stint(2, 1, 100)] },
  { name: 'Gull', human: false, stints: [stint(0, 101, 200)] },
];
const namesAt = (header, tick) => [0, 1, 2].map((seat) => playerNameAt(header, seat, tick)).join(' ');

test('names follow takeovers and changes of team, to the tick', () => {
  assert.deepEqual(
    [39, 40, 60, 61, 100, 101].map((tick) => namesAt({ players, people }, tick)),
    ['Ada Tern Heron', 'Ada Ada Heron', 'Ada Ada Heron', 'Ada Tern Heron', 'Ada Tern Heron', 'Gull Tern Ada'],
  );
});

test('a bot that is taken over keeps its own name on its card', () => {
  assert.equal(rosterAt({ players, people }, 50)[1].name, 'Tern');
});

test('an older replay, and the moments after the last tick, use the final names', () => {
  assert.equal(namesAt({ players }, 50), 'Gull Tern Ada');
  assert.equal(namesAt({ players, people }, 300), 'Gull Tern Ada');
});
