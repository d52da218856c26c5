//! The computer players. A planner sees only a position, never the dice or the prizes. Its budget counts candidate
//! turns and not time, so a seed gives the same plan on every machine.

mod average_dice;
mod beam;
mod engines;
mod genes;
mod hillclimb;
mod levels;
mod marshal;
mod score;
mod tactics;

pub use average_dice::AverageDice;
pub use engines::{Engine, UnknownEngine};
pub use genes::{Gene, Tactic};
pub use marshal::{LIKELY_PRIZE, strength};

use super::Game;
use super::rules::{Order, Position, Side, UnitSet};
use crate::engine::random;
use engines::Planner;
use rand::Rng;
use rand_pcg::Pcg32;
use serde::Serialize;
use std::sync::atomic::{AtomicBool, Ordering};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("the search was cancelled")]
pub struct Cancelled;

/// The orders for the rest of a turn, the last of which ends it unless the game is won first.
#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct Plan {
    pub orders: Vec<Order>,
    /// The candidate turns simulated to find it.
    pub candidates: u64,
}

/// A turn as it was really played.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct PlayedTurn {
    pub orders: Vec<Order>,
    pub candidates: u64,
    /// How many times it planned: more than once if a roll or a prize invalidated a plan.
    pub plans: u32,
}

impl Engine {
    /// Plans for the side to move, assuming average rolls. `cancel` is checked at every candidate.
    pub fn plan(self, position: &Position, seed: u64, cancel: &AtomicBool) -> Result<Plan, Cancelled> {
        let mut root = position.for_search();
        let rng = random::stream(seed, &format!("wars plan {}", root.turn()), 0);
        let mut search = Search { rng, cancel, candidates: 0, width_percent: self.width_percent() };
        let mut orders = match self.planner() {
            _ if root.is_decided() => Vec::new(),
            Planner::Hillclimb(hillclimb) => hillclimb.plan(&root, &mut search)?,
            Planner::Beam(beam) => beam.plan(&root, &mut search)?,
            Planner::Marshal(marshal) => marshal.plan(&root, &mut search)?,
        };
        orders.push(Order::EndTurn);
        // Drops the orders for prizes that the planner only assumed.
        orders.retain(|&order| !root.is_decided() && root.execute(order, &mut AverageDice::default()).is_ok());
        Ok(Plan { orders, candidates: search.candidates })
    }

    /// Plays the turn of the side to move, replanning whenever a roll or a prize invalidates the plan. `seed` must be
    /// independent of the game's dice. If cancelled, the game is left partway through the turn.
    pub fn play_turn(self, game: &mut Game, seed: u64, cancel: &AtomicBool) -> Result<PlayedTurn, Cancelled> {
        let (side, mut played) = (game.position().to_move(), PlayedTurn::default());
        while game.outcome().is_none() && game.position().to_move() == side {
            let mut expected = game.position().clone();
            let plan = self.plan(&expected, seed, cancel)?;
            played.candidates += plan.candidates;
            played.plans += 1;
            for order in plan.orders {
                if game.play(side, order).is_err() {
                    break;
                }
                played.orders.push(order);
                if expected.execute(order, &mut AverageDice::default()).is_err()
                    || living(&expected) != living(game.position())
                {
                    break;
                }
            }
        }
        Ok(played)
    }
}

fn living(position: &Position) -> [UnitSet; 2] {
    Side::BOTH.map(|side| position.army(side))
}

/// The state that all planners share during one search.
struct Search<'a> {
    rng: Pcg32,
    cancel: &'a AtomicBool,
    candidates: u64,
    width_percent: u32,
}

impl Search<'_> {
    /// Counts a candidate turn, and checks for cancellation.
    fn count_candidate(&mut self) -> Result<(), Cancelled> {
        self.candidates += 1;
        if self.cancel.load(Ordering::Relaxed) { Err(Cancelled) } else { Ok(()) }
    }

    fn widened(&self, budget: u32) -> usize {
        (u64::from(budget) * u64::from(self.width_percent)).div_ceil(100) as usize
    }
}

/// Fast random choices. They are slightly biased, which does not matter to a search.
trait RandomChoice: Rng {
    fn below(&mut self, count: usize) -> usize {
        ((u64::from(self.next_u32()) * count as u64) >> 32) as usize
    }

    fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    fn member(&mut self, mut units: UnitSet) -> Option<u8> {
        units.nth(self.below(units.len()))
    }

    /// Each choice is as likely as its share.
    fn weighted<T: Copy>(&mut self, table: &[(T, u8)]) -> T {
        let shares = table.iter().map(|&(_, share)| share);
        let drawn = self.below(shares.clone().map(usize::from).sum());
        let mut so_far = 0;
        let passed = |share| {
            so_far += usize::from(share);
            usize::from(so_far <= drawn)
        };
        table[shares.map(passed).sum::<usize>()].0
    }
}

impl RandomChoice for Pcg32 {}
