// A reconnecting WebSocket. It detects a dead connection, retries with backoff, and finds out why it is refused.
import { withCsrfToken } from './csrf.js';

/**
 * `refused` is `reconnecting` with a known reason. After the last four it does not retry.
 * @typedef {'connecting' | 'open' | 'reconnecting' | 'refused' | 'replaced' | 'removed' | 'gone' | 'full'} SocketState
 */
/**
 * A WebSocket, or something that stands in for one.
 * @typedef {object} Connection
 * @property {number} readyState
 * @property {((event: MessageEvent) => void) | null} onmessage
 * @property {((event: CloseEvent) => void) | null} onclose
 * @property {(data: string | Uint8Array<ArrayBuffer>) => void} send
 * @property {() => void} close
 */

/**
 * Close codes after which retrying is useless: the game was opened in another tab, the player was kicked, the room is
 * not open, or it is full.
 * @type {Record<number, SocketState | undefined>}
 */
const FINAL_STATES = { 4000: 'replaced', 4001: 'removed', 4002: 'gone', 4003: 'full' };
/** The statuses with which the server refuses a handshake, each with a plain-text explanation. */
const REFUSAL_STATUSES = [403, 426, 429, 503];
const MAX_REASON_LENGTH = 300;
const FIRST_RETRY_MILLISECONDS = 250;
const MAX_RETRY_MILLISECONDS = 5000;
/**
 * Long enough for a five-second stall and TCP's retransmission after it. It is counted in timer callbacks and not by
 * the clock, so that a page that was frozen does not blame the network.
 */
const SILENCE_TIMEOUT_SECONDS = 8;
/** Only a socket that lasts this long resets the backoff, or one that fails on opening would be retried rapidly. */
const STABLE_SECONDS = 5;

/**
 * The socket that belongs to a page: `/ws` under its own address.
 * @param {{ protocol: string, host: string, pathname: string }} page
 */
export function socketUrl({ protocol, host, pathname }) {
  return withCsrfToken(`${protocol === 'https:' ? 'wss' : 'ws'}://${host}${pathname.replace(/\/$/, '')}/ws`);
}

/** @param {string} url */
export function openWebSocket(url) {
  const socket = new WebSocket(url);
  socket.binaryType = 'arraybuffer';
  return socket;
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

/**
 * Browsers hide why a handshake failed, so this asks the same address over HTTP. Gives '' if the server is down.
 * @param {string} url
 */
async function fetchRefusal(url) {
  try {
    const signal = AbortSignal.timeout(MAX_RETRY_MILLISECONDS);
    const response = await fetch(url.replace(/^ws/, 'http'), { signal });
    const isPlainText = response.headers.get('content-type')?.startsWith('text/plain');
    if (isPlainText && REFUSAL_STATUSES.includes(response.status)) {
      return (await response.text()).trim().slice(0, MAX_REASON_LENGTH);
    }
    return response.status < 500
      ? `A proxy answered in the game's place (HTTP ${response.status}). Try reloading.`
      : '';
  } catch {
    return '';
  }
}

export class Socket {
  /** @type {SocketState} */
  state = 'connecting';
  /** The server's explanation of a `refused` or final state, or ''. */
  reason = '';
  #url;
  #listener;
  #openConnection;
  /** @type {Connection | null} */
  #socket = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retry;
  /** @type {ReturnType<typeof setInterval> | undefined} */
  #watchdog;
  #failures = 0;
  /** The answer to the last failed handshake. */
  #lastRefusal = '';

  /**
   * @param {string} url The server must send something every few seconds.
   * @param {{ message(data: string | ArrayBuffer): void, lost(): void }} listener If `message` throws, the socket is
   *   replaced. `lost` is called whenever `state` or `reason` has changed for the worse.
   * @param {(url: string) => Connection} openConnection
   */
  constructor(url, listener, openConnection = openWebSocket) {
    this.#openConnection = openConnection;
    this.#url = url;
    this.#listener = listener;
    this.#open();
  }

  /** Opens a new socket now, in place of any other. */
  connect() {
    this.#disconnect('reconnecting', '');
    this.#open();
  }

  /** @param {string | Uint8Array<ArrayBuffer>} data Dropped unless the socket is open. */
  send(data) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(data);
  }

  #open() {
    const socket = (this.#socket = this.#openConnection(this.#url));
    let [seconds, silentSeconds] = [0, 0];
    socket.onmessage = ({ data }) => {
      this.state = 'open';
      this.reason = this.#lastRefusal = '';
      silentSeconds = 0;
      try {
        this.#listener.message(data);
      } catch (error) {
        this.#retryLater();
        throw error;
      }
    };
    socket.onclose = ({ code, reason }) => {
      const finalState = FINAL_STATES[code];
      if (finalState) this.#disconnect(finalState, reason);
      else this.#retryLater();
    };
    this.#watchdog = setInterval(() => {
      if (++silentSeconds >= SILENCE_TIMEOUT_SECONDS) this.#retryLater();
      else if (++seconds >= STABLE_SECONDS) this.#failures = 0;
    }, 1000);
  }

  #retryLater() {
    if (this.state !== 'open') this.#explainFailure();
    this.#disconnect(this.reason ? 'refused' : 'reconnecting', this.reason);
    const backoff = Math.min(FIRST_RETRY_MILLISECONDS * 2 ** this.#failures++, MAX_RETRY_MILLISECONDS);
    // Jitter, so that a restarted server does not get everybody at once.
    this.#retry = setTimeout(() => this.#open(), backoff * (0.5 + Math.random() / 2));
  }

  async #explainFailure() {
    const refusal = await fetchRefusal(this.#url);
    if (this.state !== 'reconnecting' && this.state !== 'refused') return;
    // One answer alone may mislead: the server may have come back between the handshake and the question.
    const isConfirmed = refusal === this.#lastRefusal;
    this.#lastRefusal = refusal;
    if (!isConfirmed || refusal === this.reason) return;
    this.state = refusal ? 'refused' : 'reconnecting';
    this.reason = refusal;
    this.#listener.lost();
  }

  /**
   * @param {SocketState} state
   * @param {string} reason
   */
  #disconnect(state, reason) {
    clearTimeout(this.#retry);
    clearInterval(this.#watchdog);
    this.state = state;
    this.reason = reason;
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
    this.#listener.lost();
  }
}
