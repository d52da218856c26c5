// Real clients and the real arena (`bridge.rs`), joined by a slow, uneven or lossy network, all on virtual time.
import { execFileSync, spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { Page } from './page.js';
import { TICK, seededRandom } from './seat.js';
import { Link, Pipe } from './tcp.js';

const ROOT = fileURLToPath(new URL('../../..', import.meta.url));
const HOST = execFileSync('rustc', ['--print', 'host-tuple'], { encoding: 'utf8' }).trim();
const BRIDGE = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? 'target', HOST, 'debug', 'examples', 'bridge');

/** Each way takes from 40 to 60 ms: a round trip of 100, give or take 20. */
const USUAL_LINK = { oneWay: 40, jitter: 20 };

/** A page's WebSocket. It opens at once, and the server learns of it, and of its closing, by messages of their own. */
class SimulatedSocket {
  readyState = 1;
  /** Whether the server sends on it. */
  isAccepted = false;

  constructor(link, number, clock) {
    [this.up, this.down] = [new Pipe(link, 'up'), new Pipe(link, 'down')];
    Object.assign(this, { number, clock });
    if (number === 0) return void this.up.put({ format: 'binary' }, clock());
    // A second socket's TCP and WebSocket handshakes take a round trip each.
    this.readyState = 0;
    this.up.put({ opens: true }, clock() + 2 * link.oneWay);
  }

  send(data) {
    this.up.put({ socket: this.number, data: typeof data === 'string' ? data : [...data] }, this.clock());
  }

  close() {
    this.readyState = 3;
    this.up.put({ closes: true }, this.clock());
  }

  read(data) {
    if (this.readyState === 0) {
      this.readyState = 1;
      this.onopen();
    }
    this.onmessage?.({ data });
  }
}

/** A page on virtual time, and the server's end of its sockets. */
class Visitor extends Page {
  hidden = false;
  /** Every socket of the current connection, closed ones too. */
  opened = [];
  #messagesSent = 0;
  #isFrozen = false;
  #now;
  #nextFrame;

  constructor(now, link, framesPerSecond) {
    super();
    this.#now = now;
    this.#nextFrame = now + link.random() * TICK;
    this.link = link;
    this.framesPerSecond = framesPerSecond;
    this.connect();
  }

  /** Opens a socket. What was on its way in an old one is lost, and the server is told nothing. */
  connect() {
    [this.opened, this.#messagesSent] = [[], 0];
    const clock = () => this.#now;
    const open = () => (this.opened[this.opened.length] = new SimulatedSocket(this.link, this.opened.length, clock));
    this.connectTo('/ws', open, clock);
  }

  /** The page does nothing for this long, as in a slow frame. Its next frame comes before the messages that waited. */
  freeze(milliseconds) {
    this.#nextFrame += milliseconds;
    this.#isFrozen = true;
  }

  runUntil(end) {
    for (; this.#nextFrame <= end; this.#nextFrame += 1000 / this.framesPerSecond) {
      this.#read(this.#nextFrame);
      this.#isFrozen = false;
      if (!this.hidden) this.showFrame(this.#now);
    }
    this.#read(end);
  }

  #read(until) {
    while (!this.#isFrozen) {
      const arrivals = this.opened.map(({ down }) => down.nextArrival(until));
      const at = Math.min(...arrivals);
      if (at > until) break;
      this.#now = Math.max(this.#now, at);
      const socket = this.opened[arrivals.indexOf(at)];
      for (const data of socket.down.take()) socket.read(data);
    }
    this.#now = until;
  }

  /** What has reached the server, for the arena. */
  *arrivals(now) {
    for (const socket of this.opened) {
      while (socket.up.nextArrival(now) <= now) {
        for (const message of socket.up.take()) {
          if (message.opens) socket.down.put(String(this.#messagesSent), now);
          if (!message.data) socket.isAccepted = !message.closes;
          if (message.data || message.format) yield message;
        }
      }
    }
  }

  sendToPage(data, now) {
    const sockets = this.opened.filter(({ isAccepted }) => isAccepted);
    if (sockets.length) this.#messagesSent++;
    for (const { down } of sockets) down.put(data, now);
  }
}

/** Starts an arena that lasts as long as the test `t`, and gives the function that ticks it. */
export function startArena(t, seed, roomOptions) {
  if (!existsSync(BRIDGE)) throw new Error('Build the arena for these tests first: cargo build --example bridge');
  const bridge = spawn(BRIDGE, [String(seed), ...(roomOptions ? [JSON.stringify(roomOptions)] : [])], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  t.after(() => bridge.kill());
  const lines = createInterface({ input: bridge.stdout })[Symbol.asyncIterator]();
  return async (arrivals = []) => {
    bridge.stdin.write(`${JSON.stringify(arrivals)}\n`);
    return JSON.parse((await lines.next()).value);
  };
}

export class Network {
  now = 0;
  #visitors = [];
  #idlePlayers = [];
  #arrivals = [];

  /** `link` has the conditions of each visitor's `Link`. Without `secondSockets`, the server can spare none. */
  constructor(t, seed, { link = USUAL_LINK, room, secondSockets = true } = {}) {
    Object.assign(this, { link, secondSockets });
    this.tickArena = startArena(t, seed, room);
    this.random = seededRandom(seed);
  }

  open(framesPerSecond = 60) {
    const visitor = new Visitor(this.now, new Link(this.random, this.link), framesPerSecond);
    this.#visitors.push(visitor);
    return visitor;
  }

  /** Opens a page, and waits until it shows the match. */
  async join(framesPerSecond) {
    const visitor = this.open(framesPerSecond);
    await this.until(() => visitor.frame?.scene || visitor.frame?.spectating);
    return visitor;
  }

  /** Fills the other seats with people who stand still, so that no bot joins in. */
  seatIdlePlayers() {
    this.#idlePlayers = Array.from({ length: 10 - this.#visitors.length }, (_, index) => 100 + index);
    for (const visitor of this.#idlePlayers) this.#arrivals.push({ visitor, format: 'binary' });
  }

  async #tick() {
    this.now += TICK;
    const arrivals = this.#arrivals.splice(0);
    this.#visitors.forEach((page, visitor) => {
      page.runUntil(this.now);
      for (const message of page.arrivals(this.now)) arrivals.push({ visitor, ...message });
    });
    // A request stops a bot from covering them. They acknowledge only the first snapshot, so are soon sent no more.
    for (const visitor of (this.now / TICK) % 32 === 0 ? this.#idlePlayers : []) {
      arrivals.push({ visitor, data: '{"type":"ready"}' }, { visitor, data: '{"type":"seen","frame":1}' });
    }
    for (const { visitor, data, closed } of await this.tickArena(arrivals)) {
      if (closed) throw new Error(`the arena closed a socket: ${closed}`);
      const isRefused = !this.secondSockets && data.includes('"second_socket"');
      this.#visitors[visitor]?.sendToPage(isRefused ? '{"type":"second_socket","path":null}' : data, this.now);
    }
  }

  async run(milliseconds) {
    for (const end = this.now + milliseconds; this.now < end;) await this.#tick();
  }

  async until(condition) {
    for (const end = this.now + 60_000; !condition(); await this.#tick()) {
      if (this.now > end) throw new Error(`a minute passed without ${condition}`);
    }
  }
}
