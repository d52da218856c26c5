// What the deathmatch HUD says: standings, the result, and notices of kills and streaks.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Announcer } from '../../static/shooter/hud/deathmatch/announcer.js';
import { resultSummary, rivals, standings } from '../../static/shooter/hud/deathmatch/standings.js';
import { audienceOf } from '../../static/shooter/hud/social/transcript.js';
import { stateWith } from './hud-state.js';

/** A deathmatch seen from seat 0, whose kills are made one at a time. */
class Deathmatch {
  announcer = new Announcer();
  tick = 0;
  feed = [];
  players = Array.from({ length: 10 }, (_, seat) => ({
    seat,
    team: seat,
    kills: 0,
    deaths: 0,
    streak: 0,
    rank: seat + 1,
  }));

  state(round = {}, outer = {}) {
    const players = structuredClone(this.players);
    const feed = this.feed.map((kill) => ({ ...kill, age: this.tick - kill.tick }));
    const roster = players.map(({ seat }) => ({ name: `P${seat}` }));
    const changes = { round: { tick: this.tick, ...round }, score: players.map(({ kills }) => kills), players, feed };
    return stateWith(changes, { roster, now: (this.tick * 1000) / 64, ...outer });
  }

  /** Gives the notice that shows `seconds` after the last kill, once this one is made. */
  kill(killer, victim, seconds = 5) {
    this.tick += 64 * seconds;
    this.feed.push({ id: this.feed.length + 1, killer, victim, tick: this.tick, head_shot: false });
    this.players[killer].kills += 1;
    this.players[killer].streak += 1;
    this.players[victim].streak = 0;
    const byKills = this.players.toSorted((a, b) => b.kills - a.kills || a.rank - b.rank);
    byKills.forEach((player, index) => (player.rank = index + 1));
    const notice = this.announcer.update(this.state());
    return notice && [notice.title, notice.detail].filter(Boolean).join(' / ');
  }
}

test('the player is told of each kill, of quick ones, of a streak and of taking the lead', () => {
  const game = new Deathmatch();
  assert.equal(game.kill(1, 2), null);
  assert.equal(game.kill(0, 3), 'Killed · P3');
  assert.equal(game.kill(0, 4), 'Killed · P4 / You lead');
  assert.equal(game.kill(0, 5, 2), 'Double kill / 3 in a row');
  assert.equal(game.kill(0, 6, 1), 'Triple kill / 4 in a row');
});

test('a death has the streak that it ended and the score with that killer, and ends a run of quick kills', () => {
  const game = new Deathmatch();
  for (const victim of [1, 1, 2]) game.kill(0, victim);
  assert.equal(game.kill(1, 0, 1), null);
  const { kill, streak, duels } = game.announcer.death;
  assert.deepEqual([kill.killer, streak, duels], [1, 3, [2, 1]]);
  assert.equal(game.kill(0, 1, 1), 'Killed · P1');
});

test('a rival is announced at five in a row and when about to win, but never over the player’s own kill', () => {
  const game = new Deathmatch();
  const notices = Array.from({ length: 5 }, () => game.kill(7, 1));
  assert.deepEqual(notices, [null, null, null, null, 'P7 / 5 in a row']);
  game.players[7].kills = 24;
  game.kill(0, 1);
  assert.equal(game.kill(7, 1, 1), 'Killed · P1');
  game.players[7].kills = 28;
  assert.equal(game.kill(7, 1), 'P7 / 1 to win');
});

test('kills from before the page joined are not announced', () => {
  const game = new Deathmatch();
  game.kill(0, 1);
  game.tick += 2 * 64;
  assert.equal(new Announcer().update(game.state()), null);
});

test('the standings follow the server’s ranks and leave out empty seats, and the result gives the player’s place', () => {
  const game = new Deathmatch();
  for (const killer of [4, 0, 9, 4]) game.kill(killer, 1);
  game.players[9].empty = true;
  const { board } = game.state();
  const seats = (players) => players.map(({ seat }) => seat);
  assert.deepEqual(seats(standings(board)).slice(0, 3), [4, 0, 1]);
  assert.deepEqual(
    [seats(rivals(board, 0)), seats(rivals(board, 4)), seats(rivals(board, null))],
    [
      [0, 4],
      [4, 0],
      [4, 0],
    ],
  );
  assert.equal(resultSummary(game.state()), null);
  const titleFor = (seat) =>
    resultSummary(game.state({ phase: 'result', winner: 4, reason: 'time' }, { seat })).outcome.title;
  assert.deepEqual([4, 0, 1, null].map(titleFor), ['Victory', '2nd place', '4th place', 'Match over']);
});

test('chat in a free-for-all goes to everyone, from the living and the dead', () => {
  assert.equal(audienceOf(new Deathmatch().state(), 'team').to, 'all');
});
