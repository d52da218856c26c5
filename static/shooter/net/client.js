// The netcode's core. It has no clock or DOM: sockets, messages and times are passed in, so a test can drive it.
import { NetStats } from './net-stats.js';
import { LocalPlayer } from './local-player.js';
import { SecondSocket } from './second-socket.js';
import { SocketPair } from './socket-pair.js';
import { Uplink } from './uplink.js';
import { decoder } from './wire.js';

/** @import { Frame, Intent } from '../scene.js' */
/** @import { Chat, Hello, ServerMessage, RosterEntry, Refused, ClientMessage } from './messages.js' */
/** @import { SpectatorFrame, Snapshot } from './records.js' */

/** A hidden tab draws no frames, so its chat is queued. */
const MAX_QUEUED_CHAT = 100;
/** A little longer than a restored match waits for its players. */
const RESTORED_MILLISECONDS = 16_000;

/**
 * Keeps the previous object if the next is equal to it, since the renderers cache by identity.
 * @template T
 * @param {T | undefined} previous
 * @param {T} next
 */
function reuseIfEqual(previous, next) {
  return previous !== undefined && JSON.stringify(previous) === JSON.stringify(next) ? previous : next;
}

export class Client {
  /** Stays on screen after a new hello, until the first snapshot that follows it. @type {LocalPlayer | null} */
  seat = null;
  /** @type {SocketPair | null} */
  #sockets = null;
  /** @type {SecondSocket | null} */
  #secondSocket = null;
  #stats = new NetStats();
  /** @type {Hello | null} */
  #hello = null;
  /** One for each connection. @type {Uplink | null} */
  #uplink = null;
  /** One for each hello. @type {ReturnType<typeof decoder> | null} */
  #decode = null;
  #playerIsCurrent = false;
  /** That of the latest snapshot, which may be from before the latest hello. @type {Frame['mode']} */
  #mode = 'spike';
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
  /** `since` is when the first snapshot after it came. @type {{ message: string, since?: number } | null} */
  #restored = null;
  /** @type {Frame['roomState']} */
  #roomState = null;
  /** @type {Frame['observerLink']} */
  #observerLink = null;
  /** @type {Frame['practice']} */
  #practice = null;

  /**
   * Starts a connection. The caller passes the messages of what this returns to `notice` and `binary`.
   * @param {WebSocket} socket
   * @param {(path: string) => WebSocket} openSecond
   */
  connect(socket, openSecond) {
    this.#sockets = new SocketPair(socket);
    this.#secondSocket = new SecondSocket(this.#sockets, openSecond);
    return this.#sockets;
  }

  /** Whether the current connection has received its hello. */
  get hasHello() {
    return this.#uplink !== null;
  }

  /** Call it when the connection closes. The next one starts with a hello. */
  disconnected() {
    this.#uplink = this.#decode = this.#restored = null;
    this.#playerIsCurrent = false;
  }

  /**
   * @param {ServerMessage} notice
   * @param {number} now
   */
  notice(notice, now) {
    this.#secondSocket?.received(notice, now);
    if (notice.type === 'refused') this.#refusals.push(notice);
    if (notice.type === 'chat' && this.#chat.push(notice) > MAX_QUEUED_CHAT) this.#chat.shift();
    if (notice.type === 'alert' && notice.alert === 'restored') this.#restored = { message: notice.message };
    else if (notice.type === 'alert') this.#alert = notice.message;
    if (notice.type === 'observers') this.#observerLink = notice.link;
    if (notice.type === 'room') this.#roomState = notice;
    if (notice.type === 'practice') this.#practice = notice;
    if (notice.type === 'result') this.#lastMatch = notice.id;
    if (notice.type === 'roster' || notice.type === 'hello') this.#roster = notice.roster;
    if (notice.type !== 'hello') return;
    this.#lastMatch = notice.room?.last_match ?? this.#lastMatch;
    const [map, rules] = [reuseIfEqual(this.#hello?.map, notice.map), reuseIfEqual(this.#hello?.rules, notice.rules)];
    this.#hello = { ...notice, map, rules };
    // A new socket is told of the link only if there still is one.
    if (!this.#uplink) this.#observerLink = null;
    this.#uplink ??= new Uplink((data) => this.#sockets?.send(data), notice.input);
    this.#decode = decoder(notice.snapshot);
    this.#playerIsCurrent = false;
  }

  /**
   * @param {Uint8Array} bytes A snapshot, or a spectator's frame.
   * @param {number} now
   * @throws {RangeError} If it cannot be read, after which the socket is of no more use.
   */
  binary(bytes, now) {
    if (!this.#hello || !this.#uplink || !this.#decode) throw new RangeError('a snapshot came before the hello');
    const { seat, map, rules, watching } = this.#hello;
    const message = this.#decode(bytes);
    this.#stats.snapshots.add(now);
    this.#secondSocket?.received(null, now);
    this.#mode = this.#hello.mode;
    if (this.#restored && now - (this.#restored.since ??= now) > RESTORED_MILLISECONDS) this.#restored = null;
    if (seat !== null && map) {
      const snapshot = /** @type {Snapshot} */ (message);
      if (!this.seat || !this.#playerIsCurrent) {
        this.seat = new LocalPlayer({ seat, map, rules }, snapshot, this.#uplink, this.#stats);
      }
      this.#playerIsCurrent = true;
      this.#spectating = null;
      this.seat.receive(snapshot, now);
      this.#uplink.receivedSnapshot(snapshot.link.frame);
    } else if (watching) {
      const frame = /** @type {SpectatorFrame} */ (message);
      this.seat = null;
      this.#spectating = { reason: watching, frame };
      this.#uplink.receivedSnapshot(frame.queue.frame);
    }
  }

  /** @param {ClientMessage} request */
  request(request) {
    this.#uplink?.request(request);
  }

  /**
   * Sends the commands that are due, and returns what to show.
   * @param {number} now
   * @param {Intent} intent
   * @returns {Omit<Frame, 'connection'>}
   */
  frame(now, intent) {
    const alert = this.#alert;
    this.#alert = null;
    const net = this.#stats.read(now, this.#sockets?.lead != null);
    if (this.seat && this.#playerIsCurrent) this.#secondSocket?.frame(net, now);
    return {
      now,
      roster: this.#roster,
      rules: this.#hello?.rules ?? null,
      mode: this.#mode,
      room: this.#hello?.room ?? null,
      roomState: this.#roomState,
      observerLink: this.#observerLink,
      practice: this.#practice,
      lastMatch: this.#lastMatch,
      scene: this.seat?.frame(now, intent, this.#playerIsCurrent) ?? null,
      spectating: this.#spectating,
      refusals: this.#refusals.splice(0),
      chat: this.#chat.splice(0),
      alert,
      restored: this.#restored?.message ?? null,
      net,
    };
  }
}
