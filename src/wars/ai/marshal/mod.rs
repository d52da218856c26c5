//! The `marshal` engine. Local search with a threat-aware evaluation produces several finalist turns. The same search
//! then finds the enemy's best reply to each, dropping the worse half after every round (successive halving).

mod evaluation;
mod influence;
mod local_search;
mod sampling;
mod turn;
mod values;
mod weights;

pub use turn::LIKELY_PRIZE;
pub use values::strength;
pub use weights::MarshalWeights;

use super::{Cancelled, Search};
use crate::wars::rules::{Order, Position, Unit};
use evaluation::Evaluator;
use influence::InfluenceMaps;
use local_search::LocalSearch;
use std::cmp::Reverse;
use turn::Turn;

/// How many times `threat_step_percent` each restart in turn adds to the threat weight.
const THREAT_STEPS: [i32; 4] = [0, -2, 1, -1];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Marshal {
    /// The budget for its own turns, shared by all the restarts.
    pub candidates: u32,
    /// Independent local searches, each of which produces one finalist.
    pub restarts: u32,
    /// The budget for the enemy's replies, shared by all the finalists.
    pub replies: u32,
    pub weights: MarshalWeights,
}

/// A candidate turn, and the search for the enemy's best reply to it.
struct Finalist<'a> {
    turn: Turn,
    reply: Option<LocalSearch<'a>>,
}

impl Marshal {
    pub(super) fn plan(&self, root: &Position, search: &mut Search) -> Result<Vec<Order>, Cancelled> {
        let influence = InfluenceMaps::new(root, &self.weights);
        // Replanning gets a smaller budget: fewer units are left to decide, and the player has already waited once.
        let army = root.army(root.to_move());
        let unmoved = |unit: &Unit| unit.action && unit.move_halves == unit.kind.stats().move_halves;
        let undecided = army.filter(|&id| unmoved(root.unit(id))).count();
        let halves = if undecided == army.len() { 2 * undecided } else { undecided + 1 };
        let budget = |whole| search.widened(whole) * halves / (2 * army.len());
        let (candidates, replies) = (budget(self.candidates), budget(self.replies));

        let mut finalists = self.finalists(root, &influence, candidates, search)?;
        let rounds = finalists.len().next_power_of_two().ilog2() as usize;
        for _ in 0..rounds {
            let share = replies / rounds / finalists.len();
            for reply in finalists.iter_mut().filter_map(|finalist| finalist.reply.as_mut()) {
                reply.improve(share, search)?;
            }
            finalists.sort_by_key(|finalist| Reverse(finalist.value(&self.weights)));
            finalists.truncate(finalists.len().div_ceil(2));
        }
        Ok(finalists[0].turn.orders(root))
    }

    /// The distinct best turns of the restarts. For variety, some restarts weigh threats more and some less.
    fn finalists<'a>(
        &self,
        root: &Position,
        influence: &'a InfluenceMaps,
        candidates: usize,
        search: &mut Search,
    ) -> Result<Vec<Finalist<'a>>, Cancelled> {
        let weights = &influence.weights;
        let mut local_search = LocalSearch::new(Evaluator::new(root.clone(), influence));
        let mut outcomes = Vec::new();
        let mut finalists = Vec::new();
        for index in 0..self.restarts as usize {
            let threat_offset = THREAT_STEPS[index % THREAT_STEPS.len()] * weights.threat_step_percent;
            local_search.restart(weights.threat_percent + threat_offset);
            local_search.improve(candidates / self.restarts as usize, search)?;
            let (turn, after) = local_search.finish();
            let outcome: Vec<_> = after.all_units_on_board().map(|id| (after.unit(id).at, after.unit(id).hp)).collect();
            if !outcomes.contains(&outcome) {
                outcomes.push(outcome);
                let reply = (!after.is_decided())
                    .then(|| LocalSearch::new(Evaluator::new(turn::after_end_turn(after), influence)));
                finalists.push(Finalist { turn, reply });
            }
        }
        Ok(finalists)
    }
}

impl Finalist<'_> {
    /// A blend of its score after the best reply found and its static score.
    fn value(&self, weights: &MarshalWeights) -> i32 {
        let deep = self.reply.as_ref().map_or(self.turn.score, |reply| self.turn.roll_correction - reply.best_score());
        (weights.static_score_percent * self.turn.score + (100 - weights.static_score_percent) * deep) / 100
    }
}
