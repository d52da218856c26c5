// The scene: the terrain, units and buildings as they are drawn now, which during an animation is between two
// positions.
import { centre, hexKey, sameHex } from './hexes.js';
import { Terrain } from './terrain.js';
import { gaitOf } from './models/index.js';
import { Scenery } from './scenery.js';
/** @import { Building, Hex, Position, Side, Unit } from './board.js' */
/** @import { Curve } from './hexes.js' */

const FLYING_HEIGHT = 0.62;
const MAX_TRAILS = 60;
const MAX_SCORCH_MARKS = 90;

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

export class Scene {
  /** @type {Actor[]} */
  actors = [];
  /** @type {(Building & { factory: boolean, bounce: number })[]} */
  buildings = [];
  /** @type {Hex[]} */
  roads = [];
  /** Each move's tracks, oldest first. @type {{ actor: number, curves: Curve[] }[]} */
  trails = [];
  /** Scorched ground: x, z and radius. @type {number[][]} */
  scorchMarks = [];
  /** @type {Side} */
  toMove = 'south';
  #position;

  /** @param {Position} position */
  constructor(position) {
    this.#position = position;
    this.terrain = new Terrain(position);
    this.scenery = new Scenery(this.terrain, position);
    this.show(position);
  }

  /** Whether a position is of the same game, no earlier than the turn shown. @param {Position} position */
  leadsTo({ rows, heights, turn }) {
    const { terrain } = this;
    if (rows.length !== terrain.rows || rows[0].length !== terrain.columns || turn < this.#position.turn) return false;
    return terrain.hexes.every(([column, row]) => {
      const letter = rows[row][column];
      const fits = letter === terrain.letter([column, row]) || (letter === 'w' && turn > 1);
      return fits && heights[row][column] <= this.#position.heights[row][column];
    });
  }

  /**
   * Updates the scene to a position that it leads to, keeping craters, tracks and each unit's facing.
   * @param {Position} position One that this scene leads to.
   */
  show(position) {
    const { terrain } = this;
    const lowered = terrain.hexes.filter(
      ([column, row]) => position.heights[row][column] !== this.#position.heights[row][column],
    );
    for (const hex of lowered) {
      if (position.rows[hex[1]][hex[0]] !== terrain.letter(hex)) terrain.flood(hex);
      terrain.setLevel(hex, terrain.restingLevel(hex, position.heights[hex[1]][hex[0]]));
    }
    // A move that is taken back takes its tracks with it.
    const last = this.trails.at(-1);
    if (last && !sameHex(position.units[last.actor]?.at, this.actors[last.actor]?.unit.at)) this.trails.pop();
    this.actors = position.units.map((unit, id) => {
      const [actor, before] = [new Actor(unit), this.actors[id]];
      if (before?.unit.kind === unit.kind) actor.yaw = before.yaw;
      return actor;
    });
    this.buildings = position.buildings.map((building, id) => {
      const factory = (this.buildings[id]?.factory ?? true) && building.pieces.length === 1 && building.door !== null;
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
    const [, ground] = this.terrain.surface(x, z);
    return [x, lift + (gait === 'fly' ? Math.max(ground, 0.3) + FLYING_HEIGHT : gait === 'sail' ? 0 : ground), z];
  }

  /** The middle of its body. @param {Actor} actor */
  bodyCentre(actor) {
    const [x, y, z] = this.foot(actor);
    return [x, y + (actor.gait === 'fly' ? 0.2 : 0.38), z];
  }

  /** Just over its model. @param {Actor} actor */
  top(actor) {
    const [x, y, z] = this.bodyCentre(actor);
    return [x, y + 0.65, z];
  }

  /** The actors that are visible. */
  get visibleActors() {
    return this.actors.filter((actor) => actor.size > 0);
  }

  /** Starts a move's tracks, and returns the list to add them to. @param {number} actor */
  trail(actor) {
    /** @type {Curve[]} */
    const curves = [];
    this.trails = [...this.trails.slice(1 - MAX_TRAILS), { actor, curves }];
    return curves;
  }

  /** @param {number[]} point @param {number} radius */
  scorch([x, , z], radius) {
    this.scorchMarks = [...this.scorchMarks.slice(1 - MAX_SCORCH_MARKS), [x, z, radius]];
  }
}
