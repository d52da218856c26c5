//! A finalist: a candidate turn, and the search for the enemy's best reply to it.

use super::evaluation::Evaluator;
use super::influence::InfluenceMaps;
use super::local_search::LocalSearch;
use super::turn::{Turn, after_end_turn};
use crate::wars::ai::{Cancelled, Search};
use crate::wars::rules::Position;

pub struct Finalist<'a> {
    pub turn: Turn,
    /// See [`outcome`].
    pub outcome: u64,
    /// None if the turn decides the game.
    reply: Option<LocalSearch<'a>>,
    static_score_percent: i32,
}

impl<'a> Finalist<'a> {
    pub fn new(turn: Turn, after: Position, influence: &'a InfluenceMaps) -> Self {
        let (weights, outcome) = (&influence.weights, outcome(&after));
        let reply = (!after.is_decided()).then(|| {
            let mut reply = LocalSearch::new(Evaluator::new(after_end_turn(after), influence));
            reply.restart(weights.reply_threat_percent);
            reply
        });
        Self { turn, outcome, reply, static_score_percent: weights.static_score_percent }
    }

    pub fn search_replies(&mut self, candidates: usize, search: &mut Search) -> Result<(), Cancelled> {
        self.reply.iter_mut().try_for_each(|reply| reply.improve(candidates, search))
    }

    /// Tries a reply that was found to another turn.
    pub fn try_reply(&mut self, turn: &Turn, search: &mut Search) -> Result<(), Cancelled> {
        self.reply.iter_mut().try_for_each(|reply| reply.adapt(turn, search))
    }

    pub fn best_reply(&self) -> Option<&Turn> {
        self.reply.as_ref()?.best()
    }

    /// A blend of its score after the best reply found and its static score.
    pub fn value(&self) -> i32 {
        let deep = self.reply.as_ref().map_or(self.turn.score, |reply| self.turn.roll_correction - reply.best_score());
        (self.static_score_percent * self.turn.score + (100 - self.static_score_percent) * deep) / 100
    }
}

/// A hash (FNV-1a) of where the units stand and their hp, which tells apart turns that end differently.
pub fn outcome(after: &Position) -> u64 {
    let units = after.all_units_on_board().map(|id| after.unit(id));
    let bytes = units.flat_map(|unit| [unit.at.column() as u8, unit.at.row() as u8, unit.hp]);
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}
