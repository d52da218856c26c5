//! The ideas that the days take in turn, and the kind of position in which each is looked for.

use super::Date;
use crate::wars::rules::Kind::{self, *};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;
use strum::VariantArray;

/// Saved games hold these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum Idea {
    Breakthrough,
    Repair,
    CleanSweep,
    MakeWay,
    Reinforcements,
    Splash,
    NoLosses,
    Transport,
}

/// What `layout` puts on the board.
pub(super) struct Recipe {
    /// One of each list is in the south's army.
    pub key_units: &'static [&'static [Kind]],
    /// The rest of it is drawn from these.
    pub other_units: &'static [Kind],
    pub army_size: usize,
    /// Whether every enemy must be destroyed. Otherwise one must, and the others stand around it.
    pub is_sweep: bool,
    pub enemies: RangeInclusive<usize>,
    /// How many of the six hexes around the target are water or mountain.
    pub cover: RangeInclusive<usize>,
}

const FIGHTERS: &[Kind] = &[Bulwark, Sabre, Lynx, Halberd, Nightjar, Shrike, Kestrel, Mortar, Road];
const GROUND_FIGHTERS: &[Kind] = &[Bulwark, Sabre, Lynx, Drover, Halberd, Kestrel, Mortar];

impl Idea {
    pub const ALL: &[Self] = Self::VARIANTS;

    pub fn of(date: Date) -> Self {
        Self::ALL[date.number() as usize % Self::ALL.len()]
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Breakthrough => "Breakthrough",
            Self::Repair => "Field repair",
            Self::CleanSweep => "Clean sweep",
            Self::MakeWay => "Make way",
            Self::Reinforcements => "Reinforcements",
            Self::Splash => "Splash damage",
            Self::NoLosses => "No losses",
            Self::Transport => "Transport",
        }
    }

    /// The rule that the puzzle turns on, for a player who has not met it.
    pub fn tip(self) -> &'static str {
        match self {
            Self::Breakthrough => "Every unit blocks the way, until it is destroyed.",
            Self::Repair => "A wounded unit hits softly. A Pike can repair a vehicle beside it.",
            Self::CleanSweep => "There is little damage to spare, so give each enemy to the right unit.",
            Self::MakeWay => "Your own units block the way too. A unit can move again after it shoots.",
            Self::Reinforcements => "The factory holds a Sabre, which can act as soon as infantry captures it.",
            Self::Splash => "Artillery also hurts the ground units beside its target, on either side.",
            Self::NoLosses => "An enemy that survives shoots back, but softly if it is badly hurt.",
            Self::Transport => "A Drover can load, drive and unload in one turn, and its passenger can still shoot.",
        }
    }

    pub(super) fn recipe(self) -> Recipe {
        let usual = Recipe {
            key_units: &[],
            other_units: FIGHTERS,
            army_size: 4,
            is_sweep: false,
            enemies: 3..=4,
            cover: 1..=3,
        };
        match self {
            Self::Breakthrough => Recipe { army_size: 5, enemies: 4..=4, cover: 2..=3, ..usual },
            Self::Repair => Recipe { key_units: &[&[Pike]], army_size: 5, ..usual },
            Self::CleanSweep => Recipe { army_size: 5, is_sweep: true, cover: 1..=2, ..usual },
            Self::MakeWay => Recipe { other_units: GROUND_FIGHTERS, enemies: 2..=3, cover: 3..=4, ..usual },
            Self::Reinforcements => Recipe {
                key_units: &[&[Pike]],
                other_units: &[Bulwark, Lynx, Halberd, Nightjar, Shrike, Kestrel, Mortar],
                ..usual
            },
            Self::Splash => Recipe { key_units: &[&[Mortar]], cover: 1..=2, ..usual },
            Self::NoLosses => Recipe { army_size: 5, is_sweep: true, enemies: 2..=2, ..usual },
            Self::Transport => Recipe { key_units: &[&[Drover], &[Road, Pike]], army_size: 5, cover: 2..=4, ..usual },
        }
    }
}
