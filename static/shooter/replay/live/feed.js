// Turns an observer's socket messages into what a replay file would have given: a header, and frames.
import { FrameStore } from '../frame-store.js';

/** @import { ObserverMessage, RosterEntry } from '../../net/messages.js' */
/** @import { ReplayFrame } from '../../net/records.js' */
/** @import { RoundResult } from '../replay.js' */

/** How far back the observer can rewind. A lobby's warm-up has no end, so there has to be a limit. */
const KEPT_SECONDS = 600;

/** One match, as far as it has arrived. Its header grows with it. */
export class LiveMatch extends FrameStore {
  /** Says that the next frame is a key frame. @type {Extract<ObserverMessage, { type: 'key_frame' }> | null} */
  #keyFrame = null;
  #attackers = 0;
  #lastKillId = -1;

  /** @param {Extract<ObserverMessage, { type: 'match' }>} message */
  constructor({ version, mode, map, rules, frame }) {
    super({ format: 'val replay', version, mode, map, rules, frame, players: [], rounds: [] });
  }

  get hasFrames() {
    return this.header.rounds.length > 0;
  }

  /** @param {Extract<ObserverMessage, { type: 'key_frame' }>} message */
  expectKeyFrame(message) {
    this.#keyFrame = message;
    this.#attackers = message.attackers;
    this.header.team_names = message.team_names;
  }

  /** @param {Uint8Array} encoded */
  receive(encoded) {
    this.add(encoded, this.#keyFrame !== null);
    const frame = this.newest();
    if (this.#keyFrame) this.#setPlayers(this.#keyFrame.roster, frame);
    this.#keyFrame = null;
    this.lastTick = frame.round.tick;
    this.#addToRounds(frame);
    this.dropBefore(this.lastTick - KEPT_SECONDS * this.header.rules.ticks_per_second);
  }

  /** @param {RosterEntry[]} roster @param {ReplayFrame} frame */
  #setPlayers(roster, { players }) {
    const playerOf = (/** @type {ReplayFrame['players'][number]} */ { seat, team }) => {
      const { name, human } = roster[roster[seat].played_by ?? seat];
      return { seat, team, name, human };
    };
    // In place, because the viewer's parts hold the array.
    Object.assign(this.header.players, players.map(playerOf));
  }

  /** @param {ReplayFrame} frame */
  #addToRounds({ round: { number, tick }, feed }) {
    const { rounds } = this.header;
    // The viewer finds a round by its number, so those that were missed are there too, with no length.
    while (rounds.length < Math.max(1, number)) rounds.push(this.#newRound(rounds.length + 1, tick));
    const round = rounds[rounds.length - 1];
    for (const { id, age, killer, victim, weapon, ability, head_shot } of feed) {
      if (id <= this.#lastKillId) continue;
      this.#lastKillId = id;
      round.kills.push({ tick: tick - age, killer, victim, cause: weapon ?? ability ?? 'spike', head_shot });
    }
    while (round.kills[0]?.tick < this.firstTick) round.kills.shift();
  }

  /** Only what the viewer needs while a round is played is known. @param {number} number @param {number} tick */
  #newRound(number, tick) {
    const known = { number, attackers: this.#attackers, buy_tick: tick, live_tick: tick, kills: [] };
    return /** @type {RoundResult} */ ({
      ...known,
      end_tick: tick,
      winner: 0,
      reason: 'time',
      plant: null,
      defuse: null,
    });
  }
}
