import assert from 'node:assert/strict';
import { test } from 'node:test';
import { pauseBanner } from '../../static/shooter/hud/logic/banner-text.js';
import { teamName } from '../../static/shooter/hud/logic/match-info.js';
import { isFull, roomView, seatsOf, statusText } from '../../static/shooter/hud/room/room-view.js';
import { audienceOf } from '../../static/shooter/hud/social/transcript.js';
import { spectatorWith, stateWith } from './hud-state.js';

/** A 2v2 room as member `me` sees it. Member 1 is the host. */
function inRoom(me, phase, members, changes) {
  const options = { mode: 'spike', team_size: 2 };
  const roomState = { options, host: 1, members, team_names: ['Gulls', null], pause: false, ...changes };
  return stateWith({ round: { phase } }, { room: { member: me, maker: me === 1 }, roomState });
}

const member = (id, seat, changes) => ({ id, seat, ready: false, moving: null, ...changes });

test('a lobby waits for the seated guests, and not for its host or its bench', () => {
  const members = [member(1, 0), member(2, 5), member(3, null)];
  const status = (me) => statusText(roomView(inRoom(me, 'lobby', members)));
  assert.deepEqual([1, 2].map(status), ['1 player not ready', '1 player not ready']);
  members[1].ready = true;
  assert.deepEqual([1, 2].map(status), ['Everyone is ready', 'Waiting for the host to start']);
});

test('a move and a pause that wait for the round are shown until they happen', () => {
  const members = [member(1, 0), member(2, 5, { moving: { team: 0 } })];
  const [moving, staying] = [2, 1].map((me) => inRoom(me, 'live', members, { pause: true }));
  assert.match(statusText(roomView(moving)), /^You move to .Gulls. after this round · Pause after this round$/);
  assert.deepEqual([statusText(roomView(staying)), pauseBanner(staying)], ['Pause after this round', null]);
  const paused = inRoom(1, 'paused', members, { pause: true });
  assert.deepEqual([statusText(roomView(paused)), pauseBanner(paused).title], [null, 'Paused']);
});

test('small teams keep their own seats, and a deathmatch has both teams’', () => {
  const members = [member(1, 5), member(2, 6)];
  const spike = roomView(inRoom(1, 'lobby', members));
  assert.deepEqual([seatsOf(spike, 1), isFull(spike, 0), isFull(spike, 1)], [[5, 6], false, true]);
  const deathmatch = roomView(inRoom(1, 'lobby', members, { options: { mode: 'deathmatch', team_size: 2 } }));
  assert.deepEqual(seatsOf(deathmatch, 0), [0, 1, 5, 6]);
});

test('a team goes by its name once it has one, and the bench talks to everyone', () => {
  const state = inRoom(1, 'live', [member(1, 0)]);
  assert.deepEqual([teamName(state, 0), teamName(state, 1)], ['Gulls', 'Enemy team']);
  assert.equal(audienceOf({ ...spectatorWith({}), room: state.room }, 'team').to, 'all');
});
