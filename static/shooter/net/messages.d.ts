// Generated from the Rust types by `VAL_RENEW=1 cargo test committed`. Do not edit.

/**
 * Four to an agent, in the order of [`Agent`] and [`Key`].
 */
export type Ability = "blaze" | "flare" | "surge" | "rekindle" | "slip" | "pall" | "shroud" | "eclipse" | "jolt" | "glare" | "dart" | "lance" | "barrier" | "frost" | "mend" | "revive" | "wire" | "screen" | "sentry" | "lockdown";

export type AbilityCost = { "kind": "bought", price: number, charges: number, } | { "kind": "cooldown", ticks: number, charges: number, } | { "kind": "ultimate", points: number, };

export type AbilitySpec = { ability: Ability, name: string, summary: string, supply: AbilityCost, delivery: Delivery, effect: Effect, reach: number, radius: number, ticks: number, 
/**
 * 0 if it cannot be shot.
 */
health: number, };

/**
 * What a player can start in a range. `next_step` skips a step of the lesson.
 */
export type Activity = "free_practice" | "flicks" | "strafing" | "lesson" | "next_step";

export type Agent = "ember" | "veil" | "sable" | "mender" | "rook";

export type AgentInfo = { agent: Agent, name: string, role: string, 
/**
 * C, Q, E and X.
 */
abilities: Array<Ability>, };

/**
 * What an alert is about.
 */
export type Alert = "seated" | "joined" | "left" | "new_host" | "takeover_ended" | "still_there" | "idle_warning" | "spike_warning" | "spike_passed" | "paused" | "resumed" | "observer_delay" | "restored";

export type Audience = "team" | "all" | "spectators";

export type BannedMember = { id: number, name: string, };

export type Chat = { 
/**
 * What a client mutes by. It outlasts a new name, seat, socket or cookie.
 */
speaker: number, name: string, seat: number | null, to: Audience, dead: boolean, text: string, 
/**
 * The request's, in the sender's copy only.
 */
id?: number, };

export type ChatRequest = { text: string, to: Audience, 
/**
 * The team that the line was written on. It is refused if the sender has left that team since.
 */
team?: number | null, 
/**
 * Any number. It comes back in the sender's copy of the line, or in the refusal.
 */
id?: number | null, };

export type ClientMessage = { "type": "seen", frame: number, } | { "type": "second_socket" } | { "type": "buy", item: Item, } | { "type": "sell", item: Item, } | { "type": "agent", agent: Agent, } | { "type": "ready", ready: boolean, } | { "type": "watch", seat?: number | null, } | { "type": "take_over" } | { "type": "practice", activity: Activity, } | { "type": "name", name: string, 
/**
 * Any number. It comes back in the refusal.
 */
id?: number | null, } | { "type": "chat" } & ChatRequest | { "type": "vote_kick", seat: number, } | { "type": "vote", yes: boolean, } | { "type": "ping", x: number, y: number, } | { "type": "team", team: number, } | { "type": "restart", options?: RoomOptions | null, } | { "type": "remove", seat: number, } | { "type": "bench" } | { "type": "start" } | { "type": "pause" } | { "type": "resume" } | { "type": "lobby" } | { "type": "options", options: Partial<RoomOptions>, } | { "type": "move", member: number, team: number | null, } | { "type": "swap", members: [number, number], } | { "type": "shuffle" } | { "type": "swap_sides" } | { "type": "rotate_bench" } | { "type": "lock", locked: boolean, } | { "type": "team_name", team: number, name: string, } | { "type": "hand_over", member: number, } | { "type": "kick", member: number, ban: boolean, } | { "type": "unban", member: number, } | { "type": "observer_link", delay?: number | null, } | { "type": "revoke_observer_link" };

/**
 * How an ability gets to where it acts, at most its `reach` away.
 */
export type Delivery = { "kind": "instant" } | { "kind": "thrown", speed: number, } | { "kind": "phased", speed: number, } | { "kind": "placed" } | { "kind": "remote" } | { "kind": "targeted" };

export type Destination = { 
/**
 * Null is the bench.
 */
team: number | null, };

export type Difficulty = "normal" | "easy" | "hard" | "none";

export type DrillKind = "flicks" | "strafing";

/**
 * `round.clock` times the first two.
 */
export type DrillStage = "countdown" | "running" | "finished";

export type DrillStatus = { kind: DrillKind, stage: DrillStage, score: number, kills: number, 
/**
 * Kills by a headshot.
 */
headshots: number, shots: number, hits: number, 
/**
 * The player has left the firing line, so kills do not count.
 */
off_line: boolean, };

/**
 * What a dummy is there to show. A `target` belongs to a drill or the lesson, and a `teammate` is for Mender.
 */
export type DummyKind = "distance" | "high_ground" | "low_cover" | "behind_wood" | "teammate" | "target";

/**
 * The damage is counted from when the dummy was last set up.
 */
export type DummyStatus = { seat: number, kind: DummyKind, 
/**
 * Where it was set up, and the height of the ground there.
 */
position: Point, z: number, health: number, shield: number, hits: number, 
/**
 * Including overkill.
 */
damage: number, 
/**
 * Where the last hit landed. Null for an ability.
 */
last_zone: HitZone | null, 
/**
 * From the first hit to the last.
 */
damage_ticks: number, };

/**
 * What happens there, over the ability's `radius` and for its `ticks`.
 */
export type Effect = { "kind": "smoke" } | { "kind": "fire", damage_per_second: number, } | { "kind": "frost" } | { "kind": "flash" } | { "kind": "shock", damage: number, } | { "kind": "haste" } | { "kind": "rekindle" } | { "kind": "blink" } | { "kind": "nearsight" } | { "kind": "recon", pulses: number, revealed_ticks: number, } | { "kind": "beams", count: number, damage: number, revealed_ticks: number, } | { "kind": "barrier", tiles: number, } | { "kind": "heal", mate: number, own: number, } | { "kind": "revive" } | { "kind": "wire", caught_ticks: number, } | { "kind": "sentry", damage: number, burst: number, burst_every_ticks: number, } | { "kind": "lockdown", suppressed_ticks: number, };

/**
 * Head, body and limb damage, past a distance.
 */
export type Falloff = { past_metres: number, damage: [number, number, number], };

export type Field = { name: string, optional?: boolean, drifts?: boolean, key?: boolean, shift?: number, } & ({ "kind": "int" } | { "kind": "bool" } | { "kind": "name", names: Array<string>, });

export type GameMap = { name: string, places: Array<Place>, orbs: Array<Point>, 
/**
 * A place's letter for floor, and any two neighbouring letters can be walked both ways. `_` is floor beside a drop.
 * `#` is a building, `=` a pillar, `x` a wooden crate, `%` a metal container and `+` a low stone wall.
 */
rows: Array<string>, 
/**
 * As `rows`, with its place's letter for each `_`.
 */
floor: Array<string>, 
/**
 * A digit is the height of a tile's top, or of the foot of its stairs, in levels of 1.2 m. `#` is endlessly high.
 */
heights: Array<string>, 
/**
 * A digit is how many of those levels are a crate, container or wall. An arrow is stairs, and points up them.
 */
cover: Array<string>, };

export type Hello = { seat: number | null, watching: SpectateReason | null, 
/**
 * Names the client that this server serves. A page of another build reloads itself.
 */
build: string, 
/**
 * The rules being played. In a room's warm-up it is `deathmatch`, whatever the room's own mode.
 */
mode: Mode, roster: Array<RosterEntry>, 
/**
 * For seats only.
 */
map: GameMap | null, 
/**
 * Null in the public match.
 */
room: RoomInfo | null, rules: Rules, 
/**
 * The sections of each binary message to this socket.
 */
snapshot: Array<Section>, 
/**
 * The sections of each binary message from it.
 */
input: Array<Section>, };

export type HitZone = "head" | "body" | "limb";

/**
 * The head is a sphere that touches the top of the body. The torso and the limbs are upright cylinders.
 */
export type HitboxSizes = { head_radius: number, torso_radius: number, limb_radius: number, 
/**
 * How far below the top of the body the torso and the limbs begin.
 */
torso_depth: number, limb_depth: number, 
/**
 * The bottom of the torso, above the feet.
 */
standing_hips: number, crouched_hips: number, };

export type Item = "classic" | "ghost" | "sheriff" | "spectre" | "phantom" | "vandal" | "operator" | "light_shield" | "heavy_shield" | "ability_c" | "ability_q";

export type Key = "c" | "q" | "e" | "x";

export type LessonStatus = { step: LessonStep, 
/**
 * The step has been passed, and the next begins in a moment.
 */
passed: boolean, 
/**
 * In the `shoot` step: how many more dummies to kill while standing still.
 */
kills_left: number, 
/**
 * In the `shoot` step: the last shot was fired on the move.
 */
fired_moving: boolean, };

export type LessonStep = "move" | "shoot" | "crouch" | "cast" | "plant" | "defuse" | "finished";

/**
 * A map in a menu.
 */
export type MapChoice = { 
/**
 * What a room's `map` option takes.
 */
id: string, name: string, 
/**
 * The mode that it was made for.
 */
mode: Mode, };

/**
 * First to 13, or in a private room first to 5. There is no overtime.
 */
export type MatchLength = "full" | "short";

export type Mode = "spike" | "deathmatch" | "range";

export type ObserverMessage = { "type": "match", version: number, mode: Mode, map: GameMap, rules: Rules, frame: Array<Section>, } | { "type": "key_frame", roster: Array<RosterEntry>, attackers: number, team_names: TeamNames, } | { "type": "status", delay: number, 
/**
 * Seconds of play until the first frame is old enough. 0 once it is.
 */
starts_in: number, room: RoomActivity, };

/**
 * A room's observer link, as the people in the room see it.
 */
export type ObserverStatus = { 
/**
 * How many are watching.
 */
count: number, 
/**
 * In seconds.
 */
delay: number, 
/**
 * The link's path. Only the host is told it.
 */
path: string | null, };

/**
 * Speeds are distances per tick, and accelerations are changes of speed per tick.
 */
export type Physics = { tile: number, 
/**
 * One step of `map.heights`.
 */
level: number, radius: number, standing_height: number, crouched_height: number, 
/**
 * How far the eye is below the top of the head.
 */
eye_depth: number, acceleration: number, air_acceleration: number, walk_percent: number, crouch_percent: number, gravity: number, jump_speed: number, 
/**
 * The most that the ground can rise or fall under a body that stays on it.
 */
step_height: number, 
/**
 * The value of `crouch` when right down.
 */
full_crouch: number, 
/**
 * How much `crouch` changes in a tick. It is half as much past `tired_crouch_fatigue`.
 */
crouch_rate: number, tired_crouch_fatigue: number, max_crouch_fatigue: number, };

/**
 * A named area of floor, which callouts refer to.
 */
export type Place = { letter: string, name: string, role: Role, 
/**
 * Which materials the page draws it in.
 */
theme: string, 
/**
 * The centre of the tile nearest the place's centroid.
 */
centre: Point, };

export type Point = { x: number, y: number, };

/**
 * Sent after each hello, and whenever it changes.
 */
export type PracticeStatus = { 
/**
 * The dummies that are out, standing or not.
 */
dummies: Array<DummyStatus>, 
/**
 * The drill under way, or the result of the one that has just finished.
 */
drill: DrillStatus | null, lesson: LessonStatus | null, };

/**
 * Why a request was not carried out.
 */
export type Refusal = "not_buy_phase" | "too_expensive" | "already_owned" | "not_bought_this_phase" | "agent_taken" | "unknown_place" | "no_seat" | "not_dead" | "nobody_to_watch" | "not_a_bot" | "round_over" | "too_fast" | "long_chat" | "bad_name" | "name_taken" | "not_a_room" | "not_the_maker" | "team_full" | "unknown_map" | "nobody_to_remove" | "after_this_round" | "audience_changed" | "not_public" | "not_a_teammate" | "vote_in_progress" | "vote_cooldown" | "too_few_voters" | "no_ballot" | "not_in_this_mode" | "not_in_lobby" | "teams_locked" | "unknown_member" | "member_away" | "unknown_team" | "bad_team_name" | "bad_team_size" | "bad_options" | "bench_empty" | "too_many_bans" | "cannot_pause" | "too_many_listed" | "bad_delay" | "no_lesson" | "not_while_dead" | "map_not_published" | "map_not_for_mode" | "map_not_playable" | "map_unavailable";

/**
 * The answer to a request that was not carried out.
 */
export type Refused = { refusal: Refusal, message: string, 
/**
 * The request's, if it had one.
 */
id?: number, };

/**
 * What a place is for. A side cannot leave its spawn zone during the buy phase.
 */
export type Role = "attack-pen" | "defence-pen" | "site" | "lane";

export type RoomActivity = "playing" | "paused" | "empty";

/**
 * What a hello says of a private room.
 */
export type RoomInfo = { 
/**
 * This visitor is the host.
 */
maker: boolean, 
/**
 * This visitor's id among the `members` of a `room` message.
 */
member: number, maps: Array<string>, 
/**
 * The editor opened this room, to try a draft.
 */
playtest?: boolean, 
/**
 * The id of the match that this room finished last.
 */
last_match: string | null, mode: Mode, 
/**
 * A name from the room's `maps`, or a published map's id. Null plays each of the mode's maps in turn.
 */
map: string | null, bots: Difficulty, length: MatchLength, 
/**
 * The room warms up until its host starts a match, and again after each one.
 */
lobby: boolean, 
/**
 * From 1 to 5. A deathmatch has twice as many seats.
 */
team_size: number, 
/**
 * The room is shown to everyone at `/play`.
 */
listed: boolean, };

export type RoomMember = { id: number, name: string, 
/**
 * Matches a chat line's `speaker`.
 */
speaker: number, 
/**
 * Null on the bench.
 */
seat: number | null, 
/**
 * Ready for the match to start. Only in the lobby.
 */
ready: boolean, 
/**
 * Disconnected, with their place kept for them.
 */
away: boolean, 
/**
 * On the bench by their own choice, so a rotation passes them over.
 */
sitting_out: boolean, 
/**
 * Where they go when this round ends.
 */
moving: Destination | null, };

export type RoomOptions = { mode: Mode, 
/**
 * A name from the room's `maps`, or a published map's id. Null plays each of the mode's maps in turn.
 */
map: string | null, bots: Difficulty, length: MatchLength, 
/**
 * The room warms up until its host starts a match, and again after each one.
 */
lobby: boolean, 
/**
 * From 1 to 5. A deathmatch has twice as many seats.
 */
team_size: number, 
/**
 * The room is shown to everyone at `/play`.
 */
listed: boolean, };

/**
 * A match that the room has finished.
 */
export type RoomResult = { 
/**
 * Its report is at `/matches/ID`.
 */
id: string, mode: Mode, map: string, 
/**
 * The two teams, or a deathmatch's two best players. The winner is first.
 */
standings: Array<Standing>, };

export type RoomState = { 
/**
 * The options in force.
 */
options: RoomOptions, 
/**
 * The maps that suit its mode.
 */
maps: Array<string>, 
/**
 * The latest map that the host chose by its link, if it suits the mode too.
 */
custom_map: MapChoice | null, 
/**
 * The map being played, or warmed up on.
 */
map: string, 
/**
 * Null while the host is not in the room.
 */
host: number | null, 
/**
 * The players in order of seat, and then the bench in order of turn.
 */
members: Array<RoomMember>, 
/**
 * Null for a team that the host has not named.
 */
team_names: [string | null, string | null], 
/**
 * Only the host moves people, and newcomers go to the bench.
 */
locked: boolean, 
/**
 * The host has asked for a pause. It holds the buy phase, this one or the next.
 */
pause: boolean, bans: Array<BannedMember>, 
/**
 * Newest first.
 */
results: Array<RoomResult>, };

export type RosterEntry = { name: string, human: boolean, 
/**
 * Matches a chat line's `speaker`. Null for a bot.
 */
speaker: number | null, 
/**
 * Disconnected, with the seat kept for them. Left out when false.
 */
away?: boolean, 
/**
 * Has been warned that an idle player's seat goes to someone waiting. Left out when false.
 */
idle?: boolean, 
/**
 * The seat of the person who has taken this bot over, if anyone has.
 */
played_by?: number, };

/**
 * Why a round was won. A deathmatch is one round, which ends by `kill_limit` or `time`.
 */
export type RoundEndReason = "elimination" | "blast" | "defuse" | "time" | "kill_limit";

export type Rules = { ticks_per_second: number, unit: number, metre: number, full_health: number, 
/**
 * The points that each shield gives.
 */
shields: Record<Extract<Item, `${string}_shield`>, number>, rounds_to_win: number, rounds_in_half: number, 
/**
 * In a deathmatch.
 */
kills_to_win: number, respawn_ticks: number, defuse_checkpoint_ticks: number, blast_radius: number, nearsight_range: number, sight_in_smoke: number, 
/**
 * Above the ground.
 */
smoke_centre_height: number, wire_height: number, 
/**
 * How far above and below itself a fire or frost covers the ground.
 */
area_half_height: number, 
/**
 * How many levels a barrier stands above its tile.
 */
barrier_levels: number, 
/**
 * A sound from up to this far above or below is `level`.
 */
level_sound_height: number, max_pitch: number, 
/**
 * A burst's recoil is gone this long after its last shot.
 */
recoil_recovery_ticks: number, crouched_recoil_percent: number, 
/**
 * The outer limits of the near and middle bands of sound.
 */
band_metres: [number, number], 
/**
 * How early a click may be and still fire, in 256ths of a tick.
 */
fire_rate_tolerance: number, 
/**
 * The banner's second line.
 */
reasons: Record<RoundEndReason, string>, 
/**
 * Head, body and limb, for a shot with no pitch.
 */
zone_radii: [number, number, number], hitboxes: HitboxSizes, physics: Physics, quarter_sine: Array<number>, weapons: Array<WeaponSpec>, agents: Array<AgentInfo>, abilities: Array<AbilitySpec>, };

export type Section = { name: string, shape: Shape, fields: Array<Field>, };

export type ServerMessage = { "type": "hello" } & Hello | { "type": "roster", roster: Array<RosterEntry>, } | { "type": "refused" } & Refused | { "type": "alert", alert: Alert, message: string, } | { "type": "chat" } & Chat | { "type": "vote" } & VoteStatus | { "type": "practice" } & PracticeStatus | { "type": "room" } & RoomState | { "type": "observers", link: ObserverStatus | null, } | { "type": "second_socket", path: string | null, } | { "type": "result", id: string, };

export type Shape = "one" | "list" | "events";

export type Slot = "primary" | "sidearm" | "knife";

/**
 * Why a visitor has no seat: every seat is taken or reserved (`full`); their `address` has all the seats that it
 * may; the team that their address plays on is full (`team_full`); they may have seen a team that they cannot
 * join, and wait for the `next_round`; they lost their seat by being `idle`; or they are `benched`
 * in a room, by their own choice, by its host, or because its teams are locked.
 */
export type SpectateReason = "full" | "address" | "team_full" | "next_round" | "idle" | "benched";

export type Standing = { name: string, 
/**
 * Rounds won, or kills.
 */
score: number, };

/**
 * Null is the default name.
 */
export type TeamNames = [string | null, string | null];

export type VoteState = "open" | "passed" | "failed";

/**
 * Sent to the voters and the target whenever the vote changes.
 */
export type VoteStatus = { state: VoteState, 
/**
 * The target's seat.
 */
seat: number, 
/**
 * The target's name.
 */
name: string, 
/**
 * The name of the player who called the vote.
 */
caller: string, yes: number, no: number, 
/**
 * How many `yes` votes it takes.
 */
needed: number, seconds_left: number, 
/**
 * The recipient has a vote and has not cast it.
 */
can_vote: boolean, };

export type Weapon = "knife" | "classic" | "ghost" | "sheriff" | "spectre" | "phantom" | "vandal" | "operator";

export type WeaponSpec = { weapon: Weapon, name: string, slot: Slot, price: number, magazine: number, reserve: number, automatic: boolean, 
/**
 * Between shots, in 256ths of a tick.
 */
interval_parts: number, reload_ticks: number, equip_ticks: number, 
/**
 * Half-angles.
 */
still_spread: number, zoomed_spread: number, running_spread: number, zoom_percent: number, speed: number, range: number, falloff: Array<Falloff>, 
/**
 * Its bullets pass through one tile of wooden crate.
 */
penetrates: boolean, 
/**
 * Entry n is the yaw and pitch added to the shot after n others.
 */
recoil: Array<[number, number]>, 
/**
 * How long after a shot the recoil starts to recover.
 */
recoil_hold_ticks: number, };
