// Generated from the Rust types by `VAL_RENEW=1 cargo test committed`. Do not edit.

/**
 * One unit's options and threat. Only a unit of the side to move has `reach`, `targets` or ready skills.
 */
export type Advice = { unit: number, reach: Array<Destination>, targets: Array<AttackOption>, skills: Array<SkillAdvice>, threat: Array<Hex>, 
/**
 * Its lowest and highest roll as they now count, if wounds have lowered either.
 */
wounded_damage?: [number, number], 
/**
 * The moves in `reach` that go through fire.
 */
burning_moves?: Array<BurningMove>, 
/**
 * It stands in a fire that will still burn when its next turn starts.
 */
burns_next_turn?: boolean, };

export type Answer = { "answer": "hint", hint: Hint, } | { "answer": "progress", percent: number, } | { "answer": "review", review: Review, } | { "answer": "playback", start: Position, played: Playback, better: Playback | null, } | { "answer": "new_game", id: string, } | { "answer": "declined", message: string, 
/**
 * The id of the visitor's own undecided game, if that is why.
 */
undecided_game: string | null, };

/**
 * A line's moves and attacks, for drawing on the position that it starts from.
 */
export type Arrows = { paths: Array<Array<Hex>>, 
/**
 * Each from the attacker's hex to its target's.
 */
attacks: Array<[Hex, Hex]>, };

/**
 * An enemy that a unit can attack this turn.
 */
export type AttackOption = { target: number, 
/**
 * Whether it can do so without moving.
 */
in_range: boolean, 
/**
 * The hexes that it can shoot from. Its own comes first; then those with the least fire on the way, those that
 * draw no return fire, and the cheapest.
 */
from: Array<Hex>, 
/**
 * From any hex that `other_forecasts` does not list.
 */
forecast: Forecast, 
/**
 * Where return fire, or burns on the way, make the shot differ from the one from the first hex.
 */
other_forecasts?: Array<ForecastFrom>, };

export type Building = { 
/**
 * None once it has flooded.
 */
door: Hex | null, 
/**
 * Left out, the door alone.
 */
pieces: Array<Hex>, owner: Side | null, sealed: boolean, production?: Production, };

/**
 * A move that enters burning hexes.
 */
export type BurningMove = { to: Hex, 
/**
 * The burning hexes on its path.
 */
hexes: Array<Hex>, damage: number, is_fatal: boolean, 
/**
 * It ends in a fire that will still burn when the unit's next turn starts.
 */
burns_next_turn: boolean, };

export type Campaign = { missions: Array<ListedMission>, 
/**
 * The mission to play next.
 */
suggested: string, 
/**
 * The record cannot be read just now, so no medal is shown.
 */
record_unavailable: boolean, };

export type Casualty = { unit: number, 
/**
 * The chance that it dies, of any cause.
 */
kill_percent: number, 
/**
 * The chance that it survives the damage and then drowns.
 */
drown_percent: number, };

export type Catalogue = { maps: Array<MapPreview>, 
/**
 * The same maps, in the same order, as they open under the advanced rules.
 */
advanced_maps: Array<MapPreview>, advanced_rules: RulesInfo, engines: Array<EngineInfo>, units: Array<UnitInfo>, defaults: GameOptions, };

export type Class = "infantry" | "tank" | "artillery" | "anti_air" | "air" | "naval" | "structure";

/**
 * What the coach can do for one visitor.
 */
export type CoachOffer = { 
/**
 * On this visitor's turns.
 */
hints: boolean, 
/**
 * Whether a hint would give up a medal or a level that the game can still earn.
 */
hint_forfeits: boolean, review: boolean, };

export type DailyPuzzle = { tip: string, objective: ObjectiveProgress, position: Position, 
/**
 * The earliest day that has a puzzle.
 */
first_date: string, record: PuzzleRecord, 
/**
 * The record cannot be read just now, so it is shown as empty.
 */
record_unavailable: boolean, date: string, name: string, solved: Solved | null, };

export type Death = "shot" | "drowned" | "with_carrier" | "burned";

/**
 * A hex that a unit can reach, with the cheapest path to it. Only the rules can construct one.
 */
export type Destination = { path: Array<Hex>, cost_halves: number, };

/**
 * From one player's point of view.
 */
export type DrawState = "received" | "offered" | "declined";

/**
 * The last three stop only a game between two computers, which the higher total hp then wins.
 */
export type Ending = "elimination" | "headquarters" | "objective_met" | "vital_unit_lost" | "out_of_turns" | "needed_luck" | "resignation" | "agreement" | "abandonment" | "empty_turns" | "no_attacks" | "turn_limit";

/**
 * An engine as a menu shows it.
 */
export type EngineInfo = { name: string, about: string, 
/**
 * Its place on the ladder, from 1.
 */
level: number | null, };

/**
 * The most serious first.
 */
export type Fault = { "fault": "missed_win" } | { "fault": "allowed_defeat" } | { "fault": "threw_away", units: Array<Kind>, } | { "fault": "exposed", units: Array<Kind>, were_lost: boolean, } | { "fault": "missed_kill", units: Array<Kind>, } | { "fault": "missed_capture" } | { "fault": "allowed_capture" } | { "fault": "dealt_less", played: number, better: number, } | { "fault": "took_more", played: number, better: number, } | { "fault": "stranded", units: Array<Kind>, };

export type Fire = { at: Hex, lit_turn: number, };

export type Flood = { at: Hex, percent: number, };

/**
 * A percentage is 0 or 100 only if that is certain.
 */
export type Forecast = { 
/**
 * The equally likely damages, lowest first, not capped by the target's hp.
 */
by_roll: Array<number>, 
/**
 * The chance that the target is destroyed, by the hit or by drowning.
 */
kill_percent: number, 
/**
 * The splash damage of each roll. Empty unless the weapon is a barrage.
 */
splash_by_roll: Array<number>, 
/**
 * The units that take the splash damage.
 */
splashed: Array<number>, 
/**
 * The chance of each unit's death, for those that may die: the target, its neighbours and their passengers.
 */
casualties: Array<Casualty>, 
/**
 * The hexes that the rockets may flood.
 */
floods: Array<Flood>, 
/**
 * What the target may do to the attacker in return.
 */
return_fire?: ReturnFire, 
/**
 * The lowest and highest damage that the attacker would do at full hp, if wounds have lowered either.
 */
unwounded?: [number, number], 
/**
 * The hexes that the wrecks of the casualties may set on fire, the attacker's included.
 */
may_ignite?: Array<Hex>, };

export type ForecastFrom = { from: Array<Hex>, forecast: Forecast, };

/**
 * How things stand between the two, for one visitor.
 */
export type FriendsState = { 
/**
 * The offer of a draw that concerns this player, if any.
 */
draw: DrawState | null, can_offer_draw: boolean, 
/**
 * How long after this message the game can be claimed, if nothing changes. 0 is now.
 */
claim_in_seconds: number | null, 
/**
 * The other player has left a game that both had open, so that wait is the short one.
 */
has_friend_left: boolean, own_rematch_answer: RematchAnswer | null, friends_rematch_answer: RematchAnswer | null, 
/**
 * This spectator may take over the invited side.
 */
can_take_side: boolean, };

export type GameEvent = { "event": "turn_started", side: Side, turn: number, } | { "event": "unit_moved", unit: number, path: Array<Hex>, cost_halves: number, } | { "event": "unit_attacked", unit: number, target: number, weapon: Weapon, damage: number, splash: boolean, } | { "event": "unit_died", unit: number, cause: Death, } | { "event": "unit_repaired", unit: number, by: number | null, amount: number, } | { "event": "unit_loaded", unit: number, carrier: number, } | { "event": "unit_unloaded", unit: number, carrier: number, to: Hex, } | { "event": "terrain_modified", at: Hex, height: number, flooded: boolean, } | { "event": "building_captured", building: number, unit: number, side: Side, opened: boolean, } | { "event": "prize_released", building: number, unit: number, kind: Kind, side: Side, at: Hex, } | { "event": "unit_shot_back", unit: number, target: number, weapon: Weapon, damage: number, } | { "event": "hex_lit", at: Hex, by: number | null, } | { "event": "hex_burnt_out", at: Hex, } | { "event": "unit_burned", unit: number, damage: number, } | { "event": "production_started", building: number, kind: Kind, } | { "event": "unit_built", building: number, unit: number, kind: Kind, side: Side, at: Hex, } | { "event": "game_ended" } & Outcome;

export type GameOptions = { map: MapKey, 
/**
 * Shapes a random map.
 */
seed: number | null, mode: Mode, 
/**
 * Plays the north when no person does.
 */
ai: string, 
/**
 * Plays the south when no person does.
 */
rival: string, 
/**
 * Left out, the classic ones.
 */
rules?: string, 
/**
 * A mission has its own board, so `map` means nothing beside it.
 */
mission?: string, 
/**
 * The person's side against `ai`, if it is not the south. Only going on from a review sets it.
 */
side?: Side, 
/**
 * The date of a daily puzzle, which has its own board too.
 */
puzzle?: string, };

/**
 * The turn that gained most, of those that the coach could not improve.
 */
export type GoodTurn = { turn: number, destroyed: Array<Kind>, captured: boolean, };

export type GraphPoint = { turn: number, 
/**
 * The south's as the turn starts, from -100 to 100.
 */
lead: number, };

/**
 * Pick this unit, and then this hex.
 */
export type GuideStep = { unit: number, 
/**
 * An enemy's, or one to move to.
 */
at: Hex, };

/**
 * In JSON, `[column, row]`. Sorts by column, then row.
 */
export type Hex = [number, number];

export type Hint = { 
/**
 * One order, or a move and what the same unit does on arriving.
 */
orders: Array<Order>, 
/**
 * Why, for a move by itself.
 */
purpose: Purpose | null, arrows: Arrows, };

export type Kind = "Road" | "Pike" | "Bulwark" | "Sabre" | "Drover" | "Lynx" | "Kestrel" | "Mortar" | "Halberd" | "Nightjar" | "Shrike" | "Gunboat" | "Headquarters";

export type LadderWin = { level: number, 
/**
 * A win with help is not kept in the player's record.
 */
is_recorded: boolean, 
/**
 * Null at the top.
 */
next: EngineInfo | null, };

export type ListedMission = { key: string, number: number, name: string, teaches: string, briefing: [string, string], objective: ObjectiveProgress, medals: Array<MedalProgress>, earned: Medal | null, position: Position, };

/**
 * Its name in lower case is its key, in JSON, in URLs and on the command line.
 */
export type MapKey = "mirror8" | "rotor12x18" | "ford10" | "crown14" | "straits16" | "random20" | "random30" | "random50" | "tinder10" | "tide12";

/**
 * A map as a menu shows it.
 */
export type MapPreview = { key: MapKey, name: string, idea: string, takes_seed: boolean, position: Omit<Position, 'heights'>, };

export type Medal = "bronze" | "silver" | "gold";

/**
 * A medal as the page shows it.
 */
export type MedalProgress = { medal: Medal, 
/**
 * As in "Win in 3 turns, no losses".
 */
target: string, 
/**
 * Whether this game can still earn it, or has.
 */
is_open: boolean, };

/**
 * A mission, and how this attempt at it stands.
 */
export type MissionProgress = { number: number, name: string, briefing: [string, string], 
/**
 * Null unless the mission is guided. It is empty when only ending the turn is left.
 */
guide: Array<GuideStep> | null, next: string | null, medals: Array<MedalProgress>, performance: Performance, earned: Medal | null, 
/**
 * If so, no medal is open.
 */
is_assisted: boolean, };

export type Mistake = { turn: number, 
/**
 * In points of lead.
 */
cost: number, faults: Array<Fault>, 
/**
 * Whether the better turn starts as the played one did, up to a roll or a prize that changed things.
 */
shares_start: boolean, };

export type Mode = "human-vs-ai" | "ai-vs-ai" | "hot-seat" | "friend";

export type Notice = { "type": "hello", build: string, terms: GameOptions, 
/**
 * The sides that this visitor may order. A spectator has none.
 */
sides: Array<Side>, units: Array<UnitInfo>, rules: RulesInfo, } | { "type": "state" } & State | { "type": "recalled", turn: number, before: Position, events: Array<GameEvent>, after: Position, } | { "type": "coach" } & Answer | { "type": "refused", message: string, } | { "type": "beat" };

/**
 * An objective as the page shows it.
 */
export type ObjectiveProgress = { 
/**
 * As in "Destroy the marked Mortar".
 */
task: string, 
/**
 * The south's own turn, of `turns`.
 */
turn: number, turns: number, 
/**
 * What to mark on the board.
 */
goal_units: Array<number>, goal_hexes: Array<Hex>, protected_units: Array<number>, };

export type Order = { "do": "move", unit: number, to: Hex, } | { "do": "attack", unit: number, target: number, } | { "do": "repair", unit: number, target: number, } | { "do": "load", unit: number, target: number, } | { "do": "unload", unit: number, to: Hex, } | { "do": "ignite", unit: number, to: Hex, } | { "do": "end_turn" };

export type Outcome = { 
/**
 * None is a draw.
 */
winner: Side | null, ending: Ending, };

/**
 * What the advanced rules have in store for the whole board.
 */
export type Outlook = { 
/**
 * The hexes that fire may spread to as the next turn starts.
 */
may_catch_fire: Array<Hex>, 
/**
 * The sides that have no room for a prize or a new unit.
 */
full_armies: Array<Side>, };

/**
 * What the south has spent so far.
 */
export type Performance = { turns: number, losses: number, };

/**
 * One way to play a turn, for the board to show.
 */
export type Playback = { events: Array<GameEvent>, after: Position, arrows: Arrows, ends_game: boolean, };

export type Position = { 
/**
 * A letter a hex, top row first.
 */
rows: Array<string>, 
/**
 * Hundredths, by row and then column. Left out, each terrain has its usual height.
 */
heights: Array<Array<number>>, roads: Array<Hex>, buildings: Array<Building>, units: Array<Unit>, to_move: Side, turn: number, 
/**
 * Left out, the turn before this one.
 */
last_attack_turn: number, rules?: string, fires?: Array<Fire>, 
/**
 * Forest whose fire has gone out.
 */
burnt?: Array<Hex>, };

/**
 * What a building is making.
 */
export type Production = { kind: Kind, 
/**
 * At 0 the unit is ready, and waits for room.
 */
turns_left: number, };

export type Purpose = "win" | "capture" | "make_way" | "heal" | "escape" | "advance";

export type PuzzleDay = { date: string, name: string, solved: Solved | null, };

/**
 * A puzzle, and how its player stands with it.
 */
export type PuzzleProgress = { date: string, name: string, tip: string, 
/**
 * Set once any attempt has solved it.
 */
earned: Solved | null, 
/**
 * Each step in words. Null until the player has asked for it.
 */
solution: Array<string> | null, 
/**
 * How many of those steps are on the board. Null also if other orders have been given.
 */
steps_played: number | null, };

/**
 * What the menu and `/me` show of a player's puzzles.
 */
export type PuzzleRecord = { streak: number, longest_streak: number, solved_count: number, 
/**
 * Today is the last.
 */
recent_days: Array<PuzzleDay>, };

export type Question = { "question": "hint" } | { "question": "review" } | { "question": "playback", turn: number, } | { "question": "go_on", turn: number, side: Side, better: boolean, };

export type Refusal = "game_over" | "not_your_turn" | "no_such_unit" | "not_your_unit" | "aboard" | "unreachable" | "no_such_skill" | "action_spent" | "cooling_down" | "out_of_range" | "not_an_enemy" | "cannot_harm" | "not_repairable" | "not_friendly_infantry" | "carrier_full" | "carrier_empty" | "no_room" | "nothing_to_burn" | "nothing_to_undo";

export type RematchAnswer = "yes" | "no";

export type Request = { "type": "order", order: Order, } | { "type": "undo" } | { "type": "resign" } | { "type": "rematch" } | { "type": "decline_rematch" } | { "type": "offer_draw" } | { "type": "accept_draw" } | { "type": "decline_draw" } | { "type": "claim", as_draw: boolean, } | { "type": "take_side" } | { "type": "retry" } | { "type": "solution" } | { "type": "shown", turn: number, } | { "type": "recall", turn: number, } | { "type": "coach" } & Question;

export type ReturnFire = { 
/**
 * The lowest and the highest, if the target survives.
 */
damage: [number, number], 
/**
 * The chance that the target survives and destroys the attacker.
 */
kill_percent: number, };

export type Review = { 
/**
 * In order of turn. The last is one past the game's last turn, and stands for the final position.
 */
graph: Array<GraphPoint>, 
/**
 * The sides that people played, or both if none did.
 */
sides: Array<SideReview>, };

export type Rule = "wounds" | "return-fire" | "fire" | "production" | "headquarters";

/**
 * A rule set's switches and numbers, for the page's help.
 */
export type RulesInfo = { 
/**
 * The advanced rules that are on.
 */
on: Array<Rule>, building_heal: number, repair_heal: number, 
/**
 * Counting both sides' turns, and the one in which it is lit.
 */
fire_turns: number, 
/**
 * In its owner's turns.
 */
production_turns: number, max_army: number, };

export type Side = "south" | "north";

export type SideReview = { side: Side, turns_played: number, 
/**
 * Fewer than were played only in a long game.
 */
turns_judged: number, 
/**
 * How many of those were mistakes.
 */
mistake_count: number, 
/**
 * The three that cost most, the worst first.
 */
mistakes: Array<Mistake>, best_turn: GoodTurn | null, };

export type Skill = "attack" | "repair" | "load" | "unload" | "ignite";

export type SkillAdvice = { skill: Skill, 
/**
 * The cooldown left, in its side's turns.
 */
wait_turns: number, 
/**
 * Why it cannot be used now on any target.
 */
refusal: Refusal | null, 
/**
 * The units that it can be used on from where the unit stands.
 */
targets: Array<number>, 
/**
 * For unloading and lighting a fire, the hexes.
 */
hexes: Array<Hex>, 
/**
 * For lighting a fire, the woods that `hexes` lie in.
 */
woods?: Array<Wood>, };

export type SkillRule = { target: Target, range: [number, number], cooldown_turns: number, spends_action: boolean, };

/**
 * Records hold these numbers.
 */
export type Solved = "late" | "on_the_day";

/**
 * The game as it stands, sent after the hello and whenever it changes.
 */
export type State = { 
/**
 * What leads from the last position sent to this one. Null in the first state and after an undo.
 */
events: Array<GameEvent> | null, position: Position, 
/**
 * For each unit on the board.
 */
advice: Array<Advice>, 
/**
 * What is left out because the previous state had it. Null unless the socket asked for deltas.
 */
unchanged: Unchanged | null, can_undo: boolean, coach: CoachOffer, outcome: Outcome | null, 
/**
 * Once the game is over.
 */
summary?: Summary, 
/**
 * Under any of the advanced rules.
 */
outlook?: Outlook, objective?: ObjectiveProgress, mission?: MissionProgress, puzzle?: PuzzleProgress, 
/**
 * In a game by link, nobody has taken the north yet.
 */
awaiting_friend: boolean, 
/**
 * The person whose turn it is does not have the game open.
 */
mover_away: boolean, 
/**
 * The database cannot be written, so the game cannot go on for now.
 */
cannot_save: boolean, 
/**
 * The id of the next game, once a player has asked for one. Spectators are not told it.
 */
rematch: string | null, 
/**
 * Only in a game by link.
 */
friends?: FriendsState, };

export type Summary = { 
/**
 * The south's and the north's. The position cannot say, since a new unit may take a dead one's number.
 */
units_lost: [number, number], 
/**
 * Null unless a person has beaten a level of the ladder.
 */
ladder: LadderWin | null, };

export type Target = "enemy" | "damaged_vehicle" | "friendly_infantry" | "empty_hex" | "unburnt_forest";

export type Unchanged = { 
/**
 * If so, the position's `rows`, `heights` and `roads` are empty.
 */
terrain: boolean, 
/**
 * The units whose advice is left out.
 */
advice: Array<number>, };

/**
 * An omitted field has its value at the start of a game.
 */
export type Unit = { kind: Kind, side: Side, at: Hex, 
/**
 * Zero is dead.
 */
hp: number, move_halves: number, action: boolean, 
/**
 * Until it can repair.
 */
cooldown_turns: number, ignite_cooldown_turns?: number, 
/**
 * Its carrier.
 */
inside: number | null, };

/**
 * One row of the unit table.
 */
export type UnitInfo = { kind: Kind, captures: boolean, 
/**
 * Water, sand, grass, forest and mountain, none where it cannot go.
 */
entry_halves: [number | null, number | null, number | null, number | null, number | null], 
/**
 * In the order of its skills.
 */
skill_rules: Array<SkillRule>, 
/**
 * Its damage to each kind, in halves of the roll: 4 is double, and 0 cannot aim.
 */
matchup_halves: Record<Kind, number>, class: Class, hp: number, move_halves: number, 
/**
 * Nearest and farthest.
 */
range: [number, number], 
/**
 * The lowest and highest roll.
 */
damage: [number, number], weapon: Weapon, skills: Array<Skill>, };

export type Weapon = "laser" | "cannon" | "barrage" | "missile" | "volley";

/**
 * Unburnt forest that is all connected, so that a fire anywhere in it may reach the rest.
 */
export type Wood = { hexes: Array<Hex>, 
/**
 * The units in it that fire hurts.
 */
units: Array<number>, };
