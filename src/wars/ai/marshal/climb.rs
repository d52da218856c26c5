//! Refining a turn: keep most of its sorties, make a few up again, and keep the result unless it is worse.

use super::judge::Judge;
use super::turn::{Draft, Turn};
use crate::wars::ai::{Cancelled, Draw, Search};
use crate::wars::rules::{Position, UnitSet};
use rand_pcg::Pcg32;

pub struct Climb<'a> {
    judge: Judge<'a>,
    best: Option<Turn>,
}

impl<'a> Climb<'a> {
    pub fn new(judge: Judge<'a>) -> Self {
        Self { judge, best: None }
    }

    pub fn restart(&mut self, fear_percent: i32) {
        (self.judge.fear_percent, self.best) = (fear_percent, None);
    }

    /// Tries at least one.
    pub fn improve(&mut self, candidates: usize, search: &mut Search) -> Result<(), Cancelled> {
        for _ in 0..candidates.max(1) {
            search.count()?;
            let mut draft = Draft::new(&self.judge);
            self.vary(&mut draft, &mut search.dice);
            draft.turn.score = score(&draft, self.judge.fear_percent);
            if self.best.as_ref().is_none_or(|best| draft.turn.score >= best.score) {
                self.best = Some(draft.turn);
            }
        }
        Ok(())
    }

    pub fn best_score(&self) -> i32 {
        self.best.as_ref().map_or(0, |best| best.score)
    }

    /// The best turn, scored with the doctrine's own fear, and where it leads.
    pub fn finish(&self) -> (Turn, Position) {
        let mut draft = Draft::new(&self.judge);
        self.best.iter().flat_map(|best| &best.sorties).for_each(|sortie| _ = draft.repeat(sortie));
        draft.turn.score = score(&draft, self.judge.survey.doctrine.fear_percent);
        (draft.turn, draft.position)
    }

    fn vary(&self, draft: &mut Draft, dice: &mut Pcg32) {
        let side = draft.position.to_move();
        let kept = self.best.as_ref().map_or(&[][..], |best| &best.sorties);
        // Some changes gang up on one enemy, since no single shot of a joint kill looks good alone.
        let quarry = dice.one_in(3).then(|| dice.member(draft.position.fielded(side.other()))).flatten();
        let changes = 1 + dice.below(2) + if quarry.is_some() { 1 + dice.below(2) } else { 0 };
        let mut changed: UnitSet = (0..changes).filter_map(|_| dice.member(draft.position.fielded(side))).collect();
        let mut done = UnitSet::default();
        for sortie in kept {
            // A changed unit usually goes last, knowing what the others did, but it may have to clear their way.
            if !changed.is_empty()
                && dice.one_in(2 * kept.len())
                && let Some(id) = dice.member(changed.among(draft.position.fielded(side)))
            {
                draft.improvise(id, quarry, dice);
                (changed, done) = (changed.without(id), done.with(id));
            }
            if draft.position.fielded(side).except(changed | done).contains(sortie.unit) && draft.repeat(sortie) {
                done = done.with(sortie.unit);
            }
        }
        while let Some(id) = dice.member(draft.position.fielded(side).except(done)) {
            draft.improvise(id, quarry, dice);
            done = done.with(id);
        }
    }
}

fn score(draft: &Draft, fear_percent: i32) -> i32 {
    let (held, threatened) = draft.judge.assess(&draft.position);
    let idleness = if draft.turn.is_idle() { draft.judge.survey.doctrine.idleness } else { 0 };
    held + draft.turn.luck - threatened * fear_percent / 100 - idleness
}
