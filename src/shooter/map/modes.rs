//! Which maps each mode is played on.

use super::problem::Problems;
use super::sections::lines;
use super::source::{Draft, Source};
use super::{MAPS, Map};
use crate::shooter::rules::mode::Mode;
use std::sync::{Arc, LazyLock};

const RANGE_TEXT: &str = include_str!("builtin/range.txt");

static DEATHMATCH_MAPS: LazyLock<[Arc<Map>; 1]> =
    LazyLock::new(|| [Map::load(include_str!("builtin/crossroads.txt")).expect("the built-in maps are tested")]);
static RANGE_MAPS: LazyLock<[Arc<Map>; 1]> =
    LazyLock::new(|| [Map::load(RANGE_TEXT).expect("the built-in maps are tested")]);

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
}

impl Source<'_> {
    /// Whether it draws the built-in range, under whatever name.
    pub fn is_the_range(&self) -> bool {
        let lines = lines(RANGE_TEXT);
        Source::parse(RANGE_TEXT, &lines, &mut Problems::default())
            .is_ok_and(|range| Draft { name: self.header.name.clone(), ..range.draft() } == self.draft())
    }
}
