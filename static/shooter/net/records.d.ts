// Written from the Rust field tables by `VAL_RENEW=1 cargo test committed`.

export interface SeatStatus {
  /** Numbers this socket's snapshots from 1, for `seen`. */
  frame: number;
  /** The `sequence` of the last command that was run or dropped. */
  sequence: number;
  control: 'bot' | 'you' | 'dead';
  /** The teammate being followed is a bot that may be taken over. */
  can_take_over: boolean;
  ready: boolean;
  /** How many people the buy phase is waiting for. */
  unready: number;
  /** Spectators who are waiting for a seat. */
  spectators: number;
}

export interface Round {
  /** Counts from 0 in each match. */
  tick: number;
  /** Ticks left of this phase; of the fuse, once the spike is planted. */
  clock: number;
  phase: 'buy' | 'live' | 'planted' | 'over' | 'result' | 'lobby' | 'paused';
  /** The full length of this phase, even if it is ended early. */
  phase_ticks: number;
  /** Counts from 1. */
  number: number;
  /** The team that won this round, once it is over; in the result phase, the match as well. */
  winner: number | null;
  reason: 'elimination' | 'blast' | 'defuse' | 'time' | 'kill_limit' | null;
  length: 'full' | 'short';
}

export interface TeamScore {
  /** Rounds won, or in a deathmatch kills. */
  score: number;
  losses_in_a_row: number;
  team: number;
}

export interface PlayerScore {
  /** Null for an enemy, and for spectators. */
  credits: number | null;
  alive: boolean;
  kills: number;
  deaths: number;
  assists: number;
  /** Health and shields taken from enemies, up to the last finished round. */
  damage: number;
  /** Deathmatch: kills since their last death. */
  streak: number;
  /** Deathmatch: their place, from 1. Of two with the same kills, whoever got there first is ahead. */
  rank: number;
  /** Nobody plays this seat, not even a bot. */
  empty: boolean;
  agent: 'ember' | 'veil' | 'sable' | 'mender' | 'rook';
  /** Players on different teams are enemies. */
  team: number;
  seat: number;
}

export interface Kill {
  age: number;
  killer: number | null;
  victim: number;
  weapon: 'knife' | 'classic' | 'ghost' | 'sheriff' | 'spectre' | 'phantom' | 'vandal' | 'operator' | null;
  ability: 'blaze' | 'flare' | 'surge' | 'rekindle' | 'slip' | 'pall' | 'shroud' | 'eclipse' | 'jolt' | 'glare' | 'dart' | 'lance' | 'barrier' | 'frost' | 'mend' | 'revive' | 'wire' | 'screen' | 'sentry' | 'lockdown' | null;
  head_shot: boolean;
  fall: boolean;
  id: number;
}

export interface PastRound {
  winner: number;
  reason: 'elimination' | 'blast' | 'defuse' | 'time' | 'kill_limit';
  number: number;
}

export interface Me {
  yaw: number;
  pitch: number;
  x: number;
  y: number;
  /** Velocity, as a distance per tick. */
  vx: number;
  vy: number;
  /** The height of the feet. */
  z: number;
  vz: number;
  /** The half-angle of the cone in which the next shot will land. */
  spread: number;
  /** What recoil adds to the look, for the next shot. It is 0 for a player with no pitch. */
  recoil_pitch: number;
  recoil_yaw: number;
  /** The burst's length at its last shot, in 256ths of a shot, and the commands since. Both are 0 once it has recovered. */
  burst: number;
  burst_ticks: number;
  /** Grows with crouching and rising. Past `physics.tired_crouch_fatigue`, both are slower. */
  crouch_fatigue: number;
  /** Ticks until the weapon can fire again, not counting `action`. */
  cooldown: number;
  /** The running speed for the next step. It is 0 when the player cannot move. */
  speed: number;
  /** From 0, standing, to `physics.full_crouch`. */
  crouch: number;
  /** At least half way down. */
  crouched: boolean;
  airborne: boolean;
  /** Rounds in the equipped weapon. */
  magazine: number;
  action: 'idle' | 'equip' | 'reload' | 'plant' | 'defuse' | 'orb' | 'cast' | 'dead';
  /** Ticks of `action` that are done, out of `action_ticks`. */
  action_done: number;
  action_ticks: number;
  health: number;
  shield: number;
  zoomed: boolean;
  weapon: 'knife' | 'classic' | 'ghost' | 'sheriff' | 'spectre' | 'phantom' | 'vandal' | 'operator';
  reserve: number;
  primary: 'knife' | 'classic' | 'ghost' | 'sheriff' | 'spectre' | 'phantom' | 'vandal' | 'operator' | null;
  sidearm: 'knife' | 'classic' | 'ghost' | 'sheriff' | 'spectre' | 'phantom' | 'vandal' | 'operator' | null;
  credits: number;
  /** Ticks left of each of these status effects. */
  blind: number;
  nearsighted: number;
  suppressed: number;
  hasted: number;
  rekindling: number;
  revealed: boolean;
  slowed: boolean;
  /** Ticks left of spawn protection. */
  protected: number;
  /** Ticks until a dead player respawns, in a mode where they do. */
  respawn_in: number;
  slot: 'primary' | 'sidearm' | 'knife';
  /** What holding `interact` would do here: plant, defuse or orb. */
  interaction: 'idle' | 'equip' | 'reload' | 'plant' | 'defuse' | 'orb' | 'cast' | 'dead' | null;
  /** The gun that `pick_up` would take. */
  pick_up: 'knife' | 'classic' | 'ghost' | 'sheriff' | 'spectre' | 'phantom' | 'vandal' | 'operator' | null;
  /** Goes up when the server sets the look direction: at a spawn or a revival. */
  spawns: number;
  /** Goes up at each teleport, a spawn included. */
  warps: number;
  agent: 'ember' | 'veil' | 'sable' | 'mender' | 'rook';
  side: 'attack' | 'defence';
  seat: number;
}

export interface Spike {
  state: 'unknown' | 'carried' | 'dropped' | 'planted' | 'defused' | 'exploded';
  x: number;
  y: number;
  z: number;
  carrier: number | null;
  /** Defenders only: the defuse has passed its checkpoint. */
  half_defused: boolean;
}

export interface Body {
  x: number;
  y: number;
  yaw: number;
  /** The height of the feet. */
  z: number;
  pitch: number;
  /** From 0, standing, to `physics.full_crouch`. */
  crouch: number;
  /** At least half way down. */
  crouched: boolean;
  airborne: boolean;
  action: 'idle' | 'equip' | 'reload' | 'plant' | 'defuse' | 'orb' | 'cast' | 'dead';
  weapon: 'knife' | 'classic' | 'ghost' | 'sheriff' | 'spectre' | 'phantom' | 'vandal' | 'operator';
  /** Null for an enemy. */
  health: number | null;
  /** Blinded by a flash, which others can see. */
  blind: boolean;
  /** An enemy whom an ability shows through walls. */
  revealed: boolean;
  /** Known only through `revealed`: there is no line of sight to them. */
  hidden: boolean;
  /** Has spawn protection, and takes no damage. */
  protected: boolean;
  agent: 'ember' | 'veil' | 'sable' | 'mender' | 'rook';
  seat: number;
}

export interface Entity {
  x: number;
  y: number;
  /** The height of a projectile, a flash or the start of a beam. For anything else, of the ground under it. */
  z: number;
  age: number;
  /** Where a sentry faces, the way a projectile flies, or the direction in which a wire or beam runs from x, y. */
  yaw: number;
  /** Of a beam. */
  pitch: number;
  /** The radius of its effect, or the length of a wire or beam. */
  size: number;
  /** In percent. Null if it cannot be shot. */
  health: number | null;
  /** The age at which it ends: a projectile lands, a beam strikes and a lockdown goes off. 0 is never. */
  life: number;
  kind: 'gun' | 'orb' | 'projectile' | 'smoke' | 'fire' | 'frost' | 'barrier' | 'wire' | 'sentry' | 'dart' | 'lockdown' | 'anchor' | 'beam' | 'burst';
  ability: 'blaze' | 'flare' | 'surge' | 'rekindle' | 'slip' | 'pall' | 'shroud' | 'eclipse' | 'jolt' | 'glare' | 'dart' | 'lance' | 'barrier' | 'frost' | 'mend' | 'revive' | 'wire' | 'screen' | 'sentry' | 'lockdown' | null;
  weapon: 'knife' | 'classic' | 'ghost' | 'sheriff' | 'spectre' | 'phantom' | 'vandal' | 'operator' | null;
  friendly: boolean;
  /** It only shows where the ability being aimed would land. */
  preview: boolean;
  id: number;
}

export interface AbilitySlot {
  /** Ticks until the next charge comes back. */
  cooldown: number;
  /** Charges held; for X, ult points. */
  held: number;
  /** There are enough charges or points to cast it. */
  ready: boolean;
  ability: 'blaze' | 'flare' | 'surge' | 'rekindle' | 'slip' | 'pall' | 'shroud' | 'eclipse' | 'jolt' | 'glare' | 'dart' | 'lance' | 'barrier' | 'frost' | 'mend' | 'revive' | 'wire' | 'screen' | 'sentry' | 'lockdown';
  key: 'c' | 'q' | 'e' | 'x';
}

export interface ShopOffer {
  /** Why a buy would be refused now. */
  refusal: 'not_buy_phase' | 'too_expensive' | 'already_owned' | 'not_bought_this_phase' | 'agent_taken' | 'unknown_place' | 'no_seat' | 'not_dead' | 'nobody_to_watch' | 'not_a_bot' | 'round_over' | 'too_fast' | 'long_chat' | 'bad_name' | 'name_taken' | 'not_a_room' | 'not_the_maker' | 'team_full' | 'unknown_map' | 'nobody_to_remove' | 'after_this_round' | 'audience_changed' | 'not_public' | 'not_a_teammate' | 'vote_in_progress' | 'vote_cooldown' | 'too_few_voters' | 'no_ballot' | 'not_in_this_mode' | 'not_in_lobby' | 'teams_locked' | 'unknown_member' | 'member_away' | 'unknown_team' | 'bad_team_name' | 'bad_team_size' | 'bad_options' | 'bench_empty' | 'too_many_bans' | 'cannot_pause' | 'too_many_listed' | 'bad_delay' | 'no_lesson' | 'not_while_dead' | 'map_not_published' | 'map_not_for_mode' | 'map_not_playable' | 'map_unavailable' | null;
  owned: boolean;
  sellable: boolean;
  price: number;
  item: 'classic' | 'ghost' | 'sheriff' | 'spectre' | 'phantom' | 'vandal' | 'operator' | 'light_shield' | 'heavy_shield' | 'ability_c' | 'ability_q';
}

export interface DamageRecap {
  dealt: number;
  hits_dealt: number;
  taken: number;
  hits_taken: number;
  seat: number;
}

export interface Ping {
  age: number;
  x: number;
  y: number;
  seat: number;
}

export interface Sound {
  noise: 'step' | 'shot' | 'reload' | 'plant' | 'defuse' | 'orb' | 'drop' | 'cast' | 'burst' | 'land';
  /** One of 16 compass points: 0 is east and 4 south. */
  bearing: number;
  band: 'near' | 'middle' | 'far';
  elevation: 'level' | 'above' | 'below';
  /** Who made it, if that is `me`, a teammate or an enemy in sight. */
  seat: number | null;
  weapon: 'knife' | 'classic' | 'ghost' | 'sheriff' | 'spectre' | 'phantom' | 'vandal' | 'operator' | null;
  ability: 'blaze' | 'flare' | 'surge' | 'rekindle' | 'slip' | 'pall' | 'shroud' | 'eclipse' | 'jolt' | 'glare' | 'dart' | 'lance' | 'barrier' | 'frost' | 'mend' | 'revive' | 'wire' | 'screen' | 'sentry' | 'lockdown' | null;
}

export interface Tracer {
  from_x: number;
  from_y: number;
  /** The shooter's eye, or the viewer's when the shooter is unseen. */
  from_z: number;
  x: number;
  y: number;
  /** How far above `from_z` it ended. */
  rise: number;
  /** It hit a player whom the viewer can see. */
  flesh: boolean;
  /** Null for an unseen shooter, or a sentry. */
  seat: number | null;
}

export interface Hit {
  /** The full damage, including overkill. */
  damage: number;
  /** Null for an ability, the spike, or a hit on an entity. */
  zone: 'head' | 'body' | 'limb' | null;
  fatal: boolean;
  /** For damage taken, the compass point that it came from. Null for damage dealt. */
  bearing: number | null;
}

export interface Callout {
  call: 'enemy' | 'spike' | 'attack' | 'fake' | 'rotate' | 'retake' | 'planting' | 'defusing' | 'flashing' | 'save' | 'ping';
  /** An index into the map's `places`. */
  place: number;
  /** How many enemies, where that applies. */
  count: number;
  seat: number;
}

export interface Snapshot {
  link: SeatStatus;
  round: Round;
  teams: TeamScore[];
  players: PlayerScore[];
  feed: Kill[];
  history: PastRound[];
  me: Me;
  spike: Spike;
  bodies: Body[];
  things: Entity[];
  kit: AbilitySlot[];
  shop: ShopOffer[];
  recap: DamageRecap[];
  pings: Ping[];
  sounds: Sound[];
  tracers: Tracer[];
  hits: Hit[];
  callouts: Callout[];
}

export interface QueueStatus {
  frame: number;
  /** 1 is next for a seat. */
  turn: number;
  spectators: number;
}

export interface SpectatorFrame {
  queue: QueueStatus;
  round: Round;
  teams: TeamScore[];
  players: PlayerScore[];
  feed: Kill[];
  history: PastRound[];
}

export interface InputHeader {
  /** Counts this socket's commands, and comes back as `link.sequence`. */
  sequence: number;
  /** The `frame` of the latest snapshot read. 0 acknowledges nothing. */
  seen: number;
}

export interface Command {
  yaw: number;
  /** Up is positive, and it is limited to 45° each way. Null asks the server to aim up and down. */
  pitch: number | null;
  /** With `right`, the direction to move in. Its length does not matter. */
  forward: number;
  right: number;
  walk: boolean;
  crouch: boolean;
  jump: boolean;
  /** The trigger is down. A sidearm or the Operator fires only when the command before had it up. */
  fire: boolean;
  /** The tick that other bodies were drawn at, which a shot is judged against. Null is now. */
  drawn_tick: number | null;
  /** How far past `drawn_tick`, in 256ths. */
  drawn_part: number;
  /** The look at the moment of the click. Null is `yaw`. */
  click_yaw: number | null;
  /** Null is `pitch`. */
  click_pitch: number | null;
  /** How far through this command's step the body was at the click, in 256ths. Null is at its end. */
  click_part: number | null;
  zoom: boolean;
  /** Held to plant, defuse or take an orb. */
  interact: boolean;
  reload: boolean;
  /** Drops the gun in hand; with the knife out, the spike. */
  drop: boolean;
  /** Swaps for the gun in `me.pick_up`. */
  pick_up: boolean;
  equip: 'primary' | 'sidearm' | 'knife' | null;
  /** Held to see where an ability would land, as things marked `preview`. */
  aim: 'c' | 'q' | 'e' | 'x' | null;
  cast: 'c' | 'q' | 'e' | 'x' | null;
  /** How far to throw or place it, in 1/256 unit. Null is where the player looks, or with no pitch as far as it goes. */
  reach: number | null;
}

export interface Input {
  stamp: InputHeader;
  command: Command;
}

export interface Pose {
  x: number;
  y: number;
  yaw: number;
  pitch: number;
  z: number;
  spread: number;
  recoil_pitch: number;
  recoil_yaw: number;
  /** From 0, standing, to `physics.full_crouch`. */
  crouch: number;
  /** At least half way down. */
  crouched: boolean;
  airborne: boolean;
  /** Rounds in the equipped weapon. */
  magazine: number;
  action: 'idle' | 'equip' | 'reload' | 'plant' | 'defuse' | 'orb' | 'cast' | 'dead';
  /** Ticks of `action` that are done, out of `action_ticks`. */
  action_done: number;
  action_ticks: number;
  health: number;
  shield: number;
  zoomed: boolean;
  weapon: 'knife' | 'classic' | 'ghost' | 'sheriff' | 'spectre' | 'phantom' | 'vandal' | 'operator';
  reserve: number;
  primary: 'knife' | 'classic' | 'ghost' | 'sheriff' | 'spectre' | 'phantom' | 'vandal' | 'operator' | null;
  sidearm: 'knife' | 'classic' | 'ghost' | 'sheriff' | 'spectre' | 'phantom' | 'vandal' | 'operator' | null;
  credits: number;
  /** Ticks left of each of these status effects. */
  blind: number;
  nearsighted: number;
  suppressed: number;
  hasted: number;
  rekindling: number;
  revealed: boolean;
  slowed: boolean;
  /** Ticks left of spawn protection. */
  protected: number;
  /** Ticks until a dead player respawns, in a mode where they do. */
  respawn_in: number;
  /** Charges held of each ability. For X they are ult points. */
  held_c: number;
  held_q: number;
  held_e: number;
  held_x: number;
  /** Ticks until E regains a charge. */
  recharge: number;
  seat: number;
}

export interface ReplaySound {
  /** How many ticks before its frame it happened. */
  ago: number;
  seat: number | null;
  /** How far it carries. */
  metres: number;
  noise: 'step' | 'shot' | 'reload' | 'plant' | 'defuse' | 'orb' | 'drop' | 'cast' | 'burst' | 'land';
  weapon: 'knife' | 'classic' | 'ghost' | 'sheriff' | 'spectre' | 'phantom' | 'vandal' | 'operator' | null;
  ability: 'blaze' | 'flare' | 'surge' | 'rekindle' | 'slip' | 'pall' | 'shroud' | 'eclipse' | 'jolt' | 'glare' | 'dart' | 'lance' | 'barrier' | 'frost' | 'mend' | 'revive' | 'wire' | 'screen' | 'sentry' | 'lockdown' | null;
  /** 0, 0, 0 when it comes from the body of `seat`. */
  x: number;
  y: number;
  z: number;
}

export interface ReplayTracer {
  ago: number;
  from_x: number;
  from_y: number;
  from_z: number;
  x: number;
  y: number;
  rise: number;
  flesh: boolean;
  seat: number | null;
}

export interface DamageEvent {
  ago: number;
  attacker: number;
  victim: number;
  damage: number;
  zone: 'head' | 'body' | 'limb' | null;
  fatal: boolean;
}

export interface ReplayFrame {
  round: Round;
  teams: TeamScore[];
  players: PlayerScore[];
  feed: Kill[];
  history: PastRound[];
  spike: Spike;
  poses: Pose[];
  things: Entity[];
  noises: ReplaySound[];
  bullets: ReplayTracer[];
  strikes: DamageEvent[];
}
