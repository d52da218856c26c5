// The real `LocalPlayer` and input actions, driven by made-up snapshots on a virtual clock.
import { readFileSync } from 'node:fs';
import { Settings } from '../../../static/shared/settings.js';
import { Actions } from '../../../static/shooter/input/actions.js';
import { NetStats } from '../../../static/shooter/net/net-stats.js';
import { LocalPlayer } from '../../../static/shooter/net/local-player.js';
import { Uplink } from '../../../static/shooter/net/uplink.js';
import { decoder } from '../../../static/shooter/net/wire.js';
import { memoryStorage } from './storage.js';

export const readData = (name) => JSON.parse(readFileSync(new URL(`../../data/${name}.json`, import.meta.url)));
export const hello = readData('hello');
export const TICK = 1000 / hello.rules.ticks_per_second;
export const UNIT = hello.rules.unit;

/** A seeded stream of numbers from 0 up to 1. */
export function seededRandom(seed) {
  let state = Math.imul(seed, 0x9e3779b1);
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

/** A record of one of the snapshot's sections, with defaults for the fields not given. */
export function record(section, fields = {}) {
  const atRest = ({ kind, names, optional }) => (optional ? null : names ? names[0] : kind === 'bool' ? false : 0);
  const table = hello.snapshot.find(({ name }) => name === section);
  return { ...Object.fromEntries(table.fields.map((field) => [field.name, atRest(field)])), ...fields };
}

const FIELD_ROWS = Array(40).fill('pppp'.padEnd(40, 'f'));
/** 40 tiles square, with the attackers' spawn area in the first four columns. */
const FIELD = {
  name: 'Field',
  rows: FIELD_ROWS,
  floor: FIELD_ROWS,
  heights: Array(40).fill('0'.repeat(40)),
  cover: Array(40).fill('.'.repeat(40)),
  places: [
    { letter: 'p', role: 'attack-pen' },
    { letter: 'f', role: 'lane' },
  ],
  orbs: [],
};
const ME = {
  x: 100 * UNIT,
  y: 820 * UNIT,
  speed: 432,
  weapon: 'vandal',
  primary: 'vandal',
  sidearm: 'classic',
  magazine: 25,
  reserve: 75,
};
const PLAYERS = [0, 0, 0, 0, 0, 1, 1, 1, 1, 1].map((team, seat) => ({ seat, team }));

/** Seat 0 in an open field. Its server sends `world` every tick, and runs no command unless a test says so. */
export class TestClient {
  now = 0;
  tick = 0;
  settings = new Settings(memoryStorage());
  input = new Actions(this.settings);
  stats = new NetStats();
  /** Each command as the server would read it, and each request. */
  commands = [];
  requests = [];
  scenes = [];
  silent = false;
  world = { link: { control: 'you' }, round: { phase: 'live' }, me: { ...ME }, players: PLAYERS };
  #frames = 0;

  constructor(me = {}) {
    Object.assign(this.world.me, me);
    const decode = decoder(hello.input);
    const read = (data) =>
      typeof data === 'string' ? this.requests.push(JSON.parse(data)) : this.commands.push(decode(data).command);
    this.uplink = new Uplink(read, hello.input);
    this.seat = new LocalPlayer({ ...hello, map: FIELD }, this.#snapshot(), this.uplink, this.stats);
    this.receive();
    this.frame();
  }

  get scene() {
    return this.scenes.at(-1);
  }

  get recoils() {
    return this.scenes.filter(({ fired }) => fired).length;
  }

  #snapshot(events) {
    const world = { ...this.world, ...events };
    const section = ({ name, shape }) =>
      shape === 'one' ? record(name, world[name]) : (world[name] ?? []).map((fields) => record(name, fields));
    const snapshot = Object.fromEntries(hello.snapshot.map((table) => [table.name, section(table)]));
    snapshot.round.tick = this.tick;
    return snapshot;
  }

  /** Delivers a snapshot now, with `events` in this one only. */
  receive(events) {
    this.seat.receive(this.#snapshot(events), this.now);
    this.uplink.receivedSnapshot(++this.#frames);
  }

  frame() {
    this.scenes.push(this.seat.frame(this.now, this.input.intent, true));
    this.input.update(this.scene);
    return this.scene;
  }

  /** Lets time pass with no frame, as in a hidden tab. `eachTick` may change the world, and give events. */
  wait(milliseconds, eachTick) {
    const end = this.now + milliseconds;
    while ((this.tick + 1) * TICK <= end) {
      this.now = ++this.tick * TICK;
      const events = eachTick?.(this.tick);
      if (!this.silent) this.receive(events);
    }
    this.now = end;
  }

  run(milliseconds, { framesPerSecond = 64, eachTick } = {}) {
    const start = this.now;
    for (let frame = 1; frame <= Math.round((milliseconds * framesPerSecond) / 1000); frame++) {
      this.wait(start + (frame * 1000) / framesPerSecond - this.now, eachTick);
      this.frame();
    }
    return this.scene;
  }
}
