//! `marshal`: it refines turns against a judgement that knows what the enemy threatens, then has the same search find
//! the enemy's best reply to each finalist, spending most on those that hold up.

mod climb;
mod doctrine;
mod improvise;
mod judge;
mod survey;
mod turn;

pub use doctrine::Doctrine;

use super::{Cancelled, Search};
use crate::wars::rules::{Order, Position, Unit};
use climb::Climb;
use judge::Judge;
use std::cmp::Reverse;
use survey::Survey;
use turn::Turn;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Marshal {
    /// Its own turns tried, over all the climbs.
    pub candidates: u32,
    /// Independent refinements, each of which offers finalists.
    pub climbs: u32,
    /// The enemy's turns tried, over all the finalists.
    pub replies: u32,
    pub doctrine: Doctrine,
}

/// A turn, and the search for its refutation.
struct Finalist<'a> {
    turn: Turn,
    reply: Option<Climb<'a>>,
}

impl Marshal {
    pub(super) fn plan(&self, root: &Position, search: &mut Search) -> Result<Vec<Order>, Cancelled> {
        let survey = Survey::new(root, &self.doctrine);
        // A turn that is partly played has less left to decide, and has already kept a player waiting once.
        let army = root.army(root.to_move());
        let unmoved = |unit: &Unit| unit.action && unit.move_halves == unit.kind.stats().move_halves;
        let undecided = army.filter(|&id| unmoved(root.unit(id))).count();
        let halves = if undecided == army.len() { 2 * undecided } else { undecided + 1 };
        let budget = |whole| search.widened(whole) * halves / (2 * army.len());
        let (candidates, replies) = (budget(self.candidates), budget(self.replies));

        let mut finalists = self.finalists(root, &survey, candidates, search)?;
        let rounds = finalists.len().next_power_of_two().ilog2() as usize;
        for _ in 0..rounds {
            let share = replies / rounds / finalists.len();
            for reply in finalists.iter_mut().filter_map(|finalist| finalist.reply.as_mut()) {
                reply.improve(share, search)?;
            }
            finalists.sort_by_key(|finalist| Reverse(finalist.value(&self.doctrine)));
            finalists.truncate(finalists.len().div_ceil(2));
        }
        Ok(finalists[0].turn.orders(root))
    }

    /// The best of each climb, some of them bolder than the doctrine and some more careful, without repeats.
    fn finalists<'a>(
        &self,
        root: &Position,
        survey: &'a Survey,
        candidates: usize,
        search: &mut Search,
    ) -> Result<Vec<Finalist<'a>>, Cancelled> {
        let doctrine = &survey.doctrine;
        let mut climb = Climb::new(Judge::new(root.clone(), survey));
        let mut outcomes = Vec::new();
        let mut finalists = Vec::new();
        for index in 0..self.climbs as usize {
            let temper = [0, -2, 1, -1][index % 4] * doctrine.temper_percent;
            climb.restart(doctrine.fear_percent + temper);
            climb.improve(candidates / self.climbs as usize, search)?;
            let (turn, after) = climb.finish();
            let outcome: Vec<_> = after.all_fielded().map(|id| (after.unit(id).at, after.unit(id).hp)).collect();
            if !outcomes.contains(&outcome) {
                outcomes.push(outcome);

                let reply = (!after.is_decided()).then(|| Climb::new(Judge::new(turn::ended(after), survey)));
                finalists.push(Finalist { turn, reply });
            }
        }
        Ok(finalists)
    }
}

impl Finalist<'_> {
    /// Its worth after the best reply found, steadied by its worth at first sight.
    fn value(&self, doctrine: &Doctrine) -> i32 {
        let deep = self.reply.as_ref().map_or(self.turn.score, |reply| self.turn.luck - reply.best_score());
        (doctrine.first_sight_percent * self.turn.score + (100 - doctrine.first_sight_percent) * deep) / 100
    }
}
