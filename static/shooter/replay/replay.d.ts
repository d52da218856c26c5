// A replay's header, as `src/shooter/replay` writes it, and the types shared by this page's modules.
import type { GameMap, Mode, Rules, Section, TeamNames } from '../net/messages.js';
import type { ReplayFrame, PastRound } from '../net/records.js';

export interface PlayerResult {
  seat: number;
  team: number;
  name: string;
  human: boolean;
}

/** A stretch of the match that a person spent in one seat. Both ticks are part of it. */
export interface Stint {
  seat: number;
  from_tick: number;
  to_tick: number;
  takeover: boolean;
}

export interface PersonResult extends PlayerResult {
  stints: Stint[];
}

export interface KillResult {
  tick: number;
  killer: number | null;
  victim: number;
  cause: string;
  head_shot: boolean;
}

export interface RoundResult {
  number: number;
  attackers: number;
  winner: number;
  reason: PastRound['reason'];
  buy_tick: number;
  live_tick: number;
  end_tick: number;
  plant: { tick: number; seat: number } | null;
  defuse: { tick: number; seat: number } | null;
  kills: KillResult[];
}

export interface Header {
  format: string;
  version: number;
  /** Left out for a spike match. */
  mode?: Mode;
  map: GameMap;
  rules: Rules;
  frame: Section[];
  /** The file's first frames, where another build recorded them with other tables. */
  earlier?: { frame: Section[]; bytes: number }[];
  /** Left out if the host named neither team. */
  team_names?: TeamNames;
  players: PlayerResult[];
  /** Older replays have none. */
  people?: PersonResult[];
  rounds: RoundResult[];
}

/** The frames on either side of a tick, and the tick's position between them. */
export interface FramePair {
  from: ReplayFrame;
  to: ReplayFrame;
  fraction: number;
  ticks: number;
}

export type FrameEvents = Pick<ReplayFrame, 'noises' | 'bullets' | 'strikes'>;
export type ViewName = 'eyes' | 'above' | 'map';
