// Connects the netcode to a real socket and the page's clock.
import { withCsrfToken } from '../../shared/csrf.js';
import { Socket, openWebSocket, reloadIfStale } from '../../shared/socket.js';
import { Client } from './client.js';

/** @import { Frame, Intent } from '../scene.js' */
/** @import { ServerMessage, ClientMessage } from './messages.js' */

export class Session {
  #socket;
  #client = new Client();
  /** @type {(() => void)[]} */
  #onConnect = [];
  /** @type {((notice: ServerMessage) => void)[]} */
  #onNotice = [];

  /** @param {string} url */
  constructor(url) {
    const openSecond = (/** @type {string} */ path) => openWebSocket(withCsrfToken(new URL(path, url).href));
    this.#socket = new Socket(
      url,
      { message: (data) => this.#receive(data), lost: () => this.#client.disconnected() },
      () => this.#client.connect(openWebSocket(url), openSecond),
    );
  }

  /** @param {string | ArrayBuffer} data */
  #receive(data) {
    if (typeof data !== 'string') return this.#client.binary(new Uint8Array(data), performance.now());
    /** @type {ServerMessage} */
    const notice = JSON.parse(data);
    if (notice.type === 'hello') reloadIfStale(notice.build);
    const connects = notice.type === 'hello' && !this.#client.hasHello;
    this.#client.notice(notice, performance.now());
    if (connects) for (const listener of this.#onConnect) listener();
    for (const listener of this.#onNotice) listener(notice);
  }

  /** @param {(notice: ServerMessage) => void} listener Called with each JSON message, even while no frames are drawn. */
  onNotice(listener) {
    this.#onNotice.push(listener);
  }

  /** @param {() => void} listener Called as each new socket becomes ready for requests. */
  onConnect(listener) {
    this.#onConnect.push(listener);
  }

  /**
   * @param {number} now
   * @param {Intent} intent
   * @returns {Frame}
   */
  frame(now, intent) {
    return { ...this.#client.frame(now, intent), connection: this.#socket.state };
  }

  /** @param {ClientMessage} request */
  request(request) {
    this.#client.request(request);
  }

  /** The server's explanation of why it closed or refused the socket, or ''. */
  get closeReason() {
    return this.#socket.reason;
  }

  /** Connects again at once, which takes the seat back from another tab. */
  reconnect() {
    this.#socket.connect();
  }
}
