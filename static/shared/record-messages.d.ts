// Generated from the Rust types by `VAL_RENEW=1 cargo test committed`. Do not edit.

/**
 * A personal best, in words.
 */
export type Announcement = { title: string, value: string, 
/**
 * Null for the first.
 */
previous: string | null, };

/**
 * The last three stop only a game between two computers, which the higher total hp then wins.
 */
export type Ending = "elimination" | "headquarters" | "objective_met" | "vital_unit_lost" | "out_of_turns" | "needed_luck" | "resignation" | "agreement" | "abandonment" | "empty_turns" | "no_attacks" | "turn_limit";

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
 * A game of VibeWars, with the words that `/me` and the game's own menu show.
 */
export type ListedGame = { map_name: string, against: string, standing: string, id: string, 
/**
 * RFC 3339, in UTC.
 */
changed_at: string, options: GameOptions, 
/**
 * The sides that this player has. It is empty for a game that they watched.
 */
sides: Array<Side>, turn: number, to_move: Side, awaiting_friend: boolean, outcome: Outcome | null, 
/**
 * Whether the game is still kept, and so can be opened.
 */
saved: boolean, };

/**
 * Its name in lower case is its key, in JSON, in URLs and on the command line.
 */
export type MapKey = "mirror8" | "rotor12x18" | "ford10" | "crown14" | "straits16" | "random20" | "random30" | "random50" | "tinder10" | "tide12";

export type Mode = "human-vs-ai" | "ai-vs-ai" | "hot-seat" | "friend";

export type Outcome = { 
/**
 * None is a draw.
 */
winner: Side | null, ending: Ending, };

export type Side = "south" | "north";
