//! The reasons that a map cannot be played.

use super::{MAX_GROUND_LEVEL, MAX_NAME_CHARS, MAX_SIDE_TILES, MAX_TEXT_BYTES, MIN_DEATHMATCH_TILES};
use crate::engine::grid::Tile;
use crate::shooter::rules::mode::Mode;
use strum::VariantNames;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum MapError {
    #[error("a map's text is at most {MAX_TEXT_BYTES} bytes")]
    TextTooLong,
    #[error("a map is a name, a legend, rows and optionally heights, with a blank line between them")]
    Sections,
    #[error("{0:?} is not a mode; the modes are {modes}", modes = Mode::VARIANTS.join(", "))]
    UnknownMode(String),
    #[error("a deathmatch map has at least {MIN_DEATHMATCH_TILES} tiles of floor, not {0}")]
    TooLittleFloor(u32),
    #[error("a name is at most {MAX_NAME_CHARS} characters, with no control characters: {0:?}")]
    Name(String),
    #[error(
        "a legend line is a letter other than x or X, a role (attack-pen, defence-pen, site or lane), a theme and a name: {0:?}"
    )]
    Legend(String),
    #[error("the letter {0} is in the legend twice")]
    DuplicateLetter(char),
    #[error("a map is at most {MAX_SIDE_TILES} columns by {MAX_SIDE_TILES} rows, not {columns} by {rows}")]
    TooLarge { columns: usize, rows: usize },
    /// `row` counts from 1.
    #[error("row {row} has {found} columns, but the first row has {expected}")]
    UnevenRow { row: usize, found: usize, expected: usize },
    #[error("{tile}: {found:?} is not a solid (#, =, -, x, X, % or +), a marker (@ or *) or a letter in the legend")]
    UnknownTile { tile: Tile, found: char },
    #[error("the heights must have the same shape as the rows: {columns} columns by {rows}")]
    GroundShape { columns: i32, rows: i32 },
    #[error("{tile} of the heights: {found:?} is not a level from 0 to {MAX_GROUND_LEVEL} or stairs (^, v, < or >)")]
    UnknownHeight { tile: Tile, found: char },
    #[error("{0}: stairs need a level on the tile at their foot, behind the arrow")]
    StairsWithoutFoot(Tile),
    #[error("{0}: these stairs go above level {MAX_GROUND_LEVEL}")]
    StairsTooHigh(Tile),
    #[error("{0}: cover cannot stand on stairs")]
    CoverOnStairs(Tile),
    #[error("{0}: these stairs do not meet the stairs beside them")]
    MismatchedStairs(Tile),
    #[error("{0}: a spawn cannot be beside a drop or the side of stairs")]
    SpawnOnLip(Tile),
    #[error("{0}: a player who drops onto this cover cannot get off it")]
    Trap(Tile),
    #[error("{0}: a marker belongs to the place on its left, so it needs floor there")]
    MarkerOffFloor(Tile),
    #[error("{0}: a spawn must be in an attack-pen or a defence-pen")]
    SpawnOutsideZone(Tile),
    #[error("{0} is in the legend but has no floor")]
    EmptyPlace(String),
    #[error("a map has {expected} {what}, not {found}")]
    Count { what: &'static str, expected: usize, found: usize },
    #[error("{0}: the edge of a map must be buildings (#)")]
    OpenEdge(Tile),
    #[error("{0}: this floor cannot be reached from the rest of the map, without a jump or passing beside a drop")]
    Unreachable(Tile),
    #[error("{site} is a run of {seconds} s from the attackers' spawn, which leaves no time to plant")]
    SiteTooFar { site: String, seconds: u32 },
}
