//! Which maps each mode is played on.

use super::{MAPS, Map};
use crate::shooter::rules::mode::Mode;
use std::sync::Arc;

impl Map {
    /// The built-in maps that a mode plays in turn.
    pub fn for_mode(mode: Mode) -> &'static [Arc<Self>] {
        match mode {
            Mode::Spike | Mode::Deathmatch => &MAPS,
        }
    }

    /// A deathmatch needs only floor, so it can be played on any map.
    pub fn supports(&self, mode: Mode) -> bool {
        match mode {
            Mode::Spike => self.sites().next().is_some(),
            Mode::Deathmatch => true,
        }
    }
}
