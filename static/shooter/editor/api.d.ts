// Generated from the Rust types by `VAL_RENEW=1 cargo test committed`. Do not edit.

export type BalanceReport = { map: string, mode: Mode, matches: number, rounds: number, 
/**
 * Each side's share of the rounds, which its `games` counts. Null in a deathmatch.
 */
attack: WinRate | null, defence: WinRate | null, sites: Array<SiteFigures>, 
/**
 * Until an enemy is first in sight: from the end of the buy phase, or in a deathmatch from each spawn.
 */
first_contact: ContactSeconds | null, 
/**
 * Only the tiles that anyone died on.
 */
deaths: Array<TileDeaths>, 
/**
 * What the figures mean, and what to change.
 */
findings: Array<string>, };

/**
 * The 10th, 50th and 90th percentiles.
 */
export type ContactSeconds = { quick: number, median: number, slow: number, };

/**
 * A map's text taken apart, however faulty, for an editor. The three grids are rectangles of one size, in ASCII.
 */
export type Draft = { name: string, mode: Mode, places: Array<DraftPlace>, 
/**
 * In the text's own characters, with `?` for any that is not printable ASCII.
 */
rows: Array<string>, heights: Array<string>, 
/**
 * As `rows`, with the letter of its place for each spawn and orb, and `?` for floor of no place.
 */
floor: Array<string>, };

/**
 * A line of the legend. Any part that is faulty has a stand-in.
 */
export type DraftPlace = { letter: string, role: Role, theme: string, name: string, };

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

/**
 * All that can be said of a map's text.
 */
export type Inspection = { 
/**
 * Errors first, each in the order of the text.
 */
problems: Array<Problem>, 
/**
 * Null if the text has no rows, or is in a newer version of the format.
 */
draft: Draft | null, 
/**
 * What can be drawn, even of a map that cannot be played. Null if there is no floor.
 */
preview: GameMap | null, };

/**
 * What `GET /api/maps` answers.
 */
export type MapCatalogue = { format: MapFormat, 
/**
 * The built-in maps, and those that the server's host has added.
 */
maps: Array<MapChoice>, 
/**
 * What this browser has published, newest first.
 */
published: Array<MapChoice>, };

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
 * What an editor needs to know to write a map.
 */
export type MapFormat = { version: number, 
/**
 * The modes that a map can be made for.
 */
modes: Array<Mode>, roles: Array<Role>, themes: Array<string>, 
/**
 * Every letter that a place may have.
 */
letters: string, solids: Array<Solid>, spawn: string, orb: string, 
/**
 * The arrows for stairs that rise towards east, south, west and north.
 */
stairs: [string, string, string, string], max_level: number, max_side: number, max_name_chars: number, max_text_bytes: number, 
/**
 * What a spike map must have.
 */
spawns_per_side: number, orbs: number, sites: number, min_deathmatch_tiles: number, };

/**
 * What `GET /api/maps/ID` answers.
 */
export type MapSource = { id: string, name: string, mode: Mode, text: string, };

export type Mode = "spike" | "deathmatch" | "range";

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

export type Problem = { severity: Severity, 
/**
 * In the text as it was saved. Both count from 1, and a column is one Unicode character.
 */
line: number, column: number, 
/**
 * What is wrong and how to mend it. It holds no control or invisible characters.
 */
message: string, 
/**
 * Where it is on the plan, counting from 0.
 */
tile: { column: number, row: number } | null, };

/**
 * What `GET /api/maps/reports/ID` answers.
 */
export type ReportProgress = { state: ReportState, 
/**
 * Matches.
 */
played: number, total: number, 
/**
 * Of the matches played so far.
 */
report: BalanceReport, };

export type ReportState = "queued" | "running" | "done";

/**
 * What a place is for. A side cannot leave its spawn zone during the buy phase.
 */
export type Role = "attack-pen" | "defence-pen" | "site" | "lane";

export type Severity = "error" | "advice";

export type SiteFigures = { letter: string, name: string, plants: number, 
/**
 * Of all the plants, from 0 to 1.
 */
share: number, 
/**
 * How many of the rounds with a plant here the attackers won.
 */
attack_wins: number, };

/**
 * One kind of tile that is not floor.
 */
export type Solid = { 
/**
 * In a map's text.
 */
character: string, name: string, 
/**
 * How far it stands above the ground. Null is endlessly high.
 */
levels: number | null, };

/**
 * In a deathmatch everyone counts as an attacker.
 */
export type TileDeaths = { column: number, row: number, attackers: number, defenders: number, };

/**
 * One side's share of the games, with its 95% Wilson interval.
 */
export type WinRate = { games: number, share: number, low: number, high: number, };
