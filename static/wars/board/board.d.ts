// What passes between the page and the board. Positions and events are the server's JSON, as it comes.

import type { Building, GameEvent, Hex, Kind, Position, Side, Unit, Weapon } from '../net/generated.js';

export type { Building, GameEvent, Hex, Kind, Position, Side, Unit, Weapon };

/** What is drawn over the ground. Whatever is left out is not drawn. */
export interface Marks {
  selected?: Hex | null;
  /** Where the selected unit can go. */
  reach?: Hex[];
  /** From its first hex to its last, as an arrow. */
  path?: Hex[];
  /** Whom it can attack. */
  targets?: Hex[];
  /** Where a friendly skill can be used. */
  helps?: Hex[];
  /** Where the enemy can strike. */
  threats?: Hex[];
  /** The hexes that the attack being aimed may flood. They are tinted, and labelled with their heights. */
  floods?: Hex[];
  /** The hexes that may catch fire. */
  mayBurn?: Hex[];
  /** The steps of `path` that burn the unit. */
  burns?: Hex[];
  cursor?: Hex | null;
  /** An objective's hexes, to reach or to capture. */
  goalHexes?: Hex[];
  /** An objective's units to destroy, by number. The mark moves with the unit, and goes when it dies. */
  goalUnits?: number[];
  /** An objective's units to keep alive, by number. */
  protectedUnits?: number[];
  /** Moves that a hint suggests, each from its first hex to its last. */
  suggestedPaths?: Hex[][];
  /** Attacks that a hint suggests: where from, and at which hex. */
  suggestedAttacks?: [Hex, Hex][];
  /** The hex that a guide asks the player to pick. */
  pointer?: Hex | null;
}

/** CSS pixels along each edge of the canvas. */
export interface Insets {
  top: number;
  right: number;
  bottom: number;
  left: number;
}

export interface Options {
  /** Each kind's full health, from the server's table. Without it, health shows as a number alone, and never as damage. */
  stats: Partial<Record<Kind, { hp: number }>>;
  /** Whose edge of the map is nearest when it is framed. */
  viewpoint: Side;
  /** What the page's panels cover, so that framing and following keep clear of it. */
  insets: Insets;
  grid: boolean;
  /** Labels all land with its height. */
  heights: boolean;
  /** Freezes the events being played. The camera still moves. */
  paused: boolean;
  /** How many times faster than usual events play. */
  speed: number;
  /** From 0 to 1. */
  volume: number;
  /** No shaking, flashing, swooping or idle movement. */
  reducedMotion: boolean;
  /** Draws only when something changes: for tests, and while a menu covers the board. */
  still: boolean;
  /** Whether W, A, S and D pan, Q and E turn, plus and minus zoom, and Home frames the map. */
  keys: boolean;
}

export interface Pick {
  /** Null off the map. A unit's body and badge count as its hex. */
  hex: Hex | null;
  touch: boolean;
  /** The right button. */
  secondary: boolean;
}

/** CSS pixels from the canvas's top left. */
export interface Spot {
  x: number;
  y: number;
  /** Inside the canvas, and clear of the insets. */
  visible: boolean;
}

/** All but `frames` are of the last frame. */
export interface RenderStats {
  frames: number;
  drawCalls: number;
  triangles: number;
  /** Main-thread time. */
  milliseconds: number;
  /** Pixels drawn for each CSS pixel across. */
  resolution: number;
}
