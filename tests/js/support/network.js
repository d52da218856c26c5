// Real clients and the real arena (`bridge.rs`), joined by a slow and uneven network, all on virtual time.
import { execFileSync, spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { Settings } from '../../../static/shared/settings.js';
import { Actions } from '../../../static/shooter/input/actions.js';
import { Client } from '../../../static/shooter/net/client.js';
import { TICK, seededRandom } from './seat.js';
import { memoryStorage } from './storage.js';

const ROOT = fileURLToPath(new URL('../../..', import.meta.url));
const HOST = execFileSync('rustc', ['--print', 'host-tuple'], { encoding: 'utf8' }).trim();
const BRIDGE = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? 'target', HOST, 'debug', 'examples', 'bridge');

/** Each way takes from 40 to 60 ms: a round trip of 100, give or take 20. */
const [MIN_ONE_WAY, JITTER] = [40, 20];

/** One direction of a socket, which keeps its messages in order. */
class Pipe {
  #queue = [];

  constructor(random) {
    this.random = random;
  }

  put(message, now) {
    this.#queue.push({
      message,
      at: Math.max(now + MIN_ONE_WAY + this.random() * JITTER, this.#queue.at(-1)?.at ?? 0),
    });
  }

  *take(now) {
    while (this.#queue[0]?.at <= now) yield this.#queue.shift();
  }
}

/** A page. `play(scene)` is its player, called after each frame. */
class Visitor {
  input = new Actions(new Settings(memoryStorage()));
  client = new Client((data) => this.up.put({ data: typeof data === 'string' ? data : [...data] }, this.#now));
  hidden = false;
  play = () => {};
  frame = null;
  #now;
  #nextFrame;

  constructor(now, random, framesPerSecond) {
    this.#now = now;
    this.#nextFrame = now + random() * TICK;
    this.random = random;
    this.framesPerSecond = framesPerSecond;
    this.connect();
  }

  get scene() {
    return this.frame?.scene;
  }

  /** Opens a socket. What was on its way in an old one is lost, and the server is told nothing. */
  connect() {
    this.client.disconnected();
    [this.up, this.down] = [new Pipe(this.random), new Pipe(this.random)];
    this.up.put({ format: 'binary' }, this.#now);
    this.greeted = false;
  }

  runUntil(end) {
    for (; this.#nextFrame <= end; this.#nextFrame += 1000 / this.framesPerSecond) {
      this.#read(this.#nextFrame);
      if (this.hidden) continue;
      this.frame = this.client.frame(this.#now, this.input.intent);
      this.input.update(this.scene);
      if (this.scene) this.play(this.scene);
    }
    this.#read(end);
  }

  #read(until) {
    for (const { message, at } of this.down.take(until)) {
      this.#now = at;
      if (typeof message === 'string') this.client.notice(JSON.parse(message));
      else this.client.binary(Uint8Array.from(message), at);
    }
    this.#now = until;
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

  constructor(t, seed) {
    this.tickArena = startArena(t, seed);
    this.random = seededRandom(seed);
  }

  async join(framesPerSecond = 60) {
    const visitor = new Visitor(this.now, this.random, framesPerSecond);
    this.#visitors.push(visitor);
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
      for (const { message } of page.up.take(this.now)) {
        page.greeted ||= 'format' in message;
        arrivals.push({ visitor, ...message });
      }
    });
    // A request stops a bot from covering them. They acknowledge only the first snapshot, so are soon sent no more.
    for (const visitor of (this.now / TICK) % 32 === 0 ? this.#idlePlayers : []) {
      arrivals.push({ visitor, data: '{"type":"ready"}' }, { visitor, data: '{"type":"seen","frame":1}' });
    }
    for (const { visitor, data, closed } of await this.tickArena(arrivals)) {
      if (closed) throw new Error(`the arena closed a socket: ${closed}`);
      if (this.#visitors[visitor]?.greeted) this.#visitors[visitor].down.put(data, this.now);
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
