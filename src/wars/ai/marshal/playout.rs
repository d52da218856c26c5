//! Plays the last few finalists on for some turns past the enemy's reply.

use super::evaluation::Evaluator;
use super::finalist::Finalist;
use super::local_search::LocalSearch;
use super::turn::after_end_turn;
use crate::wars::ai::{Cancelled, Search};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Playouts {
    pub finalists: u32,
    pub count: u32,
    pub turns: u32,
    pub candidates: u32,
    pub percent: i32,
}

impl Playouts {
    pub const NONE: Self = Self { finalists: 1, count: 0, turns: 2, candidates: 60, percent: 50 };

    pub(super) fn value(&self, finalist: &Finalist, search: &mut Search) -> Result<i32, Cancelled> {
        let Some(reply) = &finalist.reply else { return Ok(finalist.value()) };
        let influence = reply.evaluator().influence;
        let mut total = 0;
        for _ in 0..self.count {
            let (mut turn, mut position) = reply.finish();
            let (mut sign, mut corrections) = (-1, finalist.turn.roll_correction);
            for _ in 0..self.turns {
                if position.is_decided() {
                    break;
                }
                corrections += sign * turn.roll_correction;
                let mut next = LocalSearch::new(Evaluator::new(after_end_turn(position), influence));
                next.improve(self.candidates as usize, search)?;
                (turn, position) = next.finish();
                sign = -sign;
            }
            total += (corrections + sign * turn.score).clamp(-40_000, 40_000);
        }
        Ok((total / self.count as i32 * self.percent + finalist.value() * (100 - self.percent)) / 100)
    }
}
