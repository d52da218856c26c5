//! The `marshal` engine. Local search with a threat-aware evaluation produces several finalist turns. The same search
//! then finds the enemy's best reply to each, dropping the worse half after every round (successive halving).

mod evaluation;
mod finalist;
mod influence;
mod local_search;
mod objective;
mod refinement;
mod sampling;
mod style;
mod turn;
mod values;
mod weights;

pub use style::Style;
pub use turn::LIKELY_PRIZE;
pub use values::strength;
pub use weights::MarshalWeights;

use super::{Cancelled, Search};
use crate::wars::rules::{Order, Position, Rule, Unit};
use evaluation::Evaluator;
use finalist::Finalist;
use influence::InfluenceMaps;
use local_search::LocalSearch;
use std::cmp::Reverse;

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
    /// The budget for improving the last finalist against real replies.
    pub refinements: u32,
    pub style: Style,
    pub weights: MarshalWeights,
    /// Used instead where wounds weaken a unit, which changes what everything is worth.
    pub advanced_weights: MarshalWeights,
}

impl Marshal {
    pub(super) fn plan(&self, root: &Position, search: &mut Search) -> Result<Vec<Order>, Cancelled> {
        let weights = if root.rules().has(Rule::Wounds) { &self.advanced_weights } else { &self.weights };
        let forgotten = self.style.forgotten(root, &mut search.rng);
        let influence = InfluenceMaps::new(root, weights, self.style, forgotten);
        // Replanning gets a smaller budget: fewer units are left to decide, and the player has already waited once.
        let army = root.mobile_units(root.to_move());
        let unmoved = |unit: &Unit| unit.action && unit.move_halves == unit.kind.stats().move_halves;
        let undecided = army.filter(|&id| unmoved(root.unit(id))).count();
        let halves = if undecided == army.len() { 2 * undecided } else { undecided + 1 };
        let budget = |whole| search.widened(whole) * halves / (2 * army.len());
        let [candidates, replies, refinements] = [self.candidates, self.replies, self.refinements].map(budget);

        let mut own = LocalSearch::new(Evaluator::new(root.clone(), &influence));
        let mut finalists = self.finalists(&mut own, candidates, search)?;
        // Refinement needs a reply to start from, even if there is only one finalist.
        let rounds = (finalists.len().next_power_of_two().ilog2() as usize).max(usize::from(refinements > 0));
        for _ in 0..rounds {
            let share = replies / rounds / finalists.len();
            finalists.iter_mut().try_for_each(|finalist| finalist.search_replies(share, search))?;
            finalists.sort_by_key(|finalist| Reverse(finalist.value()));
            finalists.truncate(finalists.len().div_ceil(2));
        }
        Ok(refinement::refine(finalists.swap_remove(0), &mut own, refinements, search)?.turn.orders(root))
    }

    /// The distinct best turns of the restarts. For variety, some restarts weigh threats more and some less.
    fn finalists<'a>(
        &self,
        own: &mut LocalSearch<'a>,
        candidates: usize,
        search: &mut Search,
    ) -> Result<Vec<Finalist<'a>>, Cancelled> {
        let influence = own.evaluator().influence;
        let mut finalists = Vec::<Finalist>::new();
        for index in 0..self.restarts as usize {
            let threat_offset = THREAT_STEPS[index % THREAT_STEPS.len()] * influence.weights.threat_step_percent;
            own.restart(influence.weights.threat_percent + threat_offset);
            own.improve(candidates / self.restarts as usize, search)?;
            let (turn, after) = own.finish();
            let outcome = finalist::outcome(&after);
            if finalists.iter().all(|finalist| finalist.outcome != outcome) {
                finalists.push(Finalist::new(turn, after, influence));
            }
        }
        Ok(finalists)
    }
}
