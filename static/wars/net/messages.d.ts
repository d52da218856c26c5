// The server's JSON, as it comes. src/wars/table/messages.rs and src/wars/rules/advice.rs define it.
import type { GameEvent, Hex, Kind, Position, Side, Weapon } from '../board/board.js';

export type Mode = 'human-vs-ai' | 'ai-vs-ai' | 'hot-seat' | 'friend';
export type Skill = 'attack' | 'repair' | 'load' | 'unload';

export interface GameOptions {
  map: string;
  seed: number | null;
  mode: Mode;
  /** The engines of the north and of the south, where no person plays. */
  ai: string;
  rival: string;
}

export interface UnitFacts {
  kind: Kind;
  class: string;
  hp: number;
  move_halves: number;
  range: [number, number];
  damage: [number, number];
  weapon: Weapon;
  skills: Skill[];
  captures: boolean;
  /** Water, sand, grass, forest and mountain. */
  entry_halves: (number | null)[];
  matchup_halves: Record<Kind, number>;
}

export type UnitTable = Record<Kind, UnitFacts>;

export interface MapPreview {
  key: string;
  name: string;
  idea: string;
  takes_seed: boolean;
  position: Omit<Position, 'heights'>;
}

export interface Catalogue {
  maps: MapPreview[];
  engines: { name: string; about: string }[];
  units: UnitFacts[];
  defaults: GameOptions;
}

export interface Stop {
  path: Hex[];
  cost_halves: number;
}

export interface Forecast {
  by_roll: number[];
  kill_percent: number;
  splash_by_roll: number[];
  splashed: number[];
  /** The units that may die: the target, its neighbours and their passengers. */
  casualties: { unit: number; kill_percent: number; drown_percent: number }[];
  floods: { at: Hex; percent: number }[];
}

export interface SkillAdvice {
  skill: Skill;
  wait_turns: number;
  refusal: string | null;
  targets: number[];
  hexes: Hex[];
}

export interface Advice {
  unit: number;
  reach: Stop[];
  targets: { target: number; in_range: boolean; from: Hex[]; forecast: Forecast }[];
  skills: SkillAdvice[];
  threat: Hex[];
}

export interface Outcome {
  winner: Side | null;
  ending: 'elimination' | 'resignation' | 'empty_turns' | 'no_attacks' | 'turn_limit';
}

export interface State {
  type: 'state';
  events: GameEvent[] | null;
  position: Position;
  advice: Advice[];
  can_undo: boolean;
  outcome: Outcome | null;
  awaiting_friend: boolean;
  /** The person whose turn it is does not have the game open. */
  mover_away: boolean;
  cannot_save: boolean;
  rematch: string | null;
  unchanged: { terrain: boolean; advice: number[] } | null;
}

export interface Hello {
  type: 'hello';
  build: string;
  terms: GameOptions;
  sides: Side[];
  units: UnitFacts[];
}

export interface Recalled {
  type: 'recalled';
  turn: number;
  before: Position;
  events: GameEvent[];
  after: Position;
}

export type Notice = Hello | State | Recalled | { type: 'refused'; message: string } | { type: 'beat' };

export type Order =
  | { do: 'move' | 'unload'; unit: number; to: Hex }
  | { do: 'attack' | 'repair' | 'load'; unit: number; target: number }
  | { do: 'end_turn' };

export type Request =
  { type: 'order'; order: Order } | { type: 'undo' | 'resign' | 'rematch' } | { type: 'shown' | 'recall'; turn: number };
