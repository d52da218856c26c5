//! Local search over turns: keep most units' plans, resample a few, and accept the result unless it scores worse.

use super::evaluation::Evaluator;
use super::turn::{Turn, TurnBuilder};
use crate::wars::ai::{Cancelled, RandomChoice, Search};
use crate::wars::rules::{Position, UnitSet};
use rand_pcg::Pcg32;

pub struct LocalSearch<'a> {
    evaluator: Evaluator<'a>,
    best: Option<Turn>,
}

impl<'a> LocalSearch<'a> {
    pub fn new(evaluator: Evaluator<'a>) -> Self {
        Self { evaluator, best: None }
    }

    pub fn restart(&mut self, threat_percent: i32) {
        (self.evaluator.threat_percent, self.best) = (threat_percent, None);
    }

    /// Tries `candidates` variations of the best turn, and at least one.
    pub fn improve(&mut self, candidates: usize, search: &mut Search) -> Result<(), Cancelled> {
        for _ in 0..candidates.max(1) {
            search.count_candidate()?;
            let mut builder = TurnBuilder::new(&self.evaluator);
            self.mutate(&mut builder, &mut search.rng);
            builder.turn.score = score(&builder, self.evaluator.threat_percent);
            if self.best.as_ref().is_none_or(|best| builder.turn.score >= best.score) {
                self.best = Some(builder.turn);
            }
        }
        Ok(())
    }

    pub fn best_score(&self) -> i32 {
        self.best.as_ref().map_or(0, |best| best.score)
    }

    /// The best turn, rescored with the standard threat weight, and the position after it.
    pub fn finish(&self) -> (Turn, Position) {
        let mut builder = TurnBuilder::new(&self.evaluator);
        self.best.iter().flat_map(|best| &best.plans).for_each(|plan| _ = builder.replay_plan(plan));
        builder.turn.score = score(&builder, self.evaluator.influence.weights.threat_percent);
        (builder.turn, builder.position)
    }

    fn mutate(&self, builder: &mut TurnBuilder, rng: &mut Pcg32) {
        let side = builder.position.to_move();
        let kept = self.best.as_ref().map_or(&[][..], |best| &best.plans);
        // Some mutations focus fire on one enemy, since no single shot of a joint kill scores well alone.
        let focus_target = rng.one_in(3).then(|| rng.member(builder.position.units_on_board(side.other()))).flatten();
        let changes = 1 + rng.below(2) + if focus_target.is_some() { 1 + rng.below(2) } else { 0 };
        let mut changed: UnitSet =
            (0..changes).filter_map(|_| rng.member(builder.position.units_on_board(side))).collect();
        let mut done = UnitSet::default();
        for plan in kept {
            // A resampled unit usually goes last, but sometimes earlier, since it may have to move out of the others'
            // way.
            if !changed.is_empty()
                && rng.one_in(2 * kept.len())
                && let Some(id) = rng.member(changed.intersection(builder.position.units_on_board(side)))
            {
                builder.sample_plan(id, focus_target, rng);
                (changed, done) = (changed.without(id), done.with(id));
            }
            if builder.position.units_on_board(side).difference(changed | done).contains(plan.unit)
                && builder.replay_plan(plan)
            {
                done = done.with(plan.unit);
            }
        }
        while let Some(id) = rng.member(builder.position.units_on_board(side).difference(done)) {
            builder.sample_plan(id, focus_target, rng);
            done = done.with(id);
        }
    }
}

fn score(builder: &TurnBuilder, threat_percent: i32) -> i32 {
    let (material, threatened) = builder.evaluator.evaluate(&builder.position);
    let idle_penalty = if builder.turn.is_idle() { builder.evaluator.influence.weights.idle_penalty } else { 0 };
    material + builder.turn.roll_correction - threatened * threat_percent / 100 - idle_penalty
}
