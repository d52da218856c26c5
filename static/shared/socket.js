// A WebSocket that comes back: it notices a link that died without closing, and retries ever more patiently.

/** @typedef {'replaced' | 'removed' | 'gone'} Ending */

/**
 * Close codes after which trying again is of no use: the visitor has opened the same game somewhere else, was put out
 * of the room, asked for a room that is not open, or was turned away from a full one.
 * @type {Record<number, Ending | undefined>}
 */
const ENDINGS = { 4000: 'replaced', 4001: 'removed', 4002: 'gone', 4003: 'removed' };
const FIRST_RETRY_MILLISECONDS = 250;
const MAX_RETRY_MILLISECONDS = 5000;
/**
 * A five-second stall outlasts five seconds by TCP's wait to resend. Counted in beats of a timer and not by the clock,
 * so that a page that was frozen does not blame the link.
 */
const SILENT_SECONDS = 8;
const LASTING_SECONDS = 5;

/**
 * The socket that belongs to a page: `/ws` under its own address.
 * @param {{ protocol: string, host: string, pathname: string }} page
 */
export function socketUrl({ protocol, host, pathname }) {
  return `${protocol === 'https:' ? 'wss' : 'ws'}://${host}${pathname.replace(/\/$/, '')}/ws`;
}

/**
 * Reloads a page that another build served. It does so once for each build, in case a cache keeps the old page.
 * @param {string} build The server's.
 */
export function reloadIfStale(build) {
  const own = document.querySelector('meta[name="build"]')?.getAttribute('content');
  if (own === build || history.state?.reloadedFor === build) return;
  history.replaceState({ reloadedFor: build }, '');
  location.reload();
}

export class Socket {
  /** @type {'connecting' | 'open' | 'reconnecting' | Ending} */
  state = 'connecting';
  #url;
  #listener;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retry;
  /** @type {ReturnType<typeof setInterval> | undefined} */
  #watchdog;
  #failures = 0;

  /**
   * @param {string} url The server must send something every few seconds.
   * @param {{ message(data: string | ArrayBuffer): void, lost(): void }} listener If `message` throws, the socket is
   *   replaced.
   */
  constructor(url, listener) {
    this.#url = url;
    this.#listener = listener;
    this.connect();
  }

  /** Opens a new socket now, in place of any other. */
  connect() {
    this.#abandon();
    if (this.state !== 'connecting') this.state = 'reconnecting';
    const socket = (this.#socket = new WebSocket(this.#url));
    let [seconds, silentSeconds] = [0, 0];
    socket.binaryType = 'arraybuffer';
    socket.onmessage = ({ data }) => {
      this.state = 'open';
      silentSeconds = 0;
      try {
        this.#listener.message(data);
      } catch (error) {
        this.#retryLater();
        throw error;
      }
    };
    socket.onclose = ({ code }) => {
      const ending = ENDINGS[code];
      if (!ending) return this.#retryLater();
      this.#abandon();
      this.state = ending;
    };
    this.#watchdog = setInterval(() => {
      if (++silentSeconds >= SILENT_SECONDS) this.#retryLater();
      // Only a socket that lasts counts as a success, or one that fails just after opening would be retried hotly.
      else if (++seconds >= LASTING_SECONDS) this.#failures = 0;
    }, 1000);
  }

  /** @param {string | Uint8Array<ArrayBuffer>} data Dropped unless the socket is open. */
  send(data) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(data);
  }

  #retryLater() {
    this.#abandon();
    this.state = 'reconnecting';
    const wait = Math.min(FIRST_RETRY_MILLISECONDS * 2 ** this.#failures++, MAX_RETRY_MILLISECONDS);
    // Spread out, so that a restarted server does not get everybody at once.
    this.#retry = setTimeout(() => this.connect(), wait * (0.5 + Math.random() / 2));
  }

  #abandon() {
    clearTimeout(this.#retry);
    clearInterval(this.#watchdog);
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
    this.#listener.lost();
  }
}
