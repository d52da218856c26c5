//! The vocabulary of the text format: its version, tile characters, roles and themes. The editor gets it as data.

use super::tile_rows::{BUILDING, METAL, PILLAR, STONE, WOOD};
use super::{MAX_GROUND_LEVEL, MAX_NAME_CHARS, MAX_SIDE_TILES, MAX_TEXT_BYTES, MIN_DEATHMATCH_TILES, Role};
use crate::shooter::rules::TEAM_SIZE;
use crate::shooter::rules::mode::Mode;
use serde::Serialize;
use strum::VariantArray;

/// The newest version that this build reads. A text that names no version is version 1.
pub const VERSION: u32 = 1;

pub const SPAWN_MARKER: char = '@';
pub const ORB_MARKER: char = '*';
/// How many of each a spike map has.
pub const ORBS: usize = 2;
pub const SITES: usize = 2;

/// The page draws any other theme as the first.
pub const THEMES: [&str; 6] = ["plaza", "dock", "market", "temple", "garden", "works"];
/// The range's spray wall has a theme of its own.
pub const RANGE_THEME: &str = "range";

/// One kind of tile that is not floor.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Solid {
    /// In a map's text.
    pub character: char,
    pub name: &'static str,
    /// How far it stands above the ground. Null is endlessly high.
    pub levels: Option<u8>,
    /// Its character in the rows that clients get.
    #[serde(skip)]
    pub material: char,
}

const SOLIDS: [Solid; 7] = [
    Solid { character: '#', name: "Building", levels: None, material: BUILDING },
    Solid { character: '=', name: "Pillar", levels: None, material: PILLAR },
    Solid { character: '-', name: "Low crate", levels: Some(1), material: WOOD },
    Solid { character: 'x', name: "Crate", levels: Some(2), material: WOOD },
    Solid { character: 'X', name: "Tall crate", levels: Some(3), material: WOOD },
    Solid { character: '%', name: "Container", levels: Some(2), material: METAL },
    Solid { character: '+', name: "Low wall", levels: Some(1), material: STONE },
];

pub fn solid(character: char) -> Option<&'static Solid> {
    SOLIDS.iter().find(|solid| solid.character == character)
}

pub fn is_place_letter(character: char) -> bool {
    character.is_ascii_alphabetic() && solid(character).is_none()
}

/// What an editor needs to know to write a map.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "MapFormat"))]
pub struct Format {
    version: u32,
    /// The modes that a map can be made for.
    modes: Vec<Mode>,
    roles: Vec<Role>,
    themes: Vec<&'static str>,
    /// Every letter that a place may have.
    letters: String,
    solids: Vec<Solid>,
    spawn: char,
    orb: char,
    /// The arrows for stairs that rise towards east, south, west and north.
    stairs: [char; 4],
    max_level: u8,
    max_side: i32,
    max_name_chars: usize,
    max_text_bytes: usize,
    /// What a spike map must have.
    spawns_per_side: usize,
    orbs: usize,
    sites: usize,
    min_deathmatch_tiles: u32,
}

pub fn format() -> Format {
    Format {
        version: VERSION,
        modes: vec![Mode::Spike, Mode::Deathmatch],
        roles: Role::VARIANTS.into(),
        themes: THEMES.into(),
        letters: ('a'..='z').chain('A'..='Z').filter(|&letter| is_place_letter(letter)).collect(),
        solids: SOLIDS.into(),
        spawn: SPAWN_MARKER,
        orb: ORB_MARKER,
        stairs: super::tile_rows::ARROWS.map(|(arrow, _)| arrow),
        max_level: MAX_GROUND_LEVEL,
        max_side: MAX_SIDE_TILES,
        max_name_chars: MAX_NAME_CHARS,
        max_text_bytes: MAX_TEXT_BYTES,
        spawns_per_side: TEAM_SIZE,
        orbs: ORBS,
        sites: SITES,
        min_deathmatch_tiles: MIN_DEATHMATCH_TILES,
    }
}
