// Follows a deathmatch's kill feed, and words what matters to the player: their kills, streaks, the lead, and each death.
import { nameOf, playerScoreOf } from '../logic/match-info.js';

/** @import { Kill } from '../../net/records.js' */
/** @import { State } from '../state.js' */
/** @typedef {{ id: number, title: string, detail: string, tone: 'friend' | 'enemy' | 'spike' }} Notice */
/**
 * @typedef {object} Death
 * @property {Kill} kill
 * @property {number} streak The one that it ended.
 * @property {[number, number]} duels The player's kills of this killer so far, and the killer's of them.
 */

const SHOWN_MILLISECONDS = 2200;
/** Kills that follow each other within this make a double or a triple kill. */
const MULTI_KILL_SECONDS = 3;
const MULTI_KILLS = ['Double kill', 'Triple kill', 'Quad kill'];
/** A player is told of their own streak from this length, and of another's at each multiple of the second. */
const MIN_STREAK = 3;
const RIVAL_STREAK_STEP = 5;
/** Whoever is this few kills from winning is announced. */
const WARNING_KILLS = [5, 1];

/** One for each match and seat. */
export class Announcer {
  /** The player's latest. @type {Death | null} */
  death = null;
  /** @type {Notice | null} */
  #notice = null;
  #noticeUntil = 0;
  #lastKillId = 0;
  #streak = 0;
  #wasLeading = false;
  #multiKill = { count: 0, tick: -Infinity };
  /** By the other player's seat. @type {Map<number, [number, number]>} */
  #duels = new Map();

  /**
   * Call it every frame. Returns the notice to show now.
   * @param {State} state
   */
  update(state) {
    const { board, seat, now, rules } = state;
    if (seat === null) return null;
    for (const kill of board.feed.filter(({ id }) => id > this.#lastKillId)) {
      this.#lastKillId = kill.id;
      const words = this.#follow(kill, state, seat);
      // The feed also holds kills from before the page joined, or from while it was hidden.
      const isFresh = kill.age < rules.ticks_per_second;
      const wouldHideOwnKill = kill.killer !== seat && this.#notice?.tone !== 'enemy' && now < this.#noticeUntil;
      if (words && isFresh && !wouldHideOwnKill) {
        [this.#notice, this.#noticeUntil] = [{ id: kill.id, ...words }, now + SHOWN_MILLISECONDS];
      }
    }
    const { streak, rank, kills } = playerScoreOf(board, seat);
    [this.#streak, this.#wasLeading] = [streak, rank === 1 && kills > 0];
    return now < this.#noticeUntil ? this.#notice : null;
  }

  /** @param {Kill} kill @param {State} state @param {number} seat */
  #follow(kill, state, seat) {
    const { killer, victim } = kill;
    if (victim === seat) {
      this.death = { kill, streak: this.#streak, duels: this.#countDuel(killer ?? seat, 0, 1) };
      [this.#multiKill.count, this.#noticeUntil] = [0, 0];
    }
    if (killer === null || killer === victim) return null;
    return killer === seat ? this.#ownKill(kill, state, seat) : rivalKill(killer, state);
  }

  /** @param {number} other @param {number} won @param {number} lost */
  #countDuel(other, won, lost) {
    const [wins, losses] = this.#duels.get(other) ?? [0, 0];
    const duels = /** @type {[number, number]} */ ([wins + won, losses + lost]);
    this.#duels.set(other, duels);
    return duels;
  }

  /** @param {Kill} kill @param {State} state @param {number} seat @returns {Omit<Notice, 'id'>} */
  #ownKill({ victim, head_shot, age }, state, seat) {
    const { board, rules } = state;
    const tick = board.round.tick - age;
    const isQuick = tick - this.#multiKill.tick <= MULTI_KILL_SECONDS * rules.ticks_per_second;
    const count = isQuick ? this.#multiKill.count + 1 : 1;
    this.#multiKill = { count, tick };
    this.#countDuel(victim, 1, 0);

    const { streak, rank, kills } = playerScoreOf(board, seat);
    const isCounted = board.round.phase !== 'lobby';
    const notes = [
      streak >= MIN_STREAK && `${streak} in a row`,
      isCounted && rank === 1 && !this.#wasLeading && 'You lead',
      isCounted && WARNING_KILLS.includes(rules.kills_to_win - kills) && `${rules.kills_to_win - kills} to win`,
    ].filter(Boolean);
    const feat = count > 1 && (MULTI_KILLS[count - 2] ?? 'Multi-kill');
    return {
      title: feat || `${head_shot ? 'Headshot' : 'Killed'} · ${nameOf(state, victim)}`,
      detail: notes.join(' · '),
      tone: feat || streak >= MIN_STREAK ? 'spike' : 'friend',
    };
  }
}

/** @type {(killer: number, state: State) => Omit<Notice, 'id'> | null} */
function rivalKill(killer, state) {
  const { streak, kills, rank } = playerScoreOf(state.board, killer);
  const [title, needed] = [nameOf(state, killer), state.rules.kills_to_win - kills];
  if (state.board.round.phase === 'live' && rank === 1 && WARNING_KILLS.includes(needed)) {
    return { title, detail: `${needed} to win`, tone: 'enemy' };
  }
  return streak > 0 && streak % RIVAL_STREAK_STEP === 0 ? { title, detail: `${streak} in a row`, tone: 'enemy' } : null;
}
