// One connection on one socket or two. On TCP a lost packet holds up everything behind it, so with two, every message
// goes on both and the first copy to arrive is taken. `src/web/socket_pair.rs` is the other end.
//
// Messages carry no numbers: each socket's are counted. A second socket starts, in each direction, with the number of
// messages that were sent before it.

/** @import { Connection } from '../../shared/socket.js' */
/**
 * `position` is how many of the server's messages it has brought or skipped, and null until the server has said.
 * @typedef {{ socket: WebSocket, position: number | null }} Member
 */

const [CONNECTING, OPEN] = [0, 1];
/** Codes from here up are the server's word on the whole connection, such as a kick. */
const FIRST_FINAL_CLOSE_CODE = 4000;

/** @implements {Connection} */
export class SocketPair {
  /** @type {Connection['onmessage']} */
  onmessage = null;
  /** @type {Connection['onclose']} */
  onclose = null;
  /** The older comes first. @type {Member[]} */
  #members = [];
  #sent = 0;
  #taken = 0;

  /** @param {WebSocket} socket */
  constructor(socket) {
    this.#add({ socket, position: 0 });
  }

  get readyState() {
    return this.#taken > 0 ? OPEN : CONNECTING;
  }

  /** How many sockets it has, counting one that is still opening. */
  get size() {
    return this.#members.length;
  }

  /** How many messages one socket is ahead of the other. Null unless two are in use. */
  get lead() {
    const [first, second] = this.#members.map(({ position }) => position);
    return first == null || second == null ? null : Math.abs(first - second);
  }

  /** @param {WebSocket} socket One that is opening, at the path that the server gave. */
  addSecond(socket) {
    socket.onopen = () => socket.send(String(this.#sent));
    this.#add({ socket, position: null });
  }

  /** @param {string | Uint8Array<ArrayBuffer>} data */
  send(data) {
    this.#sent++;
    for (const { socket } of this.#members) if (socket.readyState === OPEN) socket.send(data);
  }

  /** Of two sockets, closes the one that is behind, since it may be dead. */
  closeSlower() {
    const [first, second] = this.#members;
    if (second) this.#remove(this.#progress(first) < this.#progress(second) ? first : second);
  }

  close() {
    for (const member of this.#members) this.#remove(member);
  }

  /** @param {Member} member */
  #add(member) {
    this.#members.push(member);
    member.socket.onmessage = (event) => {
      if (member.position === null) member.position = Number(event.data);
      else if (member.position++ === this.#taken) {
        this.#taken++;
        this.onmessage?.(event);
      }
    };
    member.socket.onclose = (event) => {
      this.#remove(member);
      const isFinal = member.position !== null && event.code >= FIRST_FINAL_CLOSE_CODE;
      if (!isFinal && this.#members.some((other) => this.#progress(other) >= 0)) return;
      this.close();
      this.onclose?.(event);
    };
  }

  /** @param {Member} member */
  #remove(member) {
    const { socket } = member;
    this.#members = this.#members.filter((other) => other !== member);
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }

  /**
   * A socket's position, or -1 if it could not go on alone, because messages from before it opened are still missing.
   * @param {Member} member
   */
  #progress({ position }) {
    return position !== null && position <= this.#taken ? position : -1;
  }
}
