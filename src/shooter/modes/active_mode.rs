//! The mode that a match is played in, chosen at run time.
//!
//! It is an enum and not a box so that a match is one block of memory, which can be cloned and prefetched.

use super::deathmatch::DeathmatchMode;
use super::range::RangeMode;
use super::{GameMode, MatchOptions, SpikeMode};
use crate::engine::grid::Tile;
use crate::shooter::rules::mode::Mode;
use crate::shooter::rules::{Seat, Teams};
use crate::shooter::world::{GameRules, World};
use std::ops::{Deref, DerefMut};

#[derive(Clone)]
pub enum ActiveMode {
    Spike(SpikeMode),
    Deathmatch(DeathmatchMode),
    /// It is several times the size of the others, and no match should carry that.
    Range(Box<RangeMode>),
}

impl ActiveMode {
    pub fn new(seed: u64, options: MatchOptions) -> Self {
        match options.mode {
            mode if options.warm_up => Self::Deathmatch(DeathmatchMode::warm_up(seed, options.length, mode.teams())),
            Mode::Spike => Self::Spike(SpikeMode::new(seed, options.length)),
            Mode::Deathmatch => Self::Deathmatch(DeathmatchMode::new(seed, options.length)),
            Mode::Range => Self::Range(Box::new(RangeMode::new(seed))),
        }
    }

    pub const fn name(&self) -> Mode {
        match self {
            Self::Spike(_) => Mode::Spike,
            Self::Deathmatch(_) => Mode::Deathmatch,
            Self::Range(_) => Mode::Range,
        }
    }
}

impl Deref for ActiveMode {
    type Target = dyn GameMode;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::Spike(mode) => mode,
            Self::Deathmatch(mode) => mode,
            Self::Range(mode) => &**mode,
        }
    }
}

impl DerefMut for ActiveMode {
    fn deref_mut(&mut self) -> &mut Self::Target {
        match self {
            Self::Spike(mode) => mode,
            Self::Deathmatch(mode) => mode,
            Self::Range(mode) => &mut **mode,
        }
    }
}

impl GameRules for ActiveMode {
    fn teams(&self) -> Teams {
        (**self).teams()
    }

    fn on_death(&mut self, world: &mut World, victim: Seat, killer: Option<Seat>) {
        (**self).on_death(world, victim, killer);
    }

    fn on_drop_objective(&mut self, world: &mut World, seat: Seat) {
        (**self).on_drop_objective(world, seat);
    }

    fn on_tile_blocked(&mut self, world: &World, tile: Tile) {
        (**self).on_tile_blocked(world, tile);
    }
}
