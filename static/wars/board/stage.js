// What is on the board just now, which during an animation lies between two positions.
import { centre, hexKey, sameHex } from './hexes.js';
import { Land } from './land.js';
import { gaitOf } from './models/index.js';
import { Scenery } from './scenery.js';
/** @import { Building, Hex, Position, Side, Unit } from './board.js' */
/** @import { Bend } from './hexes.js' */

const FLYING_HEIGHT = 0.62;
const MAX_TRAILS = 60;
const MAX_BURNS = 90;

/** A unit, and its pose. */
export class Actor {
  x = 0;
  z = 0;
  /** The turret's turn from straight ahead. */
  aim = 0;
  /** Above where it would rest. */
  lift = 0;
  roll = 0;
  size = 1;
  recoil = 0;
  flash = 0;
  stride = 0;

  /** @param {Unit} unit */
  constructor(unit) {
    this.unit = { ...unit };
    this.gait = gaitOf(unit.kind);
    this.yaw = unit.side === 'south' ? -Math.PI / 6 : (5 * Math.PI) / 6;
    [this.x, this.z] = centre(unit.at);
    this.size = unit.hp > 0 && unit.inside === null ? 1 : 0;
  }
}

export class Stage {
  /** @type {Actor[]} */
  actors = [];
  /** @type {(Building & { factory: boolean, bounce: number })[]} */
  sites = [];
  /** @type {Hex[]} */
  roads = [];
  /** Each move's tracks, oldest first. @type {{ actor: number, bends: Bend[] }[]} */
  trails = [];
  /** Scorched ground: x, z and radius. @type {number[][]} */
  burns = [];
  /** @type {Side} */
  toMove = 'south';
  #position;

  /** @param {Position} position */
  constructor(position) {
    this.#position = position;
    this.land = new Land(position);
    this.scenery = new Scenery(this.land, position);
    this.show(position);
  }

  /** Whether a position is of the same game, no earlier than the turn shown. @param {Position} position */
  leadsTo({ rows, heights, turn }) {
    const { land } = this;
    if (rows.length !== land.rows || rows[0].length !== land.columns || turn < this.#position.turn) return false;
    return land.hexes.every(([column, row]) => {
      const letter = rows[row][column];
      const fits = letter === land.letter([column, row]) || (letter === 'w' && turn > 1);
      return fits && heights[row][column] <= this.#position.heights[row][column];
    });
  }

  /** Keeps the scars, and the way that each unit faces. @param {Position} position One that this stage leads to. */
  show(position) {
    const { land } = this;
    const worn = land.hexes.filter(
      ([column, row]) => position.heights[row][column] !== this.#position.heights[row][column],
    );
    for (const hex of worn) {
      if (position.rows[hex[1]][hex[0]] !== land.letter(hex)) land.flood(hex);
      land.setLevel(hex, land.restingLevel(hex, position.heights[hex[1]][hex[0]]));
    }
    // A move that is taken back takes its tracks with it.
    const last = this.trails.at(-1);
    if (last && !sameHex(position.units[last.actor]?.at, this.actors[last.actor]?.unit.at)) this.trails.pop();
    this.actors = position.units.map((unit, id) => {
      const [actor, before] = [new Actor(unit), this.actors[id]];
      if (before?.unit.kind === unit.kind) actor.yaw = before.yaw;
      return actor;
    });
    this.sites = position.buildings.map((building, id) => {
      const factory = (this.sites[id]?.factory ?? true) && building.pieces.length === 1 && building.door !== null;
      return { ...building, factory, bounce: 0 };
    });
    if (position.roads.map(hexKey).join() !== this.roads.map(hexKey).join()) this.roads = position.roads;
    this.toMove = position.to_move;
    this.#position = position;
  }

  /** In hundredths, as of the last position shown. @param {Hex} hex */
  heightOf([column, row]) {
    return this.#position.heights[row]?.[column] ?? 0;
  }

  /** The point that an actor's model stands on. @param {Actor} actor */
  foot({ x, z, gait, lift }) {
    const [, ground] = this.land.surface(x, z);
    return [x, lift + (gait === 'fly' ? Math.max(ground, 0.3) + FLYING_HEIGHT : gait === 'sail' ? 0 : ground), z];
  }

  /** The middle of its body. @param {Actor} actor */
  heart(actor) {
    const [x, y, z] = this.foot(actor);
    return [x, y + (actor.gait === 'fly' ? 0.2 : 0.38), z];
  }

  /** Those that can be seen. */
  get present() {
    return this.actors.filter((actor) => actor.size > 0);
  }

  /** Starts a move's tracks, and gives the list to add them to. @param {number} actor */
  trail(actor) {
    /** @type {Bend[]} */
    const bends = [];
    this.trails = [...this.trails.slice(1 - MAX_TRAILS), { actor, bends }];
    return bends;
  }

  /** @param {number[]} point @param {number} radius */
  burn([x, , z], radius) {
    this.burns = [...this.burns.slice(1 - MAX_BURNS), [x, z, radius]];
  }
}
