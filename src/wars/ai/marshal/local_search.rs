//! Local search over turns: keep most units' plans, resample a few, and accept the result unless it scores worse.

use super::evaluation::Evaluator;
use super::turn::{Turn, TurnBuilder, UnitPlan};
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

    pub fn evaluator(&self) -> &Evaluator<'a> {
        &self.evaluator
    }

    /// Tries `candidates` variations of the best turn, and at least one.
    pub fn improve(&mut self, candidates: usize, search: &mut Search) -> Result<(), Cancelled> {
        for _ in 0..candidates.max(1) {
            let turn = self.candidate(self.best.as_ref(), true, search)?;
            self.keep_unless_worse(turn);
        }
        Ok(())
    }

    /// Tries a turn that was found in a similar position. Its plans that do not fit this one are resampled.
    pub fn adapt(&mut self, turn: &Turn, search: &mut Search) -> Result<(), Cancelled> {
        let turn = self.candidate(Some(turn), false, search)?;
        self.keep_unless_worse(turn);
        Ok(())
    }

    /// Restarts from the best of a few variations of `turn`, even if all are worse than it.
    pub fn vary(
        &mut self,
        turn: &Turn,
        threat_percent: i32,
        count: usize,
        search: &mut Search,
    ) -> Result<(), Cancelled> {
        self.restart(threat_percent);
        for _ in 0..count {
            let variation = self.candidate(Some(turn), true, search)?;
            self.keep_unless_worse(variation);
        }
        Ok(())
    }

    #[inline]
    fn candidate(&self, parent: Option<&Turn>, mutates: bool, search: &mut Search) -> Result<Turn, Cancelled> {
        search.count_candidate()?;
        let mut builder = TurnBuilder::new(&self.evaluator);
        rebuild(&mut builder, parent.map_or(&[], |parent| &parent.plans), mutates, &mut search.rng);
        builder.turn.score = score(&builder, self.evaluator.threat_percent);
        Ok(builder.turn)
    }

    #[inline]
    fn keep_unless_worse(&mut self, turn: Turn) {
        if self.best.as_ref().is_none_or(|best| turn.score >= best.score) {
            self.best = Some(turn);
        }
    }

    pub fn best(&self) -> Option<&Turn> {
        self.best.as_ref()
    }

    pub fn best_score(&self) -> i32 {
        self.best.as_ref().map_or(0, |best| best.score)
    }

    /// The best turn, rescored with the standard threat weight, and the position after it.
    pub fn finish(&self) -> (Turn, Position) {
        let mut builder = TurnBuilder::new(&self.evaluator);
        self.best.iter().flat_map(|best| &best.plans).for_each(|plan| _ = builder.replay_plan(plan, false));
        builder.turn.score = score(&builder, self.evaluator.influence.weights.threat_percent);
        (builder.turn, builder.position)
    }
}

/// Plays the `kept` plans, and samples one for every other unit. If it `mutates`, a few kept plans are resampled too.
fn rebuild(builder: &mut TurnBuilder, kept: &[UnitPlan], mutates: bool, rng: &mut Pcg32) {
    let side = builder.position.to_move();
    let own =
        |builder: &TurnBuilder| builder.position.units_on_board(side).intersection(builder.position.mobile_units(side));
    let (mut focus_target, mut changed, mut done) = (None, UnitSet::default(), UnitSet::default());
    if mutates {
        // Some mutations focus fire on one enemy, since no single shot of a joint kill scores well alone.
        focus_target = rng.one_in(3).then(|| rng.member(builder.position.units_on_board(side.other()))).flatten();
        let changes = 1 + rng.below(2) + if focus_target.is_some() { 1 + rng.below(2) } else { 0 };
        changed = (0..changes).filter_map(|_| rng.member(own(builder))).collect();
    }
    for plan in kept {
        // A resampled unit usually goes last, but sometimes earlier, since it may have to move out of the others' way.
        if !changed.is_empty()
            && rng.one_in(2 * kept.len())
            && let Some(id) = rng.member(changed.intersection(own(builder)))
        {
            builder.sample_plan(id, focus_target, rng);
            (changed, done) = (changed.without(id), done.with(id));
        }
        if own(builder).difference(changed | done).contains(plan.unit) && builder.replay_plan(plan, !mutates) {
            done = done.with(plan.unit);
        }
    }
    while let Some(id) = rng.member(own(builder).difference(done)) {
        builder.sample_plan(id, focus_target, rng);
        done = done.with(id);
    }
}

fn score(builder: &TurnBuilder, threat_percent: i32) -> i32 {
    let (material, threatened) = builder.evaluator.evaluate(&builder.position);
    let idle_penalty = if builder.turn.is_idle() { builder.evaluator.influence.weights.idle_penalty } else { 0 };
    material + builder.turn.roll_correction - threatened * threat_percent / 100 - idle_penalty
}
