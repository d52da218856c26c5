//! The game modes, and what each fixes before a match starts.

use super::Teams;
use crate::names;

names! {
    pub enum Mode { Spike, Deathmatch, Range }
}

impl Mode {
    pub const fn teams(self) -> Teams {
        match self {
            Self::Spike => Teams::FIVE_A_SIDE,
            Self::Deathmatch => Teams::FREE_FOR_ALL,
            Self::Range => Teams::RANGE,
        }
    }

    pub const fn is_spike(&self) -> bool {
        matches!(self, Self::Spike)
    }
}
