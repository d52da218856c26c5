//! Which maps each mode is played on, and what a map made for a mode must have.

use super::{MAPS, MIN_DEATHMATCH_TILES, Map, MapError};
use crate::shooter::rules::TEAM_SIZE;
use crate::shooter::rules::mode::Mode;
use crate::shooter::rules::round::Side;
use std::sync::{Arc, LazyLock};

static DEATHMATCH_MAPS: LazyLock<[Arc<Map>; 1]> =
    LazyLock::new(|| [Map::load(include_str!("builtin/crossroads.txt")).expect("the built-in maps are tested")]);
static RANGE_MAPS: LazyLock<[Arc<Map>; 1]> =
    LazyLock::new(|| [Map::load(include_str!("builtin/range.txt")).expect("the built-in maps are tested")]);

impl Map {
    /// The built-in maps that were made for a mode. It plays them in turn.
    pub fn for_mode(mode: Mode) -> &'static [Arc<Self>] {
        match mode {
            Mode::Spike => &MAPS,
            Mode::Deathmatch => &*DEATHMATCH_MAPS,
            Mode::Range => &*RANGE_MAPS,
        }
    }

    /// The built-in maps of every mode.
    pub fn built_in() -> impl Iterator<Item = &'static Arc<Self>> {
        Mode::ALL.iter().flat_map(|&mode| Self::for_mode(mode))
    }

    /// A deathmatch needs only floor, so it can also be played on a spike map.
    pub fn supports(&self, mode: Mode) -> bool {
        self.mode == mode || (self.mode, mode) == (Mode::Spike, Mode::Deathmatch)
    }

    /// Checks that the map has what its own mode needs.
    pub(super) fn check_mode(&self) -> Result<(), MapError> {
        match self.mode {
            Mode::Spike => {
                expect_count("attacker spawns", TEAM_SIZE, self.spawns(Side::Attack).len())?;
                expect_count("defender spawns", TEAM_SIZE, self.spawns(Side::Defence).len())?;
                expect_count("orbs", 2, self.orbs.len())?;
                expect_count("sites", 2, self.sites().count())
            }
            Mode::Deathmatch => match self.walkways().count() {
                found @ ..MIN_DEATHMATCH_TILES => Err(MapError::TooLittleFloor(found)),
                _ => Ok(()),
            },
            Mode::Range => expect_count("sites", 1, self.sites().count()),
        }
    }
}

fn expect_count(what: &'static str, expected: usize, found: usize) -> Result<(), MapError> {
    if found == expected { Ok(()) } else { Err(MapError::Count { what, expected, found }) }
}
