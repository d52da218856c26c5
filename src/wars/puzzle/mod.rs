//! The daily puzzle: a position that the south can win in this turn, whatever the dice. `docs/wars-puzzle.md` describes it.
//!
//! `layout` draws positions for the day's `Idea`, `search` looks for a win in each, `generator` keeps the first that is
//! a real puzzle, and `proof` checks its solution against every roll.

mod date;
mod generator;
mod ideas;
mod layout;
mod progress;
mod proof;
mod search;
mod solution;

pub use date::{Date, InvalidDate};
pub use generator::{Effort, greedy_orders};
pub use ideas::Idea;
pub use progress::{Progress, Solved};
pub use proof::wins_whatever_the_dice;
pub use solution::{SolutionStep, describe};

use super::maps::Scenario;
use super::rules::{ObjectiveProgress, Order, Rule, RuleSet};

/// The advanced rules that matter within one turn.
pub const RULES: RuleSet = RuleSet::CLASSIC.with(Rule::Wounds).with(Rule::ReturnFire);

#[derive(Clone, Debug, PartialEq)]
pub struct Puzzle {
    pub date: Date,
    pub idea: Idea,
    /// Its opening holds the objective.
    pub scenario: Scenario,
    pub solution: Vec<Order>,
    pub effort: Effort,
}

impl Puzzle {
    /// The same on every machine. It is a search, so a server runs it in the background.
    pub fn of(date: Date) -> Self {
        let idea = Idea::of(date);
        let (scenario, solution, effort) = generator::generate(idea, date.number().into());
        Self { date, idea, scenario, solution, effort }
    }

    pub fn objective(&self) -> ObjectiveProgress {
        let opening = &self.scenario.opening;
        opening.objective().expect("every layout has an objective").progress(opening)
    }
}
