//! A finished review, as the page is sent it.

use super::{Fault, Line};
use crate::wars::rules::{Kind, Side};
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Review {
    /// In order of turn. The last is one past the game's last turn, and stands for the final position.
    pub graph: Vec<GraphPoint>,
    /// The sides that people played, or both if none did.
    pub sides: Vec<SideReview>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GraphPoint {
    pub turn: u32,
    /// The south's as the turn starts, from -100 to 100.
    pub lead: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SideReview {
    pub side: Side,
    pub turns_played: u32,
    /// Fewer than were played only in a long game.
    pub turns_judged: u32,
    /// How many of those were mistakes.
    pub mistake_count: u32,
    /// The three that cost most, the worst first.
    pub mistakes: Vec<Mistake>,
    pub best_turn: Option<GoodTurn>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Mistake {
    pub turn: u32,
    /// In points of lead.
    pub cost: i32,
    pub faults: Vec<Fault>,
    /// Whether the better turn starts as the played one did, up to a roll or a prize that changed things.
    pub shares_start: bool,
    /// The lines are sent only when asked for, since they need whole positions.
    #[serde(skip)]
    pub played: Line,
    #[serde(skip)]
    pub better: Line,
}

/// The turn that gained most, of those that the coach could not improve.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GoodTurn {
    pub turn: u32,
    pub destroyed: Vec<Kind>,
    pub captured: bool,
    #[serde(skip)]
    pub played: Line,
}

impl Review {
    pub fn mistake(&self, turn: u32) -> Option<&Mistake> {
        self.sides.iter().flat_map(|side| &side.mistakes).find(|mistake| mistake.turn == turn)
    }

    pub fn good_turn(&self, turn: u32) -> Option<&GoodTurn> {
        self.sides.iter().flat_map(|side| &side.best_turn).find(|good| good.turn == turn)
    }
}
