// Plays the real page by its keys and mouse. It knows only what the page is told, by reading the page's own socket.
import { EventEmitter, once } from 'node:events';
import { sameTeam } from '../../static/shooter/net/teams.js';
import { toRadians, turnBetween } from '../../static/shooter/net/units.js';
import { decoder } from '../../static/shooter/net/wire.js';

const RADIANS_PER_MOUSE_COUNT = (0.07 * Math.PI) / 180;
const TIMEOUT_MILLISECONDS = 60_000;
/** A key is held when the heading is within this angle of its own, which gives eight directions. */
const KEY_ARC = (3 * Math.PI) / 8;
const KEY_ANGLES = { KeyW: 0, KeyD: Math.PI / 2, KeyS: Math.PI, KeyA: -Math.PI / 2 };
const NEIGHBOUR_OFFSETS = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
];

export const angleTo = (from, to) => Math.atan2(to.y - from.y, to.x - from.x);
export const distance = (from, to) => Math.hypot(to.x - from.x, to.y - from.y);

/** The centres of the tiles on a shortest path from `from` to `to`, leaving out the first. */
export function route({ map, rules }, from, to) {
  const { tile } = rules.physics;
  const tileOf = ({ x, y }) => [Math.floor(x / tile), Math.floor(y / tile)];
  const isFloor = ([column, row]) => map.places.some(({ letter }) => letter === map.rows[row][column]);
  const frontier = [tileOf(to)];
  const nextTile = new Map([[String(frontier[0]), null]]);
  for (const here of frontier) {
    for (const next of NEIGHBOUR_OFFSETS.map(([across, down]) => [here[0] + across, here[1] + down])) {
      if (nextTile.has(String(next)) || !isFloor(next)) continue;
      nextTile.set(String(next), here);
      frontier.push(next);
    }
  }
  const path = [];
  for (let at = nextTile.get(String(tileOf(from))); at; at = nextTile.get(String(at))) {
    path.push({ x: (at[0] + 0.5) * tile, y: (at[1] + 0.5) * tile });
  }
  return path;
}

export class Player extends EventEmitter {
  /** The server's latest hello, snapshot and roster, in the wire's units. */
  hello = null;
  view = null;
  roster = [];
  hitsDealt = 0;
  #held = new Set();
  #pointer = { x: 0, y: 0 };
  /** Where an enemy was last seen or called. */
  #lastKnownEnemy = null;
  #sitesSearched = 0;

  /** Opens the game in `page`, and waits for its first live frame. */
  static async join(page, url) {
    const player = new Player(page);
    await page.goto(url);
    await player.until(() => true);
    await page.locator('#first-paint').waitFor({ state: 'detached' });
    return player;
  }

  constructor(page) {
    super();
    this.page = page;
    page.on('websocket', (socket) => {
      let decode, decodeInput;
      socket.on('framereceived', ({ payload }) => {
        if (typeof payload !== 'string') return this.#onSnapshot(decode(payload));
        const notice = JSON.parse(payload);
        if (notice.type === 'hello') [this.hello, decode] = [notice, decoder(notice.snapshot)];
        if (notice.type === 'hello') decodeInput ??= decoder(notice.input);
        this.roster = notice.roster ?? this.roster;
      });
      socket.on('framesent', ({ payload }) => {
        if (typeof payload !== 'string') this.emit('command', decodeInput(payload).command);
      });
    });
  }

  #onSnapshot(view) {
    if (view.round.phase === 'buy') this.#lastKnownEnemy = null;
    this.view = view;
    if (view.link.control === 'you') this.hitsDealt += view.hits.filter(({ bearing }) => bearing === null).length;
    const called = view.callouts.findLast(({ call }) => call === 'enemy');
    this.#lastKnownEnemy = this.enemy ?? (called && this.hello.map.places[called.place].centre) ?? this.#lastKnownEnemy;
    this.emit('view', view);
  }

  /** The nearest living enemy in sight. */
  get enemy() {
    const { me, bodies } = this.view;
    const seen = bodies.filter(
      ({ seat, action, hidden }) => !sameTeam(this.view, seat, me.seat) && action !== 'dead' && !hidden,
    );
    return seen.sort((one, other) => distance(me, one) - distance(me, other))[0];
  }

  /** Waits for the next snapshot that passes `test`, and gives it. */
  async until(test, milliseconds = TIMEOUT_MILLISECONDS) {
    const signal = AbortSignal.timeout(milliseconds);
    for (;;) {
      const [view] = await once(this, 'view', { signal }).catch(() => {
        throw new Error(`No snapshot came for which ${test}`);
      });
      if (test(view)) return view;
    }
  }

  /** Clicks on the game, if the mouse is free. */
  async capture() {
    const { page } = this;
    const isCaptured = () => document.pointerLockElement !== null;
    while (!(await page.evaluate(isCaptured))) {
      const { width, height } = page.viewportSize();
      this.#pointer = { x: Math.round(width / 8), y: Math.round(height / 2) };
      await page.mouse.click(this.#pointer.x, this.#pointer.y);
      await this.#waitTicks(16);
    }
  }

  /** Holds these keys, and lets go of the rest. */
  async hold(...codes) {
    const { keyboard } = this.page;
    const releases = [...this.#held].filter((code) => !codes.includes(code)).map((code) => keyboard.up(code));
    const presses = codes.filter((code) => !this.#held.has(code)).map((code) => keyboard.down(code));
    this.#held = new Set(codes);
    await Promise.all([...releases, ...presses]);
  }

  /** Turns to a yaw and a pitch in radians, and waits a little for the server to agree. */
  async face(angle, pitch = 0) {
    const error = ({ me }) => turnBetween(toRadians(me.yaw), angle);
    const counts = Math.round(error(this.view) / RADIANS_PER_MOUSE_COUNT);
    const countsDown = Math.round((toRadians(this.view.me.pitch) - pitch) / RADIANS_PER_MOUSE_COUNT);
    if (counts === 0 && countsDown === 0) return;
    this.#pointer.x += counts;
    this.#pointer.y += countsDown;
    // In two halves: the page drops a large movement that stands alone.
    await this.page.mouse.move(this.#pointer.x, this.#pointer.y, { steps: 2 });
    await this.#waitTicks(
      24,
      (view) => Math.hypot(error(view), toRadians(view.me.pitch) - pitch) < 2 * RADIANS_PER_MOUSE_COUNT,
    );
  }

  /** Puts the crosshair on a body's head, allowing for recoil. */
  async aimAt(body) {
    const { me } = this.view;
    const { standing_height, crouched_height, full_crouch } = this.hello.rules.physics;
    const topOf = ({ z, crouch }) => z + standing_height - ((standing_height - crouched_height) * crouch) / full_crouch;
    const pitch = Math.atan2(topOf(body) - topOf(me), distance(me, body));
    await this.face(angleTo(me, body) - toRadians(me.recoil_yaw), pitch - toRadians(me.recoil_pitch));
  }

  async fire() {
    await this.page.mouse.down();
    await this.page.mouse.up();
  }

  /** Heads for `goal` for a moment, and says whether it has been reached. */
  async stepTowards(goal) {
    const path = route(this.hello, this.view.me, goal);
    if (path.length < 2) return true;
    await this.face(angleTo(this.view.me, path[Math.min(3, path.length - 1)]));
    const { me } = this.view;
    const heading = turnBetween(toRadians(me.yaw), angleTo(me, path[1]));
    await this.hold(
      ...Object.keys(KEY_ANGLES).filter((code) => Math.abs(turnBetween(KEY_ANGLES[code], heading)) < KEY_ARC),
    );
    return false;
  }

  /**
   * Looks for enemies, round after round, until `isDone` gives something true, which it then gives.
   * While `shoots` gives false, it walks up to them and waits to be shot.
   */
  async playUntil(isDone, { shoots = () => true } = {}) {
    for (;;) {
      const outcome = await isDone(this.view);
      if (outcome) {
        await this.hold();
        return outcome;
      }
      await this.#act(shoots());
      await this.#waitTicks(2);
    }
  }

  async #act(shoots) {
    const { round, link, me } = this.view;
    const { enemy } = this;
    if (link.control === 'dead' || !['live', 'planted'].includes(round.phase)) {
      await this.hold();
      if (round.phase === 'buy' && !link.ready) await this.page.keyboard.press('Enter');
      return this.#waitTicks(16);
    }
    await this.capture();
    if (enemy && shoots) {
      await this.hold();
      await this.aimAt(enemy);
      return me.magazine ? this.fire() : this.page.keyboard.press('KeyR');
    }
    const sites = this.hello.map.places.filter(({ role }) => role === 'site');
    if (await this.stepTowards(this.#lastKnownEnemy ?? sites[this.#sitesSearched % sites.length].centre)) {
      if (!this.#lastKnownEnemy) this.#sitesSearched += 1;
      this.#lastKnownEnemy = null;
    }
  }

  /** Waits for `count` snapshots, or for one that passes `test`. */
  #waitTicks(count, test = () => false) {
    const last = this.view.link.frame + count;
    return this.until((view) => view.link.frame >= last || test(view));
  }
}
