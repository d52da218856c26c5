// The scene: the terrain, units and buildings as they are drawn now, which during an animation is between two
// positions.
import { Fires } from './fires.js';
import { centre, hexKey, neighbours, sameHex } from './hexes.js';
import { smoothstep } from './maths.js';
import { Terrain } from './terrain.js';
import { gaitOf } from './models/index.js';
import { Scenery } from './scenery.js';
/** @import { Building, Hex, Kind, Options, Position, Side, Unit } from './board.js' */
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
  /** From 0 to 1, how high the flames round it stand. */
  ablaze = 0;

  /** @param {Unit} unit */
  constructor(unit) {
    this.unit = { ...unit };
    this.gait = gaitOf(unit.kind);
    this.isInfantry = unit.kind === 'Pike' || unit.kind === 'Road';
    this.isHeadquarters = unit.kind === 'Headquarters';
    this.yaw = unit.side === 'south' ? -Math.PI / 6 : (5 * Math.PI) / 6;
    [this.x, this.z] = centre(unit.at);
    this.size = unit.hp > 0 && unit.inside === null ? 1 : 0;
  }
}

export class Scene {
  /** @type {Actor[]} */
  actors = [];
  /** @type {(Building & { factory: boolean, headquarters: Actor | undefined, bounce: number })[]} */
  buildings = [];
  /** @type {Hex[]} */
  roads = [];
  /** Each move's tracks, oldest first. @type {{ actor: number, kind: Kind, curves: Curve[] }[]} */
  trails = [];
  /** Scorched ground: x, z and radius. @type {number[][]} */
  scorchMarks = [];
  /** @type {Side} */
  toMove = 'south';
  #position;

  /** @param {Position} position @param {Options['stats']} stats */
  constructor(position, stats = {}) {
    this.stats = stats;
    this.#position = position;
    this.terrain = new Terrain(position);
    this.scenery = new Scenery(this.terrain, position);
    this.fires = new Fires(this.scenery);
    this.show(position);
  }

  /** Whether a position is of the same game, no earlier than the turn shown. @param {Position} position */
  leadsTo({ rows, heights, turn, buildings }) {
    const { terrain } = this;
    if (rows.length !== terrain.rows || rows[0].length !== terrain.columns || turn < this.#position.turn) return false;
    if (buildings.length !== this.buildings.length) return false;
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
      const headquarters = this.actors.find((actor) => isHeadquartersOf(building, actor, terrain));
      const isOnePiece = building.pieces.length === 1 && building.door !== null && !headquarters;
      return { ...building, factory: (this.buildings[id]?.factory ?? true) && isOnePiece, headquarters, bounce: 0 };
    });
    this.fires.show(position);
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
    return [x, y + (actor.gait === 'fly' ? 0.2 : actor.isHeadquarters ? 0.6 : 0.38), z];
  }

  /** Just over its model. @param {Actor} actor */
  top(actor) {
    const [x, y, z] = this.bodyCentre(actor);
    return [x, y + (actor.isHeadquarters ? 1.4 : 0.65), z];
  }

  /** The share of its health that it has lost. @param {Actor} actor */
  wearOf({ unit }) {
    const fullHp = this.stats[unit.kind]?.hp;
    return fullHp ? 1 - unit.hp / fullHp : 0;
  }

  /**
   * Adds a new unit, hidden, perhaps in the place of a dead one.
   * @param {{ unit: number, kind: Kind, side: Side, at: Hex }} event
   */
  addActor({ unit, kind, side, at }) {
    const hp = this.stats[kind]?.hp ?? 0;
    const actor = new Actor({ kind, side, at, hp, move_halves: 0, action: true, cooldown_turns: 0, inside: null });
    actor.size = 0;
    return (this.actors[unit] = actor);
  }

  /** The actors that are visible. */
  get visibleActors() {
    return this.actors.filter((actor) => actor.size > 0);
  }

  /** From 0 to 1, how fully a unit stands on a hex. @param {Hex} hex */
  crowding(hex) {
    const [x, z] = centre(hex);
    return this.actors.reduce(
      (most, actor) =>
        Math.max(most, actor.size && actor.size * smoothstep(Math.hypot(actor.x - x, actor.z - z), 1.5, 0.7)),
      0,
    );
  }

  /** Starts a move's tracks, and returns the list to add them to. @param {number} actor */
  trail(actor) {
    /** @type {Curve[]} */
    const curves = [];
    this.trails = [...this.trails.slice(1 - MAX_TRAILS), { actor, kind: this.actors[actor].unit.kind, curves }];
    return curves;
  }

  /** @param {number[]} point @param {number} radius */
  scorch([x, , z], radius) {
    this.scorchMarks = [...this.scorchMarks.slice(1 - MAX_SCORCH_MARKS), [x, z, radius]];
  }
}

/**
 * One that has drowned took its piece with it, and so lies beside the building.
 * @param {Building} building @param {Actor} actor @param {Terrain} terrain
 */
function isHeadquartersOf({ pieces, owner }, { isHeadquarters, unit }, terrain) {
  if (!isHeadquarters || unit.side !== owner) return false;
  const hexes = terrain.letter(unit.at) === 'w' ? neighbours(unit.at) : [unit.at];
  return pieces.some((piece) => hexes.some((hex) => sameHex(hex, piece)));
}
