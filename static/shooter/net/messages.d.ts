// The JSON messages of `src/shooter/wire`. Lengths are in 1/256 unit, angles in 1/65,536 turn and times in ticks.
import type { AbilitySlot, Me, ShopOffer, PastRound } from './records.js';

export type Weapon = Me['weapon'];
export type Agent = Me['agent'];
export type Ability = AbilitySlot['ability'];
export type Key = AbilitySlot['key'];

export interface Point {
  x: number;
  y: number;
}

export interface Place {
  letter: string;
  name: string;
  role: 'attack-pen' | 'defence-pen' | 'site' | 'lane';
  theme: string;
  centre: Point;
}

export interface GameMap {
  name: string;
  /** A place's letter is its floor; `#` is a building, `=` a pillar and `x` a crate. */
  rows: string[];
  places: Place[];
  orbs: Point[];
}

export interface WeaponSpec {
  weapon: Weapon;
  name: string;
  slot: Me['slot'];
  price: number;
  magazine: number;
  reserve: number;
  automatic: boolean;
  /** Between shots, in 256ths of a tick. */
  interval_parts: number;
  reload_ticks: number;
  equip_ticks: number;
  still_spread: number;
  zoomed_spread: number;
  running_spread: number;
  zoom_percent: number;
  speed: number;
  range: number;
  /** Head, body and limb. */
  falloff: { past_metres: number; damage: [number, number, number] }[];
}

export type Effect =
  | 'smoke'
  | 'fire'
  | 'frost'
  | 'flash'
  | 'shock'
  | 'haste'
  | 'rekindle'
  | 'blink'
  | 'nearsight'
  | 'recon'
  | 'beams'
  | 'barrier'
  | 'heal'
  | 'revive'
  | 'wire'
  | 'sentry'
  | 'lockdown';

export interface AbilitySpec {
  ability: Ability;
  name: string;
  summary: string;
  supply:
    | { kind: 'bought'; price: number; charges: number }
    | { kind: 'cooldown'; ticks: number; charges: number }
    | { kind: 'ultimate'; points: number };
  delivery: { kind: 'instant' | 'thrown' | 'phased' | 'placed' | 'remote' | 'targeted' };
  effect: { kind: Effect };
  reach: number;
  radius: number;
  ticks: number;
  health: number;
}

export interface Physics {
  tile: number;
  radius: number;
  acceleration: number;
  walk_percent: number;
}

export interface Rules {
  ticks_per_second: number;
  unit: number;
  metre: number;
  full_health: number;
  /** The points that each shield gives. */
  shields: Record<Extract<ShopOffer['item'], `${string}_shield`>, number>;
  rounds_to_win: number;
  rounds_in_half: number;
  defuse_checkpoint_ticks: number;
  blast_radius: number;
  nearsight_range: number;
  sight_in_smoke: number;
  /** The banner's second line. */
  reasons: Record<PastRound['reason'], string>;
  /** Head, body and limb. */
  zone_radii: [number, number, number];
  physics: Physics;
  quarter_sine: number[];
  weapons: WeaponSpec[];
  agents: { agent: Agent; name: string; role: string; abilities: Ability[] }[];
  abilities: AbilitySpec[];
}

export interface Field {
  name: string;
  kind: 'int' | 'bool' | 'name';
  names?: string[];
  optional?: boolean;
  drifts?: boolean;
  key?: boolean;
  shift?: number;
}

export interface Section {
  name: string;
  shape: 'one' | 'list' | 'events';
  fields: Field[];
}

export interface RosterEntry {
  name: string;
  human: boolean;
  /** Matches a chat line's `speaker`. Null for a bot. */
  speaker: number | null;
  /** Disconnected, with the seat kept for them. */
  away?: boolean;
  /** Has been warned that an idle player's seat goes to someone waiting. */
  idle?: boolean;
  /** The seat of the person who has taken this bot over. */
  played_by?: number;
}

export interface RoomOptions {
  /** Null plays each map in turn. */
  map: string | null;
  bots: 'easy' | 'normal' | 'hard';
  length: 'full' | 'short';
}

export interface RoomInfo extends RoomOptions {
  /** This visitor may set the room up. */
  maker: boolean;
  maps: string[];
  /** The id of the match that this room finished last. */
  last_match: string | null;
}

export type Audience = 'team' | 'all' | 'spectators';

export interface VoteStatus {
  type: 'vote';
  state: 'open' | 'passed' | 'failed';
  seat: number;
  name: string;
  caller: string;
  yes: number;
  no: number;
  needed: number;
  seconds_left: number;
  can_vote: boolean;
}

export interface Chat {
  id?: number;
  type: 'chat';
  speaker: number;
  name: string;
  seat: number | null;
  to: 'team' | 'all' | 'spectators';
  dead: boolean;
  text: string;
}

export type SpectateReason = 'full' | 'address' | 'team_full' | 'next_round' | 'idle';

export interface Hello {
  type: 'hello';
  seat: number | null;
  watching: SpectateReason | null;
  build: string;
  roster: RosterEntry[];
  map: GameMap | null;
  room: RoomInfo | null;
  rules: Rules;
  snapshot: Section[];
  input: Section[];
}

export interface Refused {
  type: 'refused';
  id?: number;
  refusal: NonNullable<ShopOffer['refusal']>;
  message: string;
}

export type Notice =
  | Hello
  | Refused
  | Chat
  | VoteStatus
  | { type: 'alert'; alert: string; message: string }
  | { type: 'result'; id: string }
  | { type: 'roster'; roster: RosterEntry[] };

export type Request =
  | { type: 'seen'; frame: number }
  | { type: 'buy' | 'sell'; item: ShopOffer['item'] }
  | { type: 'agent'; agent: Agent }
  | { type: 'ready'; ready: boolean }
  | { type: 'watch'; seat?: number }
  | { type: 'take_over' }
  | { type: 'name'; name: string; id?: number }
  | { type: 'chat'; text: string; to: Audience; team?: number | null; id?: number }
  | { type: 'vote_kick'; seat: number }
  | { type: 'vote'; yes: boolean }
  | { type: 'ping'; x: number; y: number }
  | { type: 'team'; team: number }
  | { type: 'restart'; options?: RoomOptions }
  | { type: 'remove'; seat: number };
