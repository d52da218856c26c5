// The whole of the netcode, with no socket, clock or page: messages and times are passed in, so a test can drive it.
import { Meters } from './meters.js';
import { Seat } from './seat.js';
import { Uplink } from './uplink.js';
import { decoder } from './wire.js';

/** @import { Frame, Intent } from '../scene.js' */
/** @import { Chat, Hello, Notice, RosterEntry, Refused, Request } from './messages.js' */
/** @import { SpectatorFrame, Snapshot } from './records.js' */
/** @import { Send } from './uplink.js' */

/** A hidden tab draws no frames, so its chat waits. */
const MAX_WAITING_CHAT = 100;

/**
 * Keeps the object that is known already if the new one says the same, since drawing caches by identity.
 * @template T
 * @param {T | undefined} known
 * @param {T} fresh
 */
function unlessSame(known, fresh) {
  return known !== undefined && JSON.stringify(known) === JSON.stringify(fresh) ? known : fresh;
}

export class Client {
  /** The last seat that had a snapshot. It stays on screen until another has. @type {Seat | null} */
  seat = null;
  #send;
  #meters = new Meters();
  /** @type {Hello | null} */
  #hello = null;
  /** What lasts for as long as one socket does. @type {Uplink | null} */
  #uplink = null;
  /** What lasts from one hello to the next. @type {ReturnType<typeof decoder> | null} */
  #decode = null;
  #seatIsCurrent = false;
  /** @type {Frame['spectating']} */
  #spectating = null;
  /** @type {RosterEntry[]} */
  #roster = [];
  /** @type {Refused[]} */
  #refusals = [];
  /** @type {Chat[]} */
  #chat = [];
  /** @type {string | null} */
  #lastMatch = null;
  /** @type {string | null} */
  #alert = null;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
  }

  /** This socket has had its hello. */
  get greeted() {
    return this.#uplink !== null;
  }

  /** The socket has gone. The next one starts with a hello. */
  disconnected() {
    this.#uplink = this.#decode = null;
    this.#seatIsCurrent = false;
  }

  /** @param {Notice} notice */
  notice(notice) {
    if (notice.type === 'refused') this.#refusals.push(notice);
    if (notice.type === 'chat' && this.#chat.push(notice) > MAX_WAITING_CHAT) this.#chat.shift();
    if (notice.type === 'alert') this.#alert = notice.message;
    if (notice.type === 'result') this.#lastMatch = notice.id;
    if (notice.type === 'roster' || notice.type === 'hello') this.#roster = notice.roster;
    if (notice.type !== 'hello') return;
    this.#lastMatch = notice.room?.last_match ?? this.#lastMatch;
    const [map, rules] = [unlessSame(this.#hello?.map, notice.map), unlessSame(this.#hello?.rules, notice.rules)];
    this.#hello = { ...notice, map, rules };
    this.#uplink ??= new Uplink(this.#send, notice.input);
    this.#decode = decoder(notice.snapshot);
    this.#seatIsCurrent = false;
  }

  /**
   * @param {Uint8Array} bytes A snapshot, or a spectator's bulletin.
   * @param {number} now
   * @throws {RangeError} If it cannot be read, after which the socket is of no more use.
   */
  binary(bytes, now) {
    if (!this.#hello || !this.#uplink || !this.#decode) throw new RangeError('a snapshot came before the hello');
    const { seat, map, rules, watching } = this.#hello;
    const message = this.#decode(bytes);
    this.#meters.snapshots.note(now);
    if (seat !== null && map) {
      const snapshot = /** @type {Snapshot} */ (message);
      if (!this.seat || !this.#seatIsCurrent) {
        this.seat = new Seat({ seat, map, rules }, snapshot, this.#uplink, this.#meters);
      }
      this.#seatIsCurrent = true;
      this.#spectating = null;
      this.seat.receive(snapshot, now);
      this.#uplink.saw(snapshot.link.frame);
    } else if (watching) {
      const bulletin = /** @type {SpectatorFrame} */ (message);
      this.seat = null;
      this.#spectating = { reason: watching, bulletin };
      this.#uplink.saw(bulletin.queue.frame);
    }
  }

  /** @param {Request} request */
  request(request) {
    this.#uplink?.request(request);
  }

  /**
   * Sends the commands that are due, and says what to show.
   * @param {number} now
   * @param {Intent} intent
   * @returns {Omit<Frame, 'connection'>}
   */
  frame(now, intent) {
    const alert = this.#alert;
    this.#alert = null;
    return {
      now,
      roster: this.#roster,
      rules: this.#hello?.rules ?? null,
      room: this.#hello?.room ?? null,
      lastMatch: this.#lastMatch,
      scene: this.seat?.frame(now, intent, this.#seatIsCurrent) ?? null,
      spectating: this.#spectating,
      refusals: this.#refusals.splice(0),
      chat: this.#chat.splice(0),
      alert,
      net: this.#meters.read(now),
    };
  }
}
