// Plays the range's strafing drill on a page, and measures what the connection does to it. The player steps aside,
// stops, and shoots at the drawn head of a running target, over and over.
import { STALL_TICKS } from '../../../static/shooter/net/stalls.js';
import { decoder } from '../../../static/shooter/net/wire.js';
import { aimAtHead, distance } from './duel.js';
import { TICK, UNIT, hello } from './seat.js';

const METRE = hello.rules.metre / UNIT;
const STEP_MILLISECONDS = 300;
const SHOT_INTERVAL_MILLISECONDS = 700;
/** The player is pulled back when a correction of this many metres starts. */
const MIN_PULL = 0.05;
/** A target jumps when it is drawn this many metres further on than it can have run. */
const MIN_JUMP = 0.15;
const RUNNING_METRES_PER_MILLISECOND = 0.0055;
/** No shot is fired this near to the end of a drill, where it might not be scored. */
const LAST_TICKS = 96;

export class LinkMeter {
  /** Sums, which may be added to another meter's. Times are in milliseconds. */
  totals = {
    ...{ time: 0, snapshotsStalled: 0, inLongGaps: 0, commandsStalled: 0, withSecondSocket: 0 },
    ...{ pulls: 0, jumps: 0, shots: 0, headshots: 0 },
  };
  drills = 0;
  #page;
  #decode;
  #snapshotAt = null;
  #lastRun = null;
  #stage = null;
  #shotAt = 0;
  #shots = 0;
  #home = null;
  #heading = 0;
  #isPulled = false;
  #snaps = 0;
  #drawn = new Map();

  /** Give it the page before its hello comes. */
  constructor(page) {
    this.#page = page;
    page.onMessage = (data, now) =>
      typeof data === 'string'
        ? this.#notice(JSON.parse(data))
        : this.#snapshot(this.#decode(new Uint8Array(data)), now);
    page.play = (scene) => {
      this.#watch(scene);
      this.#act(scene);
    };
  }

  #notice({ type, snapshot, drill }) {
    const { client } = this.#page;
    if (type === 'hello') {
      this.#decode = decoder(snapshot);
      client.request({ type: 'buy', item: 'phantom' });
    }
    if (type !== 'practice' || (drill?.stage ?? 'none') === this.#stage) return;
    this.#stage = drill?.stage ?? 'none';
    if (this.#stage === 'finished') {
      this.drills++;
      this.totals.shots += this.#shots;
      this.totals.headshots += drill.headshots;
      this.#shots = 0;
    }
    if (!drill || this.#stage === 'finished') client.request({ type: 'practice', activity: 'strafing' });
  }

  #snapshot({ link }, now) {
    const { totals } = this;
    const gap = now - (this.#snapshotAt ?? now);
    this.#snapshotAt = now;
    totals.time += gap;
    totals.snapshotsStalled += Math.max(0, gap - STALL_TICKS * TICK);
    if (gap > STALL_TICKS * TICK) totals.inLongGaps += gap;
    if (this.#page.sockets.size === 2) totals.withSecondSocket += gap;
    if (link.sequence === (this.#lastRun?.sequence ?? 0)) return;
    totals.commandsStalled += Math.max(0, link.frame - (this.#lastRun ?? link).frame - STALL_TICKS) * TICK;
    this.#lastRun = link;
  }

  #watch({ bodies, elapsed }) {
    const { x, y } = this.#page.client.seat.prediction.error;
    const snaps = this.#page.frame.net.jumps.corrected;
    const isPulled = Math.hypot(x, y) / UNIT > MIN_PULL * METRE || snaps > this.#snaps;
    if (isPulled && !this.#isPulled) this.totals.pulls++;
    [this.#isPulled, this.#snaps] = [isPulled, snaps];

    const alive = bodies.filter(({ action }) => action !== 'dead');
    const reach = (RUNNING_METRES_PER_MILLISECOND * elapsed + MIN_JUMP) * METRE;
    const hasJumped = (body) => this.#drawn.has(body.seat) && distance(this.#drawn.get(body.seat), body) > reach;
    if (this.#stage === 'running' && alive.some(hasJumped)) this.totals.jumps++;
    this.#drawn = new Map(this.#stage === 'running' ? alive.map(({ seat, x, y }) => [seat, { x, y }]) : []);
  }

  #act({ now, bodies, eye, view }) {
    const { input } = this.#page;
    const sinceShot = now - this.#shotAt;
    const isStepping = sinceShot > 2 * TICK && sinceShot < STEP_MILLISECONDS;
    this.#home ??= eye;
    input.northUp = true;
    input.setStickMovement(isStepping ? { angle: this.#heading, walk: false } : null);
    const target = bodies.find(({ action, speed }) => action !== 'dead' && speed > 4 * METRE);
    const mayShoot = this.#stage === 'running' && view.round.clock > LAST_TICKS && view.me.action === 'idle';
    if (!mayShoot || !target || eye.speed > 0 || sinceShot < SHOT_INTERVAL_MILLISECONDS) return;
    aimAtHead(this.#page, target);
    input.tap('fire');
    [this.#shotAt, this.#heading] = [now, (eye.y > this.#home.y ? -1 : 1) * (Math.PI / 2)];
    this.#shots++;
  }
}
