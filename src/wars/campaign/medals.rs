//! Medals: what each asks for, and which of them a game has earned or can still earn.

use super::Mission;
use crate::wars::Game;
use crate::wars::rules::{Event, Goal, Side};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display, VariantArray)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Medal {
    Bronze = 1,
    Silver = 2,
    Gold = 3,
}

impl Medal {
    /// As a record stores it.
    pub const fn rank(self) -> u32 {
        self as u32
    }

    pub fn from_rank(rank: u32) -> Option<Self> {
        Self::VARIANTS.iter().copied().find(|medal| medal.rank() == rank)
    }
}

/// What a medal asks for besides the objective: at most so many of the south's turns, and so many units lost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MedalTarget {
    pub turns: Option<u8>,
    pub losses: Option<u8>,
}

/// What the south has spent so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Performance {
    pub turns: u8,
    pub losses: u8,
}

/// A medal as the page shows it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MedalProgress {
    pub medal: Medal,
    /// As in "Win in 3 turns, no losses".
    pub target: String,
    /// Whether this game can still earn it, or has.
    pub is_open: bool,
}

impl Performance {
    pub fn of(game: &Game) -> Self {
        let is_recruit = |event: &&Event| {
            matches!(event, Event::PrizeReleased { side: Side::South, .. } | Event::UnitBuilt { side: Side::South, .. })
        };
        let fielded = game.opening().army(Side::South).len() + game.events().iter().filter(is_recruit).count();
        let position = game.position();
        Self {
            turns: position.objective().map_or(0, |objective| objective.turns_used(position)),
            losses: u8::try_from(fielded - position.army(Side::South).len()).unwrap_or(u8::MAX),
        }
    }
}

impl MedalTarget {
    pub fn allows(self, Performance { turns, losses }: Performance) -> bool {
        self.turns.is_none_or(|most| turns <= most) && self.losses.is_none_or(|most| losses <= most)
    }
}

impl Mission {
    pub fn target(&self, medal: Medal) -> MedalTarget {
        match medal {
            Medal::Bronze => MedalTarget::default(),
            Medal::Silver => self.silver,
            Medal::Gold => self.gold,
        }
    }

    /// The best medal that a game can still earn, or has earned if it is won. A lost game has none.
    pub fn best_open_medal(&self, game: &Game) -> Option<Medal> {
        let is_lost = game.outcome().is_some_and(|outcome| outcome.winner != Some(Side::South));
        let performance = Performance::of(game);
        Medal::VARIANTS.iter().copied().rfind(|&medal| !is_lost && self.target(medal).allows(performance))
    }

    /// Every medal, gold first. Those up to `best_open` can still be earned.
    pub fn medals(&self, best_open: Option<Medal>) -> Vec<MedalProgress> {
        let progress =
            |&medal: &Medal| MedalProgress { medal, target: self.describe(medal), is_open: Some(medal) <= best_open };
        Medal::VARIANTS.iter().rev().map(progress).collect()
    }

    fn describe(&self, medal: Medal) -> String {
        let (objective, MedalTarget { turns, losses }) = (self.objective(), self.target(medal));
        let time = match (objective.goal, turns.unwrap_or(objective.turns)) {
            (Goal::HoldOut, turns) => format!("Last {turns} turns"),
            (_, 1) => "Win in 1 turn".to_owned(),
            (_, turns) => format!("Win in {turns} turns"),
        };
        match losses {
            None => time,
            Some(0) => format!("{time}, no losses"),
            Some(1) => format!("{time}, up to 1 loss"),
            Some(most) => format!("{time}, up to {most} losses"),
        }
    }
}
